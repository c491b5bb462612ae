//! The work around a draw call: checking it, and binding everything that it uses.

mod bounds;
mod conditional;
mod entity_ids;
mod feedback;
mod indirect;
mod primitive;

use std::ops::Range;

pub use indirect::{IndirectBuffer, IndirectDraw};
pub(super) use primitive::Topology;

use super::gl::Gl;
use super::{Feature, GlError, RenderCommand, Result, Shader, VertexArray};
use crate::spec::{PolygonMode, Primitive};

/// A draw's range of indices or vertices, and its range of instances.
type Ranges<'a> = (&'a Range<u32>, &'a Range<u32>);

impl RenderCommand<'_> {
    /// Checks a draw, binds all that it needs, and calls `draw` with GL's name for the primitive.
    /// An indirect draw has no `ranges`.
    pub(super) fn bind_and_draw(
        &self,
        shader: &Shader,
        vertex_array: &VertexArray,
        ranges: Option<Ranges>,
        draw: impl Fn(&Gl, u32),
    ) -> Result<()> {
        self.bind_and_draw_once(shader, vertex_array, ranges, &draw)?;
        match self.command_for_ids(shader) {
            Some(command) => command.bind_and_draw_once(shader, vertex_array, ranges, &draw),
            None => Ok(()),
        }
    }

    fn bind_and_draw_once(
        &self,
        shader: &Shader,
        vertex_array: &VertexArray,
        ranges: Option<Ranges>,
        draw: &dyn Fn(&Gl, u32),
    ) -> Result<()> {
        let context = self.target.context();
        context.check_owns("shader", shader.context())?;
        context.check_owns("vertex array", &vertex_array.object.context)?;
        vertex_array.check_against(shader)?;
        let topology = self.check_primitive(shader)?;
        self.check_capture(shader, vertex_array, topology, ranges)?;
        self.check_condition()?;
        self.check_state()?;
        let (viewport, scissor) = (self.target.to_gl_area(self.viewport)?, self.gl_scissor()?);
        if ranges.is_some_and(|(elements, instances)| elements.is_empty() || instances.is_empty()) {
            return Ok(());
        }

        // The shader goes first: resolving a texture that it samples binds other framebuffers.
        shader.bind(Some(self.target))?;
        self.target.bind_for_drawing();
        vertex_array.bind(ranges.map_or(0, |(_, instances)| instances.start));
        let (gl, fixed_function) = (context.gl(), context.state().fixed_function());
        let encode_srgb = self.state.encode_srgb && !self.target.specification().swap_chain_target;
        fixed_function.set_render_state(gl, &self.state.encode_srgb(encode_srgb));
        fixed_function.set_viewport(gl, viewport);
        fixed_function.set_scissor(gl, scissor);
        let indices = vertex_array.index_buffer();
        fixed_function.set_restart_index(gl, indices.and_then(|indices| indices.restart_index()));
        if self.primitive == Primitive::Patches {
            fixed_function.set_patch_vertices(gl, self.patch_vertices);
        }
        if topology == Topology::Points || self.state.polygon_mode == PolygonMode::Point {
            fixed_function
                .set_point_size(gl, (!shader.stages.sizes_points).then_some(self.state.point_size));
            shader.offer_uniform("filbert_PointSize", self.state.point_size)?;
        }

        // Each of these sets some rarely used state, and puts it back after the draw.
        let draw_call = || draw(gl, primitive::gl_mode(self.primitive));
        let draw_call = || self.with_capture(shader, topology, draw_call);
        let draw_call = || self.with_condition(draw_call);
        let draw_call = || shader.with_chosen_levels(draw_call);
        self.target.with_draw_buffers(self.draw_buffer, self.id_draw_buffer(shader), draw_call);

        shader.finish_writes();
        context.count(|counters| counters.draw_calls += 1);
        if gl.trace.is_on() {
            drop(fixed_function);
            self.record_draw((shader, vertex_array), ranges, &draw);
        }
        gl.platform.check_not_lost()
    }

    /// The scissor rectangle in GL's coordinates, clipped to the target.
    pub(super) fn gl_scissor(&self) -> Result<Option<[i32; 4]>> {
        let clipped = self.scissor.map(|scissor| scissor.clipped_to(self.target.size()));
        clipped.map(|area| self.target.to_gl_area(area)).transpose()
    }

    fn check_state(&self) -> Result<()> {
        if let Some(index) = self.draw_buffer.filter(|&index| self.target.format(index).is_none()) {
            return Err(GlError::NoSuchAttachment { attachment: index.into() });
        }
        if self.state.polygon_mode != PolygonMode::Fill {
            self.target.context().require(Feature::PolygonMode)?;
        }
        if self.state.point_size <= 0.0 || !self.state.point_size.is_finite() {
            let cause = "it must be a number greater than 0";
            return Err(GlError::UnsuitableState { what: "its `point_size`", cause });
        }
        self.target.check_state(&self.state)
    }
}
