//! Sends a shader's entity id to the attachment that picking reads, beside its colour.
//!
//! That attachment is usually in the same framebuffer, and is then one more draw buffer. If it is in
//! another, the draw is repeated there.

use crate::opengl::{Framebuffer, RenderCommand, Shader};
use crate::spec::{Blend, Rect};

impl<'a> RenderCommand<'a> {
    /// Has each draw also write this colour attachment, if its shader has an `int` output there.
    pub(crate) fn entity_ids(self, framebuffer: &'a Framebuffer, index: usize) -> Self {
        Self { entity_ids: Some((framebuffer, index)), ..self }
    }

    /// The attachment of ids that a draw with this shader writes, if any.
    fn written_ids(&self, shader: &Shader) -> Option<(&'a Framebuffer, usize)> {
        // What adds or multiplies light hides nothing, so the id behind it stays.
        let hides = !matches!(self.state.blend, Blend::Additive | Blend::Multiply);
        let (framebuffer, index) = self.entity_ids.filter(|_| hides)?;
        let location = shader.int_output_location()?;
        if location != index {
            shader.warn_once(
                "ENTITY_ID_TARGET",
                format_args!(
                    "{} writes an int to location {location}, but picking reads location {index}",
                    shader.name()
                ),
            );
        }
        (location == index).then_some((framebuffer, index))
    }

    /// The index of the attachment of ids, if it is written and is in the command's own target.
    pub(super) fn id_draw_buffer(&self, shader: &Shader) -> Option<usize> {
        let (framebuffer, index) = self.written_ids(shader)?;
        std::ptr::eq(framebuffer, self.target).then_some(index)
    }

    /// The command that repeats a draw for its ids, if those are in another framebuffer.
    pub(super) fn command_for_ids(&self, shader: &Shader) -> Option<Self> {
        let (target, index) = self.written_ids(shader)?;
        if std::ptr::eq(target, self.target) {
            return None;
        }
        let scaled = |area: Rect| {
            let Rect { x, y, width, height } = area.clipped_to(self.target.size());
            let scale = |pixel: u32, axis: usize| {
                let (to, from) = (target.size()[axis], self.target.size()[axis]);
                (u64::from(pixel) * u64::from(to) / u64::from(from)) as u32
            };
            let [left, top] = [scale(x, 0), scale(y, 1)];
            Rect::new(left, top, scale(x + width, 0) - left, scale(y + height, 1) - top)
        };
        Some(Self {
            target,
            viewport: scaled(self.viewport),
            scissor: self.scissor.map(scaled),
            draw_buffer: Some(index),
            state: self.state.blend(Blend::Off),
            capture: None,
            entity_ids: None,
            ..*self
        })
    }
}
