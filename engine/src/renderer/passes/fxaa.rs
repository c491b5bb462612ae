//! Fast approximate anti-aliasing, on the finished colours, for where there is no multisampling.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass};

pub struct FxaaPass {
    effect: Handle<Effect>,
}

impl Default for FxaaPass {
    fn default() -> Self {
        Self { effect: Handle::new(Effect::new("filbert:/shaders/fxaa.glsl")) }
    }
}

impl RenderPass for FxaaPass {
    fn name(&self) -> &'static str {
        "fxaa"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().fxaa
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let display = pass.display()?;
        pass.draw_fullscreen(&display, &self.effect)
    }
}
