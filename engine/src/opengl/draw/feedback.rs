//! Transform feedback: a draw that writes its vertices to a buffer.

use std::rc::Rc;

use super::{Ranges, Topology};
use crate::opengl::{Feature, GlError, RenderCommand, Result, Shader, VertexArray, VertexBuffer};
use crate::spec::Primitive;

impl<'a> RenderCommand<'a> {
    /// Makes draws write the outputs that their shader's `#capture` line names to the start of
    /// `buffer`, one vertex after another. A shader with no fragment stage draws nothing else.
    ///
    /// The buffer does not grow. It must have room for a plain draw; what a geometry or
    /// tessellation stage makes past its end is dropped, and a
    /// [query](crate::opengl::QueryKind::PrimitivesCaptured) tells how much was kept.
    #[must_use]
    #[doc(alias = "transform_feedback")]
    pub fn capture(self, buffer: &'a VertexBuffer) -> Self {
        Self { capture: Some(buffer), ..self }
    }

    pub(super) fn check_capture(
        &self,
        shader: &Shader,
        vertex_array: &VertexArray,
        topology: Topology,
        ranges: Option<Ranges>,
    ) -> Result<()> {
        let failed = |cause: String| Err(GlError::Capture { shader: shader.name().into(), cause });
        let (context, stages) = (shader.context(), &shader.stages);
        let Some(into) = self.capture else {
            if stages.has_fragment {
                return Ok(());
            }
            let cause = "it has no fragment stage, and the command has no `capture`";
            return Err(GlError::WrongStages { shader: shader.name().into(), how: "drawn", cause });
        };
        context.check_owns("vertex buffer", &into.buffer.object.context)?;
        let (stride, given) = (stages.captured_stride, into.layout().stride());
        if stride == 0 {
            return failed("it has no `#capture` line".into());
        }
        if given != 0 && given != stride {
            return failed(format!(
                "a vertex's outputs take {stride} bytes, but the buffer's stride is {given}"
            ));
        }
        if vertex_array.vertex_buffers().any(|read| Rc::ptr_eq(&read.buffer, &into.buffer)) {
            return failed("the draw reads the same buffer. Take turns between two".into());
        }
        let is_list =
            matches!(self.primitive, Primitive::Points | Primitive::Lines | Primitive::Triangles);
        if !is_list || vertex_array.index_buffer().is_some() || ranges.is_none() {
            context.require(Feature::IndexedFeedback)?;
        }

        let is_plain = stages.geometry.is_none() && stages.tessellation_output.is_none();
        let restarts =
            vertex_array.index_buffer().is_some_and(|indices| indices.restart_index().is_some());
        let needs = match ranges {
            Some((elements, instances)) if is_plain && !restarts => {
                let primitives = primitive_count(self.primitive, elements.len() as u64);
                (primitives * vertices_per_primitive(topology))
                    .saturating_mul(instances.len() as u64)
            }
            _ => 1,
        };
        let room = into.size() as u64 / u64::from(stride);
        if needs > room {
            return failed(format!(
                "there are {needs} vertices, and the buffer has room for {room}"
            ));
        }
        Ok(())
    }

    /// Calls `draw`, with transform feedback on if the command has a buffer to capture into.
    pub(super) fn with_capture(&self, shader: &Shader, topology: Topology, draw: impl FnOnce()) {
        let Some(into) = self.capture else { return draw() };
        let (gl, discards) = (shader.context().gl(), !shader.stages.has_fragment);
        // WebGL refuses to capture into a buffer that is bound anywhere else.
        shader.context().state().unbind_array_buffer(gl);
        gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, Some(into.buffer.object.name));
        if discards {
            gl.enable(glow::RASTERIZER_DISCARD);
        }
        gl.begin_transform_feedback(match topology {
            Topology::Points => glow::POINTS,
            Topology::Lines => glow::LINES,
            _ => glow::TRIANGLES,
        });
        draw();
        gl.end_transform_feedback();
        if discards {
            gl.disable(glow::RASTERIZER_DISCARD);
        }
        // GL refuses to draw from a buffer that is still bound for transform feedback.
        gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, None);
    }
}

fn vertices_per_primitive(topology: Topology) -> u64 {
    match topology {
        Topology::Points => 1,
        Topology::Lines => 2,
        _ => 3,
    }
}

fn primitive_count(primitive: Primitive, vertices: u64) -> u64 {
    match primitive {
        Primitive::Points | Primitive::LineLoop | Primitive::Patches => vertices,
        Primitive::Lines => vertices / 2,
        Primitive::LineStrip => vertices.saturating_sub(1),
        Primitive::Triangles => vertices / 3,
        Primitive::TriangleStrip | Primitive::TriangleFan => vertices.saturating_sub(2),
        Primitive::LinesAdjacency => vertices / 4,
        Primitive::LineStripAdjacency => vertices.saturating_sub(3),
        Primitive::TrianglesAdjacency => vertices / 6,
        Primitive::TriangleStripAdjacency => vertices.saturating_sub(4) / 2,
    }
}
