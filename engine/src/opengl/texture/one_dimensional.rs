//! 1D textures and arrays of them, which have GL calls of their own.
//!
//! GL treats an array of 1D textures as one 2D picture, whose rows are the layers.

use glow::PixelUnpackData;

use super::Storage;
use crate::opengl::format::GlFormat;
use crate::spec::TextureShape;

impl Storage {
    /// Allocates every mip level of the texture, which must be the one being edited.
    pub(super) fn allocate_1d(&self) {
        let (gl, target) = (self.object.context.gl(), self.target());
        let levels = self.specification.level_count();
        let is_array = self.specification.shape != TextureShape::Texture1D;
        let GlFormat { internal, channels, scalar, .. } = self.specification.format.gl();
        let level_size = |level| self.specification.level_size(level).map(|side| side as i32);

        if self.is_immutable() {
            let [width, _, layers] = level_size(0);
            if is_array {
                gl.tex_storage_2d(target, levels as i32, internal, width, layers);
            } else {
                gl.tex_storage_1d(target, levels as i32, internal, width);
            }
            return;
        }
        for level in 0..levels {
            let [width, _, layers] = level_size(level);
            let (level, format, none) =
                (level as i32, internal as i32, PixelUnpackData::Slice(None));
            // SAFETY: with no pixels, GL reads nothing.
            unsafe {
                if is_array {
                    gl.tex_image_2d(
                        target, level, format, width, layers, 0, channels, scalar, none,
                    );
                } else {
                    gl.tex_image_1d(target, level, format, width, 0, channels, scalar, none);
                }
            }
        }
    }

    /// Writes whole `texels` into one layer from `x` on. The texture must be the one being edited.
    pub(super) fn write_1d(&self, level: i32, layer: i32, x: i32, texels: &[u8]) {
        let (gl, target) = (self.object.context.gl(), self.target());
        let GlFormat { channels, scalar, .. } = self.specification.format.gl();
        let width = (texels.len() / self.specification.format.bytes_per_pixel()) as i32;
        // SAFETY: the slice holds `width` texels, and a context with 1D textures has both calls.
        unsafe {
            if self.specification.shape == TextureShape::Texture1D {
                gl.tex_sub_image_1d(target, level, x, width, channels, scalar, texels.as_ptr());
            } else {
                let texels = PixelUnpackData::Slice(Some(texels));
                gl.tex_sub_image_2d(target, level, x, layer, width, 1, channels, scalar, texels);
            }
        }
    }
}
