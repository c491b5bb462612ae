//! Decodes compressed blocks on the CPU, for drivers that lack their format.

use half::f16;

use super::TextureData;
use crate::asset::Result;
use crate::spec::CompressedFormat::{self, *};
use crate::spec::TextureSpecification;

/// A function that decodes one block to its texels, row by row, in the format's
/// [`decoded`](CompressedFormat::decoded) form.
type Decoder = fn(CompressedFormat, &[u8], &mut [u8]);

fn decoder(format: CompressedFormat) -> Option<Decoder> {
    use texture2ddecoder::{
        decode_etc2_rgb_block, decode_etc2_rgba1_block, decode_etc2_rgba8_block,
    };
    Some(match format.with_srgb(false).unwrap_or(format) {
        Bc1Rgb => |_, block, texels| {
            bcdec_rs::bc1(block, texels, 16);
            for texel in texels.chunks_exact_mut(4) {
                texel[3] = 255;
            }
        },
        Bc1Rgba => |_, block, texels| bcdec_rs::bc1(block, texels, 16),
        Bc2 => |_, block, texels| bcdec_rs::bc2(block, texels, 16),
        Bc3 => |_, block, texels| bcdec_rs::bc3(block, texels, 16),
        Bc4 | Bc4Snorm => {
            |format, block, texels| bcdec_rs::bc4(block, texels, 4, format == Bc4Snorm)
        }
        Bc5 | Bc5Snorm => {
            |format, block, texels| bcdec_rs::bc5(block, texels, 8, format == Bc5Snorm)
        }
        Bc6h | Bc6hSigned => bc6h,
        Bc7 => |_, block, texels| bcdec_rs::bc7(block, texels, 16),
        Etc2Rgb => |_, block, texels| etc2(decode_etc2_rgb_block, block, texels),
        Etc2Rgba => |_, block, texels| etc2(decode_etc2_rgba8_block, block, texels),
        Etc2RgbA1 => |_, block, texels| {
            etc2(decode_etc2_rgba1_block, block, texels);
            // The format says that a transparent texel is black.
            for texel in texels.chunks_exact_mut(4).filter(|texel| texel[3] == 0) {
                texel.fill(0);
            }
        },
        EacR11 | EacR11Snorm | EacRg11 | EacRg11Snorm => eac,
        other if other.name().contains("ASTC") => astc,
        _ => return None,
    })
}

pub(super) fn has_decoder(format: CompressedFormat) -> bool {
    decoder(format).is_some()
}

/// Decodes every level and layer of compressed data.
pub(super) fn decode(data: &TextureData, format: CompressedFormat) -> Result<TextureData> {
    let specification = TextureSpecification { compressed: None, ..data.specification.clone() };
    let mut levels = Vec::new();
    for level in 0..specification.level_count() {
        let [width, height, layers] = specification.level_size(level);
        let row_length = width as usize * specification.format.bytes_per_pixel();
        let mut texels = vec![0; row_length * height as usize * layers as usize];
        for (layer, picture) in (0..).zip(texels.chunks_mut(row_length * height as usize)) {
            decode_picture(
                format,
                data.bytes(level, layer).unwrap_or_default(),
                picture,
                row_length,
            );
        }
        levels.push(texels);
    }
    TextureData::new(specification, levels)
}

fn decode_picture(format: CompressedFormat, blocks: &[u8], picture: &mut [u8], row_length: usize) {
    let Some(decode_block) = decoder(format) else { return };
    let [across, down] = format.block_size().map(|side| side as usize);
    let block_row_length = across * format.decoded().bytes_per_pixel();
    let mut texels = vec![0; block_row_length * down];
    let mut blocks = blocks.chunks_exact(format.bytes_per_block());

    for rows in picture.chunks_mut(row_length * down) {
        for (start, block) in (0..row_length).step_by(block_row_length).zip(&mut blocks) {
            decode_block(format, block, &mut texels);
            // A block may hang over the right edge and the last row.
            let length = block_row_length.min(row_length - start);
            for (row, decoded) in rows.chunks_mut(row_length).zip(texels.chunks(block_row_length)) {
                row[start..][..length].copy_from_slice(&decoded[..length]);
            }
        }
    }
}

fn bc6h(format: CompressedFormat, block: &[u8], texels: &mut [u8]) {
    let mut halves = [[0; 3]; 16];
    bcdec_rs::bc6h_half(block, halves.as_flattened_mut(), 12, format == Bc6hSigned);
    let with_alpha = halves.map(|[r, g, b]| [r, g, b, f16::ONE.to_bits()]);
    texels.copy_from_slice(bytemuck::cast_slice(&with_alpha));
}

fn etc2(decode_block: fn(&[u8], &mut [u32]), block: &[u8], texels: &mut [u8]) {
    let mut words = [0; 16];
    decode_block(block, &mut words);
    let rgba = words.map(u32::to_le_bytes).map(|[b, g, r, a]| [r, g, b, a]);
    texels.copy_from_slice(rgba.as_flattened());
}

/// Decodes an EAC block. To eight bits of precision, each of its channels is coded as ETC2's alpha
/// is. The crate's own EAC functions read a block's indices from the wrong end.
fn eac(format: CompressedFormat, block: &[u8], texels: &mut [u8]) {
    let sign_bit = if matches!(format, EacR11Snorm | EacRg11Snorm) { 0x80 } else { 0 };
    let (channels, _) = block.as_chunks::<8>();
    for (channel, mut half) in channels.iter().copied().enumerate() {
        half[0] ^= sign_bit;
        let mut words = [0; 16];
        texture2ddecoder::decode_etc2_a8_block(&half, &mut words);
        for (texel, word) in texels.chunks_exact_mut(channels.len()).zip(words) {
            texel[channel] = (word >> 24) as u8 ^ sign_bit;
        }
    }
}

/// Decodes an ASTC block. An invalid block comes out magenta, as the format says.
fn astc(format: CompressedFormat, block: &[u8], texels: &mut [u8]) {
    let ([across, down], Some(block)) = (format.block_size(), block.first_chunk()) else { return };
    let (texels, _) = texels.as_chunks_mut::<4>();
    let footprint = astc_decode::Footprint::new(across, down);
    astc_decode::astc_decode_block(block, footprint, |x, y, color| {
        texels[(y * across + x) as usize] = color;
    });
}
