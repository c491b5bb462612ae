//! A shader's other inputs: uniforms, textures and uniform blocks.
//!
//! Setting one that the shader lacks is not an error, since the compiler removes what is unused.

use std::cell::{Cell, RefCell};
use std::mem::discriminant;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::Shader;
use super::glsl_type::{SamplerType, ValueType};
use crate::opengl::buffer::Buffer;
use crate::opengl::object::Object;
use crate::opengl::texture::Storage;
use crate::opengl::{FormatKind, Framebuffer, GlError, Result, Texture, UniformBuffer};
use crate::spec::{TextureSpecification, Uniform};

#[derive(Default)]
pub(super) struct Uniforms {
    values: FxHashMap<String, Value>,
    /// Each sampler has the texture unit of its place in this list.
    samplers: Vec<SamplerInput>,
    /// Each block has the binding point of its place in this list.
    blocks: Vec<Block>,
}

struct Value {
    location: glow::UniformLocation,
    value_type: ValueType,
    current: Cell<Option<Uniform>>,
}

struct SamplerInput {
    name: String,
    sampler_type: SamplerType,
    texture: RefCell<Weak<Storage>>,
}

struct Block {
    name: String,
    size: usize,
    buffer: RefCell<Weak<Buffer>>,
}

impl Uniforms {
    pub fn reflect(program: &Object<glow::Program>, shader: &str) -> Result<Self> {
        let Object { context, name: program } = program;
        let (gl, program) = (context.gl(), *program);
        let count = |what| gl.get_program_parameter_i32(program, what) as u32;
        let mut uniforms = Self::default();
        context.state().use_program(gl, program);

        for active in
            (0..count(glow::ACTIVE_UNIFORMS)).filter_map(|i| gl.get_active_uniform(program, i))
        {
            for name in element_names(active.name, active.size) {
                // The members of a block are listed too, but have no location.
                let Some(location) = gl.get_uniform_location(program, &name) else { break };
                if let Some(value_type) = ValueType::from_gl(active.utype) {
                    uniforms
                        .values
                        .insert(name, Value { location, value_type, current: Cell::new(None) });
                } else if let Some(sampler_type) = SamplerType::from_gl(active.utype) {
                    let (unit, limit) = (uniforms.samplers.len(), context.limits().texture_units);
                    GlError::check_limit("the number of samplers in a shader", unit + 1, limit)?;
                    gl.uniform_1_i32(Some(&location), unit as i32);
                    gl.trace.note(&name);
                    uniforms.samplers.push(SamplerInput {
                        name,
                        sampler_type,
                        texture: RefCell::default(),
                    });
                } else {
                    return Err(GlError::UnsupportedType { shader: shader.into(), name });
                }
            }
        }
        for index in 0..count(glow::ACTIVE_UNIFORM_BLOCKS) {
            let name = gl.get_active_uniform_block_name(program, index);
            let size = gl.get_active_uniform_block_parameter_i32(
                program,
                index,
                glow::UNIFORM_BLOCK_DATA_SIZE,
            );
            gl.uniform_block_binding(program, index, index);
            uniforms.blocks.push(Block { name, size: size as usize, buffer: RefCell::default() });
        }
        Ok(uniforms)
    }
}

/// GL lists an array once, as `name[0]`. We know each of its elements by name.
fn element_names(name: String, length: i32) -> Vec<String> {
    match name.strip_suffix("[0]") {
        Some(array) => (0..length).map(|index| format!("{array}[{index}]")).collect(),
        None => vec![name],
    }
}

impl Shader {
    /// Sets a uniform, or an element of an array such as `u_Weights[2]`.
    pub fn set_uniform(&self, name: &str, value: impl Into<Uniform>) -> Result<()> {
        let value = value.into();
        let Some(uniform) = self.uniforms.values.get(name) else { return Ok(()) };
        if uniform.current.get() == Some(value) {
            return Ok(());
        }
        if uniform.value_type.name != glsl_name(&value) {
            return Err(self.wrong_type(name, uniform.value_type.name, glsl_name(&value).into()));
        }

        self.use_program();
        let (gl, at) = (self.context().gl(), Some(&uniform.location));
        match &value {
            Uniform::Bool(value) => gl.uniform_1_i32(at, (*value).into()),
            Uniform::Int(value) => gl.uniform_1_i32(at, *value),
            Uniform::UInt(value) => gl.uniform_1_u32(at, *value),
            Uniform::Float(value) => gl.uniform_1_f32(at, *value),
            Uniform::IVec2(value) => gl.uniform_2_i32_slice(at, value.as_slice()),
            Uniform::Vec2(value) => gl.uniform_2_f32_slice(at, value.as_slice()),
            Uniform::Vec3(value) => gl.uniform_3_f32_slice(at, value.as_slice()),
            Uniform::Vec4(value) => gl.uniform_4_f32_slice(at, value.as_slice()),
            Uniform::Mat3(value) => gl.uniform_matrix_3_f32_slice(at, false, value.as_slice()),
            Uniform::Mat4(value) => gl.uniform_matrix_4_f32_slice(at, false, value.as_slice()),
        }
        gl.trace.note(name);
        uniform.current.set(Some(value));
        Ok(())
    }

    /// Gives a sampler its texture. Texture units are chosen for you.
    ///
    /// The shader does not keep the texture alive. Resizing a framebuffer replaces its
    /// attachments, so set those again afterwards.
    pub fn set_texture(&self, name: &str, texture: &Texture) -> Result<()> {
        let Some(sampler) = self.sampler(name) else { return Ok(()) };
        self.context().check_owns("texture", &texture.0.object.context)?;
        let TextureSpecification { format, shape, sampler: sampling, .. } =
            *texture.specification();
        let compares = sampling.comparison.is_some();
        let kind = match format.kind() {
            FormatKind::Depth if !compares => FormatKind::Float,
            kind => kind,
        };
        let declared = sampler.sampler_type;
        if kind != declared.kind || discriminant(&shape) != discriminant(&declared.shape) {
            let comparison = if compares { "a" } else { "no" };
            let given =
                format!("a {shape:?} {format:?} texture with {comparison} depth comparison");
            return Err(self.wrong_type(name, declared.name, given));
        }
        sampler.texture.replace(Rc::downgrade(&texture.0));
        Ok(())
    }

    /// Whether it samples a texture of this name.
    pub fn has_sampler(&self, name: &str) -> bool {
        self.sampler(name).is_some()
    }

    /// Gives a uniform block its buffer. The shader does not keep the buffer alive.
    pub fn set_uniform_buffer(&self, block: &str, buffer: &UniformBuffer) -> Result<()> {
        self.context().check_owns("uniform buffer", &buffer.buffer.object.context)?;
        if let Some(block) = self.uniforms.blocks.iter().find(|found| found.name == block) {
            block.buffer.replace(Rc::downgrade(&buffer.buffer));
        }
        Ok(())
    }

    /// Binds the program and all that it reads, for a draw to `target`.
    pub(in crate::opengl) fn bind(&self, target: &Framebuffer) -> Result<()> {
        let (gl, state) = (self.context().gl(), self.context().state());
        let shader = || self.name.clone();
        let unset = |name: &String| GlError::UnsetInput { shader: shader(), name: name.clone() };

        for (unit, SamplerInput { name, texture, .. }) in (0..).zip(&self.uniforms.samplers) {
            let texture = texture.borrow().upgrade().ok_or_else(|| unset(name))?;
            if target.draws_into(&texture) {
                return Err(GlError::FeedbackLoop { shader: shader(), name: name.clone() });
            }
            texture.bind(unit);
        }
        for (point, Block { name, size, buffer }) in (0..).zip(&self.uniforms.blocks) {
            let buffer = buffer.borrow().upgrade().ok_or_else(|| unset(name))?;
            let (needs, has) = (*size, buffer.size());
            if has < needs {
                return Err(GlError::UniformBlockSize {
                    shader: shader(),
                    name: name.clone(),
                    needs,
                    has,
                });
            }
            state.bind_uniform_buffer(gl, point, buffer.object.name);
        }
        self.use_program();
        Ok(())
    }

    fn sampler(&self, name: &str) -> Option<&SamplerInput> {
        self.uniforms.samplers.iter().find(|sampler| sampler.name == name)
    }

    fn wrong_type(&self, name: &str, declared: &'static str, given: String) -> GlError {
        GlError::UniformType { shader: self.name.clone(), name: name.into(), declared, given }
    }
}

fn glsl_name(value: &Uniform) -> &'static str {
    match value {
        Uniform::Bool(_) => "bool",
        Uniform::Int(_) => "int",
        Uniform::UInt(_) => "uint",
        Uniform::Float(_) => "float",
        Uniform::IVec2(_) => "ivec2",
        Uniform::Vec2(_) => "vec2",
        Uniform::Vec3(_) => "vec3",
        Uniform::Vec4(_) => "vec4",
        Uniform::Mat3(_) => "mat3",
        Uniform::Mat4(_) => "mat4",
    }
}
