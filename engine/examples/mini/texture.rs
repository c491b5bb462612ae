//! A texture: an image in the GPU's memory, which a shader can look colours up in.

use std::path::Path;

use glow::{HasContext, PixelUnpackData};

use super::error::{Error, Result};
use super::window::Gl;

/// For `glTexImage2D`: how the GPU stores a texel, which channels our bytes have, and their type.
pub type Format = (u32, u32, u32);
pub const RGBA8: Format = (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE);

pub struct Texture2D {
    gl: Gl,
    pub renderer_id: glow::Texture,
}

impl Texture2D {
    /// With no `texels`, the memory is only set aside. The texture is left bound.
    pub fn new(gl: &Gl, size: [i32; 2], format: Format, texels: Option<&[u8]>) -> Result<Self> {
        let renderer_id = unsafe { gl.create_texture() }.map_err(Error::Gl)?;
        let (target, [width, height]) = (glow::TEXTURE_2D, size);
        let (internal, channels, scalar) = format;
        let data = PixelUnpackData::Slice(texels);
        unsafe {
            gl.bind_texture(target, Some(renderer_id));
            gl.tex_image_2d(target, 0, internal as i32, width, height, 0, channels, scalar, data);
            gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
        }
        Ok(Self { gl: gl.clone(), renderer_id })
    }

    pub fn load(gl: &Gl, path: impl AsRef<Path>) -> Result<Self> {
        let image = image::open(&path).map_err(|cause| Error::file(path.as_ref(), cause))?;
        // An image file starts with its top row, and a texture with its bottom one.
        let image = image.flipv().to_rgba8();
        let size = [image.width() as i32, image.height() as i32];
        let texture = Self::new(gl, size, RGBA8, Some(&image))?;

        let target = glow::TEXTURE_2D;
        unsafe {
            gl.generate_mipmap(target);
            gl.tex_parameter_i32(
                target,
                glow::TEXTURE_MIN_FILTER,
                glow::LINEAR_MIPMAP_LINEAR as i32,
            );
            gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::LINEAR as i32);
        }
        Ok(texture)
    }

    /// One white texel. A colour times white is that colour, so this stands for "no texture".
    pub fn white(gl: &Gl) -> Result<Self> {
        Self::new(gl, [1, 1], RGBA8, Some(&[255; 4]))
    }

    /// Two dark and two light texels, which repeat as a chessboard.
    pub fn checkerboard(gl: &Gl) -> Result<Self> {
        let (dark, light) = ([90, 94, 110, 255], [150, 154, 170, 255]);
        Self::new(gl, [2, 2], RGBA8, Some([dark, light, light, dark].as_flattened()))
    }

    /// Puts the texture in a texture unit, where a sampler that is set to `slot` finds it.
    pub fn bind(&self, slot: u32) {
        unsafe {
            self.gl.active_texture(glow::TEXTURE0 + slot);
            self.gl.bind_texture(glow::TEXTURE_2D, Some(self.renderer_id));
        }
    }
}

impl Drop for Texture2D {
    fn drop(&mut self) {
        unsafe { self.gl.delete_texture(self.renderer_id) };
    }
}
