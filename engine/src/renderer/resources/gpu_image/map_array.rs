//! The array texture of a material that has more maps than texture units.
//!
//! Each map gets a texture of its own, which is then drawn into its layer at the size of the
//! largest. A map that is written to, or that shows a texture, is drawn there again.

use super::GpuImage;
use super::texture_copy::{Conversion, CopyLayout, TextureCopy, copy_format};
use crate::asset::Image;
use crate::opengl::{Framebuffer, Texture, Upload};
use crate::renderer::Result;
use crate::spec::TextureShape;

/// The longest side of a layer, in texels. Every driver takes a texture of this size.
const MAX_SIDE: u32 = 2048;

/// The array texture of an image that [stacks](Image::stacked_images) others.
#[derive(Default)]
pub(super) struct MapArray {
    array: Option<TextureCopy>,
    /// The texture of each map. To save memory, they are kept only once some map has changed.
    maps: Vec<GpuImage>,
}

impl MapArray {
    /// Brings the array texture up to date, and returns it for a draw to `target` to sample.
    pub fn texture(&mut self, stack: &Image, target: &Framebuffer) -> Result<&Texture> {
        let has_changed = stack.revision() > 0;
        let array = match self.array.take() {
            Some(array) if !has_changed => array,
            old => self.draw_layers(old, stack, target)?,
        };
        if !has_changed {
            self.maps.clear();
        }
        self.array.insert(array).texture()
    }

    /// Draws the layers that are out of date, into `old` if that still has the right size.
    fn draw_layers(
        &mut self,
        old: Option<TextureCopy>,
        stack: &Image,
        target: &Framebuffer,
    ) -> Result<TextureCopy> {
        let images = stack.stacked_images();
        let upload = Upload { first_layer_as: Some(TextureShape::Flat), ..Upload::default() };
        self.maps.resize_with(images.len(), || GpuImage::new(upload));

        let (mut sources, mut size, mut any_is_hdr) = (Vec::new(), [1, 1], false);
        for (map, image) in self.maps.iter_mut().zip(images) {
            let source = map.texture(image, target)?;
            let specification = source.specification();
            size = [size[0].max(specification.width), size[1].max(specification.height)];
            any_is_hdr |= specification.format.is_hdr();
            sources.push((image, source));
        }
        let layout = CopyLayout {
            size: size.map(|side| side.min(MAX_SIDE)),
            shape: TextureShape::Array(images.len() as u32),
            format: copy_format(target.context(), stack, any_is_hdr),
            source_shape: TextureShape::Flat,
        };
        let mut array = match old {
            Some(array) if array.layout == layout => array,
            _ => TextureCopy::new(target.context(), stack, layout)?,
        };
        for (layer, (image, source)) in (0..).zip(sources) {
            array.update_layer(layer, image, source, Conversion::default())?;
        }
        Ok(array)
    }
}
