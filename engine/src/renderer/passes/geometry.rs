//! The passes that draw the scene through the frame's camera.

use crate::renderer::{PassContext, RenderPass, Result, SceneTarget};

/// The opaque meshes.
pub(in crate::renderer) struct GeometryPass;

impl RenderPass for GeometryPass {
    fn name(&self) -> &'static str {
        "geometry"
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let picture = pass.picture()?;
        pass.draw_meshes(&picture, &pass.view())
    }
}

/// The sky comes after them, so that it is shaded only where it shows.
pub(in crate::renderer) struct SkyPass;

impl RenderPass for SkyPass {
    fn name(&self) -> &'static str {
        "sky"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.frame().sky().is_some_and(|sky| sky.visible)
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let picture = pass.picture()?;
        pass.draw_sky(&picture, &pass.view())
    }
}

/// Sprites, and the meshes that show what is behind them.
pub(in crate::renderer) struct BlendedPass;

impl RenderPass for BlendedPass {
    fn name(&self) -> &'static str {
        "blended"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.has_blended()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let picture = pass.picture()?;
        let batches = pass.draw_blended(&picture, &pass.view())?;
        pass.gpu.statistics.sprites += batches;
        Ok(())
    }
}

/// All of that once more for its ids, where those could not be an attachment of the picture.
pub(in crate::renderer) struct EntityIdPass;

impl RenderPass for EntityIdPass {
    fn name(&self) -> &'static str {
        "entity ids"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        let settings = pass.settings();
        settings.hdr && settings.entity_ids && pass.gpu.locate(SceneTarget::EntityIds).is_none()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        pass.scene_attachment(SceneTarget::EntityIds).map(drop)
    }
}
