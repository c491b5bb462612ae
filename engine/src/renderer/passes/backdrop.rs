//! The backdrop pass: copies the opaque scene and the sky, if any glass or reflection will read them.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass};

pub struct BackdropPass;

impl RenderPass for BackdropPass {
    fn name(&self) -> &'static str {
        "backdrop"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        let has_reflections = pass.look().screen_space_reflections;
        pass.sees(|effect| effect.transmits() || effect.is_shiny() && has_reflections)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        pass.update_backdrop()
    }
}
