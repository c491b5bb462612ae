//! A context with no window. Each system has its own way to one.

use std::any::Any;
use std::rc::Rc;

use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::Display;
use glutin::prelude::*;
use raw_window_handle::RawWindowHandle;

use super::{Platform, create_context, no_driver};
use crate::opengl::Result;

impl Platform {
    /// EGL lists the GPUs, and then Mesa's software renderer, with no display server.
    #[cfg(not(any(target_os = "macos", windows)))]
    pub fn headless() -> Result<Self> {
        use glutin::api::egl;

        let mut failure = no_driver("EGL lists no device");
        for device in egl::device::Device::query_devices().map_err(no_driver)? {
            // SAFETY: no native display is passed, so there is no handle that could dangle.
            let display = unsafe { egl::display::Display::with_device(&device, None) };
            let display = display.map(Display::Egl).map_err(no_driver);
            match display.and_then(|display| Self::surfaceless(&display, None, Rc::new(()))) {
                Ok(platform) => return Ok(platform),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    /// CGL needs no window at all.
    #[cfg(target_os = "macos")]
    pub fn headless() -> Result<Self> {
        let handle = raw_window_handle::AppKitDisplayHandle::new().into();
        // SAFETY: AppKit's display handle is empty, so it cannot dangle.
        let display = unsafe { Display::new(handle, glutin::display::DisplayApiPreference::Cgl) };
        Self::surfaceless(&display.map_err(no_driver)?, None, Rc::new(()))
    }

    /// WGL gives modern contexts only to a window, so we make one that is never shown.
    #[cfg(windows)]
    pub fn headless() -> Result<Self> {
        let window = super::hidden_window::HiddenWindow::new()?;
        let (handle, raw) = (raw_window_handle::WindowsDisplayHandle::new().into(), window.raw());
        // SAFETY: the window becomes the platform's host, which outlives the context.
        let display =
            unsafe { Display::new(handle, glutin::display::DisplayApiPreference::Wgl(Some(raw))) };
        Self::surfaceless(&display.map_err(no_driver)?, Some(raw), Rc::new(window))
    }

    fn surfaceless(
        display: &Display,
        window: Option<RawWindowHandle>,
        host: Rc<dyn Any>,
    ) -> Result<Self> {
        let template = match window {
            Some(window) => ConfigTemplateBuilder::new().compatible_with_native_window(window),
            None => ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()),
        };
        // SAFETY: the window, if there is one, is `host`, which is alive.
        let mut configs = unsafe { display.find_configs(template.build()) }.map_err(no_driver)?;
        let config = configs.next().ok_or_else(|| no_driver("the driver has no pixel format"))?;
        Self::new(create_context(&config, window)?, None, host)
    }
}

#[cfg(not(target_os = "macos"))]
pub(super) fn make_current(context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
    match context {
        PossiblyCurrentContext::Egl(context) => context.make_current_surfaceless(),
        #[cfg(not(windows))]
        PossiblyCurrentContext::Glx(context) => context.make_current_surfaceless(),
        #[cfg(windows)]
        PossiblyCurrentContext::Wgl(context) => context.make_current_surfaceless(),
    }
}

/// glutin's own call waits for the main thread, which in a test never answers.
#[cfg(target_os = "macos")]
pub(super) fn make_current(context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
    use glutin::context::{AsRawContext, RawContext};

    let RawContext::Cgl(raw) = context.raw_context();
    // SAFETY: it points at the NSOpenGLContext that `context` keeps alive. The method takes and
    // returns nothing, and any thread may call it.
    let () =
        unsafe { objc2::msg_send![raw.cast::<objc2::runtime::AnyObject>(), makeCurrentContext] };
    Ok(())
}
