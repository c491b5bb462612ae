//! Makes meshes solid, and lowers entities onto them.

use super::Document;
use crate::prelude::*;

impl Document {
    /// Makes the selection solid, or with none the whole scene.
    pub(crate) fn make_solid(&mut self) {
        let scene = self.scene();
        let roots: Vec<EntityId> = match self.selection() {
            Some(_) => self.selected_roots(),
            None => scene.entities().filter(|entity| scene.parent(*entity).is_none()).collect(),
        };
        for (entity, _) in scene.entities.trees(&roots) {
            self.edit(entity);
        }
        for root in roots {
            self.scene_to_draw().make_solid(root);
        }
    }

    /// Lowers each selected entity onto the mesh under it. The lowest goes first, so that they
    /// stack.
    #[cfg(feature = "physics3d")]
    pub(crate) fn lower_selection(&mut self) {
        let (mut roots, scene) = (self.selected_roots(), self.scene());
        let height = |root: &EntityId| scene.world_transform(*root).m24;
        roots.sort_by(|a, b| height(a).total_cmp(&height(b)));
        for root in roots {
            let Some(height) = self.scene_to_draw().height_above_surface(root) else {
                log::warn!("there is no surface under `{}`", self.scene().tag(root));
                continue;
            };
            let scene = self.edit(root);
            let to_local = scene.space_above(root).try_inverse().unwrap_or_default();
            let shift = to_local.transform_vector(&vec3(0.0, -height, 0.0));
            if let Some(transform) = scene.get_mut::<Transform>(root) {
                transform.translation.zip_apply(&shift, |part, shift| {
                    if shift != 0.0 {
                        *part = ((*part + shift) * 1e4).round() / 1e4 + 0.0;
                    }
                });
            }
        }
    }
}
