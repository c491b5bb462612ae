//! Packing pixels that were read back into the bytes of a format's own texels.

use half::f16;

use crate::opengl::pixel::{ReadFormat, Words};
use crate::spec::{Color, TextureFormat};

/// Packs the pixels that `glReadPixels` gave.
pub(super) fn pixels(format: TextureFormat, read_format: ReadFormat, bytes: &[u8]) -> Vec<u8> {
    let mut texels =
        Vec::with_capacity(bytes.len() / read_format.size() * format.bytes_per_pixel());
    for pixel in bytes.chunks_exact(read_format.size()) {
        match read_format {
            ReadFormat::BYTES => texels.extend_from_slice(&pixel[..format.channel_count()]),
            _ => push_texel(&mut texels, format, read_format.decode(pixel)),
        }
    }
    texels
}

/// Packs the values that a shader sampled. For an sRGB format those are linear, and are encoded
/// again.
pub(super) fn sampled(format: TextureFormat, bytes: &[u8]) -> Vec<u8> {
    let mut texels = Vec::new();
    for pixel in bytes.chunks_exact(size_of::<Words>()) {
        let mut words: Words = ReadFormat::UINTS.decode(pixel);
        if format.is_srgb() {
            words = Color::from_linear(words.map(f32::from_bits)).to_array().map(f32::to_bits);
        }
        push_texel(&mut texels, format, words);
    }
    texels
}

/// Appends one texel in the format's own bytes. A stencil cannot be sampled, so it comes out as 0.
fn push_texel(texels: &mut Vec<u8>, format: TextureFormat, words: Words) {
    let (scalar, size) = (format.gl().scalar, format.bytes_per_pixel());
    let floats = words.map(f32::from_bits);
    // A channel as an unsigned integer of so many bits, or as a signed one.
    let unsigned = |channel: usize, bits: u32| match format.is_integer() {
        true => words[channel],
        false => (f64::from(floats[channel]) * ((1_u64 << bits) - 1) as f64).round() as u32,
    };
    let signed = |channel: usize, bits: u32| match format.is_integer() {
        true => words[channel],
        false => (floats[channel] * ((1_u64 << (bits - 1)) - 1) as f32).round() as i32 as u32,
    };
    // These pack fields of the given widths, with the first channel in the lowest bits or in the
    // highest.
    let lowest_first = |bits: &[u32]| {
        (0..bits.len()).rev().fold(0, |packed, at| packed << bits[at] | unsigned(at, bits[at]))
    };
    let highest_first = |bits: &[u32]| {
        (0..bits.len()).fold(0, |packed, at| packed << bits[at] | unsigned(at, bits[at]))
    };
    let half = |channel: usize| u32::from(f16::from_f32(floats[channel]).to_bits());

    let packed = match scalar {
        glow::UNSIGNED_BYTE_3_3_2 => highest_first(&[3, 3, 2]),
        glow::UNSIGNED_SHORT_5_6_5 => highest_first(&[5, 6, 5]),
        glow::UNSIGNED_SHORT_4_4_4_4 => highest_first(&[4; 4]),
        glow::UNSIGNED_SHORT_5_5_5_1 => highest_first(&[5, 5, 5, 1]),
        glow::UNSIGNED_INT_2_10_10_10_REV => lowest_first(&[10, 10, 10, 2]),
        // These floats are halves without the sign and the last bits.
        glow::UNSIGNED_INT_10F_11F_11F_REV => {
            half(0) >> 4 | half(1) >> 4 << 11 | half(2) >> 5 << 22
        }
        glow::UNSIGNED_INT_5_9_9_9_REV => shared_exponent([floats[0], floats[1], floats[2]]),
        glow::UNSIGNED_INT_24_8 => unsigned(0, 24) << 8,
        glow::FLOAT_32_UNSIGNED_INT_24_8_REV => words[0],
        _ => {
            let size = size / format.channel_count();
            for (channel, word) in words.into_iter().enumerate().take(format.channel_count()) {
                let number = match scalar {
                    glow::FLOAT => word,
                    glow::HALF_FLOAT => half(channel),
                    glow::BYTE | glow::SHORT | glow::INT => signed(channel, 8 * size as u32),
                    _ => unsigned(channel, 8 * size as u32),
                };
                texels.extend_from_slice(&number.to_le_bytes()[..size]);
            }
            return;
        }
    };
    texels.extend_from_slice(&u64::from(packed).to_le_bytes()[..size]);
}

/// Packs a colour as RGB9_E5: three mantissas of nine bits, each to be multiplied by 2^(exponent -
/// 24), and the exponent in the top five bits.
fn shared_exponent([r, g, b]: [f32; 3]) -> u32 {
    let exponent = (r.max(g).max(b).log2().floor() + 16.0).clamp(0.0, 31.0);
    let [r, g, b] = [r, g, b].map(|channel| ((channel * (24.0 - exponent).exp2()) as u32).min(511));
    r | g << 9 | b << 18 | (exponent as u32) << 27
}
