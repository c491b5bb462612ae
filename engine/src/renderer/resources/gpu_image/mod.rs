//! Keeps the texture of an [`Image`] up to date.
//!
//! Usually that texture holds the image's own pixels, and a write uploads only the part that has
//! changed. Two kinds of image are drawn on the GPU instead: one that shows another texture
//! (`shown_texture.rs`), and one that stacks several of a material's maps (`map_array.rs`).

mod map_array;
mod shown_texture;
mod texture_copy;

use map_array::MapArray;
use shown_texture::ShownTexture;

use crate::asset::{Image, bleed};
use crate::opengl::{Framebuffer, Texture, Upload};
use crate::renderer::Result;

/// The GPU's copy of one image, in the form that one kind of shader needs.
pub(in crate::renderer) struct GpuImage {
    upload: Upload,
    /// The texture with the image's own pixels, and the image's revision when they were uploaded.
    pixels: Option<(Texture, u64)>,
    shown: ShownTexture,
    map_array: MapArray,
}

impl GpuImage {
    pub fn new(upload: Upload) -> Self {
        Self {
            upload,
            pixels: None,
            shown: ShownTexture::default(),
            map_array: MapArray::default(),
        }
    }

    /// Brings the image's texture up to date, and returns it for a draw to `target` to sample.
    pub fn texture(&mut self, image: &Image, target: &Framebuffer) -> Result<&Texture> {
        if !image.stacked_images().is_empty() {
            return self.map_array.texture(image, target);
        }
        let revision = image.revision();
        // `show_as` raises the revision, so an image that has never changed shows no texture.
        if revision > 0
            && let Some(texture) = self.shown.texture(image, self.upload, target)?
        {
            return Ok(texture);
        }

        let texture = match self.pixels.take() {
            Some((texture, uploaded)) if uploaded == revision => texture,
            Some((texture, uploaded)) if can_update_in_place(&texture, image) => {
                for (area, mut pixels) in image.changes_since(uploaded) {
                    if self.upload.bleeds {
                        bleed(&mut pixels, area.width as usize);
                    }
                    texture.write(area, &pixels)?;
                }
                texture
            }
            _ => Texture::from_image_as(target.context(), image, self.upload)?,
        };
        Ok(&self.pixels.insert((texture, revision)).0)
    }
}

/// Whether a texture takes the image's RGBA bytes as they are, and has mipmaps that follow them.
fn can_update_in_place(texture: &Texture, image: &Image) -> bool {
    let specification = texture.specification();
    specification.format == image.format()
        && specification.compressed.is_none()
        && specification.levels.is_none()
        && [specification.width, specification.height] == image.size()
}
