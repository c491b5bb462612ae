//! An open window: its events, its frames, and its rests between them.

use std::time::{Duration, Instant};

use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowAttributes;

use super::offscreen::FORMATS;
use super::{Application, Event, Layer, Offscreen, Propagation, Result, Tick, event};
use crate::opengl::{Context, Framebuffer, Window};
use crate::spec::FramebufferSpecification;

const IDLE_INTERVAL: Duration = Duration::from_millis(250);

/// The fields drop in order: the layer's threads and GL objects, then the context and the window.
pub(super) struct Running<L> {
    layer: L,
    #[cfg(feature = "egui")]
    gui: Option<super::gui::Gui>,
    /// Its target is the window itself.
    screen: Offscreen,
    window: Window,
    first_frame: Option<Instant>,
    frames_left: Option<u64>,
    /// When a resting window wants its next frame anyway.
    wake_at: Option<Instant>,
    next_idle: Instant,
}

impl<L: Layer> Running<L> {
    pub fn open(
        event_loop: &ActiveEventLoop,
        settings: &Application,
        create: impl FnOnce(&Context) -> Result<L>,
    ) -> Result<Self> {
        let attributes =
            WindowAttributes::default().with_title(&settings.title).with_inner_size(settings.size);
        let window = Window::open(event_loop, attributes, settings.samples, settings.vsync)?;
        let size = window.native.inner_size();
        let specification =
            FramebufferSpecification::new(size.width.max(1), size.height.max(1), FORMATS);
        let target =
            Framebuffer::new(&window.context, specification.swap_chain_target().label("window"))?;
        window.native.request_redraw();
        Ok(Self {
            layer: create(&window.context)?,
            #[cfg(feature = "egui")]
            gui: settings.gui.then(|| super::gui::Gui::new(&window)).transpose()?,
            screen: Offscreen::with_target(target),
            window,
            first_frame: None,
            frames_left: settings.frames,
            wake_at: None,
            next_idle: Instant::now(),
        })
    }

    pub fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        // Drawing only when asked keeps a hidden Wayland window from blocking in its swap.
        if event == WindowEvent::RedrawRequested {
            return self.draw(event_loop);
        }
        #[cfg(feature = "egui")]
        if let Some(gui) = &mut self.gui {
            gui.handle(&self.window, &event);
        }
        self.window.native.request_redraw();
        event::translate(event, |event| {
            match (self.screen.send(&mut self.layer, &event), event) {
                (Propagation::Pass, Event::CloseRequested) => event_loop.exit(),
                // The layer will want a frame, to ask why.
                (Propagation::Consume, Event::CloseRequested) => {
                    self.window.native.set_minimized(false)
                }
                _ => {}
            }
        });
        Ok(())
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        // Windows says 0x0 while minimised. The target keeps its size until the window is back.
        let size: [u32; 2] = self.window.native.inner_size().into();
        if size.contains(&0) {
            return Ok(());
        }
        if size != self.screen.target.size() {
            self.window.resize_surface();
            self.screen.resize(&mut self.layer, size)?;
        }

        let Offscreen { target, input, clock } = &mut self.screen;
        let time = self.first_frame.get_or_insert_with(Instant::now).elapsed().as_secs_f32();
        let mut tick = Tick::new(target, input, time, clock);
        tick.scale_factor = self.window.native.scale_factor() as f32;
        self.layer.on_update(&mut tick)?;
        self.wake_at = None;
        #[cfg(feature = "egui")]
        if let Some(gui) = &mut self.gui {
            let repaint_after = gui.draw(&self.window, &mut self.layer, &mut tick)?;
            self.wake_at = Instant::now().checked_add(repaint_after);
        }
        let requests = tick.requests;
        input.end_frame();
        self.window.swap_buffers()?;
        if cfg!(debug_assertions) {
            self.window.context.check_errors()?;
        }

        if let Some(title) = requests.title {
            self.window.native.set_title(&title);
        }
        self.frames_left = self.frames_left.map(|left| left.saturating_sub(1));
        if requests.exit || self.frames_left == Some(0) {
            event_loop.exit();
        } else if !requests.rest || self.frames_left.is_some() {
            self.window.native.request_redraw();
        }
        self.next_idle = Instant::now() + IDLE_INTERVAL;
        Ok(())
    }

    /// Runs whenever the loop is about to sleep, and says until when.
    pub fn wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        let mut wants_frame = self.wake_at.take_if(|at| *at <= now).is_some();
        if self.next_idle <= now {
            self.next_idle = now + IDLE_INTERVAL;
            wants_frame |= self.layer.on_idle();
        }
        if wants_frame {
            self.window.native.request_redraw();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(
            self.wake_at.map_or(self.next_idle, |at| at.min(self.next_idle)),
        ));
    }
}
