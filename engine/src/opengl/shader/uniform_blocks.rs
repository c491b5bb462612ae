//! The uniform buffers that a shader reads.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use super::Shader;
use super::uniforms::is_named;
use crate::asset::LONG_PREFIX;
use crate::opengl::buffer::Buffer;
use crate::opengl::object::Object;
use crate::opengl::{GlError, Result, UniformBuffer};

/// A `uniform` or `buffer` block, and the buffer that it has been given.
pub(super) struct Block {
    pub name: String,
    pub size: usize,
    pub buffer: RefCell<Weak<Buffer>>,
}

pub(super) fn reflect(program: &Object<glow::Program>) -> Vec<Block> {
    let (gl, program) = (program.context.gl(), program.name);
    let mut blocks = Vec::new();
    for index in 0..gl.get_program_parameter_i32(program, glow::ACTIVE_UNIFORM_BLOCKS) as u32 {
        let name = gl.get_active_uniform_block_name(program, index);
        let size = gl.get_active_uniform_block_parameter_i32(
            program,
            index,
            glow::UNIFORM_BLOCK_DATA_SIZE,
        );
        gl.uniform_block_binding(program, index, index);
        blocks.push(Block { name, size: size as usize, buffer: RefCell::default() });
    }
    blocks
}

impl Shader {
    /// Gives a uniform block its buffer. The shader does not keep the buffer alive.
    pub fn set_uniform_buffer(&self, block: &str, buffer: &UniformBuffer) -> Result<()> {
        if !self.blocks.iter().any(|found| is_named(&found.name, block)) {
            self.check_spelling(block);
        }
        self.give_buffer(self.blocks.iter().find(|found| is_named(&found.name, block)), buffer)
    }

    /// Sets a uniform block if the shader has it. Unlike `set_uniform_buffer`, this never warns of
    /// an unknown name.
    pub(crate) fn offer_uniform_buffer(&self, block: &str, buffer: &UniformBuffer) -> Result<()> {
        // If the shader has taken the name of an include's block, the buffer is for the include's.
        let prefix = if self.source.has_renamed(block) { LONG_PREFIX } else { "" };
        let is_wanted = |found: &&Block| found.name.strip_prefix(prefix) == Some(block);
        self.give_buffer(self.blocks.iter().find(is_wanted), buffer)
    }

    fn give_buffer(&self, block: Option<&Block>, buffer: &UniformBuffer) -> Result<()> {
        self.context().check_owns("uniform buffer", &buffer.buffer.object.context)?;
        if let Some(block) = block {
            block.buffer.replace(Rc::downgrade(&buffer.buffer));
        }
        Ok(())
    }

    pub(super) fn bind_blocks(&self) -> Result<()> {
        let (gl, state) = (self.context().gl(), self.context().state());
        for (point, block) in (0..).zip(&self.blocks) {
            state.bind_uniform_buffer(gl, point, self.buffer_of(block, block.size)?.object.name);
        }
        Ok(())
    }

    /// The buffer behind a block, if it still exists and has the bytes that are needed.
    pub(super) fn buffer_of(&self, block: &Block, needs: usize) -> Result<Rc<Buffer>> {
        let buffer =
            block.buffer.borrow().upgrade().ok_or_else(|| self.unset_error(&block.name))?;
        if buffer.size() >= needs {
            return Ok(buffer);
        }
        let (shader, name) = (self.name.clone(), block.name.clone());
        Err(GlError::UniformBlockSize { shader, name, needs: block.size, has: buffer.size() })
    }
}
