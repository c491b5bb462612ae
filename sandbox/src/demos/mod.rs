//! The demos, one to a file, in the order of the series. They use the engine's public API alone.

mod assemblers;
mod breakout;
mod common;
mod layouts;
mod lights;
mod materials;
mod model;
mod picking;
mod post_effect;
mod render_targets;
mod scrolling;
mod shadows;
pub mod showcase;
mod sprites;
mod submission;
mod text;
mod triangle;

pub use common::Viewer;
use filbert::prelude::*;

/// A layer that `sandbox render` and the editor can also look inside.
pub trait Demo: Layer {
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
    fn lens(&self) -> Option<Projection> {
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

pub struct Entry {
    pub name: &'static str,
    pub shows: &'static str,
    pub create: fn(&Context, RenderSettings) -> Result<Box<dyn Demo>>,
    draws: Draws,
}

enum Draws {
    /// Straight to its target, which must do the multisampling.
    Directly,
    /// To framebuffers of its own, which it then shows.
    Offscreen,
}

impl Entry {
    /// How many of `samples` the target that it is given should have.
    pub fn output_samples(&self, samples: u32) -> u32 {
        match self.draws {
            Draws::Directly => samples,
            Draws::Offscreen => 1,
        }
    }
}

macro_rules! demos {
    ($($name:literal, $module:ident, $draws:ident, $shows:literal;)*) => {
        pub const ALL: &[Entry] = &[$(Entry {
            name: $name,
            shows: $shows,
            create: |context, settings| Ok(Box::new($module::create(context, settings)?)),
            draws: Draws::$draws,
        }),*];
    };
}

demos! {
    "triangle", triangle, Directly, "A buffer layout, a vertex array and a shader";
    "layouts", layouts, Directly, "The same vertices interleaved, split, packed and instanced";
    "sprites", sprites, Directly, "Quads, sheets, circles and lines in a batch, with a 2D camera";
    "text", text, Directly, "Kerning, alignment and measuring, sharp at any zoom";
    "assemblers", assemblers, Directly, "Simple, tiled and nine-slice sprites, and one of your own";
    "scrolling", scrolling, Directly, "A custom vertex format: 1,152 speeds in one draw call";
    "breakout", breakout, Directly, "A whole game in one file";
    "render-targets", render_targets, Offscreen, "One pass that writes four attachments";
    "picking", picking, Offscreen, "Three quads in one draw call, told apart by an id attachment";
    "shadows", shadows, Offscreen, "A depth-only pass, and the shadows that come of it";
    "model", model, Offscreen, "An OBJ file with its materials, to orbit and click";
    "materials", materials, Offscreen, "Roughness against metalness, under the sky";
    "lights", lights, Offscreen, "Point and spot lights, each with its shadows";
    "post-effect", post_effect, Offscreen, "A full-screen pass of your own";
    "submission", submission, Offscreen, "A simulation thread that only submits frames";
    "showcase", showcase, Offscreen, "All of the 3D renderer in one scene";
}

pub fn find(name: &str) -> Option<&'static Entry> {
    ALL.iter().find(|demo| demo.name == name)
}
