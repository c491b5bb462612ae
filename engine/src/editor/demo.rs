//! A program that runs in the viewport, where the GL inspector can look inside it.

use crate::prelude::*;

/// A layer that shows how its picture was made.
pub trait Demo: Layer {
    /// Its scene renderer, if it has one.
    fn renderer(&self) -> Option<&SceneRenderer> {
        None
    }

    /// One of the pictures that it made on the way to its last frame.
    fn target(&self, which: SceneTarget) -> Option<(&Framebuffer, Attachment)> {
        self.renderer()?.target(which)
    }

    /// All of its own framebuffers.
    fn framebuffers(&self) -> Vec<&Framebuffer> {
        self.renderer().into_iter().flat_map(SceneRenderer::framebuffers).collect()
    }

    /// What its depth attachment was drawn through.
    fn projection(&self) -> Option<Projection> {
        None
    }

    /// The name of what its last frame shows at a pixel.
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

/// A line of the Demos menu.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DemoEntry {
    /// What the menu calls it.
    pub name: &'static str,
    /// What it is about, in a line.
    pub shows: &'static str,
    /// Starts it. It is started again when the settings change.
    pub create: Create,
    /// Whether it draws straight to its target, which must then do the multisampling. It does
    /// unless set.
    pub draws_directly: bool,
}

impl DemoEntry {
    /// An entry from its parts.
    pub const fn new(name: &'static str, shows: &'static str, create: Create) -> Self {
        Self { name, shows, create, draws_directly: true }
    }

    /// Says that it draws to framebuffers of its own, which it then shows.
    #[must_use]
    pub const fn offscreen(self) -> Self {
        Self { draws_directly: false, ..self }
    }

    /// How many of `samples` the target that it is given should have.
    pub fn output_samples(&self, samples: u32) -> u32 {
        if self.draws_directly { samples } else { 1 }
    }
}
