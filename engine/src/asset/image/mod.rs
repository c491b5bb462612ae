//! Images in CPU memory: their pixels, and the sampler that a texture made from them gets.

mod animations;
mod aseprite;
mod bleed;
mod decode;
mod edits;
mod stack;

use std::fmt;
use std::io::Cursor;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

pub(crate) use bleed::bleed;
use decode::check_size;
pub(super) use decode::decode_any;
use edits::Edits;
use image::{DynamicImage, ImageFormat, RgbaImage, imageops};

use super::files::{self, MIB};
use super::{AssetError, Handle, Result, TextureData};
use crate::spec::{
    Color, Filter, Sampler, TextureFormat, TextureShape, TextureSpecification, Wrap,
};
pub(crate) use animations::SheetAnimations;
pub use animations::SheetFrame;

const MAX_SIDE: u32 = 32_768;
pub(super) const MAX_BYTES: u64 = 1024 * MIB;

/// An image in CPU memory: RGBA pixels with a byte a channel and the top row first, and a sampler.
/// A clone shares the pixels.
///
/// By default an image holds sRGB colours, repeats, is filtered and has mipmaps.
///
/// An image from a KTX2 or DDS file also keeps the file's own [data](Self::data), which sprites and
/// materials send to the GPU unchanged.
///
/// While an image is in use, you can [`write`](Self::write) to a part of it, or have it [show a
/// texture](crate::Texture::show_as).
#[derive(Clone)]
pub struct Image {
    /// The pixels, which clones share. This handle is also what identifies the image.
    pub(crate) contents: Handle<Contents>,
    format: TextureFormat,
    sampler: Sampler,
    name: String,
    animations: Option<Arc<SheetAnimations>>,
    /// Whether the image is shown in place of one that is missing or still loading.
    is_stand_in: bool,
}

/// The part of an [`Image`] that its clones share.
#[derive(Default)]
pub(crate) struct Contents {
    size: [u32; 2],
    /// The pixels before any write. If there is `data`, they are decoded from it when first asked
    /// for.
    pixels: OnceLock<Arc<RgbaImage>>,
    data: Option<TextureData>,
    /// The images that are its layers, if it stands for a material's array texture.
    stacked: Vec<Image>,
    edits: Edits,
    has_warned: AtomicBool,
}

/// An [`Image`]'s bytes at one moment, which later writes do not change. Use it as a `[u8]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Pixels(Arc<RgbaImage>);

impl std::ops::Deref for Pixels {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl From<RgbaImage> for Contents {
    fn from(pixels: RgbaImage) -> Self {
        let size = pixels.dimensions().into();
        Self { size, pixels: Arc::new(pixels).into(), ..Self::default() }
    }
}

impl Image {
    /// The file extensions of the image formats that can be loaded.
    pub const EXTENSIONS: &[&str] = &[
        "png", "jpg", "jpeg", "tga", "bmp", "hdr", "exr", "ktx2", "dds", "webp", "aseprite", "ase",
    ];

    /// Loads a PNG, JPEG, TGA, BMP or Radiance HDR file, whatever its extension says. With the
    /// `decoders` feature, it loads KTX2, DDS, WebP and OpenEXR too.
    ///
    /// Aseprite's files give a sheet with a cell for each frame: the `.json` of an exported sheet,
    /// or with `decoders` an `.aseprite` file itself.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let (pixels, animations) = match files::extension(path).as_str() {
            "json" => aseprite::load_exported(path)?,
            "aseprite" | "ase" => aseprite::load_source(path)?,
            _ => return Self::decode(&files::read(path, MAX_BYTES)?, path),
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, animations: Some(animations.into()), ..Self::new(pixels) })
    }

    /// The frames and the tags of a sheet from Aseprite.
    #[inline]
    pub(crate) fn animations(&self) -> Option<&SheetAnimations> {
        self.animations.as_deref()
    }

    /// Marks the image as shown in place of another, so that any cell of it is the whole of it.
    pub(crate) fn standing_in(self) -> Self {
        Self { is_stand_in: true, ..self }
    }

    #[inline]
    pub(crate) fn is_stand_in(&self) -> bool {
        self.is_stand_in
    }

    pub(super) fn decode(bytes: &[u8], path: &Path) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        if TextureData::is_signature(bytes) {
            return Ok(Self { name, ..Self::from_data(TextureData::parse(bytes, path)?)? });
        }
        let pixels = match decode_any(bytes, path)? {
            light @ (DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_)) => {
                let light = light.into_rgba32f();
                RgbaImage::from_fn(light.width(), light.height(), |x, y| {
                    Color::from_linear(light[(x, y)].0).to_rgba8().into()
                })
            }
            other => other.into_rgba8(),
        };
        Ok(Self { name, ..Self::new(pixels) })
    }

    /// Makes an image whose pixels are the first layer of `data`. It is [linear](Self::linear)
    /// unless the format is sRGB. In its pixels, signed values are remapped to 0..1, and floats are
    /// clamped to 1.
    pub fn from_data(data: TextureData) -> Result<Self> {
        let TextureSpecification { width, height, format, compressed, shape, levels, .. } =
            *data.specification();
        check_size(width, height, 0, Path::new(&data.specification().label))?;
        data.check_picture()?;
        let is_rgba8 = matches!(format, TextureFormat::Rgba8 | TextureFormat::Srgb8Alpha8);
        let image = if is_rgba8
            && (compressed, shape, levels) == (None, TextureShape::Flat, Some(1))
        {
            // This holds no more than a PNG does, so treat it as one: it gets mipmaps, and shares
            // sprite batches.
            Self::new(data.to_rgba8()?)
        } else {
            Self::new(Contents { size: [width, height], data: Some(data), ..Contents::default() })
        };
        Ok(if format.is_srgb() { image } else { image.linear() })
    }

    /// Makes an image from four bytes for each pixel, top row first.
    pub fn from_rgba8(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self> {
        let given = pixels.len();
        let exact = given > 0 && given as u128 == 4 * u128::from(width) * u128::from(height);
        let pixels = RgbaImage::from_raw(width, height, pixels).filter(|_| exact);
        pixels.map(Self::new).ok_or(AssetError::PixelCount { width, height, given })
    }

    /// Makes an image from a function of x and y. Each side is clamped to between 1 and 16,384.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Color) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, MAX_SIDE / 2));
        Self::new(RgbaImage::from_fn(width, height, |x, y| pixel(x, y).to_rgba8().into()))
    }

    /// The magenta checkerboard that stands in for a texture that is missing.
    pub fn placeholder() -> Self {
        let colors = [Color::hex(0xff00ff), Color::hex(0x202020)];
        Self::from_fn(8, 8, |x, y| colors[(x + y) as usize % 2]).filter(Filter::Nearest)
    }

    /// A transparent image whose pixels take no memory until they are read.
    pub(crate) fn blank(size: [u32; 2]) -> Self {
        Self::new(Contents { size, ..Contents::default() })
    }

    fn new(contents: impl Into<Contents>) -> Self {
        let sampler = Sampler { wrap: [Wrap::Repeat; 2], mipmaps: true, ..Sampler::default() };
        Self {
            contents: Handle::new(contents.into()),
            format: TextureFormat::Srgb8Alpha8,
            sampler,
            name: String::new(),
            animations: None,
            is_stand_in: false,
        }
    }

    /// Marks the image as data rather than colours, as a normal map is. Sampling then does not
    /// decode it from sRGB.
    #[must_use]
    pub fn linear(self) -> Self {
        Self { format: TextureFormat::Rgba8, ..self }
    }

    /// Sets the image's filter. `Nearest` suits pixel art.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.sampler.filter = Some(filter);
        self
    }

    /// Sets the image's wrap mode on both axes.
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.sampler.wrap = [wrap; 2];
        self
    }

    /// Sets whether the image's texture has mipmaps.
    #[must_use]
    pub fn mipmaps(mut self, mipmaps: bool) -> Self {
        self.sampler.mipmaps = mipmaps;
        self
    }

    /// Replaces the image's whole sampler.
    #[must_use]
    pub fn with_sampler(self, sampler: Sampler) -> Self {
        Self { sampler, ..self }
    }

    /// The width and height in pixels.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.contents.size
    }

    /// The image's RGBA bytes as they are now, top row first. This copies nothing.
    pub fn pixels(&self) -> Pixels {
        Pixels(self.with_current(Arc::clone))
    }

    /// The image's pixels before any [`write`](Self::write).
    fn original(&self) -> &Arc<RgbaImage> {
        let Contents { size: [width, height], pixels, data, .. } = &*self.contents;
        pixels.get_or_init(|| {
            let decoded = data.as_ref().and_then(|data| data.to_rgba8().ok());
            Arc::new(decoded.unwrap_or_else(|| RgbaImage::new(*width, *height)))
        })
    }

    /// The mip levels, layers and compressed blocks of the image's file, with the image's sampler
    /// and colour space. Returns `None` if the file held only plain pixels, or if the image has
    /// been written to.
    pub fn data(&self) -> Option<TextureData> {
        let data = self.contents.data.clone().filter(|_| !self.is_edited())?;
        Some(data.with_srgb(self.format.is_srgb()).sampler(self.sampler))
    }

    /// The shape of the image's texture: flat, an array, a cube map or a volume.
    pub(crate) fn shape(&self) -> TextureShape {
        self.contents.data.as_ref().map_or(TextureShape::Flat, |data| data.specification().shape)
    }

    /// The RGBA bytes of each layer after the first. Writes never change these.
    pub(crate) fn later_layers(&self) -> Result<Vec<Vec<u8>>> {
        self.contents.data.as_ref().map_or(Ok(Vec::new()), TextureData::later_layers_as_rgba8)
    }

    /// Whether the image's [data](Self::data) would be [upside down](TextureData::is_top_down) as a
    /// flat texture.
    pub fn is_top_down(&self) -> bool {
        let specification = self.contents.data.as_ref().map(TextureData::specification);
        specification.is_some_and(|data| data.compressed.is_some() && data.flip_rows)
    }

    /// Warns of a mistake in the use of this image, but only once, since it may be made in every
    /// frame.
    pub(crate) fn warn_once(&self, mistake: fmt::Arguments) {
        if !self.contents.has_warned.swap(true, Ordering::Relaxed) {
            crate::mistake::warn(mistake);
        }
    }

    /// The pixel at x and y, counted from the top left. Coordinates outside the image are clamped
    /// to its edge.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let [width, height] = self.size();
        self.with_current(|pixels| pixels[(x.min(width - 1), y.min(height - 1))].0)
    }

    /// Whether two images share their pixels, format and sampler, and so can share a texture.
    pub(super) fn is_twin_of(&self, other: &Self) -> bool {
        self.contents == other.contents && self.is_sampled_like(other)
    }

    /// Whether two images have the same format and sampler, and so can be layers of one array
    /// texture.
    pub(super) fn is_sampled_like(&self, other: &Self) -> bool {
        (self.format, self.sampler) == (other.format, other.sampler)
    }

    /// The format of a texture that is made from the image.
    pub fn format(&self) -> TextureFormat {
        self.format
    }

    /// The image's filter, wrap and mipmap settings.
    pub fn sampler(&self) -> Sampler {
        self.sampler
    }

    /// The name of the file that the image came from, or an empty string.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Saves the image as a PNG file. After a failure, any old file is still whole.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut png = Cursor::new(Vec::new());
        let encoded = self.with_current(|pixels| pixels.write_to(&mut png, ImageFormat::Png));
        encoded.map_err(|cause| AssetError::invalid(path.as_ref(), cause))?;
        files::write(path.as_ref(), png.get_ref())
    }

    /// Returns the image, or a scaled-down copy if a side is longer than `longest_side`.
    pub(crate) fn fitted_to(&self, longest_side: u32) -> Self {
        let [width, height] = self.size();
        if width.max(height) <= longest_side {
            return self.clone();
        }
        let [w, h] = [width, height].map(|side| side.min(longest_side));
        log::warn!(
            "{}: {width}x{height} is more than the driver takes: scaled down to {w}x{h}",
            self.name
        );
        let smaller = imageops::thumbnail(&*self.pixels().0, w, h);
        Self { contents: Handle::new(smaller.into()), ..self.clone() }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Image({:?}, {:?})", self.name, self.size())
    }
}
