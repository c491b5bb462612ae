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
    /// For a vector, a matrix by columns, or an array of numbers or of either.
    Numbers(Vec<f32>),
    /// For a `vec3` or a `vec4`, which gets it as linear light. It is saved as `"#ff8000"`.
    Color(Color),
    /// An image file, for a `sampler2D`.
    Path(PathBuf),
    /// For an array, one for each of its elements.
    List(Vec<Parameter>),
}

impl Parameter {
    /// Shows `visit` each value that is no list, with its name in the shader: `u_Colors[2]`.
    pub(in crate::scene) fn for_each_value(&self, name: &str, visit: &mut impl FnMut(&str, &Self)) {
        let Self::List(items) = self else { return visit(name, self) };
        for (index, item) in items.iter().enumerate() {
            item.for_each_value(&format!("{name}[{index}]"), visit);
        }
    }

    /// The numbers of a list of vectors or of truth values, which may be one matrix or one `bvec`.
    pub(in crate::scene) fn flattened(&self) -> Option<Vec<f32>> {
        let Self::List(items) = self else { return None };
        let numbers = |item: &Self| match item {
            Self::Numbers(numbers) => Some(numbers.clone()),
            Self::Bool(value) => Some(vec![f32::from(*value)]),
            _ => None,
        };
        Some(items.iter().map(numbers).collect::<Option<Vec<_>>>()?.concat())
    }

    /// For one value whose type needs no shader to tell.
    pub(in crate::scene) fn to_uniform(&self) -> Option<Uniform> {
        match self {
            Self::Bool(value) => Some((*value).into()),
            Self::Number(value) => Some((*value).into()),
            Self::Color(color) => Some(color.to_linear().into()),
            Self::Numbers(_) | Self::Path(_) | Self::List(_) => None,
        }
    }
}
