//! The shader stages, and which of them can make a program together.

/// One of the programmable stages of the pipeline: a kind of shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The vertex shader, which runs for each vertex.
    Vertex,
    /// The fragment shader, which runs for each pixel that a primitive covers.
    Fragment,
    /// The geometry shader, which runs for each primitive and emits others in its place.
    Geometry,
    /// The tessellation control shader, which says how finely a patch is subdivided.
    TessControl,
    /// The tessellation evaluation shader, which positions each vertex that subdividing makes.
    TessEvaluation,
    /// A compute shader, which runs outside any draw.
    Compute,
}

impl Stage {
    pub(super) const IN_ORDER: [Self; 6] = [
        Self::Vertex,
        Self::TessControl,
        Self::TessEvaluation,
        Self::Geometry,
        Self::Fragment,
        Self::Compute,
    ];

    /// The stage's name in a shader file, after `#type`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::TessControl => "tess_control",
            Self::TessEvaluation => "tess_evaluation",
            Self::Geometry => "geometry",
            Self::Fragment => "fragment",
            Self::Compute => "compute",
        }
    }

    pub(super) fn named(name: &str) -> Result<Self, String> {
        let wanted = if name == "pixel" { "fragment" } else { name };
        Self::IN_ORDER.into_iter().find(|stage| stage.name() == wanted).ok_or_else(|| {
            format!("`#type {name}` is none of {}", Self::IN_ORDER.map(Self::name).join(", "))
        })
    }

    /// The oldest desktop GLSL version that has the stage.
    pub(super) fn first_version(self) -> &'static str {
        match self {
            Self::Vertex | Self::Geometry | Self::Fragment => "330 core",
            Self::TessControl | Self::TessEvaluation => "400 core",
            Self::Compute => "430 core",
        }
    }

    /// Checks that some stages make a whole program. One that `captures` its outputs with transform
    /// feedback needs no fragment stage.
    pub(super) fn check_pipeline(stages: &[Self], captures: bool) -> Result<(), &'static str> {
        let has = |stage| stages.contains(&stage);
        if has(Self::Compute) {
            let is_alone = stages.len() == 1 && !captures;
            return if is_alone { Ok(()) } else { Err("a compute stage needs a file to itself") };
        }
        if !has(Self::Vertex) {
            Err("it has no `#type vertex` line")
        } else if !has(Self::Fragment) && !captures {
            Err("it has no `#type fragment` line")
        } else if has(Self::TessControl) != has(Self::TessEvaluation) {
            Err("it needs both `#type tess_control` and `#type tess_evaluation`, or neither")
        } else {
            Ok(())
        }
    }
}
