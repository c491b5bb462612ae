//! The last pass: sprites and text that are neither lit nor tone mapped, over all the rest.

use filbert::prelude::*;
use filbert::renderer::{Output, PassContext, RenderPass, View};

pub struct HudPass;

impl RenderPass for HudPass {
    fn name(&self) -> &'static str {
        "hud"
    }

    fn is_needed(&self, pass: &PassContext) -> bool {
        pass.look().srgb_blending
            || !pass.frame().overlay().is_empty()
            || !pass.frame().hud().is_empty()
    }

    fn run(&mut self, pass: &mut PassContext) -> Result<(), GlError> {
        let (frame, output) = (pass.frame(), pass.output());
        let in_world = pass.view().without_jitter();
        let in_pixels = View::new(Camera::pixels(output.size()));
        // The output has no entity ids, so what can be picked is drawn again into the scene's.
        let is_flat = pass.look().srgb_blending;
        let has_entities = is_flat || frame.overlay().has_entities() || frame.hud().has_entities();
        let mut ids = None;
        if has_entities
            && pass.settings().hdr
            && pass.settings().entity_ids
            && let (target, Attachment::Color(index)) =
                pass.scene_attachment(SceneTarget::EntityIds)?
        {
            ids = Some(target.only_output(index, Output::EntityId));
        }

        if is_flat {
            let batches = pass.draw_flat_sprites(&output, &in_world)?;
            pass.count_batches(batches);
            if let Some(ids) = &ids {
                pass.draw_flat_sprites(ids, &in_world)?;
            }
        }
        for (list, view) in [(frame.overlay(), in_world), (frame.hud(), in_pixels)] {
            let batches = pass.draw_list(&output, &view, list)?;
            pass.count_batches(batches);
            if let Some(ids) = ids.as_ref().filter(|_| list.has_entities()) {
                pass.draw_list(ids, &view, list)?;
            }
        }
        Ok(())
    }
}
