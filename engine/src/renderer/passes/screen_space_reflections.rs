//! Screen-space reflections. Once the opaque scene is in the backdrop, the shiny meshes are drawn
//! again, and `indirect/screen_space_reflections.glsl` follows their rays across it.
//!
//! Most engines do this in a full-screen pass over a G-buffer. Drawing again needs none, and keeps
//! the multisampled edges.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, samplers};

pub struct ScreenSpaceReflectionPass;

impl RenderPass for ScreenSpaceReflectionPass {
    fn name(&self) -> &'static str {
        "screen-space reflections"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().screen_space_reflections && pass.published(samplers::BACKDROP).is_some()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let picture = pass.picture()?;
        pass.draw_meshes(&picture, &pass.view().only_effects(&Effect::is_shiny).redrawn())
    }
}
