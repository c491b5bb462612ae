//! Reads Khronos's KTX2 files, with or without Zstandard or Basis Universal.

use std::io::Read;
use std::path::Path;

use ktx2::{Reader, SupercompressionScheme, TransferFunction};
use ruzstd::decoding::StreamingDecoder;

use super::container::{Encoding, FORMATS, Header};
use super::{TextureData, invalid};
use crate::asset::{AssetError, Result};
use crate::spec::{CompressedFormat, TextureFormat, TextureShape};

pub(super) fn parse(bytes: &[u8], path: &Path) -> Result<TextureData> {
    let failed = |cause: String| AssetError::invalid(path, cause);
    let reader = Reader::new(bytes)
        .map_err(|cause| failed(format!("it is a damaged KTX2 file: {cause}")))?;
    let file = reader.header();
    let number = file.format.map(|format| format.value());
    let unknown =
        |number| failed(format!("its format, VkFormat {number}, is not one that Filbert has"));
    let encoding = match number {
        Some(number) => encoding_of(number).ok_or_else(|| unknown(number))?,
        // Basis Universal, whose blocks are at most this large.
        None => Encoding::Blocks(CompressedFormat::Bc7),
    };
    let shape = match (file.pixel_depth, file.layer_count, file.face_count) {
        (0, 0, 1) => TextureShape::Flat,
        (0, 0, 6) => TextureShape::Cube,
        (0, layers, faces @ (1 | 6)) => TextureShape::Array(layers.saturating_mul(faces)),
        (depth, 0, 1) => TextureShape::Volume(depth),
        (depth, layers, faces) => {
            return Err(failed(format!(
                "no texture has {depth} slices, {layers} layers and {faces} faces"
            )));
        }
    };
    let size = [file.pixel_width, file.pixel_height.max(1)];
    let mut header = Header::new(path, encoding, size, shape, file.level_count)?;
    let value_of =
        |key| reader.key_value_data().find(|(name, _)| *name == key).map(|(_, value)| value);
    header.specification.flip_rows =
        value_of("KTXorientation").and_then(|axes| axes.get(1)) != Some(&b'u');

    let is_srgb = reader.transfer_function() == Some(TransferFunction::SRGB);
    let mut levels = (0..).zip(reader.levels());
    let data = if number.is_some() {
        read_levels(&reader, &header)
            .map_err(failed)
            .and_then(|bytes| header.finish(bytes, is_srgb))?
    } else if levels
        .any(|(index, level)| level.uncompressed_byte_length > header.level_bytes(index) as u64)
    {
        return Err(failed("a mip level claims more bytes than its size takes".into()));
    } else {
        super::basis::parse(bytes, path, header.specification)?.with_srgb(is_srgb)
    };
    match value_of("KTXswizzle").and_then(<[u8]>::first_chunk) {
        None | Some(b"rgba") => Ok(data),
        Some(swizzle) => swizzled(&data, *swizzle),
    }
}

fn read_levels(
    reader: &Reader<&[u8]>,
    header: &Header,
) -> std::result::Result<Vec<Vec<u8>>, String> {
    let mut levels = Vec::new();
    for (index, level) in (0..).zip(reader.levels()) {
        let expected = header.level_bytes(index);
        let bytes = match reader.header().supercompression_scheme {
            None => level.data.to_vec(),
            Some(SupercompressionScheme::Zstandard) => inflate(level.data, expected)?,
            Some(other) => {
                return Err(format!("it is packed with {other:?}, and only Zstandard is read"));
            }
        };
        if bytes.len() != expected {
            return Err(format!("mip level {index} is not {expected} bytes long"));
        }
        levels.push(bytes);
    }
    Ok(levels)
}

fn encoding_of(number: u32) -> Option<Encoding> {
    let compressed =
        CompressedFormat::ALL.iter().find(|format| format.vulkan_format() == Some(number));
    let plain = FORMATS.iter().find(|(vulkan, ..)| *vulkan == number);
    compressed.map(|&format| Encoding::Blocks(format)).or(plain.map(|&(.., encoding)| encoding))
}

/// Decompresses Zstandard data. It stops one byte past the expected size, however much more there
/// is.
fn inflate(packed: &[u8], expected: usize) -> std::result::Result<Vec<u8>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("its Zstandard data is damaged: {cause}");
    let decoder = StreamingDecoder::new(packed).map_err(|cause| damaged(&cause))?;
    let mut bytes = Vec::new();
    decoder.take(expected as u64 + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes)
}

/// Rearranges channels as `KTXswizzle` says: `rrrg` is grey with alpha. This is done on the CPU,
/// since WebGL has no texture swizzle.
fn swizzled(data: &TextureData, swizzle: [u8; 4]) -> Result<TextureData> {
    use TextureFormat::{R8, Rg8, Rgba8, Srgb8Alpha8};
    let plain = data.decoded()?;
    let mut specification = plain.specification.clone();
    let size = specification.format.bytes_per_pixel();
    specification.format = match specification.format {
        R8 | Rg8 | Rgba8 => Rgba8,
        Srgb8Alpha8 => Srgb8Alpha8,
        other => {
            let cause = format!("it swizzles {}, and only bytes can be swizzled", other.name());
            return Err(invalid(&specification, cause));
        }
    };
    super::check_size(&specification)?;
    let pick = |texel: &[u8], name: u8| match b"rgba".iter().position(|&channel| channel == name) {
        Some(channel) if channel < size => texel[channel],
        _ if name == b'1' || name == b'a' => 255,
        _ => 0,
    };
    let levels = plain.levels.iter().map(|level| {
        level.chunks_exact(size).flat_map(|texel| swizzle.map(|name| pick(texel, name))).collect()
    });
    TextureData::new(specification, levels.collect())
}
