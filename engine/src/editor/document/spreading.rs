//! A change to one entity that others follow: the rest of the selection, and the meshes that share
//! its material.

use super::Document;
use crate::prelude::*;

impl Document {
    /// Does to all of the selection what has been done to the last of it since `before`.
    pub(crate) fn spread_change(&mut self, before: &Snapshot) {
        let selected = self.selected().to_vec();
        let Some((last, others)) = selected.split_last() else { return };
        let Some(after) = self.scene().snapshot(*last) else { return };
        others.iter().for_each(|&other| self.edit(other).repeat_change([before, &after], other));
        selected.iter().for_each(|entity| self.share_material(*entity));
    }

    /// Each shared material's name, and the meshes that have it.
    pub(crate) fn materials(&mut self) -> Vec<(String, Vec<EntityId>)> {
        let mut all = std::collections::BTreeMap::<&str, Vec<EntityId>>::new();
        for (entity, mesh) in self.scene_to_draw().query::<&MeshComponent>() {
            if !mesh.material_name.is_empty() {
                all.entry(&mesh.material_name).or_default().push(entity);
            }
        }
        all.into_iter().map(|(name, wearers)| (name.into(), wearers)).collect()
    }

    /// Gives an entity's material to all that have its name.
    pub(crate) fn share_material(&mut self, entity: EntityId) {
        let name = self.scene().get::<MeshComponent>(entity).map(|it| it.material_name.clone());
        if let Some(name) = name.filter(|name| !name.is_empty()) {
            let wearers = self.materials().into_iter().find(|(own, _)| *own == name);
            self.copy_material(entity, &wearers.unwrap_or_default().1);
        }
    }

    pub(crate) fn copy_material(&mut self, from: EntityId, onto: &[EntityId]) {
        let Some(source) = self.scene().get::<MeshComponent>(from).map(|it| it.clone()) else {
            return;
        };
        for &entity in onto {
            if let Some(mesh) = self.edit(entity).get_mut::<MeshComponent>(entity) {
                mesh.copy_material(&source);
            }
        }
    }
}
