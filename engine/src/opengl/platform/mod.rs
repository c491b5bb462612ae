//! Getting a context from the operating system, through glutin.

mod headless;
#[cfg(windows)]
mod hidden_window;
mod window;

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::rc::Rc;

use glutin::config::Config;
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, NotCurrentContext, PossiblyCurrentContext,
    Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use raw_window_handle::RawWindowHandle;
pub(crate) use window::Window;

use super::{GlError, Result};

thread_local! {
    /// A copy of the thread's current context, which GL itself is slow to tell: the address of
    /// its `identity`, or 0.
    static CURRENT: Cell<usize> = const { Cell::new(0) };
}

/// A context, and what it draws to. Fields drop in order: the context, the surface, the window.
pub(super) struct Platform {
    context: PossiblyCurrentContext,
    surface: Option<Surface<WindowSurface>>,
    /// Whatever the system needs to stay alive under the context: a window, or nothing.
    _host: Rc<dyn std::any::Any>,
    identity: Box<u8>,
}

impl Platform {
    /// Creates the context and makes it current.
    fn new(
        context: NotCurrentContext,
        surface: Option<Surface<WindowSurface>>,
        host: Rc<dyn std::any::Any>,
    ) -> Result<Self> {
        let context = context.treat_as_possibly_current();
        let platform = Self { context, surface, _host: host, identity: Box::new(0) };
        platform.switch_to().map_err(no_driver)?;
        Ok(platform)
    }

    pub fn has_window(&self) -> bool {
        self.surface.is_some()
    }

    pub fn address_of(&self, function: &CStr) -> *const c_void {
        self.context.display().get_proc_address(function)
    }

    #[inline]
    pub fn make_current(&self) {
        if CURRENT.get() != self.address()
            && let Err(error) = self.switch_to()
        {
            // Going on would send our calls to some other context, with other buffers.
            panic!("the OpenGL context was lost: {error}");
        }
    }

    #[cold]
    fn switch_to(&self) -> glutin::error::Result<()> {
        CURRENT.set(0);
        match &self.surface {
            Some(surface) => self.context.make_current(surface)?,
            None => headless::make_current(&self.context)?,
        }
        CURRENT.set(self.address());
        Ok(())
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(&*self.identity).addr()
    }
}

impl Drop for Platform {
    fn drop(&mut self) {
        if CURRENT.get() == self.address() {
            CURRENT.set(0);
            // A context that is still current is not freed. Without this, it only lingers until
            // the thread has another, which on macOS beats waiting for the main thread.
            if self.has_window() || !cfg!(target_os = "macos") {
                self.context.make_not_current_in_place().ok();
            }
        }
    }
}

/// Asks for OpenGL 3.3 core. A driver may answer with any later version that is compatible.
fn create_context(config: &Config, window: Option<RawWindowHandle>) -> Result<NotCurrentContext> {
    let attributes = ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
        .build(window);
    // SAFETY: the window, if there is one, is the `Platform`'s host, which outlives the context.
    unsafe { config.display().create_context(config, &attributes) }.map_err(no_driver)
}

fn no_driver(cause: impl ToString) -> GlError {
    GlError::NoDriver { cause: cause.to_string() }
}
