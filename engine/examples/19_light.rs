//! A sun goes around the crates. A face is as bright as it is turned towards the light.
//!
//! `cargo run --example 19_light`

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
    pub mod light;
    pub mod mesh;
    pub mod render_command;
    pub mod renderer;
    pub mod scene;
    pub mod screenshot;
    pub mod shader;
    pub mod texture;
    pub mod vertex_array;
    pub mod viewport;
    pub mod window;
}

use std::process::ExitCode;

use mini::error::Result;
use mini::event::{Event, Input};
use mini::layer::{Layer, Tick};
use mini::light::DirectionalLight;
use mini::scene::Scene;
use mini::shader::Shader;
use mini::viewport::Viewport;
use mini::window::Gl;
use mini::{application, crates, render_command};

struct Lit {
    viewport: Viewport,
    scene: Scene,
    shader: Shader,
}

fn create(gl: &Gl) -> Result<Lit> {
    render_command::enable_depth_test(gl);
    render_command::enable_culling(gl);
    let shader = Shader::new(gl, "shaders/course/lit.glsl")?;
    Ok(Lit { viewport: Viewport::new(gl)?, scene: crates::scene(gl)?, shader })
}

impl Layer for Lit {
    fn on_event(&mut self, event: Event, input: &Input) -> bool {
        self.viewport.on_event(event, input, &self.scene)
    }

    fn on_update(&mut self, tick: &Tick) -> Result {
        let sun = DirectionalLight::circling(tick.time);
        sun.set_uniforms(&self.shader, self.viewport.camera.position());
        self.viewport.draw(tick, &self.scene, &self.shader)
    }
}

fn main() -> ExitCode {
    application::run("Light", create)
}
