//! Basis Universal: a compressed format that no GPU reads, but that transcodes quickly to one that
//! any GPU does.

use std::path::Path;
use std::sync::Arc;

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};

use super::TextureData;
use crate::asset::{AssetError, Result};
use crate::spec::{CompressedFormat, TextureFormat, TextureSpecification};

/// The formats to transcode to, best first. A file is loaded as the first, and becomes another if
/// the driver lacks that.
const TARGETS: [(CompressedFormat, TargetFormat); 4] = [
    (CompressedFormat::Bc7, TargetFormat::Bc7Rgba),
    (CompressedFormat::Astc4x4, TargetFormat::Astc4x4Rgba),
    (CompressedFormat::Etc2Rgba, TargetFormat::Etc2Rgba),
    (CompressedFormat::Bc3, TargetFormat::Bc3Rgba),
];

/// Transcodes a Basis Universal file. The shape and the size in `specification` must have been
/// checked against the limits.
pub(super) fn parse(
    file: &[u8],
    path: &Path,
    mut specification: TextureSpecification,
) -> Result<TextureData> {
    let transcoder = Transcoder::new(file).map_err(|cause| damaged(path, cause))?;
    let is_hdr = matches!(
        transcoder.source_format(),
        SourceFormat::UastcHdr4x4 | SourceFormat::AstcHdr6x6 | SourceFormat::UastcHdr6x6
    );
    let (format, target) =
        if is_hdr { (CompressedFormat::Bc6h, TargetFormat::Bc6h) } else { TARGETS[0] };
    specification.compressed = Some(format);
    let data = transcode(&transcoder, specification, 0, target)?;
    Ok(TextureData { basis: (!is_hdr).then(|| Arc::from(file)), ..data })
}

impl TextureData {
    /// Transcodes Basis Universal data to the next best format that `has` accepts. Other data gives
    /// `None`.
    pub(crate) fn transcoded(&self, has: impl Fn(CompressedFormat) -> bool) -> Option<Self> {
        self.basis.as_ref()?;
        let is_srgb = self.specification.format.is_srgb();
        let mut usable =
            TARGETS[1..].iter().filter(|(format, _)| format.with_srgb(is_srgb).is_some_and(&has));
        usable.find_map(|&(format, target)| self.transcoded_to(Some(format), target))
    }

    /// Transcodes Basis Universal data straight to RGBA texels, without the loss of another
    /// compressed format on the way.
    pub(super) fn basis_texels(&self) -> Option<Self> {
        self.transcoded_to(None, TargetFormat::Rgba32)
    }

    fn transcoded_to(
        &self,
        compressed: Option<CompressedFormat>,
        target: TargetFormat,
    ) -> Option<Self> {
        let transcoder = Transcoder::new(self.basis.as_ref()?).ok()?;
        let format = TextureFormat::Rgba8;
        let specification =
            TextureSpecification { compressed, format, ..self.specification.clone() };
        // The largest levels may have been dropped as too large for the driver.
        let first = transcoder.level_count().saturating_sub(self.levels.len() as u32);
        let data = transcode(&transcoder, specification, first, target).ok()?;
        Some(data.with_srgb(self.specification.format.is_srgb()))
    }
}

fn transcode(
    transcoder: &Transcoder,
    specification: TextureSpecification,
    first_level: u32,
    target: TargetFormat,
) -> Result<TextureData> {
    super::check_size(&specification)?;
    let (faces, mut levels) = (transcoder.face_count().max(1), Vec::new());
    for level in (first_level..).take(specification.level_count() as usize) {
        let bytes: &mut Vec<u8> = levels.push_mut(Vec::new());
        for image in 0..specification.shape.layers() {
            let (layer, face) = (image / faces, image % faces);
            let image = transcoder.transcode_image(level, layer, face, target, DecodeFlags::NONE);
            bytes.extend(image.map_err(|cause| damaged(specification.label.as_ref(), cause))?);
        }
    }

    TextureData::new(specification, levels)
}

fn damaged(path: &Path, cause: basisu::Error) -> AssetError {
    AssetError::invalid(path, format!("its Basis Universal data cannot be read: {cause:?}"))
}
