//! Three panes of coloured glass over a crate, drawn from the back to the front.
//!
//! `cargo run --example 10_blending`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod blending;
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
use mini::{application, blending, render_command, square};

/// A place and a colour. The fourth number is alpha: 0 is clear, and 1 is solid.
const PANES: [([f32; 2], [f32; 4]); 3] = [
    ([-0.7, 0.3], [1.0, 0.1, 0.1, 0.6]),
    ([0.0, -0.3], [0.1, 1.0, 0.1, 0.6]),
    ([0.7, 0.3], [0.1, 0.3, 1.0, 0.6]),
];

struct Glass {
    shader: Shader,
    square: VertexArray,
    white: Texture2D,
    wood: Texture2D,
}

fn create(gl: &Gl) -> Result<Glass> {
    blending::enable(gl);

    let shader = Shader::new(gl, "shaders/course/texture.glsl")?;
    shader.bind();
    shader.set_float("u_TilingFactor", 1.0);
    let wood = Texture2D::load(gl, "assets/textures/crate.png")?;
    Ok(Glass { shader, square: square::vertex_array(gl)?, white: Texture2D::white(gl)?, wood })
}

impl Layer for Glass {
    fn on_update(&mut self, tick: &Tick) -> Result {
        render_command::clear(tick.gl, [0.1, 0.1, 0.1, 1.0]);
        let view_projection = OrthographicCamera::new(1.0).view_projection(tick.aspect_ratio());
        let renderer = Renderer::begin_scene(tick.gl, view_projection);

        // What is solid comes first.
        self.wood.bind(0);
        self.shader.set_float4("u_Color", [1.0; 4]);
        renderer.submit(&self.shader, &self.square, &square::transform([0.0; 2], 0.0, [1.4; 2]));

        // Each pane is then mixed with all that is behind it.
        self.white.bind(0);
        for (place, color) in PANES {
            self.shader.set_float4("u_Color", color);
            renderer.submit(&self.shader, &self.square, &square::transform(place, 0.0, [1.6, 1.0]));
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    application::run("Blending", create)
}
