//! One square, drawn in many places and seen through a camera. W, A, S and D move the camera, Q
//! and E turn it, and the wheel zooms.
//!
//! `cargo run --example 08_camera`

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
    pub mod vertex_array;
    pub mod window;
}

use std::process::ExitCode;

use mini::error::Result;
use mini::event::{Event, Input};
use mini::layer::{Layer, Tick};
use mini::orthographic_camera::OrthographicCamera;
use mini::renderer::Renderer;
use mini::shader::Shader;
use mini::vertex_array::VertexArray;
use mini::window::Gl;
use mini::{application, render_command, square};

struct Squares {
    camera: OrthographicCamera,
    shader: Shader,
    square: VertexArray,
}

fn create(gl: &Gl) -> Result<Squares> {
    Ok(Squares {
        camera: OrthographicCamera::new(3.0),
        shader: Shader::new(gl, "shaders/course/flat_color.glsl")?,
        square: square::vertex_array(gl)?,
    })
}

impl Layer for Squares {
    fn on_event(&mut self, event: Event, _: &Input) -> bool {
        self.camera.on_event(event)
    }

    fn on_update(&mut self, tick: &Tick) -> Result {
        self.camera.on_update(tick);
        render_command::clear(tick.gl, [0.1, 0.1, 0.1, 1.0]);
        let view_projection = self.camera.view_projection(tick.aspect_ratio());
        let renderer = Renderer::begin_scene(tick.gl, view_projection);

        self.shader.bind();
        self.shader.set_float4("u_Color", [0.1, 0.3, 0.5, 1.0]);
        for y in -2..=2 {
            for x in -4..=4 {
                let transform = square::transform([x as f32, y as f32], 0.0, [0.9, 0.9]);
                renderer.submit(&self.shader, &self.square, &transform);
            }
        }

        self.shader.set_float4("u_Color", [0.9, 0.6, 0.2, 1.0]);
        let transform = square::transform([2.0, 1.0], 0.5 + tick.time, [2.0, 0.5]);
        renderer.submit(&self.shader, &self.square, &transform);
        Ok(())
    }
}

fn main() -> ExitCode {
    application::run("A camera", create)
}
