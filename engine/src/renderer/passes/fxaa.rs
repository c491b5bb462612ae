//! Fast approximate anti-aliasing, on the finished colours, for where there is no multisampling.

use crate::asset::{Effect, Handle};
use crate::renderer::resources::builtin;
use crate::renderer::{PassContext, RenderPass, Result};

pub(in crate::renderer) struct FxaaPass {
    effect: Handle<Effect>,
}

impl FxaaPass {
    pub fn new() -> Self {
        Self { effect: builtin("fxaa") }
    }
}

impl RenderPass for FxaaPass {
    fn name(&self) -> &'static str {
        "fxaa"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.needs_fxaa()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let display = pass.display()?;
        pass.draw_fullscreen(&display, &self.effect)
    }
}
