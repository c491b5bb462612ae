//! The fixed-function state of a draw: blending, depth, stencil and culling. It is a value that
//! goes with each draw, so no mode is left on by mistake.

use super::{Blend, BlendEquation, BlendFactor, BlendFunction, Stencil};

/// A test between a new value and a stored one: `Less` passes when the new one is less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Comparison {
    Never,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    GreaterOrEqual,
    Greater,
    Always,
}

/// How much of each triangle is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PolygonMode {
    /// The whole triangle is filled.
    Fill,
    /// Only the triangle's edges are drawn: a wireframe.
    #[doc(alias = "wireframe")]
    Line,
    /// Only the triangle's corners are drawn, as points.
    Point,
}

/// Face culling: which side of each triangle is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Cull {
    None,
    Back,
    Front,
}

/// The order in which a triangle's corners go round on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Winding {
    CounterClockwise,
    Clockwise,
}

/// The kind of shape that a draw joins its vertices into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Primitive {
    /// A triangle from every three vertices.
    #[default]
    Triangles,
    /// A triangle from each vertex and the two before it.
    TriangleStrip,
    /// A line, one pixel wide, from every two vertices.
    Lines,
    /// A square at each vertex, as large as the state's point size.
    Points,
    /// A line from each vertex to the next.
    LineStrip,
    /// A line from each vertex to the next, and from the last back to the first.
    LineLoop,
    /// A triangle from each vertex, the one before it and the first.
    TriangleFan,
    /// For a geometry shader: a line from every four vertices, of which the outer two are its
    /// neighbours.
    LinesAdjacency,
    /// For a geometry shader: a line with its two neighbours, from each vertex and the three before
    /// it.
    LineStripAdjacency,
    /// For a geometry shader: a triangle from every six vertices, of which every second one is a
    /// neighbour.
    TrianglesAdjacency,
    /// For a geometry shader: a triangle strip, in which every second vertex is a neighbour.
    TriangleStripAdjacency,
    /// Patches for tessellation: see [`RenderCommand::patches`](crate::RenderCommand::patches).
    Patches,
}

/// Blending, depth and stencil testing, and culling for a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RenderState {
    /// How fragments are combined with the target. Integer attachments are never blended.
    pub blend: Blend,
    /// The factors and equations that [`Blend::Custom`] uses.
    pub blend_function: BlendFunction,
    /// Whether a drawn fragment stores its colours. If not, it changes only the depth and the
    /// stencil.
    pub color_write: bool,
    /// Which of red, green, blue and alpha a drawn fragment stores.
    pub color_mask: [bool; 4],
    /// The stencil tests for front faces and for back faces. Lines and points count as front faces.
    pub stencil: [Stencil; 2],
    /// Whether triangles are filled, which is the default, or drawn as edges or corners.
    pub polygon_mode: PolygonMode,
    /// The side of a point in pixels, unless the shader sets `gl_PointSize`.
    pub point_size: f32,
    /// Whether a fragment's alpha decides how many of the pixel's samples it covers.
    pub alpha_to_coverage: bool,
    /// The test that a fragment's depth must pass, against the stored depth, to be drawn.
    pub depth_test: Comparison,
    /// Whether a drawn fragment stores its depth.
    pub depth_write: bool,
    /// The polygon offset, which pushes fragments away by this many pixels' worth of their depth
    /// slope. It cures shadow acne.
    pub depth_bias: f32,
    /// Which side of each triangle is not drawn.
    pub cull: Cull,
    /// The winding of a triangle that is seen from the front.
    pub front_face: Winding,
    /// Whether an sRGB attachment encodes the shader's output. Turn it off for a shader whose
    /// output is sRGB already. The window never encodes.
    pub encode_srgb: bool,
}

impl RenderState {
    /// The default state, in which every fragment replaces what is in the target.
    pub const OVERWRITE: Self = Self {
        blend: Blend::Off,
        blend_function: BlendFunction::new(BlendFactor::One, BlendEquation::Add, BlendFactor::Zero),
        color_write: true,
        color_mask: [true; 4],
        stencil: [Stencil::OFF; 2],
        polygon_mode: PolygonMode::Fill,
        point_size: 1.0,
        alpha_to_coverage: false,
        depth_test: Comparison::Always,
        depth_write: false,
        depth_bias: 0.0,
        cull: Cull::None,
        front_face: Winding::CounterClockwise,
        encode_srgb: true,
    };
    /// The state for solid things: depth is tested and written, and back faces are culled.
    pub const OPAQUE: Self =
        Self::OVERWRITE.depth_test(Comparison::LessOrEqual).depth_write(true).cull(Cull::Back);
    /// The state for see-through things: they are blended, and depth is tested but not written.
    pub const TRANSPARENT: Self = Self::OPAQUE.blend(Blend::Alpha).depth_write(false);

    /// Sets [`blend`](Self#structfield.blend).
    #[must_use]
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets [`blend_function`](Self#structfield.blend_function), and [`Blend::Custom`] so that it
    /// is used.
    #[must_use]
    pub const fn blend_function(self, blend_function: BlendFunction) -> Self {
        Self { blend: Blend::Custom, blend_function, ..self }
    }

    /// Sets [`color_mask`](Self#structfield.color_mask).
    #[must_use]
    pub const fn color_mask(self, color_mask: [bool; 4]) -> Self {
        Self { color_mask, ..self }
    }

    /// Sets [`stencil`](Self#structfield.stencil) for both sides.
    #[must_use]
    pub const fn stencil(self, stencil: Stencil) -> Self {
        self.stencil_faces(stencil, stencil)
    }

    /// Sets [`stencil`](Self#structfield.stencil) for each side.
    #[must_use]
    pub const fn stencil_faces(self, front: Stencil, back: Stencil) -> Self {
        Self { stencil: [front, back], ..self }
    }

    /// Sets [`polygon_mode`](Self#structfield.polygon_mode).
    #[must_use]
    pub const fn polygon_mode(self, polygon_mode: PolygonMode) -> Self {
        Self { polygon_mode, ..self }
    }

    /// Sets [`point_size`](Self#structfield.point_size).
    #[must_use]
    pub const fn point_size(self, point_size: f32) -> Self {
        Self { point_size, ..self }
    }

    /// Sets [`alpha_to_coverage`](Self#structfield.alpha_to_coverage).
    #[must_use]
    pub const fn alpha_to_coverage(self, alpha_to_coverage: bool) -> Self {
        Self { alpha_to_coverage, ..self }
    }

    /// Sets [`color_write`](Self#structfield.color_write).
    #[must_use]
    pub const fn color_write(self, color_write: bool) -> Self {
        Self { color_write, ..self }
    }

    /// Sets [`depth_test`](Self#structfield.depth_test).
    #[must_use]
    pub const fn depth_test(self, depth_test: Comparison) -> Self {
        Self { depth_test, ..self }
    }

    /// Sets [`depth_write`](Self#structfield.depth_write).
    #[must_use]
    pub const fn depth_write(self, depth_write: bool) -> Self {
        Self { depth_write, ..self }
    }

    /// Sets [`depth_bias`](Self#structfield.depth_bias).
    #[must_use]
    pub const fn depth_bias(self, depth_bias: f32) -> Self {
        Self { depth_bias, ..self }
    }

    /// Sets [`cull`](Self#structfield.cull).
    #[must_use]
    pub const fn cull(self, cull: Cull) -> Self {
        Self { cull, ..self }
    }

    /// Sets [`front_face`](Self#structfield.front_face).
    #[must_use]
    pub const fn front_face(self, front_face: Winding) -> Self {
        Self { front_face, ..self }
    }

    /// Sets [`encode_srgb`](Self#structfield.encode_srgb).
    #[must_use]
    pub const fn encode_srgb(self, encode_srgb: bool) -> Self {
        Self { encode_srgb, ..self }
    }

    pub(crate) fn uses_stencil(&self) -> bool {
        self.stencil != [Stencil::OFF; 2]
    }
}

impl Default for RenderState {
    fn default() -> Self {
        Self::OVERWRITE
    }
}
