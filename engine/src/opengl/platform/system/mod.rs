//! Getting a context from the operating system, through glutin.

#[cfg(all(windows, target_pointer_width = "64"))]
mod discrete_gpu;
mod headless;
#[cfg(windows)]
mod hidden_window;
mod window;

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::rc::Rc;

use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Robustness, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
pub use headless::headless;
use raw_window_handle::RawWindowHandle;
pub(crate) use window::Window;

use super::{HostContext, no_driver};
use crate::opengl::{Context, GlError, Result};

/// Desktop OpenGL or OpenGL ES.
#[derive(Clone, Copy, PartialEq)]
enum Api {
    Desktop,
    Es,
}

impl Api {
    /// Tries desktop OpenGL and then OpenGL ES, or with `FILBERT_GL=es` only the latter.
    fn first_that_works<T>(mut open: impl FnMut(Self) -> Result<T>) -> Result<T> {
        let wants_es =
            std::env::var_os("FILBERT_GL").is_some_and(|value| value.eq_ignore_ascii_case("es"));
        if wants_es || cfg!(target_os = "android") {
            return open(Self::Es);
        }
        // If both fail, the first reason is the one that a desktop's user can act on.
        open(Self::Desktop).or_else(|reason| open(Self::Es).map_err(|_| reason))
    }

    /// The pixel formats to ask for. By default EGL lists only those that OpenGL ES 2 can draw to,
    /// which may be none.
    fn template(self) -> ConfigTemplateBuilder {
        ConfigTemplateBuilder::new().with_api(match self {
            Self::Desktop => glutin::config::Api::OPENGL,
            Self::Es => glutin::config::Api::GLES3,
        })
    }

    /// The versions to try, newest first.
    fn versions(self) -> &'static [(u8, u8)] {
        match self {
            Self::Desktop => &[(4, 6), (4, 5), (4, 4), (4, 3), (4, 2), (4, 1), (4, 0), (3, 3)],
            Self::Es => &[(3, 2), (3, 1), (3, 0)],
        }
    }

    /// Asks for each version in turn. Mesa and Apple give their newest whatever is asked for, but
    /// other drivers give exactly that version.
    fn create_context(
        self,
        config: &Config,
        window: Option<RawWindowHandle>,
    ) -> Result<PossiblyCurrentContext> {
        let create = |(major, minor), robustness| {
            let version = Some(Version::new(major, minor));
            let attributes = ContextAttributesBuilder::new().with_robustness(robustness);
            let attributes = match self {
                Self::Desktop => attributes
                    .with_context_api(ContextApi::OpenGl(version))
                    .with_profile(GlProfile::Core),
                Self::Es => attributes.with_context_api(ContextApi::Gles(version)),
            };
            // SAFETY: the window, if there is one, is held by the `SystemContext`, and outlives the
            // context.
            unsafe { config.display().create_context(config, &attributes.build(window)) }
        };
        let mut created = Err(no_pixel_format());
        for &version in self.versions() {
            // Only a robust context is told when the GPU is reset, and not every driver has those.
            created = create(version, Robustness::RobustLoseContextOnReset)
                .or_else(|_| create(version, Robustness::NotRobust))
                .map_err(no_driver);
            if created.is_ok() {
                break;
            }
        }
        created.map(NotCurrentGlContext::treat_as_possibly_current)
    }
}

/// The window that must outlive a context, if there is one.
enum KeptWindow {
    #[cfg(not(windows))]
    Nothing,
    #[cfg(windows)]
    Hidden {
        _window: hidden_window::HiddenWindow,
    },
    Shown {
        _window: Rc<winit::window::Window>,
    },
}

/// A glutin context and the surface that it draws to. Fields drop in order: the context, the
/// surface, the window.
struct SystemContext {
    context: PossiblyCurrentContext,
    /// The window's surface, which Android takes away while the app is in the background.
    surface: RefCell<Option<Surface<WindowSurface>>>,
    window: KeptWindow,
}

impl SystemContext {
    fn new(
        context: PossiblyCurrentContext,
        surface: Option<Surface<WindowSurface>>,
        window: KeptWindow,
    ) -> Rc<Self> {
        Rc::new(Self { context, surface: RefCell::new(surface), window })
    }

    fn load(self: Rc<Self>) -> Result<Context> {
        // SAFETY: the addresses come from the context's own display.
        unsafe { Context::load(self) }
    }
}

impl HostContext for SystemContext {
    fn make_current(&self) -> bool {
        match &*self.surface.borrow() {
            Some(surface) => self.context.make_current(surface).is_ok(),
            None => headless::make_current(&self.context).is_ok(),
        }
    }

    fn function_address(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }

    fn window_framebuffer(&self) -> Option<u32> {
        matches!(self.window, KeptWindow::Shown { .. }).then_some(0)
    }

    /// Makes the context not current, since a current one is never freed. A headless context on
    /// macOS skips this, which would wait for the main thread, and lingers until the thread has
    /// another.
    fn release(&self) {
        if self.window_framebuffer().is_some() || !cfg!(target_os = "macos") {
            self.context.make_not_current_in_place().ok();
        }
    }
}

fn no_pixel_format() -> GlError {
    no_driver("the driver has no pixel format")
}
