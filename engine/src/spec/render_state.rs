//! The switches of a draw, as a value that goes with it instead of modes that are left on.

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

/// How a fragment's colour meets the one that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// It replaces it.
    Off,
    /// It covers it, as far as its alpha says.
    Alpha,
    /// The same, for a colour that is already multiplied by its alpha.
    Premultiplied,
    /// It is multiplied by its alpha and added, like light.
    Additive,
}

/// Which side of each triangle is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Cull {
    None,
    Back,
    Front,
}

/// The way that a triangle's corners go round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Winding {
    CounterClockwise,
    Clockwise,
}

/// What the vertices of a draw are joined into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Primitive {
    /// A triangle from every three.
    #[default]
    Triangles,
    /// A triangle from each vertex and the two before it.
    TriangleStrip,
    /// A line, one pixel wide, from every two.
    Lines,
    /// A pixel from each.
    Points,
}

/// Blending, depth testing and culling for a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RenderState {
    /// Integer attachments are never blended.
    pub blend: Blend,
    /// Whether a drawn fragment stores its colours. Without, it only leaves its depth.
    pub color_write: bool,
    /// When a fragment's depth lets it be drawn.
    pub depth_test: Comparison,
    /// Whether a drawn fragment stores its depth.
    pub depth_write: bool,
    /// Pushes fragments away by this many pixels' worth of their depth slope, for shadow maps.
    pub depth_bias: f32,
    /// Which side is left out.
    pub cull: Cull,
    /// The winding of a triangle that is seen from the front.
    pub front_face: Winding,
    /// Whether an sRGB attachment encodes the shader's output. Turn it off for a shader whose
    /// output is sRGB already. The window never encodes.
    pub encode_srgb: bool,
}

impl RenderState {
    /// Every fragment replaces what is there. This is the default.
    pub const OVERWRITE: Self = Self {
        blend: Blend::Off,
        color_write: true,
        depth_test: Comparison::Always,
        depth_write: false,
        depth_bias: 0.0,
        cull: Cull::None,
        front_face: Winding::CounterClockwise,
        encode_srgb: true,
    };
    /// For solid things: depth is tested and written, and back faces are culled.
    pub const OPAQUE: Self =
        Self::OVERWRITE.depth_test(Comparison::LessOrEqual).depth_write(true).cull(Cull::Back);
    /// For things that show what is behind them: blended, with depth tested but not written.
    pub const TRANSPARENT: Self = Self::OPAQUE.blend(Blend::Alpha).depth_write(false);

    /// Sets [`blend`](Self#structfield.blend).
    #[must_use]
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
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
}

impl Default for RenderState {
    fn default() -> Self {
        Self::OVERWRITE
    }
}
