//! Click a crate to select it. The click reads its id, which is in a second attachment.
//!
//! `cargo run --example 18_picking`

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
    pub mod viewport;
    pub mod window;
}

use std::process::ExitCode;

use mini::error::Result;
use mini::event::{Event, Input};
use mini::layer::{Layer, Tick};
use mini::scene::Scene;
use mini::shader::Shader;
use mini::viewport::Viewport;
use mini::window::Gl;
use mini::{application, crates, render_command};

struct Picking {
    viewport: Viewport,
    scene: Scene,
    shader: Shader,
}

fn create(gl: &Gl) -> Result<Picking> {
    render_command::enable_depth_test(gl);
    render_command::enable_culling(gl);
    let mut viewport = Viewport::new(gl)?;
    viewport.selected = 1;
    let shader = Shader::new(gl, "shaders/course/picking.glsl")?;
    Ok(Picking { viewport, scene: crates::scene(gl)?, shader })
}

impl Layer for Picking {
    fn on_event(&mut self, event: Event, input: &Input) -> bool {
        self.viewport.on_event(event, input, &self.scene)
    }

    fn on_update(&mut self, tick: &Tick) -> Result {
        self.viewport.draw(tick, &self.scene, &self.shader)
    }
}

fn main() -> ExitCode {
    application::run("Picking", create)
}
