//! A shader's plain uniforms: found when it is linked, and set only when they change.

use std::cell::Cell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Shader;
use super::atomic_counters;
use super::doubles::DoubleInput;
use super::glsl_type::{ValueType, unsupported};
use super::sampler_type::SamplerType;
use super::samplers::SamplerInput;
use super::storage::WritableInputs;
use crate::asset::{LONG_PREFIX, ShaderSource, Stage};
use crate::opengl::object::Object;
use crate::opengl::{GlError, Result};
use crate::spec::{Scalar, Uniform};

#[derive(Default)]
pub(super) struct Uniforms {
    /// One entry for each uniform, and for each element of an array.
    pub values: Vec<Value>,
    /// For each name, its range in `values`: the named element, and the rest of its array.
    pub names: FxHashMap<String, Range<usize>>,
    /// The engine's uniforms that have given way to a user's, by the names that they had.
    renamed: FxHashMap<String, Range<usize>>,
    /// The samplers. Each one's texture unit is its index in this list.
    pub samplers: Vec<SamplerInput>,
    pub doubles: Vec<DoubleInput>,
}

pub(super) struct Value {
    location: glow::UniformLocation,
    pub value_type: ValueType,
    /// The state's `epoch` when the uniform was last set, and the value that it was set to.
    pub current: Cell<Option<(u32, Uniform)>>,
}

impl Uniforms {
    pub fn reflect(
        program: &Object<glow::Program>,
        source: &ShaderSource,
        writable: &mut WritableInputs,
    ) -> Result<Self> {
        let shader = source.name();
        let (context, gl) = (&program.context, program.context.gl());
        let count = gl.get_program_parameter_i32(program.name, glow::ACTIVE_UNIFORMS) as u32;
        let mut uniforms = Self::default();
        context.state().use_program(gl, program.name);

        for index in 0..count {
            let Some(active) = gl.get_active_uniform(program.name, index) else { continue };
            if active.utype == glow::UNSIGNED_INT_ATOMIC_COUNTER {
                atomic_counters::add(&mut writable.counters, program, index, active.name)?;
                continue;
            }
            // The members of a block are listed too, but have no location.
            let located = element_names(&active.name, active.size)
                .into_iter()
                .map_while(|name| Some((gl.get_uniform_location(program.name, &name)?, name)));
            let elements: Vec<_> = located.collect();
            let end = uniforms.values.len() + elements.len();
            for (location, name) in elements {
                if let Some(value_type) = ValueType::from_gl(active.utype) {
                    // GL lets the array's own name stand for its first element.
                    for name in [Some(&name[..]), name.strip_suffix("[0]")].into_iter().flatten() {
                        uniforms.names.insert(name.into(), uniforms.values.len()..end);
                    }
                    uniforms.values.push(Value { location, value_type, current: Cell::new(None) });
                } else if let Some(sampler_type) = SamplerType::of_sampler(active.utype) {
                    sampler_type.require_shape(context)?;
                    let unit = uniforms.samplers.len();
                    let limit = context.limits().combined_texture_units;
                    GlError::check_limit("the number of samplers in a shader", unit + 1, limit)?;
                    gl.uniform_1_i32(Some(&location), unit as i32);
                    gl.trace.note(&name);
                    uniforms.samplers.push(SamplerInput::new(name, sampler_type));
                } else if let Some(image_type) = SamplerType::of_image(active.utype) {
                    writable.add_image(program, source, name, &location, image_type)?;
                } else if let Some(input) = DoubleInput::new(active.utype, &name, location) {
                    uniforms.doubles.push(input);
                } else {
                    return Err(unsupported(shader, active.utype, &name));
                }
            }
        }
        for (name, place) in &uniforms.names {
            if let Some(earlier) = name.strip_prefix(LONG_PREFIX) {
                uniforms.renamed.insert(earlier.into(), place.clone());
            }
        }
        uniforms.check_fragment_samplers(source, context.limits().texture_units)?;
        Ok(uniforms)
    }

    /// Checks the fragment stage's own limit on samplers. GL does not say which stage reads a
    /// sampler, so we look for each name in the stage's text.
    fn check_fragment_samplers(&self, source: &ShaderSource, limit: u32) -> Result<()> {
        if self.samplers.len() <= limit as usize || !source.stages().contains(&Stage::Fragment) {
            return Ok(());
        }
        let is_in_fragment = |sampler: &&SamplerInput| {
            source
                .words(Stage::Fragment)
                .any(|word| sampler.name.split(['[', '.']).next() == Some(word))
        };
        let count = self.samplers.iter().filter(is_in_fragment).count();
        GlError::check_limit("the number of samplers in a shader's fragment stage", count, limit)
    }
}

/// The name of each element of a uniform. GL lists an array only once, as `name[0]`.
fn element_names(name: &str, length: i32) -> Vec<String> {
    match name.strip_suffix("[0]") {
        Some(array) => (0..length).map(|index| format!("{array}[{index}]")).collect(),
        None => vec![name.into()],
    }
}

/// Whether `given` names this input. An array's own name stands for its first element.
pub(super) fn is_named(input: &str, given: &str) -> bool {
    input.strip_prefix(given).is_some_and(|rest| rest.is_empty() || rest == "[0]")
}

impl Shader {
    /// Sets a uniform, or an element of an array such as `u_Weights[2]`.
    pub fn set_uniform(&self, name: &str, value: impl Into<Uniform>) -> Result<()> {
        match self.uniforms.names.get(name) {
            Some(place) => self.set_value(name, &self.uniforms.values[place.start], value.into()),
            None => self.no_such_value(name, value.into().glsl_type()),
        }
    }

    /// Sets the elements of an array in one call, from the named one on. Values past its end are
    /// ignored, since the compiler may cut off the elements that are not used.
    pub fn set_uniform_array<T>(&self, name: &str, values: &[T]) -> Result<()>
    where
        T: Copy + Into<Uniform>,
    {
        let Some(first) = values.first() else { return Ok(()) };
        let Some(place) = self.uniforms.names.get(name) else {
            return self.no_such_value(name, (*first).into().glsl_type());
        };
        let elements = &self.uniforms.values[place.clone()];
        let mut words = Vec::new();
        for (element, &value) in elements.iter().zip(values) {
            let value = value.into();
            self.check_type(name, element, &value)?;
            value.for_each_word(|word| words.push(word));
        }
        for (element, &value) in elements.iter().zip(values) {
            element.current.set(Some((self.context().state().epoch.get(), value.into())));
        }
        self.upload(name, &elements[0], &words);
        Ok(())
    }

    /// Whether the shader uses a uniform of this name.
    pub fn has_uniform(&self, name: &str) -> bool {
        self.uniforms.names.contains_key(name)
    }

    /// The type of a uniform, as GLSL names it.
    pub(crate) fn uniform_type(&self, name: &str) -> Option<&'static str> {
        let place = self.uniforms.names.get(name)?;
        Some(self.uniforms.values[place.start].value_type.name)
    }

    pub(crate) fn is_array(&self, name: &str) -> bool {
        self.uniforms.names.get(name).is_some_and(|place| place.len() > 1)
    }

    /// Sets a vector, a matrix or an array from a flat list, each number converted to the declared
    /// type. Three numbers do for a `vec4`, and four for a `vec3`, as colours are written both ways.
    pub(crate) fn set_from_numbers(&self, name: &str, numbers: &[f32]) -> Result<()> {
        let Some(place) = self.uniforms.names.get(name) else { return Ok(()) };
        let elements = &self.uniforms.values[place.clone()];
        let ValueType { name: declared, scalar, rows, columns, .. } = elements[0].value_type;
        let each = (rows * columns) as usize;
        let numbers = match (declared, numbers) {
            ("vec4", &[red, green, blue]) => &[red, green, blue, 1.0],
            ("vec3", [color @ .., _]) if color.len() == 3 => color,
            _ => numbers,
        };
        let is_array = || self.uniforms.names.contains_key(&format!("{name}[0]"));
        let fills_elements = !numbers.is_empty() && numbers.len().is_multiple_of(each);
        if numbers.len() != each && !(fills_elements && is_array()) {
            return Err(self.wrong_type(name, declared, format!("{} numbers", numbers.len())));
        }
        let word = |&number: &f32| match scalar {
            Scalar::F32 => number.to_bits(),
            Scalar::U32 => number as u32,
            _ => (number as i32).cast_unsigned(),
        };
        elements.iter().for_each(|element| element.current.set(None));
        let words: Vec<u32> = numbers.iter().take(each * elements.len()).map(word).collect();
        self.upload(name, &elements[0], &words);
        Ok(())
    }

    /// Sets a uniform if the shader has it. Unlike `set_uniform`, this never warns of an unknown
    /// name.
    pub(crate) fn offer_uniform(&self, name: &str, value: impl Into<Uniform>) -> Result<()> {
        self.offer_uniform_array(name, &[value.into()])
    }

    /// Sets the first elements of an array that a shader is free not to declare.
    pub(crate) fn offer_uniform_array(&self, name: &str, values: &[Uniform]) -> Result<()> {
        let set = |elements: Option<&Range<usize>>| {
            let elements =
                elements.map_or(&[][..], |elements| &self.uniforms.values[elements.clone()]);
            elements
                .iter()
                .zip(values)
                .try_for_each(|(element, value)| self.set_value(name, element, *value))
        };
        set(self.uniforms.renamed.get(name))?;
        // A uniform that has taken one of the engine's names may have any type.
        set(self.uniforms.names.get(name))
            .or_else(|error| if self.source.has_renamed(name) { Ok(()) } else { Err(error) })
    }

    /// Sets the engine's uniform of this name, if a user's has made it take its long form.
    pub(crate) fn offer_uniform_to_includes(
        &self,
        name: &str,
        value: impl Into<Uniform>,
    ) -> Result<()> {
        let Some(place) = self.uniforms.renamed.get(name) else { return Ok(()) };
        self.set_value(name, &self.uniforms.values[place.start], value.into())
    }

    /// Whether [`offer_uniform`](Self::offer_uniform) would set anything.
    pub(crate) fn wants_uniform(&self, name: &str) -> bool {
        self.has_uniform(name) || self.uniforms.renamed.contains_key(name)
    }

    fn set_value(&self, name: &str, uniform: &Value, value: Uniform) -> Result<()> {
        let current = Some((self.context().state().epoch.get(), value));
        if uniform.current.get() != current {
            self.check_type(name, uniform, &value)?;
            let (mut words, mut count) = ([0; 16], 0);
            value.for_each_word(|word| {
                words[count] = word;
                count += 1;
            });
            self.upload(name, uniform, &words[..count]);
            uniform.current.set(current);
        }
        Ok(())
    }

    fn no_such_value(&self, name: &str, given: &str) -> Result<()> {
        if let Some(input) = self.uniforms.doubles.iter().find(|input| is_named(&input.name, name))
        {
            let given = format!("{given}. Use `set_doubles`");
            return Err(self.wrong_type(name, input.type_name, given));
        }
        self.check_spelling(name);
        Ok(())
    }

    fn check_type(&self, name: &str, uniform: &Value, value: &Uniform) -> Result<()> {
        let (declared, given) = (uniform.value_type.name, value.glsl_type());
        if declared == given { Ok(()) } else { Err(self.wrong_type(name, declared, given.into())) }
    }

    /// Calls the `glUniform*` that suits the uniform's type. `words` holds one or more whole values
    /// of that type.
    fn upload(&self, name: &str, uniform: &Value, words: &[u32]) {
        self.use_program();
        let (gl, at) = (self.context().gl(), Some(&uniform.location));
        let (floats, ints): (&[f32], &[i32]) =
            (bytemuck::cast_slice(words), bytemuck::cast_slice(words));
        let ValueType { scalar, rows, columns, .. } = uniform.value_type;
        match (scalar, columns, rows) {
            (Scalar::F32, 1, 1) if words.len() == 1 => gl.uniform_1_f32(at, floats[0]),
            (Scalar::F32, 1, 1) => gl.uniform_1_f32_slice(at, floats),
            (Scalar::F32, 1, 2) => gl.uniform_2_f32_slice(at, floats),
            (Scalar::F32, 1, 3) => gl.uniform_3_f32_slice(at, floats),
            (Scalar::F32, 1, _) => gl.uniform_4_f32_slice(at, floats),
            (_, 2, 2) => gl.uniform_matrix_2_f32_slice(at, false, floats),
            (_, 2, 3) => gl.uniform_matrix_2x3_f32_slice(at, false, floats),
            (_, 2, _) => gl.uniform_matrix_2x4_f32_slice(at, false, floats),
            (_, 3, 2) => gl.uniform_matrix_3x2_f32_slice(at, false, floats),
            (_, 3, 3) => gl.uniform_matrix_3_f32_slice(at, false, floats),
            (_, 3, _) => gl.uniform_matrix_3x4_f32_slice(at, false, floats),
            (_, 4, 2) => gl.uniform_matrix_4x2_f32_slice(at, false, floats),
            (_, 4, 3) => gl.uniform_matrix_4x3_f32_slice(at, false, floats),
            (_, 4, _) => gl.uniform_matrix_4_f32_slice(at, false, floats),
            (Scalar::U32, _, 1) if words.len() == 1 => gl.uniform_1_u32(at, words[0]),
            (Scalar::U32, _, 1) => gl.uniform_1_u32_slice(at, words),
            (Scalar::U32, _, 2) => gl.uniform_2_u32_slice(at, words),
            (Scalar::U32, _, 3) => gl.uniform_3_u32_slice(at, words),
            (Scalar::U32, _, _) => gl.uniform_4_u32_slice(at, words),
            // Booleans go as signed integers do.
            (_, _, 1) if words.len() == 1 => gl.uniform_1_i32(at, ints[0]),
            (_, _, 1) => gl.uniform_1_i32_slice(at, ints),
            (_, _, 2) => gl.uniform_2_i32_slice(at, ints),
            (_, _, 3) => gl.uniform_3_i32_slice(at, ints),
            (_, _, _) => gl.uniform_4_i32_slice(at, ints),
        }
        gl.trace.note(name);
    }
}
