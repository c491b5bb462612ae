//! A change to one entity that others follow: the rest of the selection, and the meshes that share
//! its material.

use super::Document;
use crate::prelude::*;
use crate::scene::file::yaml::Node;

impl Document {
    /// Does to all of the selection what has been done to the last of it since `before`.
    pub(crate) fn spread_change(&mut self, before: &Snapshot) {
        let selected = self.selected().to_vec();
        let Some((last, others)) = selected.split_last() else { return };
        let Some(after) = self.scene().snapshot(*last) else { return };
        others.iter().for_each(|&other| repeat_change(self.edit(other), [before, &after], other));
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
        let name = self.scene().get::<MeshComponent>(entity).map(|mesh| mesh.material_name.clone());
        if let Some(name) = name.filter(|name| !name.is_empty()) {
            let wearers = self.materials().into_iter().find(|(own, _)| *own == name);
            self.copy_material(entity, &wearers.unwrap_or_default().1);
        }
    }

    pub(crate) fn copy_material(&mut self, from: EntityId, onto: &[EntityId]) {
        let Some(source) = self.scene().get::<MeshComponent>(from).map(|mesh| mesh.clone()) else {
            return;
        };
        for &entity in onto {
            if let Some(mesh) = self.edit(entity).get_mut::<MeshComponent>(entity) {
                mesh.copy_material(&source);
            }
        }
    }
}

/// Does to `target` what was done to another entity between two snapshots. Its name, its parent and
/// the values that were not touched stay its own.
fn repeat_change(scene: &mut Scene, [before, after]: [&Snapshot; 2], target: EntityId) {
    let Some(mut own) = scene.snapshot(target) else { return };
    for kind in scene.kinds().iter().map(ComponentKind::key).filter(|key| *key != Tag::KEY) {
        match (before.node.get(kind), after.node.get(kind), own.node.get_mut(kind)) {
            (Some(before), Some(after), Some(own)) => repeat(before, after, own),
            (None, Some(added), None) => own.node.set(kind, added.without_comments()),
            (Some(_), None, Some(_)) => _ = own.node.remove(kind),
            _ => {}
        }
    }
    scene.restore(target, Some(&own));
}

fn repeat(before: &Node, after: &Node, own: &mut Node) {
    // Merging the old value into the new keeps its comments.
    let replace = |own: &mut Node, new: &Node| {
        let old = std::mem::replace(own, new.without_comments());
        own.merge(old);
    };
    for (key, new) in after.pairs().filter(|(key, new)| before.get(key) != Some(new)) {
        match (before.get(key), own.get_mut(key)) {
            (Some(old), Some(own)) if old.is_map() && own.is_map() => repeat(old, new, own),
            (Some(old), Some(own))
                if ["Translation", "Rotation", "Scale"].contains(&key)
                    && own.items().len() == 3 =>
            {
                let axes = old.items().iter().zip(new.items()).zip(own.items());
                let axes = axes.map(|((old, new), own)| if old == new { own } else { new });
                replace(own, &Node::list(axes.cloned().collect()));
            }
            (_, Some(own)) => replace(own, new),
            (_, None) => own.set_named(key, new.without_comments()),
        }
    }
    for (key, _) in before.pairs().filter(|(key, _)| after.get(key).is_none()) {
        own.take(key);
    }
}
