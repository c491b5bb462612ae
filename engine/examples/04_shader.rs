//! A triangle drawn with a `Shader` that comes from a file, reports its errors and has uniforms.
//!
//! `cargo run --example 04_shader`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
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
use mini::error::{Error, Result};
use mini::layer::{Layer, Tick};
use mini::shader::Shader;
use mini::window::Gl;

struct Triangle {
    shader: Shader,
}

fn create(gl: &Gl) -> Result<Triangle> {
    let vertices: [f32; 9] = [-0.5, -0.5, 0.0, 0.5, -0.5, 0.0, 0.0, 0.5, 0.0];
    let bytes = vertices.map(f32::to_ne_bytes);
    unsafe {
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer().map_err(Error::Gl)?));
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes.as_flattened(), glow::STATIC_DRAW);
        gl.bind_vertex_array(Some(gl.create_vertex_array().map_err(Error::Gl)?));
        gl.enable_vertex_attrib_array(0);
        gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, 12, 0);
    }
    Ok(Triangle { shader: Shader::new(gl, "shaders/course/gradient.glsl")? })
}

impl Layer for Triangle {
    fn on_update(&mut self, tick: &Tick) -> Result {
        self.shader.bind();
        self.shader.set_float("u_Size", 1.2 + 0.4 * tick.time.sin());
        self.shader.set_float("u_Blue", 0.6);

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
    application::run("A shader", create)
}
