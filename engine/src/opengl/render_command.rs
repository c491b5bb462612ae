//! Clears and draw calls: the lowest level of drawing, which the renderers are built on.

use std::ops::Range;

use super::{Attachment, Framebuffer, Query, Result, Shader, VertexArray, VertexBuffer};
use crate::spec::{Color, Primitive, Rect, RenderState};

/// Issues clears and draws to one framebuffer.
///
/// The series' `RenderCommand` changes global GL state. This one holds its viewport and state
/// itself and applies them at each draw, so nothing is left switched on for the next user.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "RendererAPI")]
pub struct RenderCommand<'a> {
    pub(super) target: &'a Framebuffer,
    pub(super) viewport: Rect,
    pub(super) scissor: Option<Rect>,
    pub(super) draw_buffer: Option<usize>,
    pub(super) state: RenderState,
    pub(super) primitive: Primitive,
    pub(super) patch_vertices: u32,
    pub(super) capture: Option<&'a VertexBuffer>,
    pub(super) condition: Option<&'a Query>,
    pub(super) entity_ids: Option<(&'a Framebuffer, usize)>,
}

impl<'a> RenderCommand<'a> {
    /// Creates a command that draws triangles over the whole of `target`, with
    /// [`RenderState::OVERWRITE`].
    pub fn new(target: &'a Framebuffer) -> Self {
        let [width, height] = target.size();
        Self {
            target,
            viewport: Rect::new(0, 0, width, height),
            scissor: None,
            draw_buffer: None,
            state: RenderState::OVERWRITE,
            primitive: Primitive::Triangles,
            patch_vertices: 3,
            capture: None,
            condition: None,
            entity_ids: None,
        }
    }

    /// Draws into this part of the target. Clears still cover all of it.
    #[must_use]
    pub fn viewport(self, viewport: Rect) -> Self {
        Self { viewport, ..self }
    }

    /// Limits draws and clears to this part of the target. The rectangle may hang over the edge.
    #[must_use]
    pub fn scissor(self, scissor: Rect) -> Self {
        Self { scissor: Some(scissor), ..self }
    }

    /// Draws only to the colour attachment with this index, from the shader output at that
    /// location. Use it when the shader has no output for the others, which GL would fill with
    /// undefined values.
    #[must_use]
    #[doc(alias = "glDrawBuffers")]
    pub fn only_attachment(self, index: usize) -> Self {
        Self { draw_buffer: Some(index), ..self }
    }

    /// Draws with this blending, depth test and culling.
    #[must_use]
    pub fn state(self, state: RenderState) -> Self {
        Self { state, ..self }
    }

    /// Draws this primitive instead of triangles.
    #[must_use]
    pub fn primitive(self, primitive: Primitive) -> Self {
        Self { primitive, ..self }
    }

    /// Clears the first colour attachment to `color`, and the others to their own clear values.
    pub fn clear(&self, color: Color) -> Result<()> {
        let scissor = self.gl_scissor()?;
        self.target.clear_within(scissor, Attachment::Color(0), color.into())?;
        self.target.clear_except(scissor, Some(Attachment::Color(0)));
        Ok(())
    }

    /// Draws the whole vertex array: by its indices if it has them, and otherwise in order.
    pub fn draw(&self, shader: &Shader, vertex_array: &VertexArray) -> Result<()> {
        self.draw_instanced(shader, vertex_array, 0..1)
    }

    /// Draws one triangle that covers the viewport, for a shader whose vertex stage is
    /// `fullscreen.glsl`. That makes the corners from `gl_VertexID`, so there is no vertex buffer.
    #[doc(alias("fullscreen quad", "fullscreen triangle"))]
    pub fn draw_fullscreen(&self, shader: &Shader) -> Result<()> {
        // Unless it writes depth it is a filter, and no thing that could be picked.
        let entity_ids = self.entity_ids.filter(|_| self.state.depth_write);
        Self { entity_ids, ..*self }.draw_range(shader, shader.empty_vertex_array()?, 0..3, 0..1)
    }

    /// Draws the whole vertex array once for each of `instances`. `gl_InstanceID` counts from 0
    /// wherever the range starts.
    pub fn draw_instanced(
        &self,
        shader: &Shader,
        vertex_array: &VertexArray,
        instances: Range<u32>,
    ) -> Result<()> {
        self.draw_range(shader, vertex_array, vertex_array.whole_range(shader), instances)
    }

    /// Draws some of the indices, or some of the vertices if there is no index buffer.
    pub fn draw_range(
        &self,
        shader: &Shader,
        vertex_array: &VertexArray,
        elements: Range<u32>,
        instances: Range<u32>,
    ) -> Result<()> {
        vertex_array.check_draw(&elements, &instances)?;
        let (first, count) = (elements.start as i32, elements.len() as i32);
        self.bind_and_draw(shader, vertex_array, Some((&elements, &instances)), |gl, mode| {
            let instances = instances.len() as i32;
            // SAFETY: `check_draw` found every index, vertex and instance inside its buffer, and
            // `Shader::bind` found every uniform block inside its own.
            unsafe {
                match vertex_array.index_type() {
                    None => gl.draw_arrays_instanced(mode, first, count, instances),
                    Some((index, size)) => {
                        gl.draw_elements_instanced(mode, count, index, first * size, instances);
                    }
                }
            }
        })
    }
}
