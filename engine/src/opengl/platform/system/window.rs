//! A window with a context, through glutin and glutin-winit.

use std::num::NonZeroU32;
use std::rc::Rc;

use glutin::config::{Config, GetGlConfig};
use glutin::context::PossiblyCurrentContext;
use glutin::display::{Display, DisplayApiPreference, GetGlDisplay};
use glutin::error::ErrorKind;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowAttributes;

use super::{Api, KeptWindow, SystemContext, no_driver, no_pixel_format};
use crate::opengl::platform::Platform;
use crate::opengl::{Context, GlError, Result};

pub(crate) struct Window {
    pub context: Context,
    /// The winit window. The context holds it too, so it closes only after the last GL object has
    /// gone.
    pub native: Rc<winit::window::Window>,
    system: Rc<SystemContext>,
    vsync: bool,
}

impl Window {
    /// Opens a window with the nearest number of samples that the driver has.
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        samples: u32,
        vsync: bool,
    ) -> Result<Self> {
        let window =
            Api::first_that_works(|api| Self::open_with(api, event_loop, &attributes, samples))?;
        let window = Self { vsync, ..window };
        window.set_swap_interval();
        Ok(window)
    }

    fn open_with(
        api: Api,
        event_loop: &ActiveEventLoop,
        attributes: &WindowAttributes,
        samples: u32,
    ) -> Result<Self> {
        // Windows lists its formats for a window. Elsewhere, a window is made for a format.
        let early = cfg!(windows).then(|| event_loop.create_window(attributes.clone()));
        let early = early.transpose().map_err(failed)?;
        let early_handle = early.as_ref().map(raw_handle).transpose()?;
        let handle = event_loop.display_handle().map_err(failed)?.as_raw();
        // SAFETY: the window holds its connection, and is held beside the context.
        let display = unsafe { Display::new(handle, api.preference(early_handle)) };
        let display = display.map_err(no_driver)?;

        let config = best_config(api, &display, early_handle, samples)?;
        let native = Rc::new(match early {
            Some(window) => window,
            None => glutin_winit::finalize_window(event_loop, attributes.clone(), &config)
                .map_err(failed)?,
        });
        let context = api.create_context(&config, Some(raw_handle(&native)?))?;
        let surface = Some(create_surface(&native, &config)?);
        let system =
            SystemContext::new(context, surface, KeptWindow::Shown { _window: native.clone() });
        Ok(Self { context: system.clone().load()?, native, system, vsync: true })
    }

    fn set_swap_interval(&self) {
        let interval =
            if self.vsync { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        if let Some(Err(error)) =
            self.with_surface(|surface, context| surface.set_swap_interval(context, interval))
        {
            log::debug!("the driver keeps its own vsync setting: {error}");
        }
    }

    fn with_surface<T>(
        &self,
        work: impl FnOnce(&Surface<WindowSurface>, &PossiblyCurrentContext) -> T,
    ) -> Option<T> {
        let is_current = self.context.gl().platform.make_current();
        let surface = self.system.surface.borrow();
        surface.as_ref().filter(|_| is_current).map(|surface| work(surface, &self.system.context))
    }

    /// The window's size in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.native.inner_size().into()
    }

    /// Gives the surface the window's new size, which Wayland and macOS do not do by themselves.
    pub fn resize_surface(&self) {
        self.with_surface(|surface, context| self.native.resize_surface(surface, context));
    }

    /// Drops the surface, before Android destroys the window. The context lives on, with all of its
    /// objects.
    pub fn drop_surface(&self) {
        self.system.context.make_not_current_in_place().ok();
        Platform::forget_current();
        self.system.surface.take();
    }

    /// Creates a surface again, once Android has given us a new window.
    pub fn make_surface(&self) -> Result<()> {
        let surface = create_surface(&self.native, &self.system.context.config())?;
        self.system.surface.replace(Some(surface));
        Platform::forget_current();
        self.set_swap_interval();
        self.context.check_not_lost()
    }

    pub fn swap_buffers(&self) -> Result<()> {
        self.native.pre_present_notify();
        match self.with_surface(|surface, context| surface.swap_buffers(context)) {
            Some(Err(error)) if error.error_kind() == ErrorKind::ContextLost => {
                self.context.gl().platform.mark_lost("the system took it away");
            }
            other => _ = other.transpose().map_err(failed)?,
        }
        self.context.check_not_lost()
    }
}

fn create_surface(
    window: &winit::window::Window,
    config: &Config,
) -> Result<Surface<WindowSurface>> {
    let attributes = window.build_surface_attributes(Default::default()).map_err(failed)?;
    // SAFETY: the window is held beside the surface, and outlives it.
    unsafe { config.display().create_window_surface(config, &attributes) }.map_err(failed)
}

impl Api {
    /// Which of the system's GL libraries to try first. For OpenGL ES that is EGL.
    pub(super) fn preference(self, _window: Option<RawWindowHandle>) -> DisplayApiPreference {
        #[cfg(target_os = "macos")]
        return DisplayApiPreference::Cgl;
        #[cfg(windows)]
        return match self {
            Self::Desktop => DisplayApiPreference::WglThenEgl(_window),
            Self::Es => DisplayApiPreference::EglThenWgl(_window),
        };
        #[cfg(target_os = "android")]
        return DisplayApiPreference::Egl;
        #[cfg(not(any(target_os = "macos", target_os = "android", windows)))]
        {
            let on_error = Box::new(winit::platform::x11::register_xlib_error_hook);
            match self {
                Self::Desktop => DisplayApiPreference::GlxThenEgl(on_error),
                Self::Es => DisplayApiPreference::EglThenGlx(on_error),
            }
        }
    }
}

/// Prefers hardware, an opaque window with 8 bits a channel, and the wanted number of samples.
fn best_config(
    api: Api,
    display: &Display,
    window: Option<RawWindowHandle>,
    samples: u32,
) -> Result<Config> {
    let mut template = api.template().with_depth_size(24).with_stencil_size(8);
    if let Some(window) = window {
        template = template.compatible_with_native_window(window);
    }
    if cfg!(target_os = "macos") && samples > 1 {
        // Elsewhere we choose from a list. CGL gives one format: the nearest to what is asked for.
        template = template.with_multisampling(1 << samples.min(16).ilog2());
    }
    let penalties = |config: &Config| {
        (
            !config.hardware_accelerated(),
            config.alpha_size() != 8,
            u32::from(config.num_samples()).max(1).abs_diff(samples),
            config.supports_transparency() == Some(true),
        )
    };
    // SAFETY: the window, if there is one, is held by the caller.
    let configs = unsafe { display.find_configs(template.build()) };
    configs.map_err(no_driver)?.min_by_key(penalties).ok_or_else(no_pixel_format)
}

fn raw_handle(window: &winit::window::Window) -> Result<RawWindowHandle> {
    Ok(window.window_handle().map_err(failed)?.as_raw())
}

fn failed(cause: impl ToString) -> GlError {
    GlError::Window { cause: cause.to_string() }
}
