//! Sending texels, or compressed blocks, to a texture.

use bytemuck::Pod;
use glow::{CompressedPixelUnpackData, PixelUnpackData};

use super::{Storage, Texture};
use crate::opengl::{GlError, Result};
use crate::spec::{Rect, TextureRegion, TextureShape};

impl Texture {
    /// Fills the first layer, or all layers in order if `data` is exactly that long. Rows have no
    /// padding, and each texel is [`bytes_per_pixel`](crate::TextureFormat::bytes_per_pixel) long.
    pub fn set_data<T: Pod>(&self, data: &[T]) -> Result<()> {
        let (specification, bytes) = (self.specification(), bytemuck::cast_slice::<T, u8>(data));
        let layer_size = self.0.size_of(Rect::new(0, 0, specification.width, specification.height));
        if bytes.len() != layer_size * specification.shape.layers() as usize {
            return self.set_layer_data(0, data);
        }
        for (layer, bytes) in (0..).zip(bytes.chunks(layer_size)) {
            self.set_layer_data(layer, bytes)?;
        }
        Ok(())
    }

    /// Fills one layer of an array or a volume, or one face of a cube.
    pub fn set_layer_data<T: Pod>(&self, layer: u32, data: &[T]) -> Result<()> {
        self.write(TextureRegion::WHOLE.layer(layer), data)
    }

    /// Fills a [`Rect`], or a [region](TextureRegion) of any level and layer. In a compressed
    /// texture it must follow the edges of the blocks.
    #[doc(alias = "glTexSubImage2D")]
    pub fn write<T: Pod>(&self, region: impl Into<TextureRegion>, data: &[T]) -> Result<()> {
        let (region, bytes) = (region.into(), bytemuck::cast_slice::<T, u8>(data));
        let area = self.0.locate(region)?;
        self.0.check_write(region.level, area, bytes.len())?;
        if bytes.is_empty() {
            return Ok(());
        }
        if let Some(buffer) = &self.0.buffer {
            return self.0.write_buffer(buffer, area, bytes);
        }

        let (context, specification) = (&self.0.object.context, self.specification());
        let (gl, target) = (context.gl(), self.0.layer_target(region.layer));
        let [x, y, w, h] = self.0.to_gl_area(region.level, area);
        let (level, z) = (region.level as i32, region.layer as i32);
        // Resolve first, or a later resolve would overwrite these texels.
        self.0.resolve();
        self.0.bind_for_editing(0);
        if specification.shape.is_1d() {
            self.0.write_1d(level, z, x, bytes);
        } else if specification.compressed.is_some() {
            let (format, blocks) =
                (self.0.internal_format(), CompressedPixelUnpackData::Slice(bytes));
            if self.0.is_layered() {
                gl.compressed_tex_sub_image_3d(target, level, x, y, z, w, h, 1, format, blocks);
            } else {
                gl.compressed_tex_sub_image_2d(target, level, x, y, w, h, format, blocks);
            }
        } else {
            let (rows, row) = (self.0.flip(bytes, area.height), specification.format.gl());
            let (channels, scalar) = (row.channels, row.scalar);
            let pixels = PixelUnpackData::Slice(Some(&rows));
            // SAFETY: there are as many bytes as the area takes, and rows are not padded.
            unsafe {
                if self.0.is_layered() {
                    gl.tex_sub_image_3d(target, level, x, y, z, w, h, 1, channels, scalar, pixels);
                } else {
                    gl.tex_sub_image_2d(target, level, x, y, w, h, channels, scalar, pixels);
                }
            }
        }
        context.count(|counters| counters.uploaded_bytes += bytes.len() as u64);
        self.0.mark_changed();
        Ok(())
    }
}

impl Storage {
    /// How many bytes it takes to fill an area.
    fn size_of(&self, Rect { width, height, .. }: Rect) -> usize {
        match self.specification.compressed {
            Some(format) => format.bytes_for([width, height]) as usize,
            None => width as usize * height as usize * self.specification.format.bytes_per_pixel(),
        }
    }

    fn check_write(&self, level: u32, area: Rect, given: usize) -> Result<()> {
        let (Rect { x, y, width, height }, expected) = (area, self.size_of(area));
        if let shape @ TextureShape::Multisample(_) = self.specification.shape {
            return Err(GlError::UnsuitableShape { shape, action: "be written, only drawn to" });
        }
        if level > 0 && self.specification.levels.is_none() {
            let cause = "the driver makes this texture's mipmaps, over whatever is written there";
            return Err(GlError::NeedsOwnLevels { cause });
        }
        let Some(format) = self.specification.compressed else {
            let format = self.specification.format;
            return match given == expected {
                true => Ok(()),
                false => Err(GlError::TextureDataSize { width, height, format, expected, given }),
            };
        };
        let ([across, down], size) = (format.block_size(), self.specification.level_size(level));
        let is_whole = |start: u32, length: u32, block: u32, side: u32| {
            start.is_multiple_of(block) && (length.is_multiple_of(block) || start + length == side)
        };
        if !is_whole(x, width, across, size[0]) || !is_whole(y, height, down, size[1]) {
            Err(GlError::PartialBlocks { area, format })
        } else if given != expected {
            Err(GlError::BlockDataSize { width, height, format, expected, given })
        } else {
            Ok(())
        }
    }
}
