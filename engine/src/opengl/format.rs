//! The only table of uncompressed texture formats. `format_properties.rs` derives everything else
//! about a format from its row.

use crate::spec::TextureFormat;

/// The three constants that `glTexImage2D` takes for a format.
#[derive(Clone, Copy)]
pub(super) struct GlFormat {
    /// How the driver stores a pixel.
    pub internal: u32,
    /// The channels of a pixel in our memory.
    pub channels: u32,
    /// The type of each channel in our memory, or of the whole pixel if it is packed.
    pub scalar: u32,
    /// The names of those three constants, without the `GL_`.
    pub names: [&'static str; 3],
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

impl TextureFormat {
    #[rustfmt::skip]
    pub(super) fn gl(self) -> GlFormat {
        match self {
            // Normalized
            Self::R8 => row!(R8, RED, UNSIGNED_BYTE),
            Self::Rg8 => row!(RG8, RG, UNSIGNED_BYTE),
            Self::Rgb8 => row!(RGB8, RGB, UNSIGNED_BYTE),
            Self::Rgba8 => row!(RGBA8, RGBA, UNSIGNED_BYTE),
            Self::Srgb8 => row!(SRGB8, RGB, UNSIGNED_BYTE),
            Self::Srgb8Alpha8 => row!(SRGB8_ALPHA8, RGBA, UNSIGNED_BYTE),
            Self::R8Snorm => row!(R8_SNORM, RED, BYTE),
            Self::Rg8Snorm => row!(RG8_SNORM, RG, BYTE),
            Self::Rgb8Snorm => row!(RGB8_SNORM, RGB, BYTE),
            Self::Rgba8Snorm => row!(RGBA8_SNORM, RGBA, BYTE),
            Self::R16 => row!(R16, RED, UNSIGNED_SHORT),
            Self::Rg16 => row!(RG16, RG, UNSIGNED_SHORT),
            Self::Rgb16 => row!(RGB16, RGB, UNSIGNED_SHORT),
            Self::Rgba16 => row!(RGBA16, RGBA, UNSIGNED_SHORT),
            Self::R16Snorm => row!(R16_SNORM, RED, SHORT),
            Self::Rg16Snorm => row!(RG16_SNORM, RG, SHORT),
            Self::Rgb16Snorm => row!(RGB16_SNORM, RGB, SHORT),
            Self::Rgba16Snorm => row!(RGBA16_SNORM, RGBA, SHORT),
            // Floats
            Self::R16F => row!(R16F, RED, HALF_FLOAT),
            Self::Rg16F => row!(RG16F, RG, HALF_FLOAT),
            Self::Rgb16F => row!(RGB16F, RGB, HALF_FLOAT),
            Self::Rgba16F => row!(RGBA16F, RGBA, HALF_FLOAT),
            Self::R32F => row!(R32F, RED, FLOAT),
            Self::Rg32F => row!(RG32F, RG, FLOAT),
            Self::Rgb32F => row!(RGB32F, RGB, FLOAT),
            Self::Rgba32F => row!(RGBA32F, RGBA, FLOAT),
            // Integers
            Self::R8I => row!(R8I, RED_INTEGER, BYTE),
            Self::Rg8I => row!(RG8I, RG_INTEGER, BYTE),
            Self::Rgb8I => row!(RGB8I, RGB_INTEGER, BYTE),
            Self::Rgba8I => row!(RGBA8I, RGBA_INTEGER, BYTE),
            Self::R8UI => row!(R8UI, RED_INTEGER, UNSIGNED_BYTE),
            Self::Rg8UI => row!(RG8UI, RG_INTEGER, UNSIGNED_BYTE),
            Self::Rgb8UI => row!(RGB8UI, RGB_INTEGER, UNSIGNED_BYTE),
            Self::Rgba8UI => row!(RGBA8UI, RGBA_INTEGER, UNSIGNED_BYTE),
            Self::R16I => row!(R16I, RED_INTEGER, SHORT),
            Self::Rg16I => row!(RG16I, RG_INTEGER, SHORT),
            Self::Rgb16I => row!(RGB16I, RGB_INTEGER, SHORT),
            Self::Rgba16I => row!(RGBA16I, RGBA_INTEGER, SHORT),
            Self::R16UI => row!(R16UI, RED_INTEGER, UNSIGNED_SHORT),
            Self::Rg16UI => row!(RG16UI, RG_INTEGER, UNSIGNED_SHORT),
            Self::Rgb16UI => row!(RGB16UI, RGB_INTEGER, UNSIGNED_SHORT),
            Self::Rgba16UI => row!(RGBA16UI, RGBA_INTEGER, UNSIGNED_SHORT),
            Self::R32I => row!(R32I, RED_INTEGER, INT),
            Self::Rg32I => row!(RG32I, RG_INTEGER, INT),
            Self::Rgb32I => row!(RGB32I, RGB_INTEGER, INT),
            Self::Rgba32I => row!(RGBA32I, RGBA_INTEGER, INT),
            Self::R32UI => row!(R32UI, RED_INTEGER, UNSIGNED_INT),
            Self::Rg32UI => row!(RG32UI, RG_INTEGER, UNSIGNED_INT),
            Self::Rgb32UI => row!(RGB32UI, RGB_INTEGER, UNSIGNED_INT),
            Self::Rgba32UI => row!(RGBA32UI, RGBA_INTEGER, UNSIGNED_INT),
            // Packed
            Self::Rgb565 => row!(RGB565, RGB, UNSIGNED_SHORT_5_6_5),
            Self::Rgba4 => row!(RGBA4, RGBA, UNSIGNED_SHORT_4_4_4_4),
            Self::Rgb5A1 => row!(RGB5_A1, RGBA, UNSIGNED_SHORT_5_5_5_1),
            Self::Rgb10A2 => row!(RGB10_A2, RGBA, UNSIGNED_INT_2_10_10_10_REV),
            Self::Rgb10A2UI => row!(RGB10_A2UI, RGBA_INTEGER, UNSIGNED_INT_2_10_10_10_REV),
            Self::R11fG11fB10f => row!(R11F_G11F_B10F, RGB, UNSIGNED_INT_10F_11F_11F_REV),
            Self::Rgb9E5 => row!(RGB9_E5, RGB, UNSIGNED_INT_5_9_9_9_REV),
            // Depth and stencil
            Self::Depth16 => row!(DEPTH_COMPONENT16, DEPTH_COMPONENT, UNSIGNED_SHORT),
            Self::Depth24 => row!(DEPTH_COMPONENT24, DEPTH_COMPONENT, UNSIGNED_INT),
            Self::Depth32F => row!(DEPTH_COMPONENT32F, DEPTH_COMPONENT, FLOAT),
            Self::Depth24Stencil8 => row!(DEPTH24_STENCIL8, DEPTH_STENCIL, UNSIGNED_INT_24_8),
            Self::Depth32FStencil8 => row!(DEPTH32F_STENCIL8, DEPTH_STENCIL, FLOAT_32_UNSIGNED_INT_24_8_REV),
            Self::Stencil8 => row!(STENCIL_INDEX8, STENCIL_INDEX, UNSIGNED_BYTE),
        }
    }
}
