//! Turning a multisampled attachment into a texture with one value for each pixel.

use super::Attachment;
use crate::opengl::Context;
use crate::spec::TextureSpecification;

/// A blit that has been put off until its result is needed. It is forgotten when the two
/// framebuffers are dropped.
#[derive(Clone, Copy)]
pub(in crate::opengl) struct Resolve {
    pub from: glow::Framebuffer,
    pub to: glow::Framebuffer,
    pub attachment: Attachment,
}

impl Resolve {
    /// GL averages the samples of a colour, but takes a single sample of an integer or a depth, so
    /// an entity id is never mixed with its neighbour's.
    pub fn run(self, context: &Context, texture: &TextureSpecification) {
        let (gl, state) = (context.gl(), context.state());
        state.read_from(gl, Some(self.from));
        state.draw_to(gl, Some(self.to));
        // So that sRGB samples are averaged as light.
        state.set_encode_srgb(gl, true);

        let mask = match self.attachment {
            Attachment::Color(index) => {
                // A blit writes to every draw buffer, so leave only this one.
                let point = glow::COLOR_ATTACHMENT0 + index as u32;
                let mut draw_buffers = [glow::NONE; 32];
                draw_buffers[index] = point;
                gl.read_buffer(point);
                gl.draw_buffers(&draw_buffers[..=index]);
                glow::COLOR_BUFFER_BIT
            }
            Attachment::Depth => glow::DEPTH_BUFFER_BIT,
        };
        let (width, height) = (texture.width as i32, texture.height as i32);
        gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, mask, glow::NEAREST);
    }
}
