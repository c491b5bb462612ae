//! Distance fog, blended over the opaque scene by its depth. What blends comes later, and fogs itself.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass, samplers};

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
        let fog = Vec4::from(color.to_linear()).xyz().push(pass.look().fog);
        pass.publish_uniform(samplers::FOG, [fog]);

        // From `gl_FragCoord` to the world. In doubles: a far plane makes the matrix nearly singular.
        let [width, height] = picture.size().map(f64::from);
        let to_clip_space = glm::translation(&glm::DVec3::repeat(-1.0))
            * glm::scaling(&vec3(2.0 / width, 2.0 / height, 2.0));
        let to_world = pass.view_projection().cast::<f64>().try_inverse().unwrap_or_default();
        pass.publish_uniform("u_FrameFogUnproject", [(to_world * to_clip_space).cast::<f32>()]);

        let shader = pass.shader(&picture, &self.effect)?;
        shader.set_uniform("u_Density", pass.look().fog)?;
        shader.set_uniform("u_Color", color.to_linear())?;
        let state = RenderState::OVERWRITE.blend(Blend::Alpha).encode_srgb(true);
        picture.command().state(state).draw_fullscreen(&shader)
    }
}
