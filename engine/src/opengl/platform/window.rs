//! A window with a context, through glutin-winit.

use std::num::NonZeroU32;
use std::rc::Rc;

use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::SwapInterval;
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::HasWindowHandle;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowAttributes;

use super::{Platform, create_context, no_driver};
use crate::opengl::{Context, GlError, Result};

pub(crate) struct Window {
    pub context: Context,
    /// The context holds it too, so it closes only after the last GL object has gone.
    pub native: Rc<winit::window::Window>,
}

impl Window {
    /// Opens a window with the nearest number of samples that the driver has.
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        samples: u32,
        vsync: bool,
    ) -> Result<Self> {
        let mut template = ConfigTemplateBuilder::new().with_depth_size(24).with_stencil_size(8);
        if cfg!(target_os = "macos") && samples > 1 {
            // Elsewhere we choose from a list. CGL gives one format: the nearest to what is asked
            // for.
            template = template.with_multisampling(1 << samples.min(16).ilog2());
        }
        let (native, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(event_loop, template, |configs| best_config(configs, samples))
            .map_err(no_driver)?;
        let native = Rc::new(native.ok_or_else(|| failed("it was not created"))?);

        let handle = native.window_handle().map_err(failed)?.as_raw();
        let context = create_context(&config, Some(handle))?;
        let surface = native.build_surface_attributes(Default::default()).map_err(failed)?;
        // SAFETY: the window becomes the platform's host, which outlives the surface.
        let surface = unsafe { config.display().create_window_surface(&config, &surface) };
        let platform = Platform::new(context, Some(surface.map_err(failed)?), native.clone())?;

        let interval =
            if vsync { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        if let Some(surface) = &platform.surface
            && let Err(error) = surface.set_swap_interval(&platform.context, interval)
        {
            log::debug!("the driver keeps its own vsync setting: {error}");
        }
        Ok(Self { context: Context::new(platform)?, native })
    }

    /// Wayland and macOS must be told the window's new size.
    pub fn resize_surface(&self) {
        let platform = &self.context.gl().platform;
        platform.make_current();
        if let Some(surface) = &platform.surface {
            self.native.resize_surface(surface, &platform.context);
        }
    }

    pub fn swap_buffers(&self) -> Result<()> {
        let platform = &self.context.gl().platform;
        platform.make_current();
        self.native.pre_present_notify();
        platform
            .surface
            .iter()
            .try_for_each(|surface| surface.swap_buffers(&platform.context))
            .map_err(failed)
    }
}

/// Prefers hardware, an opaque window with 8 bits a channel, and the wanted number of samples.
fn best_config(configs: Box<dyn Iterator<Item = Config> + '_>, samples: u32) -> Config {
    let flaws = |config: &Config| {
        (
            !config.hardware_accelerated(),
            config.alpha_size() != 8,
            u32::from(config.num_samples()).max(1).abs_diff(samples),
            config.supports_transparency() == Some(true),
        )
    };
    configs.min_by_key(flaws).expect("glutin fails before this if there is no configuration")
}

fn failed(cause: impl ToString) -> GlError {
    GlError::Window { cause: cause.to_string() }
}
