//! A draw's primitive, and the check that its shader's stages accept it.

use crate::opengl::{Feature, GlError, RenderCommand, Result, Shader};
use crate::spec::Primitive;

/// The kind of primitive that passes from one stage to the next, once strips, loops and fans are
/// taken apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::opengl) enum Topology {
    Points,
    Lines,
    Triangles,
    LinesAdjacency,
    TrianglesAdjacency,
    Patches,
}

impl Topology {
    /// Converts a draw's mode, or the input or output type that GL reports for a stage.
    pub fn from_gl(mode: u32) -> Self {
        match mode {
            glow::POINTS => Self::Points,
            glow::LINES | glow::LINE_STRIP | glow::LINE_LOOP | glow::ISOLINES => Self::Lines,
            glow::LINES_ADJACENCY | glow::LINE_STRIP_ADJACENCY => Self::LinesAdjacency,
            glow::TRIANGLES_ADJACENCY | glow::TRIANGLE_STRIP_ADJACENCY => Self::TrianglesAdjacency,
            glow::PATCHES => Self::Patches,
            _ => Self::Triangles,
        }
    }
}

pub(super) fn gl_mode(primitive: Primitive) -> u32 {
    match primitive {
        Primitive::Points => glow::POINTS,
        Primitive::Lines => glow::LINES,
        Primitive::LineStrip => glow::LINE_STRIP,
        Primitive::LineLoop => glow::LINE_LOOP,
        Primitive::Triangles => glow::TRIANGLES,
        Primitive::TriangleStrip => glow::TRIANGLE_STRIP,
        Primitive::TriangleFan => glow::TRIANGLE_FAN,
        Primitive::LinesAdjacency => glow::LINES_ADJACENCY,
        Primitive::LineStripAdjacency => glow::LINE_STRIP_ADJACENCY,
        Primitive::TrianglesAdjacency => glow::TRIANGLES_ADJACENCY,
        Primitive::TriangleStripAdjacency => glow::TRIANGLE_STRIP_ADJACENCY,
        Primitive::Patches => glow::PATCHES,
    }
}

impl RenderCommand<'_> {
    /// Draws patches of this many vertices, for a shader with tessellation stages.
    #[must_use]
    #[doc(alias = "tessellation")]
    pub fn patches(self, vertices: u32) -> Self {
        Self { primitive: Primitive::Patches, patch_vertices: vertices, ..self }
    }

    /// Follows the primitive through the shader's stages, and returns what gets rasterized.
    pub(super) fn check_primitive(&self, shader: &Shader) -> Result<Topology> {
        let (context, stages, primitive) = (shader.context(), &shader.stages, self.primitive);
        let wrong = |cause: &str| {
            let (shader, cause) = (shader.name().into(), cause.into());
            Err(GlError::WrongPrimitive { shader, primitive, cause })
        };
        if stages.is_compute {
            let cause = "it is a compute shader, which `dispatch` runs";
            return Err(GlError::WrongStages { shader: shader.name().into(), how: "drawn", cause });
        }

        let drawn = Topology::from_gl(gl_mode(primitive));
        let tessellated = match (drawn, stages.tessellation_output) {
            (Topology::Patches, Some(output)) => {
                let (count, limit) = (self.patch_vertices, context.limits().patch_vertices);
                GlError::check_limit("the number of vertices in a patch", count as usize, limit)?;
                if count == 0 {
                    return wrong("a patch needs at least one vertex");
                }
                output
            }
            (Topology::Patches, None) => return wrong("it has no tessellation stages"),
            (_, Some(_)) => return wrong("it has tessellation stages, which take `patches`"),
            (_, None) => drawn,
        };
        match (tessellated, stages.geometry) {
            (given, Some((input, output))) if given == input => Ok(output),
            (given, Some((input, _))) => {
                wrong(&format!("its geometry stage takes {input:?}, and would get {given:?}"))
            }
            (Topology::LinesAdjacency, None) => {
                context.require(Feature::Geometry).map(|()| Topology::Lines)
            }
            (Topology::TrianglesAdjacency, None) => {
                context.require(Feature::Geometry).map(|()| Topology::Triangles)
            }
            (given, None) => Ok(given),
        }
    }
}
