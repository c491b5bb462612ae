//! The code that the KTX2 and DDS loaders share: the table of formats, and the conversion of a
//! file's bytes to ours.

use std::path::Path;

use super::{TextureData, check_shape};
use crate::asset::Result;
use crate::spec::TextureFormat::{self, *};
use crate::spec::{CompressedFormat, TextureShape, TextureSpecification};

/// How a file stores its texels.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Blocks(CompressedFormat),
    Plain(TextureFormat),
    /// A texel of this many bytes, with bit masks for red, green, blue and alpha. It is unpacked to
    /// RGBA8.
    Masked(usize, [u32; 4]),
}

const RGB: [u32; 4] = [0xff, 0xff00, 0xff_0000, 0];
const BGR: [u32; 4] = [0xff_0000, 0xff00, 0xff, 0];
const BGRA: [u32; 4] = [0xff_0000, 0xff00, 0xff, 0xff00_0000];

/// Each row is a format's Vulkan number for KTX2, its DXGI number for DDS (0 for none), and how it
/// is stored. Whether it is sRGB is decided separately. Compressed formats have their Vulkan
/// numbers in their own table.
#[rustfmt::skip]
pub(super) const FORMATS: &[(u32, u32, Encoding)] = {
    use CompressedFormat::*;
    use Encoding::*;
    &[
        (0, 71, Blocks(Bc1Rgba)), (0, 72, Blocks(Bc1Rgba)), (0, 74, Blocks(Bc2)), (0, 75, Blocks(Bc2)),
        (0, 77, Blocks(Bc3)), (0, 78, Blocks(Bc3)), (0, 98, Blocks(Bc7)), (0, 99, Blocks(Bc7)),
        (0, 80, Blocks(Bc4)), (0, 81, Blocks(Bc4Snorm)), (0, 83, Blocks(Bc5)), (0, 84, Blocks(Bc5Snorm)),
        (0, 95, Blocks(Bc6h)), (0, 96, Blocks(Bc6hSigned)),
        // Typeless, which tools write for the unsigned ones
        (0, 70, Blocks(Bc1Rgba)), (0, 73, Blocks(Bc2)), (0, 76, Blocks(Bc3)), (0, 79, Blocks(Bc4)),
        (0, 82, Blocks(Bc5)), (0, 94, Blocks(Bc6h)), (0, 97, Blocks(Bc7)), (0, 27, Plain(Rgba8)),
        // A byte a channel
        (9, 61, Plain(R8)), (16, 49, Plain(Rg8)), (37, 28, Plain(Rgba8)), (43, 29, Plain(Rgba8)),
        (10, 63, Plain(R8Snorm)), (17, 51, Plain(Rg8Snorm)), (38, 31, Plain(Rgba8Snorm)),
        (15, 0, Masked(1, [0xff, 0, 0, 0])), (22, 0, Masked(2, [0xff, 0xff00, 0, 0])),
        (23, 0, Masked(3, RGB)), (29, 0, Masked(3, RGB)), (30, 0, Masked(3, BGR)), (36, 0, Masked(3, BGR)),
        (44, 87, Masked(4, BGRA)), (50, 91, Masked(4, BGRA)), (0, 88, Masked(4, BGR)), (0, 93, Masked(4, BGR)),
        (0, 65, Masked(1, [0, 0, 0, 0xff])),
        // Sixteen bits, and floats
        (70, 56, Plain(R16)), (77, 35, Plain(Rg16)), (84, 0, Plain(Rgb16)), (91, 11, Plain(Rgba16)),
        (71, 58, Plain(R16Snorm)), (78, 37, Plain(Rg16Snorm)), (92, 13, Plain(Rgba16Snorm)),
        (76, 54, Plain(R16F)), (83, 34, Plain(Rg16F)), (90, 0, Plain(Rgb16F)), (97, 10, Plain(Rgba16F)),
        (100, 41, Plain(R32F)), (103, 16, Plain(Rg32F)), (106, 6, Plain(Rgb32F)), (109, 2, Plain(Rgba32F)),
        // Packed
        (64, 24, Plain(Rgb10A2)), (122, 26, Plain(R11fG11fB10f)), (123, 67, Plain(Rgb9E5)),
        (4, 85, Masked(2, [0xf800, 0x7e0, 0x1f, 0])), (8, 86, Masked(2, [0x7c00, 0x3e0, 0x1f, 0x8000])),
        (2, 0, Masked(2, [0xf000, 0xf00, 0xf0, 0xf])), (0, 115, Masked(2, [0xf00, 0xf0, 0xf, 0xf000])),
        (6, 0, Masked(2, [0xf800, 0x7c0, 0x3e, 1])),
        // Integers
        (13, 62, Plain(R8UI)), (20, 50, Plain(Rg8UI)), (41, 30, Plain(Rgba8UI)),
        (14, 64, Plain(R8I)), (21, 52, Plain(Rg8I)), (42, 32, Plain(Rgba8I)),
        (74, 57, Plain(R16UI)), (81, 36, Plain(Rg16UI)), (95, 12, Plain(Rgba16UI)),
        (75, 59, Plain(R16I)), (82, 38, Plain(Rg16I)), (96, 14, Plain(Rgba16I)),
        (98, 42, Plain(R32UI)), (101, 17, Plain(Rg32UI)), (107, 3, Plain(Rgba32UI)),
        (99, 43, Plain(R32I)), (102, 18, Plain(Rg32I)), (108, 4, Plain(Rgba32I)),
    ]
};

/// The contents of a file's header, once they are known to be within our limits.
pub(super) struct Header {
    pub specification: TextureSpecification,
    encoding: Encoding,
}

impl Header {
    pub fn new(
        path: &Path,
        encoding: Encoding,
        [width, height]: [u32; 2],
        shape: TextureShape,
        levels: u32,
    ) -> Result<Self> {
        let specification = match encoding {
            Encoding::Blocks(format) => TextureSpecification::compressed(width, height, format),
            Encoding::Plain(format) => TextureSpecification::new(width, height, format),
            Encoding::Masked(..) => TextureSpecification::new(width, height, Rgba8),
        };
        let specification = specification.shape(shape).levels(levels.max(1));
        let specification = specification.label(path.to_string_lossy());
        check_shape(&specification)?;
        Ok(Self { specification, encoding })
    }

    /// The number of bytes that a mip level takes in the file, with all its layers.
    pub fn level_bytes(&self, level: u32) -> usize {
        let ours = super::level_bytes(&self.specification, level) as usize;
        if let Encoding::Masked(bytes, _) = self.encoding { ours / 4 * bytes } else { ours }
    }

    /// Makes texture data from the file's bytes for each mip level.
    pub fn finish(self, mut levels: Vec<Vec<u8>>, srgb: bool) -> Result<TextureData> {
        if let Encoding::Masked(bytes, masks) = self.encoding {
            for level in &mut levels {
                *level = level.chunks_exact(bytes).flat_map(|texel| unpack(texel, masks)).collect();
            }
        }
        Ok(TextureData::new(self.specification, levels)?.with_srgb(srgb))
    }
}

/// Extracts each channel of a texel by its bit mask, and scales it to a byte.
fn unpack(texel: &[u8], masks: [u32; 4]) -> [u8; 4] {
    let word = texel.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    let mut rgba = [0, 0, 0, 255];
    for (channel, mask) in rgba.iter_mut().zip(masks).filter(|(_, mask)| *mask != 0) {
        let (value, full) = (u64::from(word & mask), u64::from(mask));
        *channel = ((value * 255 + full / 2) / full) as u8;
    }
    rgba
}
