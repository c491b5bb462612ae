//! Shader programs. Each is compiled from one file, and then GL is asked for its inputs
//! (reflection), so that every value that it is given can be checked.

mod atomic_counters;
mod attributes;
mod compile;
mod compute;
mod describe;
mod dialect;
mod doubles;
mod glsl_type;
mod image_format;
mod indirect_dispatch;
mod levels;
mod library;
mod parallel;
mod sampler_type;
mod samplers;
mod spelling;
mod stages;
mod storage;
mod uniform_blocks;
mod uniforms;

use std::cell::OnceCell;
use std::path::Path;
use std::rc::{Rc, Weak};

pub use attributes::ShaderAttribute;
pub(super) use attributes::{PlacedElement, place};
pub use library::ShaderLibrary;
pub(crate) use parallel::PendingShader;
use spelling::Spelling;
use stages::Stages;
use storage::WritableInputs;
use uniform_blocks::Block;
use uniforms::Uniforms;

use super::object::Object;
use super::{Context, Framebuffer, GlError, Result, VertexArray};
use crate::asset::ShaderSource;

/// A linked program, and the uniforms, textures and blocks that it has been given.
///
/// One file holds all its stages: see [`ShaderSource`] for its form.
///
/// Setting an input that the compiler has removed, for being unused, does nothing. A name that is
/// nowhere in the file gets one warning.
///
/// ```
/// use filbert::prelude::*;
///
/// let glsl = r#"
///     #type vertex
///     #include "fullscreen.glsl"
///
///     #type fragment
///     uniform vec4 u_Color;
///     out vec4 o_Color;
///     void main() { o_Color = u_Color; }
/// "#;
/// let context = Context::headless()?;
/// let shader = Shader::new(&context, &ShaderSource::parse("flat.glsl", glsl)?)?;
/// shader.set_uniform("u_Color", Color::GREEN.to_array())?;
///
/// let specification = FramebufferSpecification::new(4, 4, [TextureFormat::Rgba8]);
/// let target = Framebuffer::new(&context, specification)?;
/// RenderCommand::new(&target).draw_fullscreen(&shader)?;
/// assert_eq!(target.read_pixel::<[u8; 4]>(0, 2, 2)?, [0, 255, 0, 255]);
/// # Ok::<(), GlError>(())
/// ```
pub struct Shader {
    pub(super) program: Rc<Object<glow::Program>>,
    pub(super) stages: Stages,
    name: String,
    attributes: Vec<ShaderAttribute>,
    uniforms: Uniforms,
    /// The uniform blocks. Each one's binding point is its index in this list.
    blocks: Vec<Block>,
    writable: WritableInputs,
    spelling: Spelling,
    source: ShaderSource,
    empty_vertex_array: OnceCell<VertexArray>,
    int_output_location: OnceCell<Option<usize>>,
}

debug_as!(Shader, |shader| { name: shader.name });

impl Shader {
    /// Compiles a shader file. An error gives the file and line that the user wrote.
    pub fn load(context: &Context, path: impl AsRef<Path>) -> Result<Self> {
        Self::new(context, &ShaderSource::load(path)?)
    }

    /// Compiles a source that is already in memory.
    pub fn new(context: &Context, source: &ShaderSource) -> Result<Self> {
        // A lost context compiles nothing, and that is not the shader's fault.
        let program = compile::link(context, source)
            .or_else(|error| context.check_not_lost().and(Err(error)))?;
        Self::reflect(program, source)
    }

    /// Asks GL for the inputs of a linked program.
    fn reflect(program: Object<glow::Program>, source: &ShaderSource) -> Result<Self> {
        let name = source.name();
        let mut writable = WritableInputs::reflect(&program, name)?;
        Ok(Self {
            name: name.into(),
            stages: Stages::reflect(&program, source)?,
            attributes: attributes::reflect(&program, name)?,
            uniforms: Uniforms::reflect(&program, source, &mut writable)?,
            blocks: uniform_blocks::reflect(&program),
            writable,
            spelling: Spelling::new(source),
            source: source.clone(),
            empty_vertex_array: OnceCell::new(),
            int_output_location: OnceCell::new(),
            program: Rc::new(program),
        })
    }

    /// The shader's name in messages, which is its path.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn context(&self) -> &Context {
        &self.program.context
    }

    /// A vertex array with no buffers. Core OpenGL draws nothing unless one is bound, even with no
    /// attributes to read.
    pub(super) fn empty_vertex_array(&self) -> Result<&VertexArray> {
        if let Some(vertex_array) = self.empty_vertex_array.get() {
            return Ok(vertex_array);
        }
        let vertex_array = VertexArray::new(self.context())?;
        Ok(self.empty_vertex_array.get_or_init(|| vertex_array))
    }

    /// The location of the fragment stage's `int` output, if it writes one.
    pub(super) fn int_output_location(&self) -> Option<usize> {
        *self.int_output_location.get_or_init(|| {
            // GL gives -1 for an output whose `#if` branch was not compiled.
            let location =
                |name| self.context().gl().get_frag_data_location(self.program.name, name);
            self.source.int_outputs().into_iter().find_map(|name| location(name).try_into().ok())
        })
    }

    pub(super) fn identity(&self) -> ShaderIdentity {
        ShaderIdentity(Rc::downgrade(&self.program))
    }

    /// Binds the program and all that it reads, for a draw to `target` or for a dispatch.
    pub(super) fn bind(&self, target: Option<&Framebuffer>) -> Result<()> {
        self.check_levels()?;
        self.bind_writable(target)?;
        self.bind_atomic_counters()?;
        self.bind_samplers(target)?;
        self.bind_blocks()?;
        self.use_program();
        Ok(())
    }

    fn unset_error(&self, name: &str) -> GlError {
        GlError::UnsetInput { shader: self.name.clone(), name: name.into() }
    }

    fn wrong_type(&self, name: &str, declared: &'static str, given: String) -> GlError {
        GlError::UniformType { shader: self.name.clone(), name: name.into(), declared, given }
    }

    fn use_program(&self) {
        self.context().state().use_program(self.context().gl(), self.program.name);
    }
}

/// Identifies a shader without keeping it alive. GL's own name will not do, since GL reuses those.
pub(super) struct ShaderIdentity(Weak<Object<glow::Program>>);

impl ShaderIdentity {
    pub fn is(&self, shader: &Shader) -> bool {
        self.0.as_ptr() == Rc::as_ptr(&shader.program)
    }

    pub fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }
}
