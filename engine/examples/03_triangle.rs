//! One triangle, with every OpenGL call that it takes in plain sight.
//!
//! `cargo run --example 03_triangle`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod error;
    pub mod event;
    pub mod layer;
    pub mod screenshot;
    pub mod window;
}

use std::process::ExitCode;

use glow::HasContext;
use mini::application;
use mini::error::{Error, Result};
use mini::layer::{Layer, Tick};
use mini::window::Gl;

const VERTEX_SHADER: &str = "#version 330 core
layout(location = 0) in vec3 a_Position;

void main() {
    gl_Position = vec4(a_Position, 1.0);
}";

const FRAGMENT_SHADER: &str = "#version 330 core
out vec4 o_Color;

void main() {
    o_Color = vec4(0.9, 0.6, 0.2, 1.0);
}";

struct Triangle;

fn create(gl: &Gl) -> Result<Triangle> {
    let vertices: [f32; 9] = [-0.5, -0.5, 0.0, 0.5, -0.5, 0.0, 0.0, 0.5, 0.0];
    unsafe {
        // Copy the numbers to the GPU.
        let buffer = gl.create_buffer().map_err(Error::Gl)?;
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
        let bytes = vertices.map(f32::to_ne_bytes);
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes.as_flattened(), glow::STATIC_DRAW);

        // Say what they mean: input 0 is three floats, and a vertex is 12 bytes.
        let vertex_array = gl.create_vertex_array().map_err(Error::Gl)?;
        gl.bind_vertex_array(Some(vertex_array));
        gl.enable_vertex_attrib_array(0);
        gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, 12, 0);

        // Compile the two shaders, and link them into a program.
        let program = gl.create_program().map_err(Error::Gl)?;
        for (kind, source) in
            [(glow::VERTEX_SHADER, VERTEX_SHADER), (glow::FRAGMENT_SHADER, FRAGMENT_SHADER)]
        {
            let shader = gl.create_shader(kind).map_err(Error::Gl)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        gl.use_program(Some(program));
    }
    Ok(Triangle)
}

impl Layer for Triangle {
    fn on_update(&mut self, tick: &Tick) -> Result {
        let gl = tick.gl;
        unsafe {
            gl.clear_color(0.1, 0.1, 0.1, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.draw_arrays(glow::TRIANGLES, 0, 3);
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    application::run("A triangle", create)
}
