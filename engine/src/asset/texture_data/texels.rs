//! Reads uncompressed texels of any format on the CPU, for an image's pixels and for a sky.

use bytemuck::Pod;
use half::f16;
use image::RgbaImage;

use super::{TextureData, invalid};
use crate::asset::Result;
use crate::spec::TextureFormat::{self, *};
use crate::spec::{TextureShape, TextureSpecification};

/// A function that converts the bytes of one texel to its red, green, blue and alpha.
type Reader = fn(&[u8]) -> [f32; 4];

/// The reader for a format, if it holds colours. Signed formats are remapped from -1..1 to 0..1, as
/// in a normal map's PNG.
fn reader(format: TextureFormat) -> Option<Reader> {
    Some(match format {
        R8 | Rg8 | Rgb8 | Rgba8 | Srgb8 | Srgb8Alpha8 => {
            |texel| channels(texel, |value: u8| f32::from(value) / 255.0)
        }
        R8Snorm | Rg8Snorm | Rgb8Snorm | Rgba8Snorm => {
            |texel| channels(texel, |value: i8| f32::from(value) / 254.0 + 0.5)
        }
        R16 | Rg16 | Rgb16 | Rgba16 => {
            |texel| channels(texel, |value: u16| f32::from(value) / 65_535.0)
        }
        R16Snorm | Rg16Snorm | Rgb16Snorm | Rgba16Snorm => {
            |texel| channels(texel, |value: i16| f32::from(value) / 65_534.0 + 0.5)
        }
        R16F | Rg16F | Rgb16F | Rgba16F => |texel| channels(texel, f16::to_f32),
        R32F | Rg32F | Rgb32F | Rgba32F => |texel| channels(texel, |value: f32| value),
        Rgb10A2 => |texel| {
            let [r, g, b] = [0, 10, 20].map(|first| bits(texel, first, 10) as f32 / 1023.0);
            [r, g, b, bits(texel, 30, 2) as f32 / 3.0]
        },
        // Each channel is a half float without its sign and its lowest bits.
        R11fG11fB10f => |texel| {
            let halves =
                [bits(texel, 0, 11) << 4, bits(texel, 11, 11) << 4, bits(texel, 22, 10) << 5];
            let [r, g, b] = halves.map(|half| f16::from_bits(half as u16).to_f32());
            [r, g, b, 1.0]
        },
        Rgb9E5 => |texel| {
            let scale = (bits(texel, 27, 5) as f32 - 24.0).exp2();
            let [r, g, b] = [0, 9, 18].map(|first| bits(texel, first, 9) as f32 * scale);
            [r, g, b, 1.0]
        },
        _ => return None,
    })
}

fn channels<T: Pod>(texel: &[u8], to_float: impl Fn(T) -> f32) -> [f32; 4] {
    let mut color = [0.0, 0.0, 0.0, 1.0];
    for (channel, bytes) in color.iter_mut().zip(texel.chunks_exact(size_of::<T>())) {
        *channel = to_float(bytemuck::pod_read_unaligned(bytes));
    }
    color
}

/// Extracts `count` bits from a 32-bit texel, starting at bit `first`.
fn bits(texel: &[u8], first: u32, count: u32) -> u32 {
    bytemuck::pod_read_unaligned::<u32>(texel) >> first & ((1 << count) - 1)
}

/// The largest level of a texture, decoded, with its top row first.
pub(super) struct Texels {
    pub data: TextureData,
    read: Reader,
}

impl Texels {
    pub fn new(data: &TextureData) -> Result<Self> {
        let mut largest = data.clone();
        largest.specification = largest.specification.levels(1);
        Ok(Self { read: data.reader()?, data: largest.decoded()? })
    }

    pub fn row(&self, layer: u32, y: u32) -> &[u8] {
        let specification = &self.data.specification;
        let length = specification.width as usize * specification.format.bytes_per_pixel();
        let y = if specification.flip_rows { y } else { specification.height - 1 - y };
        &self.data.bytes(0, layer).unwrap_or_default()[y as usize * length..][..length]
    }

    pub fn get(&self, layer: u32, x: u32, y: u32) -> [f32; 4] {
        let size = self.data.specification.format.bytes_per_pixel();
        (self.read)(&self.row(layer, y)[x as usize * size..][..size])
    }

    /// Converts one layer to a byte a channel.
    fn to_rgba8(&self, layer: u32) -> RgbaImage {
        let TextureSpecification { width, height, format, .. } = self.data.specification;
        let mut image = RgbaImage::new(width, height);
        for (y, row) in (0..).zip(image.chunks_exact_mut(4 * width as usize)) {
            if let Rgba8 | Srgb8Alpha8 = format {
                row.copy_from_slice(self.row(layer, y));
                continue;
            }
            for (x, pixel) in (0..).zip(row.chunks_exact_mut(4)) {
                let color = self.get(layer, x, y);
                pixel.copy_from_slice(&color.map(|value| (value * 255.0).round() as u8));
            }
        }
        image
    }
}

impl TextureData {
    fn reader(&self) -> Result<Reader> {
        let name = self.specification.format.name();
        let cause = format!(
            "{name} is not a colour format, so it cannot be an `Image`: load it as `TextureData`"
        );
        reader(self.specification.format).ok_or_else(|| invalid(&self.specification, cause))
    }

    /// Fails if [`to_rgba8`](Self::to_rgba8) would.
    pub(in crate::asset) fn check_picture(&self) -> Result<()> {
        self.reader()?;
        self.largest_picture().check_decodable()
    }

    /// Decodes the first layer of the largest mip level, to a byte a channel with the top row
    /// first.
    pub(in crate::asset) fn to_rgba8(&self) -> Result<RgbaImage> {
        Ok(Texels::new(&self.largest_picture())?.to_rgba8(0))
    }

    /// Decodes each layer after the first, as [`to_rgba8`](Self::to_rgba8) decodes that one.
    pub(in crate::asset) fn later_layers_as_rgba8(&self) -> Result<Vec<Vec<u8>>> {
        let texels = Texels::new(self)?;
        let layers = 1..self.specification.shape.layers();
        Ok(layers.map(|layer| texels.to_rgba8(layer).into_raw()).collect())
    }

    fn largest_picture(&self) -> Self {
        let flat = self.clone().first_layer(TextureShape::Flat);
        Self { specification: flat.specification.levels(1), ..flat }
    }
}
