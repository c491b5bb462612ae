//! A value whose name and type the user chooses.

use std::path::PathBuf;

use crate::spec::{Color, Uniform};

/// The value of one of a shader's uniforms, as a scene holds it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Parameter {
    /// For a `bool`.
    Bool(bool),
    /// For a `float`, an `int` or a `uint`.
    Number(f32),
    /// Two, three or four, for a vector.
    Numbers(Vec<f32>),
    /// For a `vec3` or a `vec4`, which gets it as linear light. It is saved as `"#ff8000"`.
    Color(Color),
    /// An image file, for a `sampler2D`.
    Path(PathBuf),
}

impl Parameter {
    /// Unless it is a file, or has too many or too few numbers.
    pub(super) fn to_uniform(&self) -> Option<Uniform> {
        Some(match self {
            Self::Bool(value) => (*value).into(),
            Self::Number(value) => (*value).into(),
            Self::Numbers(values) => match values[..] {
                [x, y] => [x, y].into(),
                [x, y, z] => [x, y, z].into(),
                [x, y, z, w] => [x, y, z, w].into(),
                _ => return None,
            },
            Self::Color(color) => color.to_linear().into(),
            Self::Path(_) => return None,
        })
    }
}
