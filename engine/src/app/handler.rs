//! The callbacks that winit's event loop calls. The window opens at the first `resumed`, because
//! Android has no window before that.

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::running::Running;
use super::{Application, Layer, Result};
use crate::opengl::Context;

pub(super) struct Handler<L, F> {
    settings: Application,
    create: Option<F>,
    running: Option<Running<L>>,
    pub result: Result<()>,
}

impl<L, F> Handler<L, F> {
    pub fn new(settings: Application, create: F) -> Self {
        Self { settings, create: Some(create), running: None, result: Ok(()) }
    }

    fn stop_if_failed(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            (self.result, self.running) = (result, None);
            event_loop.exit();
        }
    }
}

impl<L: Layer, F: FnOnce(&Context) -> Result<L>> ApplicationHandler for Handler<L, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let result = match self.create.take() {
            Some(create) => Running::open(event_loop, &self.settings, create)
                .map(|running| self.running = Some(running)),
            None => self.running.as_mut().map_or(Ok(()), |running| running.set_suspended(false)),
        };
        self.stop_if_failed(event_loop, result);
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        let result = self.running.as_mut().map_or(Ok(()), |running| running.set_suspended(true));
        self.stop_if_failed(event_loop, result);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(running) = self.running.as_mut().filter(|_| !event_loop.exiting()) {
            let result = running.handle(event_loop, event);
            self.stop_if_failed(event_loop, result);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(running), DeviceEvent::MouseMotion { delta }) = (&mut self.running, event) {
            running.handle_raw_motion(delta);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(running) = &mut self.running {
            running.wait(event_loop);
        }
    }

    /// On Wayland, the GL context must be dropped while the display connection is still open.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
        #[cfg(target_family = "wasm")]
        crate::web::show_message(&match &self.result {
            Ok(()) => "The program has ended.".into(),
            Err(error) => error.to_string(),
        });
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::cell::RefCell;

    use winit::event_loop::EventLoop;
    use winit::platform::pump_events::EventLoopExtPumpEvents;
    use winit::platform::x11::EventLoopBuilderExtX11;

    use super::*;
    use crate::prelude::*;

    /// A layer that shows a framebuffer which was filled once, and logs its frames and events.
    struct Keeper<'a> {
        kept: Framebuffer,
        log: &'a RefCell<Vec<String>>,
    }

    impl Layer for Keeper<'_> {
        fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
            tick.target.blit_from(&self.kept, 0)?;
            self.log
                .borrow_mut()
                .push(format!("{:?}", tick.target.read_pixel::<[u8; 4]>(0, 1, 1)?));
            Ok(())
        }

        fn on_event(&mut self, event: &Event) -> Propagation {
            if matches!(event, Event::Suspended | Event::Resumed) {
                self.log.borrow_mut().push(format!("{event:?}"));
            }
            Propagation::Pass
        }
    }

    /// Sends the suspend and resume events that Android would, since no desktop does.
    struct Phone<H> {
        handler: H,
        sends_suspended: Option<bool>,
    }

    impl<H: ApplicationHandler> ApplicationHandler for Phone<H> {
        fn resumed(&mut self, event_loop: &ActiveEventLoop) {
            self.handler.resumed(event_loop);
        }

        fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
            self.handler.window_event(event_loop, id, event);
        }

        fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
            match self.sends_suspended.take() {
                Some(true) => self.handler.suspended(event_loop),
                Some(false) => self.handler.resumed(event_loop),
                None => {}
            }
        }
    }

    #[test]
    #[ignore = "needs an X display, and FILBERT_GL=es for EGL"]
    fn a_surface_is_dropped_on_suspend_and_made_again_with_all_objects_kept() {
        let log = RefCell::new(Vec::new());
        let handler =
            Handler::new(Application::new("Phone").physical_size(8, 8), |context: &Context| {
                let kept = Framebuffer::new(
                    context,
                    FramebufferSpecification::new(8, 8, [TextureFormat::Rgba8]),
                )?;
                RenderCommand::new(&kept).clear(Color::RED)?;
                Ok(Keeper { kept, log: &log })
            });
        let mut event_loop = EventLoop::builder().with_x11().with_any_thread(true).build().unwrap();
        let mut phone = Phone { handler, sends_suspended: None };
        for sends_suspended in [None, Some(true), Some(false), Some(true), Some(false)] {
            for _ in 0..10 {
                event_loop.pump_app_events(Some(std::time::Duration::from_millis(10)), &mut phone);
            }
            phone.sends_suspended = sends_suspended;
        }
        for _ in 0..10 {
            event_loop.pump_app_events(Some(std::time::Duration::from_millis(10)), &mut phone);
        }

        assert!(phone.handler.result.is_ok(), "{:?}", phone.handler.result);
        let (mut seen, red) = (log.take(), "[255, 0, 0, 255]");
        seen.dedup();
        assert_eq!(seen, [red, "Suspended", "Resumed", red, "Suspended", "Resumed", red]);
    }
}
