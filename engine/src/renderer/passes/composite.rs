//! The composite pass: HDR light and bloom are tone mapped, laid over the background and encoded.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, samplers};

pub struct CompositePass {
    /// By whether there is bloom, and then by whether the scene was cleared to the background.
    effects: [[Handle<Effect>; 2]; 2],
}

impl Default for CompositePass {
    fn default() -> Self {
        let effect = |defines: [Option<&str>; 2]| {
            let plain = Effect::new("filbert:/shaders/composite.glsl");
            Handle::new(defines.into_iter().flatten().fold(plain, Effect::define))
        };
        let effects = [None, Some("BLOOM")].map(|bloom| {
            [None, Some("SCENE_HOLDS_BACKGROUND")].map(|background| effect([bloom, background]))
        });
        Self { effects }
    }
}

impl RenderPass for CompositePass {
    fn name(&self) -> &'static str {
        "composite"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.settings().hdr
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let (scene, display) = (pass.scene()?, pass.display()?);
        let has_bloom = pass.published(samplers::BLOOM).is_some();
        let effect = &self.effects[usize::from(has_bloom)][usize::from(pass.holds_background())];
        let shader = pass.shader(&display, effect)?;
        shader.set_texture("u_Scene", scene.color_attachment(0)?)?;
        shader.set_uniform("u_BloomStrength", pass.look().bloom)?;
        shader.set_uniform("u_LightRange", pass.light_range())?;
        shader.set_uniform("u_Background", pass.frame().background().to_linear())?;
        shader.set_uniform("u_ClearLight", pass.clear_light())?;
        shader.set_uniform("u_ClearExposure", pass.frame().look().exposure)?;
        // The shader's output is sRGB already.
        display.command().state(RenderState::OVERWRITE.encode_srgb(false)).draw_fullscreen(&shader)
    }
}
