//! A rectangle from four vertices and six indices, in buffers that delete themselves.
//!
//! `cargo run --example 05_buffers`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod buffer;
    pub mod error;
    pub mod event;
    pub mod layer;
    pub mod screenshot;
    pub mod shader;
    pub mod window;
}

use std::process::ExitCode;

use glow::HasContext;
use mini::application;
use mini::buffer::{IndexBuffer, VertexBuffer};
use mini::error::{Error, Result};
use mini::layer::{Layer, Tick};
use mini::shader::Shader;
use mini::window::Gl;

struct Rectangle {
    shader: Shader,
    vertex_buffer: VertexBuffer,
    index_buffer: IndexBuffer,
}

fn create(gl: &Gl) -> Result<Rectangle> {
    let vertices: [[f32; 3]; 4] =
        [[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.5, 0.5, 0.0], [-0.5, 0.5, 0.0]];
    let vertex_buffer = VertexBuffer::new(gl, &vertices)?;
    let index_buffer = IndexBuffer::new(gl, &[0, 1, 2, 2, 3, 0])?;

    unsafe {
        gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::Gl)?));
        vertex_buffer.bind();
        gl.enable_vertex_attrib_array(0);
        gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, 12, 0);
        index_buffer.bind();
    }

    let shader = Shader::new(gl, "shaders/course/gradient.glsl")?;
    Ok(Rectangle { shader, vertex_buffer, index_buffer })
}

impl Layer for Rectangle {
    fn on_update(&mut self, tick: &Tick) -> Result {
        self.shader.bind();
        self.shader.set_float("u_Size", 1.2);
        self.shader.set_float("u_Blue", 0.6);

        let gl = tick.gl;
        unsafe {
            gl.clear_color(0.1, 0.1, 0.1, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.draw_elements(glow::TRIANGLES, self.index_buffer.count, glow::UNSIGNED_INT, 0);
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    application::run("Buffers", create)
}
