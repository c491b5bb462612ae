//! The bloom pass: the light above white is downsampled along a chain of targets, then upsampled
//! and mixed back. Blurring a small target reaches far and costs little.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, Target, samplers};

/// How much of each level comes from the wider blurs below it.
const SCATTER: f32 = 0.6;
const LEVELS: [&str; 5] = ["bloom 1/4", "bloom 1/8", "bloom 1/16", "bloom 1/32", "bloom 1/64"];

pub struct BloomPass {
    effect: Handle<Effect>,
}

impl Default for BloomPass {
    fn default() -> Self {
        Self { effect: Handle::new(Effect::new("filbert:/shaders/bloom.glsl")) }
    }
}

impl RenderPass for BloomPass {
    fn name(&self) -> &'static str {
        "bloom"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.settings().hdr && pass.look().bloom > 0.0
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let white = 1.0 / (pass.look().exposure.max(1e-6) * pass.light_range());

        let mut from = pass.scene()?;
        for index in 0..LEVELS.len() {
            let to = level(pass, index)?;
            let threshold = if index == 0 { white } else { 0.0 };
            self.blur(pass, [&from, &to], threshold, Blend::Off)?;
            from = to;
        }
        for index in (0..LEVELS.len() - 1).rev() {
            let to = level(pass, index)?;
            self.blur(pass, [&from, &to], 0.0, Blend::Alpha)?;
            from = to;
        }
        pass.publish(samplers::BLOOM, from.color_attachment(0)?);
        Ok(())
    }
}

impl BloomPass {
    fn blur(
        &self,
        pass: &mut PassContext,
        [from, to]: [&Target; 2],
        threshold: f32,
        blend: Blend,
    ) -> Result<(), GlError> {
        let shader = pass.shader(to, &self.effect)?;
        shader.set_texture("u_Source", from.color_attachment(0)?)?;
        shader.set_uniform("u_Threshold", threshold)?;
        shader.set_uniform("u_Weight", SCATTER)?;
        to.command().state(RenderState::OVERWRITE.blend(blend)).draw_fullscreen(&shader)
    }
}

fn level<'a>(pass: &mut PassContext<'a>, index: usize) -> Result<Target<'a>, GlError> {
    let format = pass.drawable_format(TextureFormat::R11fG11fB10f);
    pass.target(LEVELS[index], pass.size().map(|side| side >> (index + 2)), [format])
}
