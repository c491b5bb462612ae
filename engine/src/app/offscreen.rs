//! Runs a layer with no window.

use std::time::Duration;

use super::{Event, Input, Layer, Propagation, Result, Tick};
use crate::opengl::{Context, Framebuffer};
use crate::spec::{FramebufferSpecification, TextureFormat};

/// A stand-in for a window. It owns a framebuffer, and you supply the time and the events.
pub struct Offscreen {
    pub(super) target: Framebuffer,
    pub(super) input: Input,
    pub(super) clock: f64,
}

debug_as!(Offscreen, |screen| { target: screen.target, clock: screen.clock });

const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8, TextureFormat::Depth];

impl Offscreen {
    /// Creates a target of this size. `samples` is lowered to what the driver supports.
    pub fn new(context: &Context, [width, height]: [u32; 2], samples: u32) -> Result<Self> {
        let samples = match samples {
            ..=1 => 1,
            _ => Framebuffer::max_samples(context, &FORMATS, samples).unwrap_or(1),
        };
        let specification = FramebufferSpecification::new(width, height, FORMATS).samples(samples);
        Ok(Self::with_target(Framebuffer::new(context, specification.label("output"))?))
    }

    /// Targets the window of a context from [`Context::from_host`]. You must call
    /// [`resize`](Self::resize) when that window changes size, and swap its buffers after each
    /// frame.
    pub fn for_window(context: &Context, [width, height]: [u32; 2]) -> Result<Self> {
        let specification = FramebufferSpecification::new(width.max(1), height.max(1), FORMATS);
        Ok(Self::with_target(Framebuffer::new(
            context,
            specification.swap_chain_target().label("window"),
        )?))
    }

    fn with_target(target: Framebuffer) -> Self {
        Self { target, input: Input::default(), clock: 0.0 }
    }

    /// The framebuffer that the layer draws to.
    pub fn target(&self) -> &Framebuffer {
        &self.target
    }

    /// Gives the layer an event, as a window would.
    pub fn send(&mut self, layer: &mut (impl Layer + ?Sized), event: &Event) -> Propagation {
        let propagation = layer.on_event(event);
        self.input.apply(event, propagation == Propagation::Consume);
        propagation
    }

    /// Resizes the target and tells the layer, if the size is new.
    pub fn resize(&mut self, layer: &mut (impl Layer + ?Sized), size: [u32; 2]) -> Result<()> {
        if size != self.target.size() {
            self.target.resize(size[0], size[1])?;
            self.send(layer, &Event::Resized(size));
        }
        Ok(())
    }

    /// Runs one frame of the layer, at `time` seconds from the start.
    pub fn update(&mut self, layer: &mut (impl Layer + ?Sized), time: f32) -> Result<()> {
        self.draw(layer, time.into())
    }

    /// Runs one frame like [`update`](Self::update), but takes a `Duration`, which stays exact in a
    /// run of many hours.
    pub fn update_at(&mut self, layer: &mut (impl Layer + ?Sized), time: Duration) -> Result<()> {
        self.draw(layer, time.as_secs_f64())
    }

    fn draw(&mut self, layer: &mut (impl Layer + ?Sized), seconds: f64) -> Result<()> {
        let _scope = crate::profile::scope("frame");
        let drawn =
            layer.on_update(&mut Tick::new(&self.target, &self.input, seconds, &mut self.clock));
        // A lost context is the real cause of whatever else went wrong.
        self.target.context().check_not_lost()?;
        drawn?;
        self.input.end_frame();
        Ok(())
    }
}
