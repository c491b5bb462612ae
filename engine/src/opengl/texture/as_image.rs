//! Letting a texture stand in for an image, which is how it gets onto a sprite or a material.
//!
//! Frames and materials cross threads, and textures cannot. So they name an image, and the context
//! knows which texture that stands for.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::{Storage, Texture};
use crate::asset::{Handle, Image, ImageContents, WeakHandle};
use crate::opengl::{Context, Framebuffer, Result};

/// Pairs each image with the texture that it shows, without keeping either alive.
#[derive(Default)]
pub(in crate::opengl) struct ShownTextures(
    RefCell<Vec<(WeakHandle<ImageContents>, Weak<Storage>)>>,
);

impl Texture {
    /// Makes every sprite, material and effect that has `image` show this texture instead. They
    /// follow what is drawn to the texture, and its texels never go through the CPU.
    ///
    /// If the texture is an array, a cube map or a volume, sprites and materials show its first
    /// layer. An effect whose sampler has the texture's shape gets all the layers.
    ///
    /// Float and sRGB formats are read as linear light, and other formats as sRGB-encoded colours,
    /// with signed values remapped to 0..1. Drawing with a texture of integers, or with one that
    /// compares depths, is an error. The image's own sampler applies. Once the texture is dropped,
    /// its last picture stays.
    #[doc(alias = "render to texture")]
    pub fn show_as(&self, image: &Image) {
        let mut shown = self.0.object.context.shown_textures().0.borrow_mut();
        shown.retain(|(known, _)| known.upgrade().is_some_and(|known| known != image.contents));
        shown.push((image.contents.downgrade(), Rc::downgrade(&self.0)));
        image.mark_changed();
    }
}

impl Framebuffer {
    /// Returns an image that [shows](Texture::show_as) the first colour attachment, even after a
    /// resize. The image is filtered, has mipmaps and does not repeat.
    pub fn image(&self) -> Result<Handle<Image>> {
        let texture = self.color_attachment(0)?;
        let image = self.image.get_or_init(|| {
            let image = Image::blank(self.size()).wrap(crate::spec::Wrap::ClampToEdge);
            texture.show_as(&image);
            Handle::new(image)
        });
        Ok(image.clone())
    }

    /// Points the framebuffer's image at its new colour attachment, after a resize.
    pub(in crate::opengl) fn update_image(&self) {
        if let (Some(image), Ok(texture)) = (self.image.get(), self.color_attachment(0)) {
            texture.show_as(image);
        }
    }
}

impl Context {
    /// The texture that `image` shows, if there is one and it still exists.
    pub(crate) fn texture_shown_as(&self, image: &Image) -> Option<Texture> {
        let shown = self.shown_textures().0.borrow();
        let (_, texture) =
            shown.iter().find(|(known, _)| known.upgrade().as_ref() == Some(&image.contents))?;
        texture.upgrade().map(Texture)
    }
}
