//! A program that runs in the viewport, where the GL inspector can look inside it.

use super::Slider;
use crate::prelude::*;

/// A layer that the editor can run in its viewport and inspect.
pub trait Demo: Layer {
    /// The numbers that the viewer may change between frames.
    fn sliders(&mut self) -> &mut [Slider] {
        &mut []
    }

    /// The demo's scene renderer, if it has one.
    fn renderer(&self) -> Option<&SceneRenderer> {
        None
    }

    /// One of the intermediate render targets of the demo's last frame.
    fn target(&self, which: SceneTarget) -> Option<(&Framebuffer, Attachment)> {
        self.renderer()?.target(which)
    }

    /// All framebuffers that the demo owns.
    fn framebuffers(&self) -> Vec<&Framebuffer> {
        self.renderer().into_iter().flat_map(SceneRenderer::framebuffers).collect()
    }

    /// The projection that the demo's depth attachment was drawn with.
    fn projection(&self) -> Option<Projection> {
        None
    }

    /// Returns the name of the object at a pixel of the demo's last frame.
    fn pick(&self, _x: u32, _y: u32) -> Result<Option<String>> {
        Ok(None)
    }
}

impl Layer for Box<dyn Demo> {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        (**self).on_update(tick)
    }

    fn on_event(&mut self, event: &Event) -> Propagation {
        (**self).on_event(event)
    }
}

type Create = fn(&Context, RenderSettings) -> Result<Box<dyn Demo>>;

/// An entry in the editor's Demos menu.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DemoEntry {
    /// The demo's name in the menu.
    pub name: &'static str,
    /// A one-line description of the demo.
    pub shows: &'static str,
    /// Creates the demo. The editor calls this again when the render settings change.
    pub create: Create,
    /// Whether the demo draws straight to its target, which must then be multisampled. The default
    /// is true.
    pub draws_directly: bool,
}

impl DemoEntry {
    /// Creates an entry for a demo that draws straight to its target.
    pub const fn new(name: &'static str, shows: &'static str, create: Create) -> Self {
        Self { name, shows, create, draws_directly: true }
    }

    /// Marks the demo as drawing to framebuffers of its own, so that its target needs no
    /// multisampling.
    #[must_use]
    pub const fn offscreen(self) -> Self {
        Self { draws_directly: false, ..self }
    }

    /// The number of samples that the demo's target should have, when the settings ask for
    /// `samples`.
    pub fn output_samples(&self, samples: u32) -> u32 {
        if self.draws_directly { samples } else { 1 }
    }
}
