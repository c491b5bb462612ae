//! A crate is drawn into a framebuffer, which is then shown twice, as any texture might be. Resize
//! the window, and the framebuffer follows.
//!
//! `cargo run --example 14_framebuffer`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod buffer;
    pub mod buffer_layout;
    pub mod error;
    pub mod event;
    pub mod framebuffer;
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
use mini::framebuffer::{Framebuffer, FramebufferSpecification, FramebufferTextureFormat};
use mini::layer::{Layer, Tick};
use mini::orthographic_camera::OrthographicCamera;
use mini::renderer_2d::Renderer2D;
use mini::texture::Texture2D;
use mini::window::Gl;
use mini::{application, render_command, square};

struct Panels {
    framebuffer: Framebuffer,
    renderer: Renderer2D,
    wood: Rc<Texture2D>,
}

fn create(gl: &Gl) -> Result<Panels> {
    let attachments = vec![FramebufferTextureFormat::Rgba8];
    let specification = FramebufferSpecification { size: [64, 64], attachments };
    Ok(Panels {
        framebuffer: Framebuffer::new(gl, specification)?,
        renderer: Renderer2D::new(gl)?,
        wood: Rc::new(Texture2D::load(gl, "assets/textures/crate.png")?),
    })
}

impl Layer for Panels {
    fn on_update(&mut self, tick: &Tick) -> Result {
        // The big panel is 0.6 of the window's width and 0.8 of its height.
        let size = [(tick.size[0] * 6 / 10).max(1), (tick.size[1] * 8 / 10).max(1)];
        self.framebuffer.resize(size)?;

        // The first pass draws the world into the framebuffer.
        self.framebuffer.bind();
        render_command::clear(tick.gl, [0.1, 0.3, 0.5, 1.0]);
        let aspect_ratio = size[0] as f32 / size[1] as f32;
        self.renderer.begin_scene(&OrthographicCamera::new(1.0).view_projection(aspect_ratio));
        let transform = square::transform([0.0, 0.0], 0.3 + 0.5 * tick.time, [1.2, 1.2]);
        self.renderer.draw_quad(&transform, &self.wood, [1.0; 4]);
        self.renderer.end_scene();
        self.framebuffer.unbind(tick.size);

        // The second draws that picture in the window, which this camera sees from -1 to 1.
        let picture = &self.framebuffer.color_attachments[0];
        render_command::clear(tick.gl, [0.1, 0.1, 0.1, 1.0]);
        self.renderer.begin_scene(&OrthographicCamera::new(1.0).view_projection(1.0));
        let big = square::transform([-0.3, 0.0], 0.0, [1.2, 1.6]);
        self.renderer.draw_quad(&big, picture, [1.0; 4]);
        let small = square::transform([0.65, 0.0], 0.0, [0.48, -0.64]);
        self.renderer.draw_quad(&small, picture, [1.0, 0.5, 0.5, 1.0]);
        self.renderer.end_scene();
        Ok(())
    }
}

fn main() -> ExitCode {
    application::run("A framebuffer", create)
}
