//! glutin has no backend for iOS. There, the app makes a context, and gives it to `Context::from_host`.

use std::convert::Infallible;
use std::rc::Rc;

use winit::event_loop::ActiveEventLoop;
use winit::window::WindowAttributes;

use crate::opengl::{Context, Result};

pub fn headless() -> Result<Context> {
    Err(super::no_driver("on iOS, make an EAGLContext and give it to `Context::from_host`"))
}

/// A stand-in for a window, which can never be created on iOS.
pub(crate) struct Window {
    pub context: Context,
    pub native: Rc<winit::window::Window>,
    never: Infallible,
}

impl Window {
    pub fn open(_: &ActiveEventLoop, _: WindowAttributes, _: u32, _: bool) -> Result<Self> {
        Err(super::no_driver("on iOS, draw in a GLKView: see `Context::from_host`"))
    }

    pub fn size(&self) -> [u32; 2] {
        self.native.inner_size().into()
    }

    pub fn resize_surface(&self) {
        match self.never {}
    }

    pub fn drop_surface(&self) {
        match self.never {}
    }

    pub fn make_surface(&self) -> Result<()> {
        match self.never {}
    }

    pub fn swap_buffers(&self) -> Result<()> {
        match self.never {}
    }
}
