//! Keeps exactly one camera primary as the scene is edited.

use super::Document;
use crate::prelude::*;

impl Document {
    pub(crate) fn primary_cameras(&self) -> Vec<EntityId> {
        let (scene, mut cameras) = (self.scene(), self.scene().entities_with::<&CameraComponent>());
        cameras.retain(|entity| {
            scene.get::<CameraComponent>(*entity).is_some_and(|camera| camera.primary)
        });
        cameras
    }

    /// Lets the next camera that is created take over.
    pub(crate) fn make_no_camera_primary(&mut self) {
        for entity in self.primary_cameras() {
            if let Some(camera) = self.edit(entity).get_mut::<CameraComponent>(entity) {
                camera.primary = false;
            }
        }
    }

    /// Leaves one primary camera after an edit, given the primary cameras from `before` it. A new
    /// camera does not take over, but a `chosen` one does. If the primary camera was deleted,
    /// another replaces it.
    pub(crate) fn keep_one_primary(&mut self, before: &[EntityId], chosen: Option<EntityId>) {
        let (now, cameras) =
            (self.primary_cameras(), self.scene().entities_with::<&CameraComponent>());
        let has_gone = before.iter().any(|entity| !cameras.contains(entity));
        let kept = chosen.iter().chain(before).chain(&now).find(|entity| now.contains(entity));
        let Some(&kept) = kept.or(cameras.first().filter(|_| has_gone)).filter(|_| now != before)
        else {
            return;
        };
        for entity in now.iter().copied().chain([kept]) {
            if let Some(camera) = self.edit(entity).get_mut::<CameraComponent>(entity) {
                camera.primary = entity == kept;
            }
        }
        if !before.is_empty() && !before.contains(&kept) {
            log::info!("`{}` is now the primary camera", self.scene().tag(kept));
        }
    }
}
