//! Drawing with a context that some other code has made: an iOS app's, or a toolkit's.

use std::ffi::{CStr, c_void};

/// An OpenGL context that other code has made: see
/// [`Context::from_host`](crate::Context::from_host).
pub trait HostContext: 'static {
    /// Makes this the thread's current context, and returns whether that worked.
    fn make_current(&self) -> bool;

    /// The address of a GL function such as `glClear`, or null if the context lacks it.
    fn function_address(&self, name: &CStr) -> *const c_void;

    /// GL's name for the framebuffer that is shown on screen, if there is one. That is 0 on most
    /// systems, and one of the app's own on iOS. Filbert asks again each time that it binds the
    /// window.
    fn window_framebuffer(&self) -> Option<u32> {
        Some(0)
    }

    /// Whether the system has taken the context away, for platforms where OpenGL itself does not
    /// say so.
    fn is_lost(&self) -> bool {
        false
    }

    /// Called when Filbert has finished with the context, if it is still current.
    fn release(&self) {}
}

#[cfg(not(target_family = "wasm"))]
impl crate::opengl::Context {
    /// Draws with a context that you have made, of OpenGL 3.3 core, OpenGL ES 3.0 or later. Give it
    /// to [`Offscreen::for_window`](crate::Offscreen::for_window) to run a layer on it.
    ///
    /// # Safety
    ///
    /// `host` must keep its context alive, and its addresses must be those of that context's
    /// functions. Whenever other code on this thread has made a GL call, or made another context
    /// current, call [`forget_state`](Self::forget_state) before you use Filbert again.
    #[doc(alias("EAGLContext", "from_loader_function"))]
    pub unsafe fn from_host(host: impl HostContext) -> crate::opengl::Result<Self> {
        // SAFETY: the caller guarantees the addresses.
        let context = unsafe { Self::load(std::rc::Rc::new(host)) }?;
        // Unlike a new context, it may be in any state.
        context.forget_state();
        Ok(context)
    }

    /// Loads the GL functions from `host`, whose addresses must be those of its context's
    /// functions.
    pub(super) unsafe fn load(host: std::rc::Rc<dyn HostContext>) -> crate::opengl::Result<Self> {
        let platform = super::Platform::new(host)?;
        // Without this function, glow would panic.
        if platform.host.function_address(c"glGetString").is_null() {
            return Err(super::no_driver("its loader has no `glGetString`"));
        }
        // SAFETY: the context is current, and the caller guarantees the addresses.
        let glow = unsafe {
            glow::Context::from_loader_function_cstr(|name| platform.host.function_address(name))
        };
        let extensions = glow::HasContext::supported_extensions(&glow).clone();
        Self::new(crate::opengl::gl::Gl::new(platform, glow, extensions))
    }
}
