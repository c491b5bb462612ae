//! Ground-truth ambient occlusion (GTAO). It runs before the meshes are lit, on a first drawing of
//! their depth and normals, so that it dims only the light from around them.

use super::survey::Survey;
use crate::asset::{Effect, Handle};
use crate::renderer::pipeline::shading::OCCLUSION;
use crate::renderer::{PassContext, RenderPass, Result};
use crate::spec::{RenderState, TextureFormat};

const SHADER: &str = "filbert:/shaders/indirect/gtao.glsl";
/// Of the size of the scene: about the gap between two light probes, which see to what is larger.
const RADIUS: f32 = 0.1;

pub(in crate::renderer) struct AmbientOcclusionPass {
    horizons: Handle<Effect>,
    blur: Handle<Effect>,
    survey: Survey,
}

impl AmbientOcclusionPass {
    pub fn new() -> Self {
        let (horizons, blur) = (Effect::new(SHADER), Effect::new(SHADER).define("BLUR"));
        Self { horizons: Handle::new(horizons), blur: Handle::new(blur), survey: Survey::default() }
    }
}

impl RenderPass for AmbientOcclusionPass {
    fn name(&self) -> &'static str {
        "ambient occlusion"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look.ambient_occlusion && pass.sees(|_| true)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        self.survey.update(pass);
        let noisy = pass.target("horizons", pass.size(), [TextureFormat::R8])?;
        let shader = pass.shader(&noisy, &self.horizons)?;
        shader.set_uniform("u_Radius", 2.0 * RADIUS * self.survey.region.half_size().max())?;
        pass.cover(noisy.command().state(RenderState::OVERWRITE), &shader)?;

        let smooth = pass.target("ambient occlusion", pass.size(), [TextureFormat::R8])?;
        let shader = pass.shader(&smooth, &self.blur)?;
        shader.set_texture("u_Noisy", noisy.color_attachment(0)?)?;
        pass.cover(smooth.command().state(RenderState::OVERWRITE), &shader)?;
        pass.publish(OCCLUSION, smooth.color_attachment(0)?);
        Ok(())
    }
}
