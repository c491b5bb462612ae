//! The types that GL reports for a linked program's inputs.

use super::doubles::double_type;
use crate::opengl::{FormatKind, GlError};
use crate::spec::{Scalar, TextureShape};

/// A number, a vector or a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ValueType {
    pub name: &'static str,
    pub scalar: Scalar,
    pub rows: u32,
    pub columns: u32,
}

impl ValueType {
    pub fn from_gl(gl_type: u32) -> Option<Self> {
        use Scalar::*;
        let (name, scalar, rows, columns) = match gl_type {
            glow::FLOAT => ("float", F32, 1, 1),
            glow::FLOAT_VEC2 => ("vec2", F32, 2, 1),
            glow::FLOAT_VEC3 => ("vec3", F32, 3, 1),
            glow::FLOAT_VEC4 => ("vec4", F32, 4, 1),
            glow::FLOAT_MAT2 => ("mat2", F32, 2, 2),
            glow::FLOAT_MAT2x3 => ("mat2x3", F32, 3, 2),
            glow::FLOAT_MAT2x4 => ("mat2x4", F32, 4, 2),
            glow::FLOAT_MAT3x2 => ("mat3x2", F32, 2, 3),
            glow::FLOAT_MAT3 => ("mat3", F32, 3, 3),
            glow::FLOAT_MAT3x4 => ("mat3x4", F32, 4, 3),
            glow::FLOAT_MAT4x2 => ("mat4x2", F32, 2, 4),
            glow::FLOAT_MAT4x3 => ("mat4x3", F32, 3, 4),
            glow::FLOAT_MAT4 => ("mat4", F32, 4, 4),
            glow::INT => ("int", I32, 1, 1),
            glow::INT_VEC2 => ("ivec2", I32, 2, 1),
            glow::INT_VEC3 => ("ivec3", I32, 3, 1),
            glow::INT_VEC4 => ("ivec4", I32, 4, 1),
            glow::UNSIGNED_INT => ("uint", U32, 1, 1),
            glow::UNSIGNED_INT_VEC2 => ("uvec2", U32, 2, 1),
            glow::UNSIGNED_INT_VEC3 => ("uvec3", U32, 3, 1),
            glow::UNSIGNED_INT_VEC4 => ("uvec4", U32, 4, 1),
            glow::BOOL => ("bool", I8, 1, 1),
            glow::BOOL_VEC2 => ("bvec2", I8, 2, 1),
            glow::BOOL_VEC3 => ("bvec3", I8, 3, 1),
            glow::BOOL_VEC4 => ("bvec4", I8, 4, 1),
            _ => return None,
        };
        Some(Self { name, scalar, rows, columns })
    }
}

/// A sampler or an image, and the texture that it must be given.
#[derive(Clone, Copy)]
pub(super) struct SamplerType {
    pub name: &'static str,
    /// The number of layers does not matter.
    pub shape: TextureShape,
    /// `Depth` stands for a shadow sampler. Plain depth is sampled as `Float`.
    pub kind: FormatKind,
}

impl SamplerType {
    pub fn from_gl(gl_type: u32) -> Option<Self> {
        use FormatKind::*;
        use TextureShape::*;
        let (name, shape, kind) = match gl_type {
            glow::SAMPLER_2D => ("sampler2D", Flat, Float),
            glow::SAMPLER_2D_ARRAY => ("sampler2DArray", Array(0), Float),
            glow::SAMPLER_CUBE => ("samplerCube", Cube, Float),
            glow::SAMPLER_2D_SHADOW => ("sampler2DShadow", Flat, Depth),
            glow::SAMPLER_2D_ARRAY_SHADOW => ("sampler2DArrayShadow", Array(0), Depth),
            glow::SAMPLER_CUBE_SHADOW => ("samplerCubeShadow", Cube, Depth),
            glow::INT_SAMPLER_2D => ("isampler2D", Flat, Int),
            glow::INT_SAMPLER_2D_ARRAY => ("isampler2DArray", Array(0), Int),
            glow::INT_SAMPLER_CUBE => ("isamplerCube", Cube, Int),
            glow::UNSIGNED_INT_SAMPLER_2D => ("usampler2D", Flat, UInt),
            glow::UNSIGNED_INT_SAMPLER_2D_ARRAY => ("usampler2DArray", Array(0), UInt),
            glow::UNSIGNED_INT_SAMPLER_CUBE => ("usamplerCube", Cube, UInt),
            glow::SAMPLER_3D => ("sampler3D", Volume(0), Float),
            glow::INT_SAMPLER_3D => ("isampler3D", Volume(0), Int),
            glow::UNSIGNED_INT_SAMPLER_3D => ("usampler3D", Volume(0), UInt),
            _ => return None,
        };
        Some(Self { name, shape, kind })
    }

    pub fn of_image(gl_type: u32) -> Option<Self> {
        use FormatKind::*;
        use TextureShape::*;
        let (name, shape, kind) = match gl_type {
            glow::IMAGE_2D => ("image2D", Flat, Float),
            glow::IMAGE_2D_ARRAY => ("image2DArray", Array(0), Float),
            glow::IMAGE_CUBE => ("imageCube", Cube, Float),
            glow::IMAGE_3D => ("image3D", Volume(0), Float),
            glow::INT_IMAGE_2D => ("iimage2D", Flat, Int),
            glow::INT_IMAGE_2D_ARRAY => ("iimage2DArray", Array(0), Int),
            glow::INT_IMAGE_CUBE => ("iimageCube", Cube, Int),
            glow::INT_IMAGE_3D => ("iimage3D", Volume(0), Int),
            glow::UNSIGNED_INT_IMAGE_2D => ("uimage2D", Flat, UInt),
            glow::UNSIGNED_INT_IMAGE_2D_ARRAY => ("uimage2DArray", Array(0), UInt),
            glow::UNSIGNED_INT_IMAGE_CUBE => ("uimageCube", Cube, UInt),
            glow::UNSIGNED_INT_IMAGE_3D => ("uimage3D", Volume(0), UInt),
            _ => return None,
        };
        Some(Self { name, shape, kind })
    }
}

/// The error for an input that we cannot supply, with its type as GLSL spells it.
pub(super) fn unsupported(shader: &str, gl_type: u32, name: &str) -> GlError {
    use glow::*;
    let known = ValueType::from_gl(gl_type).map(|value| value.name);
    let type_name = match (known.or(double_type(gl_type).map(|(name, ..)| name)), gl_type) {
        (Some(known), _) => known,
        (_, UNSIGNED_INT_ATOMIC_COUNTER) => "atomic_uint",
        (_, SAMPLER_1D | INT_SAMPLER_1D | UNSIGNED_INT_SAMPLER_1D) => "sampler1D",
        (_, SAMPLER_1D_ARRAY | INT_SAMPLER_1D_ARRAY | UNSIGNED_INT_SAMPLER_1D_ARRAY) => {
            "sampler1DArray"
        }
        (_, SAMPLER_1D_SHADOW) => "sampler1DShadow",
        (_, SAMPLER_2D_RECT | INT_SAMPLER_2D_RECT | UNSIGNED_INT_SAMPLER_2D_RECT) => {
            "sampler2DRect"
        }
        (_, SAMPLER_BUFFER | INT_SAMPLER_BUFFER | UNSIGNED_INT_SAMPLER_BUFFER) => "samplerBuffer",
        (_, SAMPLER_2D_MULTISAMPLE..=UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE) => "sampler2DMS",
        (_, SAMPLER_CUBE_MAP_ARRAY..=UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY) => "samplerCubeArray",
        (_, IMAGE_1D) => "image1D",
        (_, IMAGE_BUFFER) => "imageBuffer",
        _ => &format!("<GL type {gl_type:#06x}>"),
    };
    GlError::UnsupportedType { shader: shader.into(), name: format!("{type_name} {name}") }
}
