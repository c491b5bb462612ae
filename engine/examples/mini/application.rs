//! The application owns the window and the loop. All that is the program's own is in a layer.

use std::process::ExitCode;
use std::time::Instant;

use glow::HasContext;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use super::error::{Error, Result};
use super::event::{Event, Input};
use super::layer::{Layer, Tick};
use super::window::{Gl, Window};

/// Opens a window, and runs the layer that `create` makes until the window is closed.
pub fn run<L: Layer>(title: &'static str, create: fn(&Gl) -> Result<L>) -> ExitCode {
    let mut entry_point = EntryPoint { title, create, application: None, result: Ok(()) };
    let ended = EventLoop::new().and_then(|event_loop| event_loop.run_app(&mut entry_point));
    if let Err(error) = ended.map_err(Error::window).and(entry_point.result) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

// The layer is dropped first, while its GL objects still have a context.
struct Application<L> {
    layer: L,
    window: Window,
    input: Input,
    first_frame: Option<Instant>,
    time: f32,
}

impl<L: Layer> Application<L> {
    fn on_event(&mut self, event: Event) {
        self.layer.on_event(event, &self.input);
        self.input.apply(event);
    }

    fn draw_frame(&mut self) -> Result {
        let now = Instant::now();
        let time = (now - *self.first_frame.get_or_insert(now)).as_secs_f32();
        let timestep = time - self.time;
        self.time = time;

        let (gl, size) = (&self.window.gl, self.window.size());
        unsafe { gl.viewport(0, 0, size[0], size[1]) };
        self.layer.on_update(&Tick { gl, input: &self.input, size, time, timestep })?;
        self.window.swap_buffers()
    }
}

/// What winit calls. There is no application until winit lets us open a window.
struct EntryPoint<L> {
    title: &'static str,
    create: fn(&Gl) -> Result<L>,
    application: Option<Application<L>>,
    result: Result,
}

impl<L: Layer> ApplicationHandler for EntryPoint<L> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.result = Window::new(event_loop, self.title).and_then(|window| {
            let (layer, input) = ((self.create)(&window.gl)?, Input::default());
            self.application =
                Some(Application { layer, window, input, first_frame: None, time: 0.0 });
            Ok(())
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(application) = &mut self.application else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            WindowEvent::Resized(_) => application.window.resize_surface(),
            WindowEvent::RedrawRequested => self.result = application.draw_frame(),
            _ => {}
        }
        if let Some(event) = Event::from_winit(&event) {
            application.on_event(event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.result.is_err() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.application = None;
    }
}
