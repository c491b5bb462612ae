//! Writing to one colour attachment of several. Draws and blits otherwise write to all of them.

use super::Framebuffer;
use crate::opengl::gl::Gl;

/// More than any driver has.
const MAX_DRAW_BUFFERS: usize = 32;

impl Framebuffer {
    /// Runs `work` with only colour attachment `index` enabled, and perhaps a `second`. With no
    /// `index`, all are. The framebuffer must be bound for drawing.
    pub(in crate::opengl) fn with_draw_buffers<T>(
        &self,
        index: Option<usize>,
        second: Option<usize>,
        work: impl FnOnce() -> T,
    ) -> T {
        let Some(index) = index else { return work() };
        let count = self.specification.color_attachment_count();
        if count < 2 || self.attachments.is_none() {
            return work();
        }
        let gl = self.context.gl();
        draw_only_to(gl, &[index, second.unwrap_or(index)]);
        let result = work();
        let all: [u32; MAX_DRAW_BUFFERS] =
            std::array::from_fn(|index| glow::COLOR_ATTACHMENT0 + index as u32);
        gl.draw_buffers(&all[..count]);
        result
    }
}

/// Enables only these draw buffers. OpenGL ES requires attachment n to be at index n of the list.
pub(super) fn draw_only_to(gl: &Gl, indices: &[usize]) {
    let mut draw_buffers = [glow::NONE; MAX_DRAW_BUFFERS];
    let mut count = 0;
    for &index in indices {
        draw_buffers[index] = glow::COLOR_ATTACHMENT0 + index as u32;
        count = count.max(index + 1);
    }
    gl.draw_buffers(&draw_buffers[..count]);
}
