//! Buffers: memory that belongs to the GPU, and holds vertices or indices.

use glow::HasContext;

use super::error::{Error, Result};
use super::window::Gl;

/// The bytes of some numbers, or of `#[repr(C)]` structs of numbers with no gaps between them.
pub fn as_bytes<T: Copy>(values: &[T]) -> &[u8] {
    unsafe { std::slice::from_raw_parts(values.as_ptr().cast(), size_of_val(values)) }
}

pub struct VertexBuffer {
    gl: Gl,
    renderer_id: glow::Buffer,
}

impl VertexBuffer {
    pub fn new<T: Copy>(gl: &Gl, vertices: &[T]) -> Result<Self> {
        let renderer_id = unsafe { gl.create_buffer() }.map_err(Error::Gl)?;
        let buffer = Self { gl: gl.clone(), renderer_id };
        buffer.bind();
        unsafe {
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, as_bytes(vertices), glow::STATIC_DRAW)
        };
        Ok(buffer)
    }

    pub fn bind(&self) {
        unsafe { self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.renderer_id)) };
    }

    /// Replaces the vertices with ones that will be drawn once.
    pub fn set_data<T: Copy>(&self, vertices: &[T]) {
        self.bind();
        let bytes = as_bytes(vertices);
        unsafe { self.gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STREAM_DRAW) };
    }
}

impl Drop for VertexBuffer {
    fn drop(&mut self) {
        unsafe { self.gl.delete_buffer(self.renderer_id) };
    }
}

pub struct IndexBuffer {
    gl: Gl,
    renderer_id: glow::Buffer,
    pub count: i32,
}

impl IndexBuffer {
    pub fn new(gl: &Gl, indices: &[u32]) -> Result<Self> {
        let renderer_id = unsafe { gl.create_buffer() }.map_err(Error::Gl)?;
        // Binding to ELEMENT_ARRAY_BUFFER would change whichever vertex array is bound.
        let target = glow::COPY_WRITE_BUFFER;
        unsafe {
            gl.bind_buffer(target, Some(renderer_id));
            gl.buffer_data_u8_slice(target, as_bytes(indices), glow::STATIC_DRAW);
        }
        Ok(Self { gl: gl.clone(), renderer_id, count: indices.len() as i32 })
    }

    /// Makes these the indices of the vertex array that is bound.
    pub fn bind(&self) {
        unsafe { self.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.renderer_id)) };
    }
}

impl Drop for IndexBuffer {
    fn drop(&mut self) {
        unsafe { self.gl.delete_buffer(self.renderer_id) };
    }
}
