//! Distance fog, blended over the scene by its depth.

use crate::asset::{Effect, Handle};
use crate::renderer::resources::builtin;
use crate::renderer::{PassContext, RenderPass, Result};
use crate::spec::{Blend, RenderState};

pub(in crate::renderer) struct FogPass {
    effect: Handle<Effect>,
}

impl FogPass {
    pub fn new() -> Self {
        Self { effect: builtin("fog") }
    }
}

impl RenderPass for FogPass {
    fn name(&self) -> &'static str {
        "fog"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look.fog > 0.0
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let picture = pass.picture()?;
        let shader = pass.shader(&picture, &self.effect)?;
        shader.set_uniform("u_Density", pass.look.fog)?;
        shader.set_uniform(
            "u_Color",
            pass.look.fog_color.unwrap_or(pass.frame().background()).to_linear(),
        )?;
        let state = RenderState::OVERWRITE.blend(Blend::Alpha).encode_srgb(true);
        pass.cover(picture.command().state(state), &shader)
    }
}
