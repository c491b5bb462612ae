//! Uniforms that many shaders share.

use std::rc::Rc;

use bytemuck::Pod;

use super::buffer::Buffer;
use super::{Context, GlError, Result};

/// The contents of a `layout(std140) uniform` block. Give it to a shader with
/// [`Shader::set_uniform_buffer`](crate::Shader::set_uniform_buffer).
///
/// std140 pads a `vec3` and each element of an array to 16 bytes, so a struct of `vec4`s and
/// `mat4`s is the easiest to get right.
#[derive(Debug)]
pub struct UniformBuffer {
    pub(super) buffer: Rc<Buffer>,
}

impl UniformBuffer {
    /// Creates a buffer that holds `contents`.
    pub fn new<T: Pod>(context: &Context, contents: &T) -> Result<Self> {
        let buffer = Buffer::new(context, glow::UNIFORM_BUFFER, glow::STREAM_DRAW)?;
        let uniforms = Self { buffer: Rc::new(buffer) };
        uniforms.set_data(contents)?;
        Ok(uniforms)
    }

    /// Replaces the contents.
    pub fn set_data<T: Pod>(&self, contents: &T) -> Result<()> {
        let limit = self.buffer.object.context.limits().uniform_block_size;
        GlError::check_limit("a uniform buffer's size in bytes", size_of::<T>(), limit)?;
        self.buffer.set_data(bytemuck::bytes_of(contents))
    }

    /// Overwrites a part of the contents, starting `offset` bytes in.
    pub fn write<T: Pod>(&self, offset: usize, value: &T) -> Result<()> {
        self.buffer.write(offset, bytemuck::bytes_of(value))
    }

    /// Reads the contents back. This waits for the GPU.
    pub fn read<T: Pod>(&self) -> Result<Vec<T>> {
        self.buffer.contents()
    }
}
