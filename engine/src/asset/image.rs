//! Pictures in memory.

use std::fmt;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, imageops};

use super::files::{self, MIB};
use super::{AssetError, Result};
use crate::spec::{Color, Filter, Sampler, TextureFormat, Wrap};

const LONGEST_SIDE: u32 = 32_768;
pub(super) const MOST_BYTES: u64 = 1024 * MIB;

/// RGBA pixels, a byte a channel, top row first, and how to sample them. A clone shares the pixels.
///
/// Unless told otherwise it is an sRGB colour image that repeats, is filtered and has mipmaps.
#[derive(Clone)]
pub struct Image {
    pixels: Arc<RgbaImage>,
    format: TextureFormat,
    sampler: Sampler,
    name: String,
}

impl Image {
    /// What the name of an image file usually ends in.
    pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "tga", "bmp", "hdr"];

    /// Loads a PNG, JPEG, TGA, BMP or Radiance HDR file, whatever its extension says.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::decode(&files::read(path.as_ref(), MOST_BYTES)?, path.as_ref())
    }

    pub(super) fn decode(bytes: &[u8], path: &Path) -> Result<Self> {
        let pixels = match decode_any(bytes, path)? {
            DynamicImage::ImageRgb32F(light) => {
                RgbaImage::from_fn(light.width(), light.height(), |x, y| {
                    let [r, g, b] = light[(x, y)].0;
                    Color::from_linear([r, g, b, 1.0]).to_rgba8().into()
                })
            }
            other => other.into_rgba8(),
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { name, ..Self::new(pixels) })
    }

    /// An image from four bytes for each pixel.
    pub fn from_rgba8(width: u32, height: u32, pixels: Vec<u8>) -> Result<Self> {
        let given = pixels.len();
        let exact = given > 0 && given as u128 == 4 * u128::from(width) * u128::from(height);
        let pixels = RgbaImage::from_raw(width, height, pixels).filter(|_| exact);
        pixels.map(Self::new).ok_or(AssetError::PixelCount { width, height, given })
    }

    /// An image from a function of x and y. Each side is kept between 1 and 16,384.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Color) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, LONGEST_SIDE / 2));
        Self::new(RgbaImage::from_fn(width, height, |x, y| pixel(x, y).to_rgba8().into()))
    }

    /// The magenta checkerboard that stands in for a texture that is missing.
    pub fn placeholder() -> Self {
        let colors = [Color::hex(0xff00ff), Color::hex(0x202020)];
        Self::from_fn(8, 8, |x, y| colors[(x + y) as usize % 2]).filter(Filter::Nearest)
    }

    fn new(pixels: RgbaImage) -> Self {
        let sampler = Sampler { wrap: [Wrap::Repeat; 2], mipmaps: true, ..Sampler::default() };
        Self {
            pixels: pixels.into(),
            format: TextureFormat::Srgb8Alpha8,
            sampler,
            name: String::new(),
        }
    }

    /// Marks it as numbers rather than colours, as a normal map is: sampling does not decode it.
    #[must_use]
    pub fn linear(self) -> Self {
        Self { format: TextureFormat::Rgba8, ..self }
    }

    /// Sets its filter: `Nearest` suits pixel art.
    #[must_use]
    pub fn filter(mut self, filter: Filter) -> Self {
        self.sampler.filter = Some(filter);
        self
    }

    /// Sets its wrap both ways.
    #[must_use]
    pub fn wrap(mut self, wrap: Wrap) -> Self {
        self.sampler.wrap = [wrap; 2];
        self
    }

    /// Sets whether it gets mipmaps.
    #[must_use]
    pub fn mipmaps(mut self, mipmaps: bool) -> Self {
        self.sampler.mipmaps = mipmaps;
        self
    }

    pub(super) fn with_sampler(self, sampler: Sampler) -> Self {
        Self { sampler, ..self }
    }

    /// The width and height in pixels.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.pixels.dimensions().into()
    }

    /// All of the bytes.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// One pixel, counted from the top left. Outside the image it is the nearest one inside.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let [width, height] = self.size();
        self.pixels[(x.min(width - 1), y.min(height - 1))].0
    }

    /// The format of a texture made from it.
    pub fn format(&self) -> TextureFormat {
        self.format
    }

    /// How it is sampled.
    pub fn sampler(&self) -> Sampler {
        self.sampler
    }

    /// The name of the file that it came from, if any.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Saves it as a PNG, whole or not at all.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        let mut png = Cursor::new(Vec::new());
        let encoded = self.pixels.write_to(&mut png, ImageFormat::Png);
        encoded.map_err(|cause| AssetError::invalid(path.as_ref(), cause))?;
        files::write(path.as_ref(), png.get_ref())
    }

    pub(super) fn texels(&self) -> impl Iterator<Item = [u8; 4]> {
        self.pixels.pixels().map(|pixel| pixel.0)
    }

    /// Itself, or a smaller copy if a side is longer than `longest_side`.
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
        Self { pixels: imageops::thumbnail(&*self.pixels, w, h).into(), ..self.clone() }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Image({:?}, {:?})", self.name, self.size())
    }
}

/// Decodes a picture, having first checked the size that its header claims.
pub(super) fn decode_any(bytes: &[u8], path: &Path) -> Result<DynamicImage> {
    // Every format but TGA starts with a signature.
    let signed = image::guess_format(bytes).ok();
    let failed = |cause: image::ImageError| match signed {
        Some(_) => AssetError::invalid(path, cause),
        None => AssetError::invalid(path, "it is not a whole PNG, JPEG, TGA, BMP or HDR image"),
    };
    let mut reader =
        ImageReader::with_format(Cursor::new(bytes), signed.unwrap_or(ImageFormat::Tga));
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(failed)?;

    let (width, height) = decoder.dimensions();
    let sides_fit = [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side));
    if !sides_fit || decoder.total_bytes().max(4 * u64::from(width * height)) > MOST_BYTES {
        let limits = "an image has 1 to 32,768 pixels a side, and at most 1 GiB once decoded";
        return Err(AssetError::invalid(path, format!("it is {width}x{height}, but {limits}")));
    }
    DynamicImage::from_decoder(decoder).map_err(failed)
}
