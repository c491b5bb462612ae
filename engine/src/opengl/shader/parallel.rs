//! Compiling on the driver's own threads. Asking whether a shader compiled makes the caller wait for
//! it, so here nothing is asked until the driver says that it has finished.

use super::{Shader, stages};
use crate::asset::ShaderSource;
use crate::opengl::object::Object;
use crate::opengl::{Context, Feature, Result};

/// A program that the driver may still be working on.
pub(crate) struct PendingShader {
    program: Object<glow::Program>,
    source: ShaderSource,
}

impl PendingShader {
    pub fn start(context: &Context, source: ShaderSource) -> Result<Self> {
        context.require(Feature::ParallelCompile)?;
        let gl = context.gl();
        let program = Object::new(context, gl.create_program())?;
        program.set_label(source.name());
        for &stage in source.stages() {
            let shader = Object::new(context, gl.create_shader(stages::gl_stage(context, stage)?))?;
            gl.shader_source(shader.name, &context.glsl(&source, stage));
            gl.compile_shader(shader.name);
            gl.attach_shader(program.name, shader.name);
        }
        gl.link_program(program.name);
        Ok(Self { program, source })
    }

    pub fn is_ready(&self) -> bool {
        self.program.context.gl().get_program_completion_status(self.program.name)
    }

    /// Waits for the program. If it has failed, it is compiled again in the plain way, which says why.
    pub fn finish(self) -> Result<Shader> {
        let context = &self.program.context;
        match context.gl().get_program_link_status(self.program.name) {
            true => Shader::reflect(self.program, &self.source),
            false => Shader::new(context, &self.source),
        }
    }
}
