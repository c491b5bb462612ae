//! Ground-truth ambient occlusion (GTAO). It runs before the meshes are lit, on a prepass of their
//! depth, so that it dims only the ambient light.

use filbert::prelude::*;
use filbert::renderer::{PassContext, ProbeVolume, RenderPass, samplers};

const SHADER: &str = "filbert:/shaders/indirect/gtao.glsl";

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
        // The light probes take care of anything larger. With none, it must reach farther.
        let reach = if pass.look().light_probes { 1.0 } else { 1.5 };
        shader.set_uniform("u_Radius", reach * self.volume.scale())?;
        noisy.command().draw_fullscreen(&shader)?;
        if pass.look().taa {
            // Each frame has other noise, so the history smooths it better than a blur would.
            pass.publish(samplers::OCCLUSION, noisy.color_attachment(0)?);
            return Ok(());
        }

        let smooth = pass.target("ambient occlusion", pass.size(), [TextureFormat::R8])?;
        let shader = pass.shader(&smooth, &self.blur)?;
        shader.set_texture("u_Noisy", noisy.color_attachment(0)?)?;
        smooth.command().draw_fullscreen(&shader)?;
        pass.publish(samplers::OCCLUSION, smooth.color_attachment(0)?);
        Ok(())
    }
}
