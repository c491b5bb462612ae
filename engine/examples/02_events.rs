//! Two layers. Click to change the background, and hold Space to darken it. A click on the bar
//! at the bottom stops there.
//!
//! `cargo run --example 02_events`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod application;
    pub mod error;
    pub mod event;
    pub mod layer;
    pub mod layer_stack;
    pub mod screenshot;
    pub mod window;
}

use std::process::ExitCode;

use glow::HasContext;
use mini::application;
use mini::error::Result;
use mini::event::{Event, Input, KeyCode};
use mini::layer::{Layer, Tick};
use mini::layer_stack::LayerStack;
use mini::window::Gl;

const COLORS: [[f32; 3]; 3] = [[0.1, 0.3, 0.5], [0.5, 0.2, 0.3], [0.2, 0.5, 0.3]];
const BAR_HEIGHT: i32 = 80;

struct Background {
    clicks: usize,
}

impl Layer for Background {
    fn on_event(&mut self, event: Event, _: &Input) -> bool {
        let Event::MouseButtonPressed(_) = event else { return false };
        self.clicks += 1;
        true
    }

    fn on_update(&mut self, tick: &Tick) -> Result {
        let brightness = if tick.input.is_key_pressed(KeyCode::Space) { 0.4 } else { 1.0 };
        let [r, g, b] = COLORS[self.clicks % COLORS.len()].map(|channel| channel * brightness);
        unsafe {
            tick.gl.clear_color(r, g, b, 1.0);
            tick.gl.clear(glow::COLOR_BUFFER_BIT);
        }
        Ok(())
    }
}

struct Bar {
    /// In pixels from the top of the window.
    top: f32,
}

impl Layer for Bar {
    fn on_event(&mut self, event: Event, input: &Input) -> bool {
        let is_mine =
            matches!(event, Event::MouseButtonPressed(_)) && input.mouse_position.y >= self.top;
        if is_mine {
            println!("The bar took {event:?}");
        }
        is_mine
    }

    fn on_update(&mut self, tick: &Tick) -> Result {
        let [width, height] = tick.size;
        self.top = (height - BAR_HEIGHT) as f32;
        // The scissor test keeps a clear inside a rectangle, which counts from the bottom left.
        unsafe {
            tick.gl.enable(glow::SCISSOR_TEST);
            tick.gl.scissor(0, 0, width, BAR_HEIGHT);
            tick.gl.clear_color(0.9, 0.6, 0.2, 1.0);
            tick.gl.clear(glow::COLOR_BUFFER_BIT);
            tick.gl.disable(glow::SCISSOR_TEST);
        }
        Ok(())
    }
}

fn create(_: &Gl) -> Result<LayerStack> {
    Ok(LayerStack(vec![Box::new(Background { clicks: 0 }), Box::new(Bar { top: 0.0 })]))
}

fn main() -> ExitCode {
    application::run("Events and layers", create)
}
