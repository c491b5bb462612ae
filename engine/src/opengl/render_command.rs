//! Clearing and drawing, for those who want no renderer.

use std::ops::Range;

use super::{Attachment, Framebuffer, Result, Shader, VertexArray};
use crate::spec::{Color, Primitive, Rect, RenderState};

/// Issues clears and draws to one framebuffer.
///
/// The series' `RenderCommand` changes global GL state. This one holds its viewport and state
/// itself and applies them at each draw, so nothing is left switched on for the next user.
#[derive(Clone, Copy)]
pub struct RenderCommand<'a> {
    target: &'a Framebuffer,
    viewport: Rect,
    state: RenderState,
    primitive: Primitive,
}

impl<'a> RenderCommand<'a> {
    /// Draws triangles over the whole of `target`, with [`RenderState::OVERWRITE`].
    pub fn new(target: &'a Framebuffer) -> Self {
        let [width, height] = target.size();
        let viewport = Rect::new(0, 0, width, height);
        Self { target, viewport, state: RenderState::OVERWRITE, primitive: Primitive::Triangles }
    }

    /// Draws into this part of the target. Clears still cover all of it.
    #[must_use]
    pub fn viewport(self, viewport: Rect) -> Self {
        Self { viewport, ..self }
    }

    /// Draws with this blending, depth test and culling.
    #[must_use]
    pub fn state(self, state: RenderState) -> Self {
        Self { state, ..self }
    }

    /// Draws these instead of triangles.
    #[must_use]
    pub fn primitive(self, primitive: Primitive) -> Self {
        Self { primitive, ..self }
    }

    /// Clears the first colour attachment to `color`, and the others to their own clear values.
    pub fn clear(&self, color: Color) -> Result<()> {
        self.target.clear_attachment(0, color)?;
        self.target.clear_except(Some(Attachment::Color(0)));
        Ok(())
    }

    /// Draws the whole vertex array: by its indices if it has them, and otherwise in order.
    pub fn draw(&self, shader: &Shader, vertex_array: &VertexArray) -> Result<()> {
        self.draw_instanced(shader, vertex_array, 0..1)
    }

    /// Draws the whole vertex array once for each of `instances`. `gl_InstanceID` counts from 0
    /// wherever the range starts.
    pub fn draw_instanced(
        &self,
        shader: &Shader,
        vertex_array: &VertexArray,
        instances: Range<u32>,
    ) -> Result<()> {
        self.draw_range(shader, vertex_array, 0..vertex_array.element_count(), instances)
    }

    /// Draws some of the indices, or some of the vertices if there is no index buffer.
    pub fn draw_range(
        &self,
        shader: &Shader,
        vertex_array: &VertexArray,
        elements: Range<u32>,
        instances: Range<u32>,
    ) -> Result<()> {
        let context = self.target.context();
        context.check_owns("shader", shader.context())?;
        context.check_owns("vertex array", &vertex_array.object.context)?;
        vertex_array.check_against(shader)?;
        vertex_array.check_draw(&elements, &instances)?;
        let viewport = self.target.to_gl_area(self.viewport)?;
        if elements.is_empty() || instances.is_empty() {
            return Ok(());
        }

        // The shader goes first: resolving a texture that it samples binds other framebuffers.
        shader.bind(self.target)?;
        self.target.bind_for_drawing();
        vertex_array.bind(instances.start);
        let gl = context.gl();
        let encode_srgb = self.state.encode_srgb && !self.target.specification().swap_chain_target;
        context.state().set_render_state(gl, &self.state.encode_srgb(encode_srgb));
        context.state().set_viewport(gl, viewport);

        let mode = match self.primitive {
            Primitive::Triangles => glow::TRIANGLES,
            Primitive::TriangleStrip => glow::TRIANGLE_STRIP,
            Primitive::Lines => glow::LINES,
            Primitive::Points => glow::POINTS,
        };
        let (first, count) = (elements.start as i32, elements.len() as i32);
        let instances = instances.len() as i32;
        // SAFETY: `check_draw` found every index, vertex and instance inside its buffer, and
        // `Shader::bind` found every uniform block inside its own.
        unsafe {
            match vertex_array.index_buffer().map(|buffer| buffer.index_size() as i32) {
                None => gl.draw_arrays_instanced(mode, first, count, instances),
                Some(size) => {
                    let index = if size == 2 { glow::UNSIGNED_SHORT } else { glow::UNSIGNED_INT };
                    gl.draw_elements_instanced(mode, count, index, first * size, instances);
                }
            }
        }
        context.count(|counters| counters.draw_calls += 1);
        Ok(())
    }
}
