//! The uncompressed texture formats, which store each texel by itself.

use strum::VariantArray;

/// How a texture or an attachment stores a pixel. The names are OpenGL's.
///
/// A name gives the channels and the bits of each. With no suffix they are read as 0 to 1, and with
/// `Snorm` as -1 to 1. `F` is float, `I` signed integer and `UI` unsigned integer.
///
/// To add a format, add a variant here and its row to the table in `opengl/format.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum TextureFormat {
    /// One byte, read as 0 to 1.
    R8,
    /// Two bytes, each read as 0 to 1.
    Rg8,
    /// Three bytes, each read as 0 to 1.
    Rgb8,
    /// Four bytes, each read as 0 to 1.
    Rgba8,
    /// Like `Rgba8`, but the colour is encoded to sRGB when drawn and decoded when sampled.
    Srgb8Alpha8,
    /// Ten bits for each colour and two for alpha.
    Rgb10A2,
    /// Three positive floats in 32 bits: HDR colour with no alpha.
    R11fG11fB10f,
    /// One half float.
    R16F,
    /// Two half floats.
    Rg16F,
    /// Four half floats: the usual HDR colour.
    Rgba16F,
    /// One float.
    R32F,
    /// Four floats.
    Rgba32F,
    /// One signed integer: entity ids.
    R32I,
    /// One unsigned integer.
    R32UI,
    /// Depth in 16 bits.
    Depth16,
    /// Depth in 24 bits, with a stencil byte.
    Depth24Stencil8,
    /// Depth as a float: shadow maps.
    Depth32F,
    /// Four unsigned integers.
    Rgba32UI,
    /// `Srgb8Alpha8` with no alpha.
    Srgb8,
    R8Snorm,
    Rg8Snorm,
    Rgb8Snorm,
    Rgba8Snorm,
    R16,
    Rg16,
    Rgb16,
    Rgba16,
    R16Snorm,
    Rg16Snorm,
    Rgb16Snorm,
    Rgba16Snorm,
    Rgb16F,
    Rg32F,
    Rgb32F,
    R8I,
    Rg8I,
    Rgb8I,
    Rgba8I,
    R8UI,
    Rg8UI,
    Rgb8UI,
    Rgba8UI,
    R16I,
    Rg16I,
    Rgb16I,
    Rgba16I,
    R16UI,
    Rg16UI,
    Rgb16UI,
    Rgba16UI,
    Rg32I,
    Rgb32I,
    Rgba32I,
    Rg32UI,
    Rgb32UI,
    /// Five bits for red and blue, and six for green.
    Rgb565,
    Rgba4,
    Rgb5A1,
    Rgb10A2UI,
    /// Three positive floats that share an exponent, in 32 bits. It can only be sampled.
    Rgb9E5,
    Depth24,
    Depth32FStencil8,
    /// A stencil with no depth.
    Stencil8,
}

#[expect(non_upper_case_globals, reason = "the aliases stand in for variants, as in the series")]
impl TextureFormat {
    /// Every format.
    pub const ALL: &[Self] = Self::VARIANTS;
    /// The default depth format.
    pub const Depth: Self = Self::Depth24Stencil8;
    /// The series' `RED_INTEGER`.
    pub const RedInteger: Self = Self::R32I;
}
