//! The types that GL reports for a linked program's inputs.

use super::doubles::double_type;
use crate::opengl::GlError;
use crate::spec::Scalar;

/// The GLSL type of a number, a vector or a matrix.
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

/// The error for an input that we cannot supply, with its type as GLSL spells it.
pub(super) fn unsupported(shader: &str, gl_type: u32, name: &str) -> GlError {
    use glow::*;
    let known = ValueType::from_gl(gl_type).map(|value| value.name);
    let type_name = match (known.or(double_type(gl_type).map(|(name, ..)| name)), gl_type) {
        (Some(known), _) => known,
        (_, SAMPLER_2D_MULTISAMPLE_ARRAY..=UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY) => {
            "sampler2DMSArray"
        }
        (_, IMAGE_2D_MULTISAMPLE_ARRAY) => "image2DMSArray",
        _ => &format!("<GL type {gl_type:#06x}>"),
    };
    GlError::UnsupportedType { shader: shader.into(), name: format!("{type_name} {name}") }
}
