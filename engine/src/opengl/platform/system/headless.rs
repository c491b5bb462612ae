//! A context with no window. Each system has its own way to one.

use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::Display;
use glutin::prelude::*;

use super::{Api, KeptWindow, SystemContext, no_driver, no_pixel_format};
use crate::opengl::{Context, Result};

/// Tries each device that EGL lists: the GPUs, and then Mesa's software renderer. No display server
/// is needed.
#[cfg(not(any(target_os = "macos", target_os = "android", windows)))]
pub fn headless() -> Result<Context> {
    use glutin::api::egl;

    let mut failure = no_driver("EGL lists no device");
    for device in egl::device::Device::query_devices().map_err(no_driver)? {
        // SAFETY: no native display is passed, so there is no handle that could dangle.
        let display = unsafe { egl::display::Display::with_device(&device, None) };
        let display = display.map(Display::Egl).map_err(no_driver);
        match display.and_then(|display| surfaceless(&display)) {
            Ok(context) => return Ok(context),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// Uses the one display that macOS and Android have, which needs no window.
#[cfg(any(target_os = "macos", target_os = "android"))]
pub fn headless() -> Result<Context> {
    #[cfg(target_os = "macos")]
    let handle = raw_window_handle::AppKitDisplayHandle::new().into();
    #[cfg(target_os = "android")]
    let handle = raw_window_handle::AndroidDisplayHandle::new().into();
    // SAFETY: the handle is empty, so it cannot dangle.
    let display = unsafe { Display::new(handle, Api::Desktop.preference(None)) };
    surfaceless(&display.map_err(no_driver)?)
}

/// WGL gives a modern context only to a window, and makes it current only on that window's
/// surface. So we make one that is never shown.
#[cfg(windows)]
pub fn headless() -> Result<Context> {
    use std::num::NonZeroU32;

    use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};

    Api::first_that_works(|api| {
        let window = super::hidden_window::HiddenWindow::new()?;
        let raw = window.raw();
        let handle = raw_window_handle::WindowsDisplayHandle::new().into();
        // SAFETY: the window is held beside the context, and outlives it.
        let display = unsafe { Display::new(handle, api.preference(Some(raw))) };
        let display = display.map_err(no_driver)?;
        let config = first_config(&display, api.template().compatible_with_native_window(raw))?;
        let context = api.create_context(&config, Some(raw))?;

        let one = NonZeroU32::MIN;
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new().build(raw, one, one);
        // SAFETY: the window outlives the surface too.
        let surface = unsafe { display.create_window_surface(&config, &attributes) };
        let surface = Some(surface.map_err(no_driver)?);
        SystemContext::new(context, surface, KeptWindow::Hidden { _window: window }).load()
    })
}

#[cfg(not(windows))]
fn surfaceless(display: &Display) -> Result<Context> {
    Api::first_that_works(|api| {
        let no_surface = glutin::config::ConfigSurfaceTypes::empty();
        let config = first_config(display, api.template().with_surface_type(no_surface))?;
        SystemContext::new(api.create_context(&config, None)?, None, KeptWindow::Nothing).load()
    })
}

fn first_config(display: &Display, template: ConfigTemplateBuilder) -> Result<Config> {
    // SAFETY: a window that the template names is held by the caller.
    let configs = unsafe { display.find_configs(template.build()) };
    configs.map_err(no_driver)?.next().ok_or_else(no_pixel_format)
}

#[cfg(not(target_os = "macos"))]
pub(super) fn make_current(context: &PossiblyCurrentContext) -> glutin::error::Result<()> {
    match context {
        PossiblyCurrentContext::Egl(context) => context.make_current_surfaceless(),
        #[cfg(not(any(windows, target_os = "android")))]
        PossiblyCurrentContext::Glx(context) => context.make_current_surfaceless(),
        #[cfg(windows)]
        PossiblyCurrentContext::Wgl(context) => context.make_current_surfaceless(),
    }
}

/// Makes the context current through Cocoa. glutin's own call waits for the main thread, which in a
/// test never answers.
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
