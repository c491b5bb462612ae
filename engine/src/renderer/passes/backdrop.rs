//! The backdrop pass: a copy of the opaque scene and the sky, for glass to look through and for
//! screen-space reflections. Its mipmaps are the blurs that rough surfaces see.

use crate::asset::{Effect, Handle};
use crate::renderer::pipeline::shading::BACKDROP;
use crate::renderer::resources::{Define, Variant, builtin};
use crate::renderer::{PassContext, RenderPass, Result};
use crate::spec::{FramebufferTextureSpecification, RenderState};

pub(in crate::renderer) struct BackdropPass {
    effect: Handle<Effect>,
}

impl BackdropPass {
    pub fn new() -> Self {
        Self { effect: builtin("backdrop") }
    }
}

impl RenderPass for BackdropPass {
    fn name(&self) -> &'static str {
        "backdrop"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.sees(|effect| {
            effect.transmits || effect.is_shiny && pass.look.screen_space_reflections
        })
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let mut attachment = FramebufferTextureSpecification::new(pass.light_format());
        attachment.sampler.mipmaps = true;
        let (scene, backdrop) =
            (pass.scene()?, pass.target("backdrop", pass.size(), [attachment])?);
        let variant =
            Variant::default().value(Define::LightRange, scene.variant.get(Define::LightRange));
        let variant =
            variant.with(Define::ScreenSpaceReflections, pass.look.screen_space_reflections);
        let shader = pass.shader_variant(&backdrop, &self.effect, variant)?;
        shader.set_uniform("u_Background", pass.frame().background().to_linear())?;
        pass.cover(backdrop.command().state(RenderState::OVERWRITE.encode_srgb(true)), &shader)?;
        pass.publish(BACKDROP, backdrop.color_attachment(0)?);
        Ok(())
    }
}
