//! Screen-space reflections. Once the opaque scene is in the backdrop, the shiny meshes are drawn
//! again, and `indirect/screen_space_reflections.glsl` follows their rays across it.
//!
//! Most engines do this in a full-screen pass over a G-buffer. Drawing again needs none, and keeps
//! the multisampled edges.

use crate::renderer::pipeline::shading::BACKDROP;
use crate::renderer::{PassContext, RenderPass, Result};

pub(in crate::renderer) struct ScreenSpaceReflectionPass;

impl RenderPass for ScreenSpaceReflectionPass {
    fn name(&self) -> &'static str {
        "screen-space reflections"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look.screen_space_reflections && pass.published(BACKDROP).is_some()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let picture = pass.picture()?;
        pass.redraw_shiny(&picture)
    }
}
