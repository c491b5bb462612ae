//! Uniforms of 64-bit floats. They are kept out of `Uniform`, which they would double in size.

use super::Shader;
use super::uniforms::is_named;
use crate::opengl::object::location_number;
use crate::opengl::{Feature, Result};

/// A uniform of doubles, or one element of an array of them.
pub(super) struct DoubleInput {
    pub name: String,
    pub type_name: &'static str,
    location: glow::UniformLocation,
    columns: usize,
    rows: usize,
}

impl DoubleInput {
    pub fn new(gl_type: u32, name: &str, location: glow::UniformLocation) -> Option<Self> {
        let (type_name, columns, rows) = double_type(gl_type)?;
        Some(Self { name: name.into(), type_name, location, columns, rows })
    }
}

/// The GLSL name, the columns and the rows of a GL type, if it is made of doubles.
pub(super) fn double_type(gl_type: u32) -> Option<(&'static str, usize, usize)> {
    Some(match gl_type {
        glow::DOUBLE => ("double", 1, 1),
        glow::DOUBLE_VEC2 => ("dvec2", 1, 2),
        glow::DOUBLE_VEC3 => ("dvec3", 1, 3),
        glow::DOUBLE_VEC4 => ("dvec4", 1, 4),
        glow::DOUBLE_MAT2 => ("dmat2", 2, 2),
        glow::DOUBLE_MAT2x3 => ("dmat2x3", 2, 3),
        glow::DOUBLE_MAT2x4 => ("dmat2x4", 2, 4),
        glow::DOUBLE_MAT3x2 => ("dmat3x2", 3, 2),
        glow::DOUBLE_MAT3 => ("dmat3", 3, 3),
        glow::DOUBLE_MAT3x4 => ("dmat3x4", 3, 4),
        glow::DOUBLE_MAT4x2 => ("dmat4x2", 4, 2),
        glow::DOUBLE_MAT4x3 => ("dmat4x3", 4, 3),
        glow::DOUBLE_MAT4 => ("dmat4", 4, 4),
        _ => return None,
    })
}

impl Shader {
    /// Sets a `double`, a `dvec` or a `dmat`, column by column, or an array of them.
    pub fn set_doubles(&self, name: &str, numbers: &[f64]) -> Result<()> {
        self.context().require(Feature::Doubles)?;
        let Some(input) = self.uniforms.doubles.iter().find(|input| is_named(&input.name, name))
        else {
            self.check_spelling(name);
            return Ok(());
        };
        let each = input.columns * input.rows;
        let is_array = input.name.ends_with(']');
        if !numbers.len().is_multiple_of(each) || numbers.len() > each && !is_array {
            return Err(self.wrong_type(
                name,
                input.type_name,
                format!("{} numbers", numbers.len()),
            ));
        }
        let count = i32::try_from(numbers.len() / each).unwrap_or(i32::MAX);
        let (gl, at, numbers) =
            (self.context().gl(), location_number(&input.location), numbers.as_ptr());
        self.use_program();
        // SAFETY: the context has doubles, and there are numbers enough for `count` values.
        unsafe {
            match (input.columns, input.rows) {
                (1, 1) => gl.uniform_1_f64(at, count, numbers),
                (1, 2) => gl.uniform_2_f64(at, count, numbers),
                (1, 3) => gl.uniform_3_f64(at, count, numbers),
                (1, _) => gl.uniform_4_f64(at, count, numbers),
                (2, 2) => gl.uniform_2x2_f64(at, count, false, numbers),
                (2, 3) => gl.uniform_2x3_f64(at, count, false, numbers),
                (2, _) => gl.uniform_2x4_f64(at, count, false, numbers),
                (3, 2) => gl.uniform_3x2_f64(at, count, false, numbers),
                (3, 3) => gl.uniform_3x3_f64(at, count, false, numbers),
                (3, _) => gl.uniform_3x4_f64(at, count, false, numbers),
                (_, 2) => gl.uniform_4x2_f64(at, count, false, numbers),
                (_, 3) => gl.uniform_4x3_f64(at, count, false, numbers),
                (_, _) => gl.uniform_4x4_f64(at, count, false, numbers),
            }
        }
        gl.trace.note(name);
        Ok(())
    }
}
