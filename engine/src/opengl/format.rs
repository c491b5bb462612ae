//! The only table of texture formats. All that the engine knows of a format follows from its row.

use crate::spec::{Scalar, TextureFormat};

/// The three constants that `glTexImage2D` takes for a format.
#[derive(Clone, Copy)]
pub(super) struct GlFormat {
    /// How the driver stores a pixel.
    pub internal: u32,
    /// The channels of a pixel in our memory.
    pub channels: u32,
    /// The type of each channel in our memory, or of the whole pixel if it is packed.
    pub scalar: u32,
    names: [&'static str; 3],
}

impl GlFormat {
    /// Each constant with its name, for traces.
    pub fn constants(self) -> impl Iterator<Item = (u32, &'static str)> {
        [self.internal, self.channels, self.scalar].into_iter().zip(self.names)
    }
}

macro_rules! row {
    ($internal:ident, $channels:ident, $scalar:ident) => {
        GlFormat {
            internal: glow::$internal,
            channels: glow::$channels,
            scalar: glow::$scalar,
            names: [stringify!($internal), stringify!($channels), stringify!($scalar)],
        }
    };
}

/// The kind of number that a shader, a clear and a read see in a format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatKind {
    /// Floats, including integers that are normalized to 0..1.
    Float,
    /// Signed integers.
    Int,
    /// Unsigned integers.
    UInt,
    /// Depth, with or without a stencil.
    Depth,
}

impl TextureFormat {
    pub(super) fn gl(self) -> GlFormat {
        match self {
            Self::R8 => row!(R8, RED, UNSIGNED_BYTE),
            Self::Rg8 => row!(RG8, RG, UNSIGNED_BYTE),
            Self::Rgb8 => row!(RGB8, RGB, UNSIGNED_BYTE),
            Self::Rgba8 => row!(RGBA8, RGBA, UNSIGNED_BYTE),
            Self::Srgb8Alpha8 => row!(SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE),
            Self::Rgb10A2 => row!(RGB10_A2, RGBA, UNSIGNED_INT_2_10_10_10_REV),
            Self::R11fG11fB10f => row!(R11F_G11F_B10F, RGB, UNSIGNED_INT_10F_11F_11F_REV),
            Self::R16F => row!(R16F, RED, HALF_FLOAT),
            Self::Rg16F => row!(RG16F, RG, HALF_FLOAT),
            Self::Rgba16F => row!(RGBA16F, RGBA, HALF_FLOAT),
            Self::R32F => row!(R32F, RED, FLOAT),
            Self::Rgba32F => row!(RGBA32F, RGBA, FLOAT),
            Self::R32I => row!(R32I, RED_INTEGER, INT),
            Self::R32UI => row!(R32UI, RED_INTEGER, UNSIGNED_INT),
            Self::Depth16 => row!(DEPTH_COMPONENT16, DEPTH_COMPONENT, UNSIGNED_SHORT),
            Self::Depth24Stencil8 => row!(DEPTH24_STENCIL8, DEPTH_STENCIL, UNSIGNED_INT_24_8),
            Self::Depth32F => row!(DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT),
        }
    }

    /// OpenGL's name for it, without the `GL_`: `RGBA8`.
    pub fn name(self) -> &'static str {
        self.gl().names[0]
    }

    /// The kind of number that it holds.
    pub fn kind(self) -> FormatKind {
        use glow::*;
        match (self.gl().channels, self.gl().scalar) {
            (DEPTH_COMPONENT | DEPTH_STENCIL, _) => FormatKind::Depth,
            (RED_INTEGER | RG_INTEGER | RGB_INTEGER | RGBA_INTEGER, scalar) => match scalar {
                BYTE | SHORT | INT => FormatKind::Int,
                _ => FormatKind::UInt,
            },
            _ => FormatKind::Float,
        }
    }

    /// The number of channels. A stencil is not counted.
    pub fn channel_count(self) -> usize {
        use glow::*;
        match self.gl().channels {
            RGBA | RGBA_INTEGER | BGRA | BGRA_INTEGER => 4,
            RGB | RGB_INTEGER | BGR | BGR_INTEGER => 3,
            RG | RG_INTEGER => 2,
            _ => 1,
        }
    }

    /// The size of a pixel in the data that [`Texture::set_data`](crate::Texture::set_data) takes.
    pub fn bytes_per_pixel(self) -> usize {
        use glow::*;
        match self.gl().scalar {
            BYTE | UNSIGNED_BYTE => self.channel_count(),
            SHORT | UNSIGNED_SHORT | HALF_FLOAT => 2 * self.channel_count(),
            INT | UNSIGNED_INT | FLOAT => 4 * self.channel_count(),
            // The rest pack a whole pixel into one number.
            UNSIGNED_BYTE_3_3_2 | UNSIGNED_BYTE_2_3_3_REV => 1,
            UNSIGNED_SHORT_5_6_5 | UNSIGNED_SHORT_4_4_4_4 | UNSIGNED_SHORT_5_5_5_1 => 2,
            UNSIGNED_SHORT_5_6_5_REV | UNSIGNED_SHORT_4_4_4_4_REV | UNSIGNED_SHORT_1_5_5_5_REV => 2,
            FLOAT_32_UNSIGNED_INT_24_8_REV => 8,
            _ => 4,
        }
    }

    pub(super) fn is_integer(self) -> bool {
        matches!(self.kind(), FormatKind::Int | FormatKind::UInt)
    }

    pub(super) fn has_stencil(self) -> bool {
        self.gl().channels == glow::DEPTH_STENCIL
    }
}

/// The series' `ShaderDataTypeToOpenGLBaseType`.
pub(super) fn gl_scalar(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::F32 => glow::FLOAT,
        Scalar::F16 => glow::HALF_FLOAT,
        Scalar::I32 => glow::INT,
        Scalar::U32 => glow::UNSIGNED_INT,
        Scalar::I16 => glow::SHORT,
        Scalar::U16 => glow::UNSIGNED_SHORT,
        Scalar::I8 => glow::BYTE,
        Scalar::U8 => glow::UNSIGNED_BYTE,
    }
}
