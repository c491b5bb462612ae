//! How a shader reads a texture: filters, wraps and mipmaps.

use super::Comparison;

/// How a texture is sampled at a point that lies between texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest texel is used as it is, which looks blocky.
    Nearest,
    /// The four nearest texels are interpolated, which looks smooth.
    Linear,
}

/// How a texture is sampled at coordinates outside 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture repeats like tiles.
    Repeat,
    /// The texture repeats, with every second copy mirrored.
    MirroredRepeat,
    /// The nearest texel on the texture's edge is used.
    ClampToEdge,
    /// The sampler's [border colour](Sampler::border_color) is used.
    ClampToBorder,
}

/// How a shader reads a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sampler {
    /// The filter between texels. `None` is linear, or nearest for a format that cannot be
    /// interpolated: integers, and on OpenGL ES uncompared depth and perhaps 32-bit floats.
    pub filter: Option<Filter>,
    /// The minification filter, used where a texel is smaller than a pixel. `None` is the same as
    /// `filter`.
    pub min_filter: Option<Filter>,
    /// The filter between the two nearest mip levels.
    pub mip_filter: Filter,
    /// The wrap along u and along v.
    pub wrap: [Wrap; 2],
    /// The wrap along w, which runs through the layers of a volume.
    pub wrap_depth: Wrap,
    /// The colour that [`Wrap::ClampToBorder`] gives, with 255 for 1. It is never decoded from
    /// sRGB.
    pub border_color: [u8; 4],
    /// Whether the texture has mipmaps: smaller copies that are sampled when it is seen from afar.
    pub mipmaps: bool,
    /// For a depth format, the comparison whose result is sampled in place of the depth. A
    /// `sampler2DShadow` needs one.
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
