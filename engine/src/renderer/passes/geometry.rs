//! The passes that draw the scene through the frame's camera.

use filbert::prelude::*;
use filbert::renderer::{PassContext, RenderPass};

/// With more lights than this, shading hidden surfaces costs more than drawing the meshes twice.
const MANY_LIGHTS: usize = 7;

/// Draws the opaque meshes.
pub struct GeometryPass;

impl RenderPass for GeometryPass {
    fn name(&self) -> &'static str {
        "geometry"
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let picture = pass.picture()?;
        // Where light is costly, a depth prepass makes sure that only the nearest surface is lit.
        if pass.look().light_probes || pass.frame().lights().len() > MANY_LIGHTS {
            pass.draw_meshes(&picture, &pass.view().depth_prepass())?;
        }
        pass.draw_meshes(&picture, &pass.view())
    }
}

/// Draws the sky. It comes after the opaque meshes, so that it is shaded only where it shows.
pub struct SkyPass;

impl RenderPass for SkyPass {
    fn name(&self) -> &'static str {
        "sky"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.frame().sky().is_some_and(|sky| sky.visible)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let picture = pass.picture()?;
        pass.draw_sky(&picture, &pass.view())
    }
}

/// Draws the sprites and the transparent meshes, back to front.
pub struct BlendedPass;

impl RenderPass for BlendedPass {
    fn name(&self) -> &'static str {
        "blended"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.has_blended()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let picture = pass.picture()?;
        let batches = pass.draw_blended(&picture, &pass.view())?;
        pass.count_batches(batches);
        Ok(())
    }
}

/// Draws the scene again for its entity ids, on a driver that cannot multisample them with the colour.
pub struct EntityIdPass;

impl RenderPass for EntityIdPass {
    fn name(&self) -> &'static str {
        "entity ids"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        let settings = pass.settings();
        settings.hdr && settings.entity_ids && !pass.has_attachment(SceneTarget::EntityIds)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        pass.scene_attachment(SceneTarget::EntityIds).map(drop)
    }
}
