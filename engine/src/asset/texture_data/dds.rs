//! Reads DirectX's DDS files, with the old header or the DX10 one.

use std::path::Path;

use ddsfile::{Caps2, D3D10ResourceDimension, Dds, MiscFlag};

use super::TextureData;
use super::container::{Encoding, FORMATS, Header};
use crate::asset::{AssetError, Result};
use crate::spec::{CompressedFormat, TextureFormat, TextureShape};

/// The byte offset of the old header's pixel format: its flags, its FourCC code, its bit count and
/// its masks.
const PIXEL_FORMAT: usize = 80;

pub(super) fn parse(bytes: &[u8], path: &Path) -> Result<TextureData> {
    let failed = |cause: String| AssetError::invalid(path, cause);
    let file =
        Dds::read(bytes).map_err(|cause| failed(format!("it is a damaged DDS file: {cause}")))?;
    let encoding = match &file.header10 {
        Some(header) => dxgi_format(header.dxgi_format as u32).ok_or_else(|| {
            format!("its format, {:?}, is not one that Filbert has", header.dxgi_format)
        }),
        None => old_format(bytemuck::pod_read_unaligned(&bytes[PIXEL_FORMAT..][..28])),
    };
    let (size, shape) = ([file.header.width, file.header.height], shape(&file).map_err(failed)?);
    let level_count = file.header.mip_map_count.unwrap_or(1);
    let header = Header::new(path, encoding.map_err(failed)?, size, shape, level_count)?;

    // Each layer is followed by its own mipmaps, but a volume is one layer.
    let layers = if let TextureShape::Volume(_) = shape { 1 } else { shape.layers() as usize };
    let mut levels = vec![Vec::new(); header.specification.level_count() as usize];
    let mut rest = &file.data[..];
    for _ in 0..layers {
        for (index, level) in (0..).zip(&mut levels) {
            let cut_off = || failed(format!("it ends in the middle of mip level {index}"));
            level.extend(rest.split_off(..header.level_bytes(index) / layers).ok_or_else(cut_off)?);
        }
    }
    // The old header cannot say that colours are sRGB, and few tools do so in the new.
    header.finish(levels, true)
}

fn shape(file: &Dds) -> std::result::Result<TextureShape, String> {
    let (caps, depth) = (file.header.caps2, file.header.depth.unwrap_or(1));
    let Some(header) = &file.header10 else {
        return match caps.contains(Caps2::CUBEMAP) {
            true if caps.contains(Caps2::CUBEMAP_ALLFACES) => Ok(TextureShape::Cube),
            true => Err("it is a cube with fewer than six faces".into()),
            false if caps.contains(Caps2::VOLUME) => Ok(TextureShape::Volume(depth)),
            false => Ok(TextureShape::Flat),
        };
    };
    Ok(match (header.array_size.max(1), header.misc_flag.contains(MiscFlag::TEXTURECUBE)) {
        _ if header.resource_dimension == D3D10ResourceDimension::Texture3D => {
            TextureShape::Volume(depth)
        }
        (1, false) => TextureShape::Flat,
        (1, true) => TextureShape::Cube,
        (layers, false) => TextureShape::Array(layers),
        (cubes, true) => TextureShape::Array(cubes.saturating_mul(6)),
    })
}

fn dxgi_format(number: u32) -> Option<Encoding> {
    let row = FORMATS.iter().find(|(_, dxgi, _)| *dxgi == number && number != 0);
    row.map(|&(.., encoding)| encoding)
}

/// Reads the old header's pixel format. The crate drops the masks of grey and alpha-only formats,
/// so this does not use it.
fn old_format(words: [u32; 7]) -> std::result::Result<Encoding, String> {
    const ALPHA: u32 = 0x3;
    const FOUR_CC: u32 = 0x4;
    const COLOR: u32 = 0x40;
    const GREY: u32 = 0x2_0000;
    use CompressedFormat::*;
    use TextureFormat::*;

    let [flags, four_cc, bits, red, green, blue, alpha] = words.map(u32::from_le);
    if flags & FOUR_CC == 0 {
        let alpha = if flags & ALPHA != 0 { alpha } else { 0 };
        let masks =
            if flags & GREY != 0 { [red, red, red, alpha] } else { [red, green, blue, alpha] };
        return match bits {
            8 | 16 | 24 | 32 if flags & (COLOR | GREY | ALPHA) != 0 => {
                Ok(Encoding::Masked(bits as usize / 8, masks))
            }
            _ => Err(format!(
                "its pixels have {bits} bits and flags {flags:#x}, which is no known format"
            )),
        };
    }
    Ok(match (&four_cc.to_le_bytes(), four_cc) {
        (b"DXT1", _) => Encoding::Blocks(Bc1Rgba),
        (b"DXT2" | b"DXT3", _) => Encoding::Blocks(Bc2),
        (b"DXT4" | b"DXT5", _) => Encoding::Blocks(Bc3),
        (b"ATI1" | b"BC4U", _) => Encoding::Blocks(Bc4),
        (b"BC4S", _) => Encoding::Blocks(Bc4Snorm),
        (b"ATI2" | b"BC5U", _) => Encoding::Blocks(Bc5),
        (b"BC5S", _) => Encoding::Blocks(Bc5Snorm),
        // In place of four letters, the code can be the number of a Direct3D 9 format.
        (_, 36) => Encoding::Plain(Rgba16),
        (_, 110) => Encoding::Plain(Rgba16Snorm),
        (_, 111..=116) => {
            Encoding::Plain([R16F, Rg16F, Rgba16F, R32F, Rg32F, Rgba32F][four_cc as usize - 111])
        }
        (name, _) => {
            return Err(format!(
                "its format, `{}`, is not one that Filbert has",
                name.escape_ascii()
            ));
        }
    })
}
