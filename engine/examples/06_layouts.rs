//! A triangle with a colour at each corner. A `BufferLayout` works out the stride and the offsets.
//!
//! `cargo run --example 06_layouts`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod buffer;
    pub mod buffer_layout;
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
use mini::buffer_layout::BufferLayout;
use mini::buffer_layout::ShaderDataType::{Float3, Float4};
use mini::error::{Error, Result};
use mini::layer::{Layer, Tick};
use mini::shader::Shader;
use mini::window::Gl;

struct Triangle {
    shader: Shader,
    vertex_buffer: VertexBuffer,
    index_buffer: IndexBuffer,
}

fn create(gl: &Gl) -> Result<Triangle> {
    let vertices: [[f32; 7]; 3] = [
        [-0.5, -0.5, 0.0, 0.8, 0.2, 0.8, 1.0],
        [0.5, -0.5, 0.0, 0.2, 0.3, 0.8, 1.0],
        [0.0, 0.5, 0.0, 0.8, 0.8, 0.2, 1.0],
    ];
    let layout = BufferLayout::new(&[(Float3, "a_Position"), (Float4, "a_Color")]);
    let vertex_buffer = VertexBuffer::new(gl, &vertices)?;
    let index_buffer = IndexBuffer::new(gl, &[0, 1, 2])?;

    unsafe { gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::Gl)?)) };
    vertex_buffer.bind();
    layout.set_attribute_pointers(gl, 0);
    index_buffer.bind();

    let shader = Shader::new(gl, "shaders/course/vertex_color.glsl")?;
    Ok(Triangle { shader, vertex_buffer, index_buffer })
}

impl Layer for Triangle {
    fn on_update(&mut self, tick: &Tick) -> Result {
        self.shader.bind();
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
    application::run("Buffer layouts", create)
}
