//! The last pass: sprites and text that are neither lit nor tone mapped, over all the rest.

use crate::opengl::Attachment;
use crate::renderer::resources::{Define, Variant};
use crate::renderer::{Camera, PassContext, RenderPass, Result, SceneTarget, View};

pub(in crate::renderer) struct HudPass;

impl RenderPass for HudPass {
    fn name(&self) -> &'static str {
        "hud"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        !pass.frame().overlay.is_empty() || !pass.frame().hud.is_empty()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<()> {
        let (frame, output) = (pass.frame(), pass.output.clone());
        let in_pixels = View::new(Camera::pixels(output.size()));
        for (list, view) in [(&frame.overlay, pass.view()), (&frame.hud, in_pixels)] {
            let batches = pass.draw_list(&output, &view, list)?;
            pass.gpu.statistics.sprites += batches;

            if list.has_entities() && pass.gpu.locate(SceneTarget::EntityIds).is_some() {
                let (mut ids, attachment) = pass.scene_attachment(SceneTarget::EntityIds)?;
                let Attachment::Color(location) = attachment else { continue };
                ids.variant = Variant::default().value(Define::EntityIdTarget, Some(location));
                pass.draw_list(&ids, &view, list)?;
            }
        }
        Ok(())
    }
}
