//! A window, a context, and a loop that clears the window to one colour.
//!
//! `cargo run --example 01_window`

#![allow(dead_code, unsafe_code, clippy::undocumented_unsafe_blocks)]

mod mini {
    pub mod error;
    pub mod screenshot;
    pub mod window;
}

use glow::HasContext;
use mini::window::Window;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

struct Application {
    window: Option<Window>,
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window = Window::new(event_loop, "A window").unwrap_or_else(|error| fail(error));
        let version = unsafe { window.gl.get_parameter_string(glow::VERSION) };
        println!("OpenGL {version}");
        self.window = Some(window);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &self.window else { return };
        match event {
            WindowEvent::RedrawRequested => {
                unsafe {
                    window.gl.clear_color(0.1, 0.3, 0.5, 1.0);
                    window.gl.clear(glow::COLOR_BUFFER_BIT);
                }
                window.swap_buffers().unwrap_or_else(|error| fail(error));
            }
            WindowEvent::Resized(_) => window.resize_surface(),
            WindowEvent::CloseRequested => {
                self.window = None;
                event_loop.exit();
            }
            _ => {}
        }
    }
}

fn main() {
    let event_loop = EventLoop::new().unwrap_or_else(|error| fail(error));
    event_loop.run_app(&mut Application { window: None }).unwrap_or_else(|error| fail(error));
}

fn fail(error: impl std::fmt::Display) -> ! {
    eprintln!("error: {error}");
    std::process::exit(1)
}
