//! Buffer textures: a view of a buffer's bytes as one long row of texels.
//!
//! They can be far larger than a uniform block, and unlike storage buffers they are in OpenGL 3.3.

use std::rc::Rc;

use super::{Storage, Texture};
use crate::opengl::buffer::Buffer;
use crate::opengl::{AsStorage, Context, GlError, Result};
use crate::spec::{Rect, TextureFormat, TextureShape, TextureSpecification};

impl Texture {
    /// Creates a texture for a `samplerBuffer`, whose texels are the contents of `buffer`.
    ///
    /// Nothing is copied, so shaders see every later change to the buffer. Reads and writes through
    /// the texture keep to the length that the buffer has now.
    #[doc(alias("glTexBuffer", "TBO"))]
    pub fn from_buffer(buffer: &impl AsStorage, format: TextureFormat) -> Result<Self> {
        let buffer = buffer.buffer();
        let width = (buffer.size() / format.bytes_per_pixel()) as u32;
        let specification = TextureSpecification::new(width, 1, format).shape(TextureShape::Buffer);
        super::validate(&buffer.object.context, &specification)?;
        Self::create(&buffer.object.context, specification, Some(buffer.clone()))
    }
}

/// Creates a buffer of zeros, for a buffer texture that was not given one.
pub(super) fn zeroed(
    context: &Context,
    specification: &TextureSpecification,
) -> Result<Rc<Buffer>> {
    let size =
        (specification.width as usize).saturating_mul(specification.format.bytes_per_pixel());
    GlError::check_limit("a buffer's size in bytes", size, i32::MAX as u32)?;
    let buffer = Buffer::new(context, glow::TEXTURE_BUFFER, glow::DYNAMIC_COPY)?;
    buffer.set_data(&vec![0; size])?;
    Ok(Rc::new(buffer))
}

impl Storage {
    /// Makes `buffer` the texels of the texture, which must be the one being edited.
    pub(super) fn attach_buffer(&self, buffer: &Buffer) {
        let gl = self.object.context.gl();
        gl.tex_buffer(self.target(), self.internal_format(), Some(buffer.object.name));
    }

    pub(super) fn write_buffer(&self, buffer: &Buffer, area: Rect, texels: &[u8]) -> Result<()> {
        buffer.write(area.x as usize * self.specification.format.bytes_per_pixel(), texels)?;
        self.mark_changed();
        Ok(())
    }

    pub(super) fn read_buffer(&self, buffer: &Buffer, area: Rect) -> Result<Vec<u8>> {
        let texel_size = self.specification.format.bytes_per_pixel();
        // The buffer may have shrunk since the texture was made.
        let width = (buffer.size() / texel_size) as u32;
        if !area.fits_in([width, 1]) {
            return Err(GlError::OutsideTexture { area, width, height: 1 });
        }
        let mut texels = vec![0; (area.width * area.height) as usize * texel_size];
        if !texels.is_empty() {
            buffer.read(area.x as usize * texel_size, &mut texels);
        }
        self.object.context.check_not_lost()?;
        Ok(texels)
    }
}
