//! Decodes the bytes of an image file into pixels.

use std::io::Cursor;
use std::path::Path;

use image::codecs::hdr::HdrDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::{MAX_BYTES, MAX_SIDE};
use crate::asset::{AssetError, Result};

/// Decodes a picture, having first checked the size that its header claims.
pub(in crate::asset) fn decode_any(bytes: &[u8], path: &Path) -> Result<DynamicImage> {
    // Every format but TGA starts with a signature. Radiance's is `#?` and any program's name.
    let signature_format = image::guess_format(bytes).ok();
    let signature_format =
        signature_format.or(bytes.starts_with(b"#?").then_some(ImageFormat::Hdr));
    let failed = |cause: image::ImageError| match signature_format {
        Some(_) => AssetError::invalid(path, cause),
        None => AssetError::invalid(path, "it is not a whole PNG, JPEG, TGA, BMP or HDR image"),
    };
    let mut reader =
        ImageReader::with_format(Cursor::new(bytes), signature_format.unwrap_or(ImageFormat::Tga));
    reader.no_limits();
    let decoder: Box<dyn ImageDecoder> = match signature_format {
        Some(ImageFormat::Hdr) => Box::new(HdrDecoder::new_nonstrict(bytes).map_err(failed)?),
        _ => Box::new(reader.into_decoder().map_err(failed)?),
    };

    let (width, height) = decoder.dimensions();
    check_size(width, height, decoder.total_bytes(), path)?;
    DynamicImage::from_decoder(decoder).map_err(failed)
}

/// Fails if an image is empty, or is past the limits on its sides or its memory.
pub(super) fn check_size(width: u32, height: u32, decoded_bytes: u64, path: &Path) -> Result<()> {
    let sides_fit = [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side));
    if sides_fit && decoded_bytes.max(4 * u64::from(width * height)) <= MAX_BYTES {
        return Ok(());
    }
    let limits = "an image has 1 to 32,768 pixels a side, and at most 1 GiB once decoded";
    Err(AssetError::invalid(path, format!("it is {width}x{height}, but {limits}")))
}
