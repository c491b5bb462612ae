//! A vertex array remembers which buffers a shape is drawn from, and how each is laid out.

use glow::HasContext;

use super::buffer::{IndexBuffer, VertexBuffer};
use super::buffer_layout::BufferLayout;
use super::error::{Error, Result};
use super::window::Gl;

pub struct VertexArray {
    gl: Gl,
    renderer_id: glow::VertexArray,
    next_location: u32,
    // It owns its buffers, so that they live as long as it reads them.
    pub vertex_buffers: Vec<VertexBuffer>,
    pub index_buffer: IndexBuffer,
}

impl VertexArray {
    pub fn new(gl: &Gl, index_buffer: IndexBuffer) -> Result<Self> {
        let renderer_id = unsafe { gl.create_vertex_array() }.map_err(Error::Gl)?;
        let (gl, vertex_buffers) = (gl.clone(), Vec::new());
        let vertex_array = Self { gl, renderer_id, next_location: 0, vertex_buffers, index_buffer };
        vertex_array.bind();
        vertex_array.index_buffer.bind();
        Ok(vertex_array)
    }

    pub fn add_vertex_buffer(&mut self, buffer: VertexBuffer, layout: &BufferLayout) {
        self.bind();
        buffer.bind();
        layout.set_attribute_pointers(&self.gl, self.next_location);
        self.next_location += layout.elements.len() as u32;
        self.vertex_buffers.push(buffer);
    }

    pub fn bind(&self) {
        unsafe { self.gl.bind_vertex_array(Some(self.renderer_id)) };
    }
}

impl Drop for VertexArray {
    fn drop(&mut self) {
        unsafe { self.gl.delete_vertex_array(self.renderer_id) };
    }
}
