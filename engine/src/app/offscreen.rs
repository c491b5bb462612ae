//! Running a layer with no window.

use super::{Event, Input, Layer, Propagation, Result, Tick};
use crate::opengl::{Context, Framebuffer};
use crate::spec::{FramebufferSpecification, TextureFormat};

/// Stands in for a window: it has a framebuffer, and you supply the time and the events.
pub struct Offscreen {
    pub(super) target: Framebuffer,
    pub(super) input: Input,
    pub(super) clock: f32,
}

pub(super) const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8, TextureFormat::Depth];

impl Offscreen {
    /// A target of this size, with as many of `samples` as the driver has.
    pub fn new(context: &Context, [width, height]: [u32; 2], samples: u32) -> Result<Self> {
        let samples = match samples {
            ..=1 => 1,
            _ => Framebuffer::max_samples(context, &FORMATS, samples).unwrap_or(1),
        };
        let specification = FramebufferSpecification::new(width, height, FORMATS).samples(samples);
        Ok(Self::with_target(Framebuffer::new(context, specification.label("output"))?))
    }

    pub(super) fn with_target(target: Framebuffer) -> Self {
        Self { target, input: Input::default(), clock: 0.0 }
    }

    /// What the layer has drawn.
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

    /// Has the layer draw the moment that is `time` seconds from the start.
    pub fn update(&mut self, layer: &mut (impl Layer + ?Sized), time: f32) -> Result<()> {
        layer.on_update(&mut Tick::new(&self.target, &self.input, time, &mut self.clock))?;
        self.input.end_frame();
        Ok(())
    }
}
