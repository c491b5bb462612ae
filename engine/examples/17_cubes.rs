//! Three dimensions: a perspective camera, the depth test and culling. Drag to turn the camera.
//!
//! `cargo run --example 17_cubes`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod buffer;
    pub mod buffer_layout;
    pub mod crates;
    pub mod editor_camera;
    pub mod error;
    pub mod event;
    pub mod framebuffer;
    pub mod layer;
    pub mod mesh;
    pub mod render_command;
    pub mod renderer;
    pub mod scene;
    pub mod screenshot;
    pub mod shader;
    pub mod texture;
    pub mod vertex_array;
    pub mod window;
}

use std::process::ExitCode;

use mini::editor_camera::EditorCamera;
use mini::error::Result;
use mini::event::{Event, Input};
use mini::layer::{Layer, Tick};
use mini::scene::Scene;
use mini::shader::Shader;
use mini::window::Gl;
use mini::{application, crates, render_command};

struct Cubes {
    camera: EditorCamera,
    scene: Scene,
    shader: Shader,
}

fn create(gl: &Gl) -> Result<Cubes> {
    render_command::enable_depth_test(gl);
    render_command::enable_culling(gl);
    Ok(Cubes {
        camera: EditorCamera::default(),
        scene: crates::scene(gl)?,
        shader: Shader::new(gl, "shaders/course/unlit.glsl")?,
    })
}

impl Layer for Cubes {
    fn on_event(&mut self, event: Event, input: &Input) -> bool {
        self.camera.on_event(event, input)
    }

    fn on_update(&mut self, tick: &Tick) -> Result {
        render_command::clear(tick.gl, [0.1, 0.1, 0.1, 1.0]);
        self.scene.draw(tick.gl, &self.shader, self.camera.view_projection(tick.aspect_ratio()));
        Ok(())
    }
}

fn main() -> ExitCode {
    application::run("Cubes", create)
}
