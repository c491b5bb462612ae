//! Ground-truth ambient occlusion (GTAO). It runs before the meshes are lit, on a prepass of their
//! depth and normals, so that it dims only the ambient light.

use filbert::prelude::*;
use filbert::renderer::{PassContext, ProbeVolume, RenderPass, samplers};

const SHADER: &str = "filbert:/shaders/indirect/gtao.glsl";
/// How far occlusion reaches, as a share of the scene's size. It is about the spacing of the light
/// probes, which take care of anything larger.
const RADIUS: f32 = 0.1;

pub struct AmbientOcclusionPass {
    horizons: Handle<Effect>,
    blur: Handle<Effect>,
    volume: ProbeVolume,
}

impl Default for AmbientOcclusionPass {
    fn default() -> Self {
        Self {
            horizons: Handle::new(Effect::new(SHADER)),
            blur: Handle::new(Effect::new(SHADER).define("BLUR")),
            volume: ProbeVolume::default(),
        }
    }
}

impl RenderPass for AmbientOcclusionPass {
    fn name(&self) -> &'static str {
        "ambient occlusion"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().ambient_occlusion && pass.sees(|_| true)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        self.volume.update(pass);
        let noisy = pass.target("horizons", pass.size(), [TextureFormat::R8])?;
        let shader = pass.shader(&noisy, &self.horizons)?;
        shader.set_uniform("u_Radius", 2.0 * RADIUS * self.volume.bounds().half_size().max())?;
        noisy.command().draw_fullscreen(&shader)?;

        let smooth = pass.target("ambient occlusion", pass.size(), [TextureFormat::R8])?;
        let shader = pass.shader(&smooth, &self.blur)?;
        shader.set_texture("u_Noisy", noisy.color_attachment(0)?)?;
        smooth.command().draw_fullscreen(&shader)?;
        pass.publish(samplers::OCCLUSION, smooth.color_attachment(0)?);
        Ok(())
    }
}
