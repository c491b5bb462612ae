//! The texture of an image that [shows another texture](Texture::show_as).
//!
//! Shaders sample a copy, not the shown texture itself. The copy has the image's sampler, mipmaps
//! and colour space, and it lets a picture appear in itself without a feedback loop.

use super::texture_copy::{Conversion, CopyLayout, TextureCopy, copy_format};
use crate::asset::Image;
use crate::opengl::{FormatKind, Framebuffer, GlError, Texture, Upload};
use crate::renderer::Result;
use crate::spec::{TextureFormat, TextureShape, TextureSpecification};

/// The copy of the texture that an image shows, if it has ever shown one.
#[derive(Default)]
pub(super) struct ShownTexture(Option<TextureCopy>);

impl ShownTexture {
    /// Brings the copy up to date and returns it. After the shown texture has been dropped, the
    /// copy keeps its last picture.
    pub fn texture(
        &mut self,
        image: &Image,
        upload: Upload,
        target: &Framebuffer,
    ) -> Result<Option<&Texture>> {
        if let Some(source) = target.context().texture_shown_as(image) {
            self.update(image, &source, upload, target)?;
        }
        self.0.as_ref().map(TextureCopy::texture).transpose()
    }

    fn update(
        &mut self,
        image: &Image,
        source: &Texture,
        upload: Upload,
        target: &Framebuffer,
    ) -> Result<()> {
        let TextureSpecification { width, height, format, shape, .. } = *source.specification();
        check_showable(source.specification())?;

        // Sprites sample an array texture, and blend sRGB-encoded colours without decoding them.
        let is_for_sprites = matches!(upload.first_layer_as, Some(TextureShape::Array(_)));
        let layout = CopyLayout {
            size: [width, height],
            shape: upload.first_layer_as.unwrap_or(shape),
            format: if is_for_sprites {
                TextureFormat::Rgba8
            } else {
                copy_format(target.context(), image, format.is_hdr())
            },
            source_shape: shape,
        };
        let copy = match self.0.take() {
            Some(copy) if copy.layout == layout => copy,
            _ => TextureCopy::new(target.context(), image, layout)?,
        };
        let copy = self.0.insert(copy);
        // The source is half drawn, so the copy keeps the last whole picture.
        if target.holds(source) {
            return Ok(());
        }

        let samples_as_linear = |format: TextureFormat| format.is_hdr() || format.is_srgb();
        let copy_is_top_down =
            layout.shape == TextureShape::Cube || (upload.keep_blocks && image.is_top_down());
        let conversion = Conversion {
            encode_srgb: samples_as_linear(format) && is_for_sprites,
            decode_srgb: samples_as_linear(layout.format) && !samples_as_linear(format),
            flip_rows: source.is_top_down() != copy_is_top_down,
        };
        for layer in 0..layout.shape.layers() {
            copy.update_layer(layer, image, source, conversion)?;
        }
        Ok(())
    }
}

/// Fails unless a shader that samples the texture gets floats, as it does from an image.
fn check_showable(source: &TextureSpecification) -> Result<()> {
    let feature = match source.format.kind() {
        FormatKind::Int | FormatKind::UInt | FormatKind::Stencil => {
            "`show_as`, since an image holds colours and not integers"
        }
        _ if source.sampler.comparison.is_some() => "`show_as` while it has a depth comparison",
        _ => return Ok(()),
    };
    Err(GlError::UnsuitableFormat { format: source.format, feature })
}
