//! The composite pass: HDR light and bloom are tone mapped, laid over the background and encoded.

use crate::asset::{Effect, Handle};
use crate::renderer::resources::{Define, Variant, builtin};
use crate::renderer::{PassContext, RenderPass, Result};
use crate::spec::RenderState;

pub(in crate::renderer) struct CompositePass {
    effect: Handle<Effect>,
}

impl CompositePass {
    pub fn new() -> Self {
        Self { effect: builtin("composite") }
    }
}

impl RenderPass for CompositePass {
    fn name(&self) -> &'static str {
        "composite"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.settings().hdr
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let (scene, display, frame) = (pass.scene()?, pass.display()?, pass.frame());
        let variant = Variant::default()
            .tone_mapping(frame.look().tone_mapping)
            .value(Define::LightRange, scene.variant.get(Define::LightRange))
            .with(Define::Bloom, pass.published("filbert_Bloom").is_some());
        let shader = pass.shader_variant(&display, &self.effect, variant)?;
        shader.set_texture("u_Scene", scene.color_attachment(0)?)?;
        shader.set_uniform("u_BloomStrength", frame.look().bloom)?;
        shader.set_uniform("u_Background", frame.background().to_linear())?;
        // The shader's output is sRGB already.
        pass.cover(display.command().state(RenderState::OVERWRITE.encode_srgb(false)), &shader)
    }
}
