//! How a texture is shaped and stored.

use super::{Color, CompressedFormat, Filter, Rect, Sampler, TextureFormat, Wrap};

/// How a texture's texels are arranged, and so which kind of sampler reads it.
///
/// Every driver has `Flat`, `Array`, `Cube` and `Volume`. Each other shape
/// [needs a feature](Self::needed_feature).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextureShape {
    /// One 2D picture: `sampler2D`.
    #[default]
    Flat,
    /// A stack of this many 2D layers: `sampler2DArray`.
    Array(u32),
    /// A cube map, whose six square layers face +x, -x, +y, -y, +z and -z: `samplerCube`.
    Cube,
    /// A 3D texture of this many layers, filtered between and halved with each mipmap: `sampler3D`.
    #[doc(alias = "3D")]
    Volume(u32),
    /// One row of texels, so the height must be 1: `sampler1D`.
    Texture1D,
    /// A stack of this many layers, each one row of texels: `sampler1DArray`.
    Texture1DArray(u32),
    /// One 2D picture whose coordinates count texels. It has no mipmaps and does not repeat:
    /// `sampler2DRect`.
    Rectangle,
    /// One long row of texels that are kept in a buffer, and read with `texelFetch`:
    /// `samplerBuffer`. See [`Texture::from_buffer`](crate::Texture::from_buffer).
    Buffer,
    /// One 2D picture with this many samples in each texel, read with `texelFetch`: `sampler2DMS`.
    /// See [`Framebuffer::multisample_texture`](crate::Framebuffer::multisample_texture).
    Multisample(u32),
    /// This many cube maps, of six layers each: `samplerCubeArray`.
    CubeArray(u32),
}

impl TextureShape {
    /// The way that each face of a cube looks, in the order of its layers.
    pub const CUBE_FACES: [&str; 6] = ["+x", "-x", "+y", "-y", "+z", "-z"];

    /// The number of layers. Each face of a cube counts as one.
    pub fn layers(self) -> u32 {
        match self {
            Self::Array(layers) | Self::Volume(layers) | Self::Texture1DArray(layers) => layers,
            Self::Cube => 6,
            Self::CubeArray(cubes) => cubes.saturating_mul(6),
            Self::Flat
            | Self::Texture1D
            | Self::Rectangle
            | Self::Buffer
            | Self::Multisample(_) => 1,
        }
    }

    /// Whether the layers are the faces of cubes.
    pub(crate) fn has_faces(self) -> bool {
        matches!(self, Self::Cube | Self::CubeArray(_))
    }
}

/// Everything that is needed to create a [`Texture`](crate::Texture).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureSpecification {
    /// The width in texels.
    pub width: u32,
    /// The height in texels.
    pub height: u32,
    /// How a texel is stored. For a compressed texture, this is the format that it is read back in.
    pub format: TextureFormat,
    /// The format of the texture's blocks, if it is compressed.
    pub compressed: Option<CompressedFormat>,
    /// How many mip levels you fill yourself. With `None`, the driver makes them from the first,
    /// if the sampler has mipmaps.
    pub levels: Option<u32>,
    /// Whether the first row of data lands at v = 1, so that a picture stands upright. The default
    /// is true. Cubes and compressed textures are never flipped: they start at v = 0.
    pub flip_rows: bool,
    /// How the texels are arranged. The default is `Flat`.
    pub shape: TextureShape,
    /// How a shader samples the texture. The default is filtered and clamped, with no mipmaps.
    pub sampler: Sampler,
    /// The texture's name in traces and in RenderDoc.
    pub label: String,
}

impl TextureSpecification {
    /// Describes a flat texture with the default sampler.
    pub fn new(width: u32, height: u32, format: TextureFormat) -> Self {
        Self {
            width,
            height,
            format,
            compressed: None,
            levels: None,
            flip_rows: true,
            shape: TextureShape::Flat,
            sampler: Sampler::default(),
            label: String::new(),
        }
    }

    /// Describes a flat texture whose data is compressed blocks.
    pub fn compressed(width: u32, height: u32, format: CompressedFormat) -> Self {
        Self { compressed: Some(format), ..Self::new(width, height, format.decoded()) }
    }

    /// Sets [`levels`](Self#structfield.levels), and has the sampler use them.
    #[must_use]
    pub fn levels(self, levels: u32) -> Self {
        Self { levels: Some(levels), ..self.mipmaps(levels > 1) }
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

    /// Sets the sampler's [filter for minifying](Sampler::min_filter).
    #[must_use]
    pub fn min_filter(mut self, filter: Filter) -> Self {
        self.sampler.min_filter = Some(filter);
        self
    }

    /// Sets the sampler's [filter between mipmaps](Sampler::mip_filter).
    #[must_use]
    pub fn mip_filter(mut self, filter: Filter) -> Self {
        self.sampler.mip_filter = filter;
        self
    }

    /// Sets the sampler's [wrap](Sampler::wrap) along every axis.
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.sampler.wrap = [wrap; 2];
        self.sampler.wrap_depth = wrap;
        self
    }

    /// Makes samples outside the texture give a [colour](Sampler::border_color).
    #[must_use]
    pub fn border(mut self, color: Color) -> Self {
        self.sampler.border_color = color.to_rgba8();
        self.wrap(Wrap::ClampToBorder)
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

    /// The number of mip levels in the texture.
    pub fn level_count(&self) -> u32 {
        self.levels.unwrap_or(if self.sampler.mipmaps { self.max_levels() } else { 1 })
    }

    /// The width, the height and the number of layers of a mip level.
    pub fn level_size(&self, level: u32) -> [u32; 3] {
        let halved = |side: u32| side.checked_shr(level).unwrap_or(0).max(1);
        let layers = match self.shape {
            TextureShape::Volume(depth) => halved(depth),
            shape => shape.layers(),
        };
        [halved(self.width), halved(self.height), layers]
    }

    /// The number of levels in a full mip chain, which ends at one texel.
    pub(crate) fn max_levels(&self) -> u32 {
        let depth = if let TextureShape::Volume(depth) = self.shape { depth } else { 1 };
        self.width.max(self.height).max(depth).max(1).ilog2() + 1
    }
}

/// A rectangle in one layer of one mip level. A [`Rect`] converts into a region of layer 0 and
/// level 0.
///
/// ```
/// use filbert::Rect;
/// use filbert::spec::TextureRegion;
///
/// let corner = TextureRegion::from(Rect::new(0, 0, 4, 4)).level(1).layer(3);
/// let third_mipmap = TextureRegion::WHOLE.level(2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureRegion {
    /// The mip level, where 0 is the largest.
    pub level: u32,
    /// A layer of an array or a volume, or a face of a cube.
    pub layer: u32,
    /// The rectangle in that level's texels, counted from the first row of its data. `None` is the
    /// whole layer.
    pub area: Option<Rect>,
}

impl TextureRegion {
    /// The whole of layer 0 at mip level 0.
    pub const WHOLE: Self = Self { level: 0, layer: 0, area: None };

    /// Sets [`level`](Self#structfield.level).
    #[must_use]
    pub const fn level(self, level: u32) -> Self {
        Self { level, ..self }
    }

    /// Sets [`layer`](Self#structfield.layer).
    #[must_use]
    pub const fn layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }
}

impl From<Rect> for TextureRegion {
    fn from(area: Rect) -> Self {
        Self { area: Some(area), ..Self::WHOLE }
    }
}
