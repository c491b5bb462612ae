//! How a shader reads a texture: filters, wraps and mipmaps.

use super::Comparison;

/// How a sample between texels is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel.
    Nearest,
    /// A blend of the four nearest.
    Linear,
}

/// What lies past the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    Repeat,
    /// The texture's mirror image.
    MirroredRepeat,
    /// The edge texel, for ever.
    ClampToEdge,
    /// The sampler's [border colour](Sampler::border_color).
    ClampToBorder,
}

/// How a shader reads a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sampler {
    /// `None` is linear, or nearest for a format that cannot be blended: integers, and on OpenGL ES
    /// plain depth and perhaps 32-bit floats.
    pub filter: Option<Filter>,
    /// For where a texel is smaller than a pixel, if that should differ from `filter`.
    pub min_filter: Option<Filter>,
    /// Between the two nearest mipmaps.
    pub mip_filter: Filter,
    /// Across, and up.
    pub wrap: [Wrap; 2],
    /// From layer to layer of a volume.
    pub wrap_depth: Wrap,
    /// What [`Wrap::ClampToBorder`] gives, with 255 for 1. It is never decoded from sRGB.
    pub border_color: [u8; 4],
    /// Whether smaller copies are kept for when the texture is seen from afar.
    pub mipmaps: bool,
    /// For a depth format: compare instead of returning the depth, as `sampler2DShadow` needs.
    pub comparison: Option<Comparison>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            filter: None,
            min_filter: None,
            mip_filter: Filter::Linear,
            wrap: [Wrap::ClampToEdge; 2],
            wrap_depth: Wrap::ClampToEdge,
            border_color: [0; 4],
            mipmaps: false,
            comparison: None,
        }
    }
}

impl Sampler {
    pub(crate) fn has_border(&self) -> bool {
        self.wrap.contains(&Wrap::ClampToBorder) || self.wrap_depth == Wrap::ClampToBorder
    }
}
