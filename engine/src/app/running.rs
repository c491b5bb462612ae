//! The main loop of an open window: it handles events, draws frames, and sleeps while nothing
//! changes.

use web_time::{Duration, Instant};

use winit::dpi::{PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{CursorGrabMode, Fullscreen, Icon, WindowAttributes};

use super::{Application, Event, Layer, Offscreen, Propagation, Result, Tick, event};
use crate::opengl::{Context, Window};

const IDLE_INTERVAL: Duration = Duration::from_millis(250);

/// An open window and its layer. The fields drop in order: the layer's threads and GL objects, then
/// the context and the window.
pub(super) struct Running<L> {
    layer: L,
    #[cfg(feature = "egui")]
    gui: Option<Box<dyn super::gui::WindowGui>>,
    /// Holds the input, the clock and the window's default framebuffer.
    screen: Offscreen,
    window: Window,
    first_frame: Option<Instant>,
    frames_left: Option<u64>,
    /// When a resting window wants its next frame anyway.
    wake_at: Option<Instant>,
    next_idle: Instant,
    /// Whether other windows completely hide this one.
    is_covered: bool,
    is_suspended: bool,
    has_focus: bool,
    wants_cursor: bool,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepad_devices::GamepadDevices,
}

impl<L: Layer> Running<L> {
    pub fn open(
        event_loop: &ActiveEventLoop,
        settings: &Application,
        create: impl FnOnce(&Context) -> Result<L>,
    ) -> Result<Self> {
        let size = size_on_screen(settings.size, event_loop);
        let icon = settings.icon.as_ref().and_then(|icon| {
            Icon::from_rgba(icon.pixels().to_vec(), icon.size()[0], icon.size()[1]).ok()
        });
        let fills_screen = settings.fullscreen && !cfg!(target_family = "wasm");
        let attributes = WindowAttributes::default()
            .with_title(&settings.title)
            .with_inner_size(size)
            .with_resizable(settings.resizable)
            .with_fullscreen(fills_screen.then_some(Fullscreen::Borderless(None)))
            .with_window_icon(icon);
        let window = Window::open(event_loop, attributes, settings.samples, settings.vsync)?;
        let screen = Offscreen::for_window(&window.context, window.size())?;
        window.native.request_redraw();
        Ok(Self {
            layer: create(&window.context)?,
            #[cfg(feature = "egui")]
            gui: settings.gui.map(|create| create(&window)).transpose()?,
            screen,
            window,
            first_frame: None,
            frames_left: settings.frames,
            wake_at: None,
            next_idle: Instant::now(),
            is_covered: false,
            is_suspended: false,
            has_focus: true,
            wants_cursor: false,
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepad_devices::GamepadDevices::new(),
        })
    }

    pub fn handle(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) -> Result<()> {
        // Drawing only when asked keeps a hidden Wayland window from blocking in its swap.
        if event == WindowEvent::RedrawRequested {
            // A lost context is the real cause of whatever else went wrong.
            return self.draw(event_loop).or_else(|error| {
                self.window.context.check_not_lost()?;
                Err(error)
            });
        }
        if let WindowEvent::Occluded(is_covered) = event {
            self.is_covered = is_covered;
            // In a browser, this event means that the tab is hidden.
            if cfg!(target_family = "wasm") {
                self.set_suspended(is_covered)?;
            }
        }
        if let WindowEvent::Focused(has_focus) = event {
            self.has_focus = has_focus;
            self.update_grab();
        }
        #[cfg(feature = "egui")]
        if let Some(gui) = &mut self.gui {
            gui.handle(&self.window, &event);
        }
        self.window.native.request_redraw();
        event::translate(event, |event| {
            match (self.screen.send(&mut self.layer, &event), event) {
                (Propagation::Pass, Event::CloseRequested) => event_loop.exit(),
                // The layer may want to ask about unsaved work, so the window must be visible.
                (Propagation::Consume, Event::CloseRequested) => {
                    self.window.native.set_minimized(false)
                }
                _ => {}
            }
        });
        Ok(())
    }

    /// Suspends or resumes drawing. Android destroys the window's surface while an app is
    /// suspended.
    pub fn set_suspended(&mut self, is_suspended: bool) -> Result<()> {
        if std::mem::replace(&mut self.is_suspended, is_suspended) == is_suspended {
            return Ok(());
        }
        if is_suspended {
            self.screen.send(&mut self.layer, &Event::FocusLost);
            self.screen.send(&mut self.layer, &Event::Suspended);
            self.window.drop_surface();
        } else {
            self.window.make_surface()?;
            self.screen.send(&mut self.layer, &Event::Resumed);
            self.window.native.request_redraw();
        }
        Ok(())
    }

    pub fn handle_raw_motion(&mut self, (x, y): (f64, f64)) {
        if self.wants_cursor && self.has_focus {
            self.screen.send(&mut self.layer, &Event::RawMouseMoved([x as f32, y as f32].into()));
            self.window.native.request_redraw();
        }
    }

    fn update_grab(&self) {
        let (window, grab) = (&self.window.native, self.wants_cursor && self.has_focus);
        window.set_cursor_visible(!grab);
        // Every platform supports at least one of the two grab modes.
        let result = match grab {
            true => window
                .set_cursor_grab(CursorGrabMode::Locked)
                .or_else(|_| window.set_cursor_grab(CursorGrabMode::Confined)),
            false => window.set_cursor_grab(CursorGrabMode::None),
        };
        if let (true, Err(cause)) = (grab, result) {
            log::warn!("the cursor cannot be grabbed: {cause}");
        }
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let _scope = crate::profile::scope("frame");
        // Windows reports a size of 0x0 while minimised. The target keeps its size until the window
        // is restored.
        let size = self.window.size();
        if size.contains(&0) || self.is_suspended {
            return Ok(());
        }
        if size != self.screen.target.size() {
            self.window.resize_surface();
            self.screen.resize(&mut self.layer, size)?;
        }

        let Offscreen { target, input, clock } = &mut self.screen;
        let time = self.first_frame.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
        let mut tick = Tick::new(target, input, time, clock);
        tick.scale_factor = self.window.native.scale_factor() as f32;
        tick.is_fullscreen = self.window.native.fullscreen().is_some();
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
            #[cfg(target_family = "wasm")]
            crate::web::page::set_title(&title);
        }
        if let Some(fullscreen) = requests.fullscreen {
            self.window.native.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if requests.grab_cursor == Some(!self.wants_cursor) {
            self.wants_cursor = !self.wants_cursor;
            self.update_grab();
        }
        self.frames_left = self.frames_left.map(|left| left.saturating_sub(1));
        self.next_idle = Instant::now() + IDLE_INTERVAL;
        if requests.exit || self.frames_left == Some(0) {
            event_loop.exit();
        } else if self.is_covered && self.frames_left.is_none() {
            // macOS does not hold a covered window to vsync, so it would spin a core.
            let wanted = if requests.rest { self.wake_at } else { Some(self.next_idle) };
            self.wake_at = wanted.map(|at| at.max(self.next_idle));
        } else if !requests.rest || self.frames_left.is_some() {
            self.window.native.request_redraw();
        }
        Ok(())
    }

    /// Runs whenever the event loop is about to sleep, and sets the time at which it wakes.
    pub fn wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.is_suspended {
            return event_loop.set_control_flow(ControlFlow::Wait);
        }
        let now = Instant::now();
        let mut wants_frame = self.wake_at.take_if(|at| *at <= now).is_some();
        #[cfg(target_family = "wasm")]
        for path in super::browser::take_dropped_files() {
            self.screen.send(&mut self.layer, &Event::FileDropped(path));
            wants_frame = true;
        }
        #[cfg(feature = "gamepad")]
        while let Some(event) = self.gamepads.next_event() {
            self.screen.send(&mut self.layer, &event);
            wants_frame = true;
        }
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

/// Shrinks a logical size that is larger than the screen, leaving room for a title bar and a task
/// bar.
fn size_on_screen(wanted: Size, event_loop: &ActiveEventLoop) -> Size {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let (Size::Logical(logical), Some(monitor)) = (wanted, monitor) else { return wanted };
    let (size, screen) = (logical.to_physical::<f64>(monitor.scale_factor()), monitor.size());
    let fit = (f64::from(screen.width) / size.width).min(f64::from(screen.height) / size.height);
    // The system reports a size of 0 for a screen that it cannot measure.
    if fit >= 1.0 || fit == 0.0 {
        return wanted;
    }
    let fitted = PhysicalSize::new(size.width * 0.9 * fit, size.height * 0.9 * fit);
    fitted.to_logical::<f64>(monitor.scale_factor()).into()
}
