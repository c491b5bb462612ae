//! The names of GL's constants, for traces and messages.

use std::fmt::{self, Display, Formatter};

use crate::spec::{CompressedFormat, Scalar, TextureFormat};

/// A constant that has one meaning wherever it appears.
pub struct Enum<T>(pub T);
/// A blend factor. Like [`Mode`] and [`Bits`], its small numbers mean other things elsewhere.
pub struct Factor(pub u32);
/// The primitive of a draw.
pub struct Mode(pub u32);
/// A stencil operation.
pub struct Operation(pub u32);
/// The mask of a blit or of a barrier.
pub struct Bits(pub u32);
/// The access flags of a mapped buffer.
pub struct Access(pub u32);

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
        if let Some(format) = CompressedFormat::ALL.iter().find(|format| format.gl() == self.0) {
            return write!(out, "GL_{}", format.name());
        }
        if let Some(scalar) = Scalar::ALL.iter().find(|scalar| scalar.gl() == self.0) {
            return write!(out, "GL_{}", scalar.name());
        }
        write_name!(out, self.0,
            NONE INVALID_ENUM INVALID_VALUE INVALID_OPERATION INVALID_FRAMEBUFFER_OPERATION
            OUT_OF_MEMORY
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
            SAMPLES_PASSED ANY_SAMPLES_PASSED PRIMITIVES_GENERATED
            TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN
            STENCIL STENCIL_TEST STENCIL_ATTACHMENT FRONT_AND_BACK FILL LINE POINT
            POLYGON_OFFSET_LINE POLYGON_OFFSET_POINT SAMPLE_ALPHA_TO_COVERAGE PROGRAM_POINT_SIZE
            PRIMITIVE_RESTART PRIMITIVE_RESTART_FIXED_INDEX
            FUNC_ADD FUNC_SUBTRACT FUNC_REVERSE_SUBTRACT MIN MAX
            TEXTURE_3D TEXTURE_WRAP_R TEXTURE_MAX_LEVEL TEXTURE_BORDER_COLOR CLAMP_TO_BORDER
            TEXTURE_BASE_LEVEL TEXTURE_1D TEXTURE_1D_ARRAY TEXTURE_RECTANGLE TEXTURE_BUFFER
            TEXTURE_2D_MULTISAMPLE TEXTURE_CUBE_MAP_ARRAY
            ATOMIC_COUNTER_BUFFER DISPATCH_INDIRECT_BUFFER QUERY_WAIT
            NEAREST_MIPMAP_NEAREST LINEAR_MIPMAP_NEAREST
            GEOMETRY_SHADER TESS_CONTROL_SHADER TESS_EVALUATION_SHADER COMPUTE_SHADER
            GEOMETRY_INPUT_TYPE GEOMETRY_OUTPUT_TYPE TESS_GEN_MODE TESS_GEN_POINT_MODE
            PATCH_VERTICES TRANSFORM_FEEDBACK_BUFFER INTERLEAVED_ATTRIBS RASTERIZER_DISCARD
            SHADER_STORAGE_BUFFER SHADER_STORAGE_BLOCK ACTIVE_RESOURCES DYNAMIC_COPY READ_WRITE
            DRAW_INDIRECT_BUFFER CONTEXT_FLAGS PIXEL_UNPACK_BUFFER TEXTURE_CUBE_MAP_SEAMLESS
            PACK_ALIGNMENT PACK_ROW_LENGTH PACK_SKIP_ROWS PACK_SKIP_PIXELS
            UNPACK_ALIGNMENT UNPACK_ROW_LENGTH UNPACK_SKIP_ROWS UNPACK_SKIP_PIXELS
            UNPACK_IMAGE_HEIGHT UNPACK_SKIP_IMAGES
        )
    }
}

impl Display for Factor {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_name!(out, self.0,
            ZERO ONE SRC_COLOR ONE_MINUS_SRC_COLOR SRC_ALPHA ONE_MINUS_SRC_ALPHA
            DST_COLOR ONE_MINUS_DST_COLOR DST_ALPHA ONE_MINUS_DST_ALPHA SRC_ALPHA_SATURATE
            CONSTANT_COLOR ONE_MINUS_CONSTANT_COLOR CONSTANT_ALPHA ONE_MINUS_CONSTANT_ALPHA
            SRC1_COLOR ONE_MINUS_SRC1_COLOR SRC1_ALPHA ONE_MINUS_SRC1_ALPHA
        )
    }
}

impl Display for Operation {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_name!(out, self.0, KEEP ZERO REPLACE INCR DECR INCR_WRAP DECR_WRAP INVERT)
    }
}

impl Display for Mode {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_name!(out, self.0,
            POINTS LINES LINE_STRIP LINE_LOOP TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN PATCHES
            LINES_ADJACENCY LINE_STRIP_ADJACENCY TRIANGLES_ADJACENCY TRIANGLE_STRIP_ADJACENCY
        )
    }
}

impl Display for Access {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write_name!(out, self.0, MAP_READ_BIT)
    }
}

impl Display for Bits {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        if self.0 == glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT {
            return out.write_str("GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT");
        }
        write_name!(out, self.0, COLOR_BUFFER_BIT DEPTH_BUFFER_BIT STENCIL_BUFFER_BIT ALL_BARRIER_BITS)
    }
}
