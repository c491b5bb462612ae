//! The names of GL's constants, for traces and messages.

use std::fmt::{self, Display, Formatter};

use crate::spec::TextureFormat;

/// A constant that has one meaning wherever it appears.
pub struct Enum<T>(pub T);
/// A blend factor. Like [`Mode`] and [`Bits`], its small numbers mean other things elsewhere.
pub struct Factor(pub u32);
/// The primitive of a draw.
pub struct Mode(pub u32);
/// The mask of a blit.
pub struct Bits(pub u32);

macro_rules! write_name {
    ($out:expr, $value:expr, $($name:ident)*) => {
        match $value {
            $(glow::$name => $out.write_str(concat!("GL_", stringify!($name))),)*
            other => write!($out, "{other:#06x}"),
        }
    };
}

impl Display for Enum<u32> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let numbered = [(glow::TEXTURE0, "TEXTURE"), (glow::COLOR_ATTACHMENT0, "COLOR_ATTACHMENT")];
        for (first, name) in numbered {
            if (first..first + 32).contains(&self.0) {
                return write!(out, "GL_{name}{}", self.0 - first);
            }
        }
        let mut constants = TextureFormat::ALL.iter().flat_map(|format| format.gl().constants());
        if let Some((_, name)) = constants.find(|(value, _)| *value == self.0) {
            return write!(out, "GL_{name}");
        }
        write_name!(out, self.0,
            NONE INVALID_ENUM INVALID_VALUE INVALID_OPERATION INVALID_FRAMEBUFFER_OPERATION
            OUT_OF_MEMORY BYTE SHORT RG_INTEGER RGBA_INTEGER
            BLEND DEPTH_TEST CULL_FACE POLYGON_OFFSET_FILL FRAMEBUFFER_SRGB SCISSOR_TEST
            FRONT BACK CW CCW NEVER LESS LEQUAL EQUAL NOTEQUAL GEQUAL GREATER ALWAYS
            ARRAY_BUFFER ELEMENT_ARRAY_BUFFER COPY_WRITE_BUFFER UNIFORM_BUFFER PIXEL_PACK_BUFFER
            STATIC_DRAW STREAM_DRAW STREAM_READ
            VERTEX_SHADER FRAGMENT_SHADER LINK_STATUS ACTIVE_ATTRIBUTES ACTIVE_UNIFORMS
            ACTIVE_UNIFORM_BLOCKS UNIFORM_BLOCK_DATA_SIZE
            TEXTURE_2D TEXTURE_2D_ARRAY TEXTURE_CUBE_MAP
            TEXTURE_CUBE_MAP_POSITIVE_X TEXTURE_CUBE_MAP_NEGATIVE_X TEXTURE_CUBE_MAP_POSITIVE_Y
            TEXTURE_CUBE_MAP_NEGATIVE_Y TEXTURE_CUBE_MAP_POSITIVE_Z TEXTURE_CUBE_MAP_NEGATIVE_Z
            TEXTURE_MIN_FILTER TEXTURE_MAG_FILTER TEXTURE_WRAP_S TEXTURE_WRAP_T
            TEXTURE_COMPARE_MODE TEXTURE_COMPARE_FUNC TEXTURE_MAX_ANISOTROPY COMPARE_REF_TO_TEXTURE
            NEAREST LINEAR NEAREST_MIPMAP_LINEAR LINEAR_MIPMAP_LINEAR
            REPEAT MIRRORED_REPEAT CLAMP_TO_EDGE
            FRAMEBUFFER READ_FRAMEBUFFER DRAW_FRAMEBUFFER RENDERBUFFER
            DEPTH_ATTACHMENT DEPTH_STENCIL_ATTACHMENT COLOR DEPTH
            FRAMEBUFFER_UNSUPPORTED FRAMEBUFFER_INCOMPLETE_ATTACHMENT
            FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT FRAMEBUFFER_INCOMPLETE_MULTISAMPLE
            SYNC_GPU_COMMANDS_COMPLETE TIME_ELAPSED QUERY_RESULT QUERY_RESULT_AVAILABLE
        )
    }
}

impl Display for Factor {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_name!(out, self.0, ZERO ONE SRC_ALPHA ONE_MINUS_SRC_ALPHA)
    }
}

impl Display for Mode {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_name!(out, self.0, POINTS LINES TRIANGLES TRIANGLE_STRIP)
    }
}

impl Display for Bits {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_name!(out, self.0, COLOR_BUFFER_BIT DEPTH_BUFFER_BIT)
    }
}
