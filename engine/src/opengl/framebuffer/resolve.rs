//! Turning a multisampled attachment into a texture with one value for each pixel.

use super::Attachment;
use super::draw_buffer::draw_only_to;
use crate::opengl::Context;
use crate::spec::TextureSpecification;

/// A resolve that is put off until its result is needed. It is cancelled when the two framebuffer
/// objects are deleted.
#[derive(Clone, Copy)]
pub(in crate::opengl) struct Resolve {
    pub from: glow::Framebuffer,
    pub to: glow::Framebuffer,
    pub attachment: Attachment,
}

impl Resolve {
    /// Blits the samples into the texture. GL averages the samples of a colour, but takes a single
    /// sample of an integer or a depth, so an entity id is never mixed with its neighbour's.
    pub fn run(self, context: &Context, texture: &TextureSpecification) {
        let (gl, state) = (context.gl(), context.state());
        state.read_from(gl, Some(self.from));
        state.draw_to(gl, Some(self.to));
        // With this on, sRGB samples are decoded and averaged as linear light.
        state.fixed_function().set_encode_srgb(gl, true);
        state.fixed_function().set_scissor(gl, None);

        if let Attachment::Color(index) = self.attachment {
            gl.read_buffer(self.attachment.gl_point(texture.format));
            draw_only_to(gl, &[index]);
        }
        let stencil = if texture.format.has_stencil() { glow::STENCIL_BUFFER_BIT } else { 0 };
        let mask = self.attachment.gl_bit() | stencil;
        let (width, height) = (texture.width as i32, texture.height as i32);
        gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, mask, glow::NEAREST);
    }
}
