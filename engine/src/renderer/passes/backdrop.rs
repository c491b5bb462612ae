//! The backdrop pass: a copy of the opaque scene and the sky, for glass to look through and for
//! screen-space reflections. Its mipmaps are the blurs that rough surfaces see.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, samplers};

const SHADER: &str = "filbert:/shaders/backdrop.glsl";

pub struct BackdropPass {
    plain: Handle<Effect>,
    with_distance: Handle<Effect>,
}

impl Default for BackdropPass {
    fn default() -> Self {
        Self {
            plain: Handle::new(Effect::new(SHADER)),
            with_distance: Handle::new(Effect::new(SHADER).define("DISTANCE_IN_ALPHA")),
        }
    }
}

impl RenderPass for BackdropPass {
    fn name(&self) -> &'static str {
        "backdrop"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        let has_reflections = pass.look().screen_space_reflections;
        pass.sees(|effect| effect.transmits() || effect.is_shiny() && has_reflections)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let mut attachment = FramebufferTextureSpecification::new(pass.light_format());
        attachment.sampler.mipmaps = true;
        let backdrop = pass.target("backdrop", pass.size(), [attachment])?;

        // The background is never exposed, so it is divided by what will later multiply it.
        let look = pass.look();
        let background = Vec4::from(pass.frame().background().to_linear()).xyz()
            / (look.exposure.max(1e-4) * pass.light_range());
        let effect = if look.screen_space_reflections { &self.with_distance } else { &self.plain };
        let shader = pass.shader(&backdrop, effect)?;
        shader.set_uniform("u_Background", background - pass.clear_light())?;
        backdrop
            .command()
            .state(RenderState::OVERWRITE.encode_srgb(true))
            .draw_fullscreen(&shader)?;
        pass.publish(samplers::BACKDROP, backdrop.color_attachment(0)?);
        Ok(())
    }
}
