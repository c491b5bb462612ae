//! The last pass: sprites and text that are neither lit nor tone mapped, over all the rest.

use filbert::prelude::*;
use filbert::renderer::{Output, PassContext, RenderPass, View};

pub struct HudPass;

impl RenderPass for HudPass {
    fn name(&self) -> &'static str {
        "hud"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        !pass.frame().overlay().is_empty() || !pass.frame().hud().is_empty()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let (frame, output) = (pass.frame(), pass.output());
        let in_world = pass.view().without_jitter();
        let in_pixels = View::new(Camera::pixels(output.size()));
        for (list, view) in [(frame.overlay(), in_world), (frame.hud(), in_pixels)] {
            let batches = pass.draw_list(&output, &view, list)?;
            pass.count_batches(batches);

            // The output has no entity ids, so the list is drawn again into the scene's.
            if list.has_entities()
                && pass.settings().hdr
                && pass.settings().entity_ids
                && let (ids, Attachment::Color(index)) =
                    pass.scene_attachment(SceneTarget::EntityIds)?
            {
                pass.draw_list(&ids.only_output(index, Output::EntityId), &view, list)?;
            }
        }
        Ok(())
    }
}
