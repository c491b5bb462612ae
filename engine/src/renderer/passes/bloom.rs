//! The bloom pass: the light above white is halved down a chain of targets, then mixed back up.
//! Small targets blur far for little.

use crate::asset::{Effect, Handle};
use crate::renderer::lighting::LightFormat;
use crate::renderer::resources::builtin;
use crate::renderer::{PassContext, RenderPass, Result, Target};
use crate::spec::{Blend, RenderState, TextureFormat};

/// How much of each level comes from the wider ones below it.
const SCATTER: f32 = 0.6;
const LEVELS: [&str; 5] = ["bloom 1/4", "bloom 1/8", "bloom 1/16", "bloom 1/32", "bloom 1/64"];

pub(in crate::renderer) struct BloomPass {
    effect: Handle<Effect>,
}

impl BloomPass {
    pub fn new() -> Self {
        Self { effect: builtin("bloom") }
    }

    fn blur(
        &self,
        pass: &mut PassContext,
        [from, to]: [&Target; 2],
        threshold: f32,
        blend: Blend,
    ) -> Result<()> {
        let shader = pass.shader(to, &self.effect)?;
        shader.set_texture("u_Source", from.color_attachment(0)?)?;
        shader.set_uniform("u_Threshold", threshold)?;
        shader.set_uniform("u_Weight", SCATTER)?;
        pass.cover(to.command().state(RenderState::OVERWRITE.blend(blend)), &shader)
    }
}

impl RenderPass for BloomPass {
    fn name(&self) -> &'static str {
        "bloom"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.settings().hdr && pass.frame().look().bloom > 0.0
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let range = LightFormat::nearest_to(pass.settings().color_format, pass.context()).range;
        let white = 1.0 / (pass.frame().look().exposure.max(1e-6) * f32::from(range));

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
        pass.publish("filbert_Bloom", from.color_attachment(0)?);
        Ok(())
    }
}

fn level<'a>(pass: &mut PassContext<'a>, index: usize) -> Result<Target<'a>> {
    let format = LightFormat::nearest_to(TextureFormat::R11fG11fB10f, pass.context()).format;
    pass.target(LEVELS[index], pass.size().map(|side| side >> (index + 2)), [format])
}
