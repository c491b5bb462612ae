//! GLSL's sampler and image types, and the kind of texture that each one takes.

use crate::opengl::{Context, FormatKind, Result};
use crate::spec::TextureShape::{self, *};

/// The type of a sampler or image uniform, such as `usampler2DArray`.
#[derive(Clone, Copy)]
pub(super) struct SamplerType {
    pub name: &'static str,
    /// The shape of texture that it takes. The count inside the variant means nothing.
    pub shape: TextureShape,
    /// `Depth` stands for a shadow sampler. Depth that is not compared is sampled as `Float`.
    pub kind: FormatKind,
}

/// Looks a GL type up in a table with one row for each shape: the end of its name in GLSL, and GL's
/// constants for its float, `int`, `uint` and shadow forms.
macro_rules! look_up {
    ($gl_type:expr, $stem:literal, $(
        $suffix:literal, $shape:expr => $float:ident $int:ident $uint:ident $(, $shadow:ident)?;
    )*) => {{
        let (name, shape, kind) = match $gl_type {
            $(
                glow::$float => (concat!($stem, $suffix), $shape, FormatKind::Float),
                glow::$int => (concat!("i", $stem, $suffix), $shape, FormatKind::Int),
                glow::$uint => (concat!("u", $stem, $suffix), $shape, FormatKind::UInt),
                $(glow::$shadow => (concat!($stem, $suffix, "Shadow"), $shape, FormatKind::Depth),)?
            )*
            _ => return None,
        };
        Some(SamplerType { name, shape, kind })
    }};
}

impl SamplerType {
    pub fn of_sampler(gl_type: u32) -> Option<Self> {
        look_up!(gl_type, "sampler",
            "2D", Flat => SAMPLER_2D INT_SAMPLER_2D UNSIGNED_INT_SAMPLER_2D, SAMPLER_2D_SHADOW;
            "2DArray", Array(0) => SAMPLER_2D_ARRAY INT_SAMPLER_2D_ARRAY UNSIGNED_INT_SAMPLER_2D_ARRAY, SAMPLER_2D_ARRAY_SHADOW;
            "Cube", Cube => SAMPLER_CUBE INT_SAMPLER_CUBE UNSIGNED_INT_SAMPLER_CUBE, SAMPLER_CUBE_SHADOW;
            "3D", Volume(0) => SAMPLER_3D INT_SAMPLER_3D UNSIGNED_INT_SAMPLER_3D;
            "1D", Texture1D => SAMPLER_1D INT_SAMPLER_1D UNSIGNED_INT_SAMPLER_1D, SAMPLER_1D_SHADOW;
            "1DArray", Texture1DArray(0) => SAMPLER_1D_ARRAY INT_SAMPLER_1D_ARRAY UNSIGNED_INT_SAMPLER_1D_ARRAY, SAMPLER_1D_ARRAY_SHADOW;
            "2DRect", Rectangle => SAMPLER_2D_RECT INT_SAMPLER_2D_RECT UNSIGNED_INT_SAMPLER_2D_RECT, SAMPLER_2D_RECT_SHADOW;
            "Buffer", Buffer => SAMPLER_BUFFER INT_SAMPLER_BUFFER UNSIGNED_INT_SAMPLER_BUFFER;
            "2DMS", Multisample(0) => SAMPLER_2D_MULTISAMPLE INT_SAMPLER_2D_MULTISAMPLE UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE;
            "CubeArray", CubeArray(0) => SAMPLER_CUBE_MAP_ARRAY INT_SAMPLER_CUBE_MAP_ARRAY UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY, SAMPLER_CUBE_MAP_ARRAY_SHADOW;
        )
    }

    pub fn of_image(gl_type: u32) -> Option<Self> {
        look_up!(gl_type, "image",
            "2D", Flat => IMAGE_2D INT_IMAGE_2D UNSIGNED_INT_IMAGE_2D;
            "2DArray", Array(0) => IMAGE_2D_ARRAY INT_IMAGE_2D_ARRAY UNSIGNED_INT_IMAGE_2D_ARRAY;
            "Cube", Cube => IMAGE_CUBE INT_IMAGE_CUBE UNSIGNED_INT_IMAGE_CUBE;
            "3D", Volume(0) => IMAGE_3D INT_IMAGE_3D UNSIGNED_INT_IMAGE_3D;
            "1D", Texture1D => IMAGE_1D INT_IMAGE_1D UNSIGNED_INT_IMAGE_1D;
            "1DArray", Texture1DArray(0) => IMAGE_1D_ARRAY INT_IMAGE_1D_ARRAY UNSIGNED_INT_IMAGE_1D_ARRAY;
            "2DRect", Rectangle => IMAGE_2D_RECT INT_IMAGE_2D_RECT UNSIGNED_INT_IMAGE_2D_RECT;
            "Buffer", Buffer => IMAGE_BUFFER INT_IMAGE_BUFFER UNSIGNED_INT_IMAGE_BUFFER;
            "2DMS", Multisample(0) => IMAGE_2D_MULTISAMPLE INT_IMAGE_2D_MULTISAMPLE UNSIGNED_INT_IMAGE_2D_MULTISAMPLE;
            "CubeArray", CubeArray(0) => IMAGE_CUBE_MAP_ARRAY INT_IMAGE_CUBE_MAP_ARRAY UNSIGNED_INT_IMAGE_CUBE_MAP_ARRAY;
        )
    }

    /// Fails, naming the feature, if the context has no textures of this shape.
    pub fn require_shape(self, context: &Context) -> Result<()> {
        match self.shape.needed_feature() {
            Some(feature) => context.require(feature),
            None => Ok(()),
        }
    }
}
