//! A model from an OBJ file, lit, shadowed and pickable. For your own, add `-- FILE.obj`.
//!
//! `cargo run --example 21_model`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod buffer;
    pub mod buffer_layout;
    pub mod editor_camera;
    pub mod error;
    pub mod event;
    pub mod framebuffer;
    pub mod layer;
    pub mod light;
    pub mod mesh;
    pub mod model;
    pub mod render_command;
    pub mod renderer;
    pub mod scene;
    pub mod screenshot;
    pub mod shader;
    pub mod shadow_map;
    pub mod texture;
    pub mod vertex_array;
    pub mod viewport;
    pub mod window;
}

use std::path::PathBuf;
use std::process::ExitCode;

use mini::error::Result;
use mini::event::{Event, Input};
use mini::layer::{Layer, Tick};
use mini::light::DirectionalLight;
use mini::scene::Scene;
use mini::shader::Shader;
use mini::shadow_map::ShadowMap;
use mini::viewport::Viewport;
use mini::window::Gl;
use mini::{application, model, render_command};

struct ModelViewer {
    viewport: Viewport,
    shadow_map: ShadowMap,
    scene: Scene,
    shader: Shader,
}

fn create(gl: &Gl) -> Result<ModelViewer> {
    let argument = std::env::args_os().nth(1).filter(|word| word != "--screenshot");
    let path = PathBuf::from(argument.unwrap_or("assets/models/filbert.obj".into()));
    let mut scene = Scene::floor(gl)?;
    scene.entities.extend(model::load(gl, &path)?);

    // There is no culling, since a leaf or a wall is often one sheet, to be seen from both sides.
    render_command::enable_depth_test(gl);
    let shader = Shader::new(gl, "shaders/course/shadowed.glsl")?;
    Ok(ModelViewer { viewport: Viewport::new(gl)?, shadow_map: ShadowMap::new(gl)?, scene, shader })
}

impl Layer for ModelViewer {
    fn on_event(&mut self, event: Event, input: &Input) -> bool {
        self.viewport.on_event(event, input, &self.scene)
    }

    fn on_update(&mut self, tick: &Tick) -> Result {
        let sun = DirectionalLight::circling(tick.time);
        sun.set_uniforms(&self.shader, self.viewport.camera.position());
        self.shadow_map.draw(tick, &self.scene, &sun, &self.shader);
        self.viewport.draw(tick, &self.scene, &self.shader)
    }
}

fn main() -> ExitCode {
    application::run("A model", create)
}
