//! Distance fog, blended over the scene by its depth.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass};

pub struct FogPass {
    effect: Handle<Effect>,
}

impl Default for FogPass {
    fn default() -> Self {
        Self { effect: Handle::new(Effect::new("filbert:/shaders/fog.glsl")) }
    }
}

impl RenderPass for FogPass {
    fn name(&self) -> &'static str {
        "fog"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().fog > 0.0
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let picture = pass.picture()?;
        let color = pass.look().fog_color.unwrap_or(pass.frame().background());
        let shader = pass.shader(&picture, &self.effect)?;
        shader.set_uniform("u_Density", pass.look().fog)?;
        shader.set_uniform("u_Color", color.to_linear())?;
        let state = RenderState::OVERWRITE.blend(Blend::Alpha).encode_srgb(true);
        picture.command().state(state).draw_fullscreen(&shader)
    }
}
