//! Squares with pictures on them: one from a file, and one from four texels that repeat.
//!
//! `cargo run --example 09_textures`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod buffer;
    pub mod buffer_layout;
    pub mod error;
    pub mod event;
    pub mod layer;
    pub mod orthographic_camera;
    pub mod render_command;
    pub mod renderer;
    pub mod screenshot;
    pub mod shader;
    pub mod square;
    pub mod texture;
    pub mod vertex_array;
    pub mod window;
}

use std::process::ExitCode;

use mini::error::Result;
use mini::layer::{Layer, Tick};
use mini::orthographic_camera::OrthographicCamera;
use mini::renderer::Renderer;
use mini::shader::Shader;
use mini::texture::Texture2D;
use mini::vertex_array::VertexArray;
use mini::window::Gl;
use mini::{application, render_command, square};

struct Textures {
    shader: Shader,
    square: VertexArray,
    checkerboard: Texture2D,
    wood: Texture2D,
}

fn create(gl: &Gl) -> Result<Textures> {
    let shader = Shader::new(gl, "shaders/course/texture.glsl")?;
    shader.bind();
    shader.set_int("u_Texture", 0);
    shader.set_float4("u_Color", [1.0; 4]);
    Ok(Textures {
        shader,
        square: square::vertex_array(gl)?,
        checkerboard: Texture2D::checkerboard(gl)?,
        wood: Texture2D::load(gl, "assets/textures/crate.png")?,
    })
}

impl Layer for Textures {
    fn on_update(&mut self, tick: &Tick) -> Result {
        render_command::clear(tick.gl, [0.1, 0.1, 0.1, 1.0]);
        let view_projection = OrthographicCamera::new(1.0).view_projection(tick.aspect_ratio());
        let renderer = Renderer::begin_scene(tick.gl, view_projection);

        self.checkerboard.bind(0);
        self.shader.set_float("u_TilingFactor", 4.0);
        let left = square::transform([-0.85, 0.0], 0.0, [1.6, 1.6]);
        renderer.submit(&self.shader, &self.square, &left);

        self.wood.bind(0);
        self.shader.set_float("u_TilingFactor", 1.0);
        let right = square::transform([0.85, 0.0], 0.0, [1.6, 1.6]);
        renderer.submit(&self.shader, &self.square, &right);
        Ok(())
    }
}

fn main() -> ExitCode {
    application::run("Textures", create)
}
