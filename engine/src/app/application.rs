//! Opening a window, and handing winit's loop to a layer.

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use super::running::Running;
use super::{Error, Layer, Result};
use crate::opengl::Context;

/// A window's settings. [`run`](Self::run) opens it.
///
/// ```no_run
/// use filbert::prelude::*;
///
/// fn main() -> Result<()> {
///     Application::new("Navy").run(|_context| {
///         Ok(|tick: &mut Tick| Ok(RenderCommand::new(tick.target).clear(Color::NAVY)?))
///     })
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Application {
    pub(super) title: String,
    pub(super) size: winit::dpi::Size,
    pub(super) samples: u32,
    pub(super) vsync: bool,
    pub(super) frames: Option<u64>,
    #[cfg(feature = "egui")]
    pub(super) gui: bool,
}

impl Application {
    /// A window of 1280 by 720 logical pixels, with vsync and without multisampling.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            size: winit::dpi::LogicalSize::new(1280, 720).into(),
            samples: 1,
            vsync: true,
            frames: None,
            #[cfg(feature = "egui")]
            gui: false,
        }
    }

    /// Sets its first size in logical pixels, which look as large on every screen.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: winit::dpi::LogicalSize::new(width.max(1), height.max(1)).into(), ..self }
    }

    /// Sets its first size in physical pixels.
    #[must_use]
    pub fn physical_size(self, width: u32, height: u32) -> Self {
        Self { size: winit::dpi::PhysicalSize::new(width.max(1), height.max(1)).into(), ..self }
    }

    /// Asks for multisampling. A [`SceneRenderer`](crate::SceneRenderer) does its own.
    #[must_use]
    pub fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Sets whether a frame waits for the screen's refresh.
    #[must_use]
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Makes it draw so many frames without resting, and then close.
    #[must_use]
    pub fn frames(self, frames: impl Into<Option<u64>>) -> Self {
        Self { frames: frames.into(), ..self }
    }

    /// Turns on [`Layer::on_gui`].
    #[cfg(feature = "egui")]
    #[must_use]
    pub fn gui(self) -> Self {
        Self { gui: true, ..self }
    }

    /// Opens the window, makes a layer for its context, and runs that until the window closes or
    /// the layer fails. Call it once, from the main thread.
    pub fn run<L: Layer>(self, create: impl FnOnce(&Context) -> Result<L>) -> Result<()> {
        let no_display = |cause: winit::error::EventLoopError| {
            // winit starts its message with a place in its own source.
            let cause = cause.to_string();
            Error::NoDisplay {
                cause: cause
                    .split_once(": ")
                    .map_or(&*cause, |(_, rest)| rest)
                    .trim_end_matches('.')
                    .into(),
            }
        };
        let mut event_loop = EventLoop::builder();
        // The default menu's Cmd+Q ends the program without an event, so unsaved work would be
        // lost.
        #[cfg(all(target_os = "macos", feature = "egui"))]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(
            &mut event_loop,
            !self.gui,
        );

        let mut handler =
            Handler { settings: self, create: Some(create), running: None, result: Ok(()) };
        event_loop.build().map_err(no_display)?.run_app(&mut handler).map_err(no_display)?;
        handler.result
    }
}

struct Handler<L, F> {
    settings: Application,
    create: Option<F>,
    running: Option<Running<L>>,
    result: Result<()>,
}

impl<L, F> Handler<L, F> {
    fn stop_if_failed(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            (self.result, self.running) = (result, None);
            event_loop.exit();
        }
    }
}

impl<L: Layer, F: FnOnce(&Context) -> Result<L>> ApplicationHandler for Handler<L, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(create) = self.create.take() {
            let opened = Running::open(event_loop, &self.settings, create)
                .map(|running| self.running = Some(running));
            self.stop_if_failed(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(running) = self.running.as_mut().filter(|_| !event_loop.exiting()) {
            let result = running.handle(event_loop, event);
            self.stop_if_failed(event_loop, result);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(running) = &mut self.running {
            running.wait(event_loop);
        }
    }

    /// On Wayland the context must go while the connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}
