//! Every row of the two format tables. A new row is covered without being named here.

use filbert::prelude::*;
use filbert::spec::{CompressedFormat, TextureRegion};

use crate::support::*;

/// Creates a texture, or returns `None` if the driver lacks the format and the error says so.
fn create(gl: &Gl, specification: TextureSpecification) -> Option<Texture> {
    let TextureSpecification { format, compressed, .. } = specification;
    let needed = compressed.map_or(format.needed_to_sample(), CompressedFormat::needed_to_sample);
    // Rows like those of docs/extending.md may be for desktop OpenGL alone.
    let is_added_row = compressed.is_some() || format as usize > TextureFormat::Stencil8 as usize;
    let may_lack = !gl.renderer().contains("llvmpipe") || is_added_row && gl.version().es;
    match (Texture::new(gl, specification), needed) {
        (made, Some(feature)) => gl.needing(feature, made),
        // A row may be of a family that only some drivers have.
        (Err(GlError::RefusedFormat { .. }), None) if may_lack => None,
        (made, None) => Some(made.unwrap()),
    }
}

#[test]
fn five_by_five_texels_of_every_colour_format_come_back_unchanged() {
    let gl = Gl::new();
    let is_color =
        |format: &&TextureFormat| !matches!(format.kind(), FormatKind::Depth | FormatKind::Stencil);
    for &format in TextureFormat::ALL.iter().filter(is_color) {
        let Some(texture) = create(&gl, TextureSpecification::new(5, 5, format)) else { continue };
        // These bytes make no NaN and no denormal in any float format.
        let mut bytes: Vec<u8> =
            (0..25 * format.bytes_per_pixel()).map(|n| 0x11 + (n % 7 + n % 3 * 16) as u8).collect();
        if format == TextureFormat::Rgb9E5 {
            // Of the ways to write one value, this is the one that drivers choose.
            bytes.iter_mut().skip(1).step_by(4).for_each(|byte| *byte |= 1);
        }
        texture.set_data(&bytes).unwrap();
        assert_eq!(texture.data(), bytes, "{format:?}");
        assert_fails(texture.set_data(&bytes[1..]), &["5x5", "were given"]);
    }
}

#[test]
fn a_shader_sees_the_values_that_the_specification_gives() {
    use TextureFormat::*;
    let gl = Gl::new();
    let rows: [(TextureFormat, &[u8], [f32; 4]); 9] = [
        (Rg8Snorm, &[0x81, 0x7f], [-1.0, 1.0, 0.0, 1.0]),
        (R16, &[0x00, 0x40], [0.25, 0.0, 0.0, 1.0]),
        (Srgb8, &[188, 0, 255], [0.503, 0.0, 1.0, 1.0]),
        (Rgb565, &[0x1f, 0x50], [10.0 / 31.0, 0.0, 1.0, 1.0]),
        (Rgba4, &[0x0f, 0x53], [5.0 / 15.0, 3.0 / 15.0, 0.0, 1.0]),
        (Rgb5A1, &[0x3e, 0x00], [0.0, 0.0, 1.0, 0.0]),
        (Rgb9E5, &(17_u32 << 27 | 64 << 9 | 384).to_le_bytes(), [3.0, 0.5, 0.0, 1.0]),
        (Depth24, &0x4000_0000_u32.to_le_bytes(), [0.25, 0.0, 0.0, 1.0]),
        (Depth32FStencil8, &[0, 0, 0x40, 0x3f, 9, 0, 0, 0], [0.75, 0.0, 0.0, 1.0]),
    ];
    for (format, texel, expected) in rows {
        let Some(texture) = create(&gl, TextureSpecification::new(1, 1, format)) else { continue };
        texture.set_data(texel).unwrap();
        assert_near(texture.sample::<[f32; 4]>(TextureRegion::WHOLE).unwrap()[0], expected, 0.006);
    }
}

/// The size and the bytes of a picture of three by two random blocks. Noise is seldom valid ASTC,
/// so those blocks start with 17 fixed bits: one partition, RGBA, and a grid of 4x4 weights.
fn blocks(format: CompressedFormat) -> ([u32; 2], Vec<u8>) {
    let [across, down] = format.block_size();
    let mut bytes = noise(6 * format.bytes_per_block());
    for block in bytes.chunks_mut(format.bytes_per_block()) {
        if format.name().contains("ASTC") {
            (block[0], block[1], block[2]) = (0x42, 0x80, block[2] | 1);
        } else if format.name().contains("BPTC") && format.name().contains("FLOAT") {
            block[0] &= 0xef; // Not a reserved mode.
        }
    }
    ([3 * across - 1, 2 * down], bytes)
}

#[test]
fn every_compressed_format_stays_compressed_and_samples_as_the_cpu_decodes_it() {
    let gl = Gl::new();
    for &format in CompressedFormat::ALL {
        let ([width, height], bytes) = blocks(format);
        let specification = TextureSpecification::compressed(width, height, format);
        let Some(texture) = create(&gl, specification.clone()) else { continue };
        let calls = gl.calls(|| texture.set_data(&bytes).unwrap());
        assert!(
            calls.iter().any(|call| call.starts_with("glCompressedTexSubImage2D")),
            "{calls:?}"
        );
        assert_fails(texture.set_data(&bytes[1..]), &[&format!("{format:?}"), "were given"]);
        let sampled: Vec<[f32; 4]> = texture.sample(TextureRegion::WHOLE).unwrap();
        assert!(sampled.iter().any(|texel| *texel != sampled[0]), "{format:?} is all one colour");

        let data = filbert::asset::TextureData::new(specification, vec![bytes]).unwrap();
        let Ok(decoded) = data.decoded() else { continue };
        let decoded = Texture::from_data(&gl, &decoded).unwrap();
        let expected: Vec<[f32; 4]> = decoded.sample(TextureRegion::WHOLE).unwrap();
        for (found, expected) in sampled.as_flattened().iter().zip(expected.as_flattened()) {
            // Drivers may interpolate within a few percent of the range, which for a signed format is 2.
            let range = if format!("{format:?}").ends_with("Snorm") { 2.0 } else { 1.0 };
            let within = 0.035 * expected.abs().max(range);
            assert!((found - expected).abs() <= within, "{format:?}: {found} is not {expected}");
        }
    }
}

#[test]
fn a_block_is_written_in_place_but_never_in_part() {
    let gl = Gl::new();
    let specification = TextureSpecification::compressed(8, 4, CompressedFormat::Bc4);
    let Some(texture) = create(&gl, specification.clone()) else { return };
    texture.set_data(&[[10_u8, 0, 0, 0, 0, 0, 0, 0]; 2]).unwrap();
    texture.write(Rect::new(4, 0, 4, 4), &[200_u8, 0, 0, 0, 0, 0, 0, 0]).unwrap();
    assert_eq!(texture.read(Rect::new(3, 1, 2, 1)).unwrap(), [10, 200]);
    assert_fails(texture.write(Rect::new(2, 0, 4, 4), &[0_u8; 8]), &["Bc4", "block"]);
    assert_fails(Texture::new(&gl, specification.mipmaps(true)), &["compressed mipmaps"]);
}
