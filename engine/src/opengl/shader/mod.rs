//! Shader programs: compiled from one file, then asked what they read.

mod attributes;
mod compile;
mod glsl_type;
mod library;
mod uniforms;

use std::path::Path;
use std::rc::{Rc, Weak};

pub use attributes::ShaderAttribute;
pub(super) use attributes::{PlacedElement, place};
pub use library::ShaderLibrary;
use uniforms::Uniforms;

use super::object::Object;
use super::{Context, Result};
use crate::asset::ShaderSource;

/// A linked program, and the uniforms, textures and blocks that it has been given.
///
/// One file holds both stages: see [`ShaderSource`] for its form.
pub struct Shader {
    program: Rc<Object<glow::Program>>,
    name: String,
    attributes: Vec<ShaderAttribute>,
    uniforms: Uniforms,
}

impl Shader {
    /// Compiles a shader file. An error gives the file and line that the user wrote.
    pub fn load(context: &Context, path: impl AsRef<Path>) -> Result<Self> {
        Self::new(context, &ShaderSource::load(path)?)
    }

    /// Compiles a source that is already in memory.
    pub fn new(context: &Context, source: &ShaderSource) -> Result<Self> {
        let program = compile::link(context, source)?;
        let name = source.name().to_owned();
        let attributes = attributes::reflect(&program, &name)?;
        let uniforms = Uniforms::reflect(&program, &name)?;
        Ok(Self { program: Rc::new(program), name, attributes, uniforms })
    }

    /// The name that messages call it by: its path.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn context(&self) -> &Context {
        &self.program.context
    }

    pub(super) fn identity(&self) -> ShaderIdentity {
        ShaderIdentity(Rc::downgrade(&self.program))
    }

    fn use_program(&self) {
        self.context().state().use_program(self.context().gl(), self.program.name);
    }
}

/// Recognises a shader without keeping it alive. GL's own name will not do, since it is used again.
pub(super) struct ShaderIdentity(Weak<Object<glow::Program>>);

impl ShaderIdentity {
    pub fn is(&self, shader: &Shader) -> bool {
        self.0.as_ptr() == Rc::as_ptr(&shader.program)
    }

    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
