//! Texture formats, and how a texture is shaped and sampled.

use strum::VariantArray;

use super::Comparison;

/// How a texture or an attachment stores a pixel. The names are OpenGL's.
///
/// To add a format, add a variant here and its row to the table in `opengl/format.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
#[non_exhaustive]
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
}

/// How a shader reads a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sampler {
    /// `None` is linear, or nearest for an integer format, which cannot be blended.
    pub filter: Option<Filter>,
    /// Across, and up.
    pub wrap: [Wrap; 2],
    /// Whether smaller copies are kept for when the texture is seen from afar.
    pub mipmaps: bool,
    /// For a depth format: compare instead of returning the depth, as `sampler2DShadow` needs.
    pub comparison: Option<Comparison>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { filter: None, wrap: [Wrap::ClampToEdge; 2], mipmaps: false, comparison: None }
    }
}

/// How many pictures a texture holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureShape {
    /// One: `sampler2D`.
    #[default]
    Flat,
    /// A stack of this many layers: `sampler2DArray`.
    Array(u32),
    /// Six square layers, facing +x, -x, +y, -y, +z and -z: `samplerCube`.
    Cube,
}

impl TextureShape {
    /// The number of pictures.
    pub fn layers(self) -> u32 {
        match self {
            Self::Flat => 1,
            Self::Array(layers) => layers,
            Self::Cube => 6,
        }
    }
}

/// Everything that is needed to create a [`Texture`](crate::Texture).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureSpecification {
    /// In texels.
    pub width: u32,
    /// In texels.
    pub height: u32,
    /// How a texel is stored.
    pub format: TextureFormat,
    /// Flat unless set.
    pub shape: TextureShape,
    /// Filtered, clamped and without mipmaps unless set.
    pub sampler: Sampler,
    /// Its name in traces and in RenderDoc.
    pub label: String,
}

impl TextureSpecification {
    /// A flat texture with the default sampler.
    pub fn new(width: u32, height: u32, format: TextureFormat) -> Self {
        let (shape, sampler, label) = Default::default();
        Self { width, height, format, shape, sampler, label }
    }

    /// Sets [`shape`](Self#structfield.shape).
    #[must_use]
    pub fn shape(self, shape: TextureShape) -> Self {
        Self { shape, ..self }
    }

    /// Sets the sampler's [filter](Sampler::filter).
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.sampler.filter = Some(filter);
        self
    }

    /// Sets the sampler's [wrap](Sampler::wrap) both ways.
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.sampler.wrap = [wrap; 2];
        self
    }

    /// Sets the sampler's [mipmaps](Sampler::mipmaps).
    #[must_use]
    pub fn mipmaps(mut self, mipmaps: bool) -> Self {
        self.sampler.mipmaps = mipmaps;
        self
    }

    /// Sets [`label`](Self#structfield.label).
    #[must_use]
    pub fn label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}

/// A rectangle of pixels, measured from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// Whether it lies wholly inside a picture of this size.
    pub fn fits_in(self, [width, height]: [u32; 2]) -> bool {
        let fits =
            |start: u32, length, limit| start.checked_add(length).is_some_and(|e| e <= limit);
        fits(self.x, self.width, width) && fits(self.y, self.height, height)
    }
}
