//! 1,200 quads in two draw calls. Space prints the count. The camera is that of `08_camera`.
//!
//! `cargo run --example 11_batch`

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
    pub mod renderer_2d;
    pub mod screenshot;
    pub mod shader;
    pub mod square;
    pub mod texture;
    pub mod vertex_array;
    pub mod window;
}

use std::process::ExitCode;
use std::rc::Rc;

use mini::error::Result;
use mini::event::{Event, Input, KeyCode};
use mini::layer::{Layer, Tick};
use mini::orthographic_camera::OrthographicCamera;
use mini::renderer_2d::Renderer2D;
use mini::texture::Texture2D;
use mini::window::Gl;
use mini::{application, render_command, square};

struct Grid {
    camera: OrthographicCamera,
    renderer: Renderer2D,
    white: Rc<Texture2D>,
    wood: Rc<Texture2D>,
}

fn create(gl: &Gl) -> Result<Grid> {
    Ok(Grid {
        camera: OrthographicCamera::new(14.0),
        renderer: Renderer2D::new(gl)?,
        white: Rc::new(Texture2D::white(gl)?),
        wood: Rc::new(Texture2D::load(gl, "assets/textures/crate.png")?),
    })
}

impl Layer for Grid {
    fn on_event(&mut self, event: Event, _: &Input) -> bool {
        if event == Event::KeyPressed(KeyCode::Space) {
            println!("{} draw calls", self.renderer.draw_calls);
        }
        self.camera.on_event(event)
    }

    fn on_update(&mut self, tick: &Tick) -> Result {
        self.camera.on_update(tick);
        render_command::clear(tick.gl, [0.1, 0.1, 0.1, 1.0]);

        self.renderer.begin_scene(&self.camera.view_projection(tick.aspect_ratio()));
        for row in 0..25 {
            for column in 0..48 {
                let (x, y) = (column as f32 - 23.5, row as f32 - 12.0);
                let transform = square::transform([x, y], 0.0, [0.9, 0.9]);
                if (0.25 * x.hypot(y) - tick.time).sin() > 0.4 {
                    self.renderer.draw_quad(&transform, &self.wood, [1.0; 4]);
                } else {
                    let color = [column as f32 / 48.0, 0.4, row as f32 / 25.0, 1.0];
                    self.renderer.draw_quad(&transform, &self.white, color);
                }
            }
        }
        self.renderer.end_scene();
        Ok(())
    }
}

fn main() -> ExitCode {
    application::run("A batch", create)
}
