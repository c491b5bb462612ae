//! Shader parameters: values whose names and types the user chooses.

use std::path::PathBuf;

use crate::spec::{Color, Uniform};

/// The value of one of a shader's uniforms, as a scene holds it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Parameter {
    /// The value of a `bool`.
    Bool(bool),
    /// The value of a `float`, an `int` or a `uint`.
    Number(f32),
    /// The numbers of a vector, of a matrix by columns, or of an array.
    Numbers(Vec<f32>),
    /// A colour, which a `vec3` or a `vec4` gets as linear light. It is saved as `"#ff8000"`.
    Color(Color),
    /// An image file, for a `sampler2D`.
    Path(PathBuf),
    /// The elements of an array.
    List(Vec<Parameter>),
}

impl Parameter {
    /// Calls `visit` with each value that is not a list, and its name in the shader, such as
    /// `u_Colors[2]`.
    pub(in crate::scene) fn for_each_value(&self, name: &str, visit: &mut impl FnMut(&str, &Self)) {
        let Self::List(items) = self else { return visit(name, self) };
        for (index, item) in items.iter().enumerate() {
            item.for_each_value(&format!("{name}[{index}]"), visit);
        }
    }

    /// Flattens a list of vectors or of booleans into numbers, since it may be meant as one matrix
    /// or one `bvec`.
    pub(in crate::scene) fn flattened(&self) -> Option<Vec<f32>> {
        let Self::List(items) = self else { return None };
        let numbers = |item: &Self| match item {
            Self::Numbers(numbers) => Some(numbers.clone()),
            Self::Bool(value) => Some(vec![f32::from(*value)]),
            _ => None,
        };
        Some(items.iter().map(numbers).collect::<Option<Vec<_>>>()?.concat())
    }

    /// Converts a single value whose uniform type is clear without asking the shader.
    pub(in crate::scene) fn to_uniform(&self) -> Option<Uniform> {
        match self {
            Self::Bool(value) => Some((*value).into()),
            Self::Number(value) => Some((*value).into()),
            Self::Color(color) => Some(color.to_linear().into()),
            Self::Numbers(_) | Self::Path(_) | Self::List(_) => None,
        }
    }
}
