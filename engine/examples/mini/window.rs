//! A window from winit, an OpenGL context for it from glutin, and OpenGL's functions from glow.

use std::num::NonZeroU32;
use std::rc::Rc;

use glutin::config::{Api, Config, ConfigTemplateBuilder};
use glutin::context::{
    ContextApi, ContextAttributesBuilder, GlProfile, PossiblyCurrentContext, Version,
};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::HasWindowHandle;
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;

use super::error::{Error, Result};
use super::screenshot;

/// OpenGL's functions. Each of our objects keeps them, so that it can delete itself.
pub type Gl = Rc<glow::Context>;

// Fields are dropped in this order, and each needs the ones below it.
pub struct Window {
    pub gl: Gl,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    native: winit::window::Window,
}

impl Window {
    pub fn new(event_loop: &ActiveEventLoop, title: &str) -> Result<Self> {
        // A window, and a config: how many bits its pixels have for colour and for depth.
        let attributes = winit::window::Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(960, 540));
        let template = ConfigTemplateBuilder::new().with_api(Api::OPENGL).with_depth_size(24);
        let (native, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(event_loop, template, plainest_config)
            .map_err(Error::window)?;
        let native = native.ok_or(Error::window("the system made none"))?;

        // A context, which is all of OpenGL's state, and a surface for it to draw on.
        let (display, handle) = (config.display(), native.window_handle().map_err(Error::window)?);
        let attributes = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .with_profile(GlProfile::Core)
            .build(Some(handle.as_raw()));
        let context = unsafe { display.create_context(&config, &attributes)? };
        let pixels = native.build_surface_attributes(Default::default()).map_err(Error::window)?;
        let surface = unsafe { display.create_window_surface(&config, &pixels)? };
        let context = context.make_current(&surface)?;

        // Vsync: wait for the monitor at each swap. A driver may say no, which does no harm.
        surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN)).ok();

        // The functions are inside the driver, so ask it for the address of each.
        let address_of = |name: &_| display.get_proc_address(name);
        let gl = Rc::new(unsafe { glow::Context::from_loader_function_cstr(address_of) });
        Ok(Self { gl, context, surface, native })
    }

    /// In pixels. A minimised window may have none, so each side is at least 1.
    pub fn size(&self) -> [i32; 2] {
        let size = self.native.inner_size();
        [size.width.max(1) as i32, size.height.max(1) as i32]
    }

    /// Gives the surface the window's new size, which Wayland and macOS leave to us.
    pub fn resize_surface(&self) {
        self.native.resize_surface(&self.surface, &self.context);
    }

    /// Shows the frame that has been drawn, and asks for the next.
    pub fn swap_buffers(&self) -> Result {
        screenshot::save_and_exit_if_asked(&self.gl, self.size())?;
        self.surface.swap_buffers(&self.context)?;
        self.native.request_redraw();
        Ok(())
    }
}

/// A config with 8 bits a channel, no multisampling and no see-through window, if there is one.
fn plainest_config(configs: Box<dyn Iterator<Item = Config> + '_>) -> Config {
    let extras = |config: &Config| {
        (config.alpha_size() != 8, config.num_samples(), config.supports_transparency())
    };
    configs.min_by_key(extras).expect("the driver has no config for OpenGL with a depth buffer")
}
