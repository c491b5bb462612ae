//! Two shapes that are stored in different ways. Each `VertexArray` remembers its own.
//!
//! `cargo run --example 07_vertex_arrays`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod buffer;
    pub mod buffer_layout;
    pub mod error;
    pub mod event;
    pub mod layer;
    pub mod render_command;
    pub mod screenshot;
    pub mod shader;
    pub mod vertex_array;
    pub mod window;
}

use std::process::ExitCode;

use mini::buffer::{IndexBuffer, VertexBuffer};
use mini::buffer_layout::BufferLayout;
use mini::buffer_layout::ShaderDataType::{Float3, Float4};
use mini::error::Result;
use mini::layer::{Layer, Tick};
use mini::shader::Shader;
use mini::vertex_array::VertexArray;
use mini::window::Gl;
use mini::{application, render_command};

struct Shapes {
    shader: Shader,
    triangle: VertexArray,
    rectangle: VertexArray,
}

fn create(gl: &Gl) -> Result<Shapes> {
    // Interleaved: one buffer, in which each position is followed by its colour.
    let vertices: [[f32; 7]; 3] = [
        [-0.5, -0.5, 0.0, 0.8, 0.2, 0.8, 1.0],
        [0.5, -0.5, 0.0, 0.2, 0.3, 0.8, 1.0],
        [0.0, 0.5, 0.0, 0.8, 0.8, 0.2, 1.0],
    ];
    let layout = BufferLayout::new(&[(Float3, "a_Position"), (Float4, "a_Color")]);
    let mut triangle = VertexArray::new(gl, IndexBuffer::new(gl, &[0, 1, 2])?)?;
    triangle.add_vertex_buffer(VertexBuffer::new(gl, &vertices)?, &layout);

    // Split: one buffer of positions, and one of colours.
    let positions: [[f32; 3]; 4] =
        [[-0.7, -0.7, 0.0], [0.7, -0.7, 0.0], [0.7, 0.7, 0.0], [-0.7, 0.7, 0.0]];
    let (low, high): ([f32; 4], [f32; 4]) = ([0.1, 0.2, 0.3, 1.0], [0.1, 0.4, 0.6, 1.0]);
    let positions = VertexBuffer::new(gl, &positions)?;
    let colors = VertexBuffer::new(gl, &[low, low, high, high])?;
    let mut rectangle = VertexArray::new(gl, IndexBuffer::new(gl, &[0, 1, 2, 2, 3, 0])?)?;
    rectangle.add_vertex_buffer(positions, &BufferLayout::new(&[(Float3, "a_Position")]));
    rectangle.add_vertex_buffer(colors, &BufferLayout::new(&[(Float4, "a_Color")]));

    Ok(Shapes { shader: Shader::new(gl, "shaders/course/vertex_color.glsl")?, triangle, rectangle })
}

impl Layer for Shapes {
    fn on_update(&mut self, tick: &Tick) -> Result {
        render_command::clear(tick.gl, [0.1, 0.1, 0.1, 1.0]);
        self.shader.bind();
        render_command::draw_indexed(tick.gl, &self.rectangle);
        render_command::draw_indexed(tick.gl, &self.triangle);
        Ok(())
    }
}

fn main() -> ExitCode {
    application::run("Vertex arrays", create)
}
