//! Repeats an edit of one entity on others: the rest of the selection, and the meshes that share
//! its material.

use super::Document;
use crate::prelude::*;
use crate::scene::ScriptComponent;
use crate::scene::file::yaml::Node;

impl Document {
    /// Applies to the whole selection the changes made to the last selected entity since `before`.
    pub(crate) fn repeat_on_selection(&mut self, before: &Snapshot) {
        let selected = self.selected().to_vec();
        let Some((last, others)) = selected.split_last() else { return };
        let Some(after) = self.scene().snapshot(*last) else { return };
        for &other in others {
            repeat_change(self.edit(other), [before, &after], other);
        }
        for entity in &selected {
            self.share_material(*entity);
        }
    }

    /// Gives the whole selection the value that the last selected entity has in one field, which is
    /// named as in `SpriteRendererComponent/Color`.
    pub(crate) fn unify_selection(&mut self, field: &str) {
        let Some(shown) = self.selection().and_then(|entity| self.scene().snapshot(entity)) else {
            return;
        };
        let script_field = field.strip_prefix("ScriptComponent/ScriptFields/");
        let value = self.selection().zip(script_field).and_then(|(entity, name)| {
            self.scene().get::<ScriptComponent>(entity)?.get(name).cloned()
        });
        for entity in self.selected().to_vec() {
            let scene = self.edit(entity);
            if let Some((script, name)) = scene.get_mut::<ScriptComponent>(entity).zip(script_field)
            {
                match &value {
                    Some(value) => script.set(name, value.clone()),
                    None => script.fields.retain(|field| field.name != name),
                }
            } else if let Some((mut snapshot, (component, key))) =
                scene.snapshot(entity).zip(field.split_once('/'))
            {
                match (snapshot.node.get_mut(component), shown.node.get_nested(field)) {
                    (Some(keys), Some(value)) => keys.replace_nested(key, value.without_comments()),
                    (Some(keys), None) => _ = keys.take_nested(key),
                    (None, _) => {}
                }
                scene.restore(entity, Some(&snapshot));
            }
        }
    }

    /// Each shared material's name, and the meshes that have it.
    pub(crate) fn materials(&mut self) -> Vec<(String, Vec<EntityId>)> {
        let mut all = std::collections::BTreeMap::<&str, Vec<EntityId>>::new();
        for (entity, mesh) in self.scene_to_draw().query::<&MeshComponent>() {
            if !mesh.material_name.is_empty() {
                all.entry(&mesh.material_name).or_default().push(entity);
            }
        }
        all.into_iter().map(|(name, users)| (name.into(), users)).collect()
    }

    /// Copies an entity's material to all meshes with the same material name.
    pub(crate) fn share_material(&mut self, entity: EntityId) {
        let name = self.scene().get::<MeshComponent>(entity).map(|mesh| mesh.material_name.clone());
        if let Some(name) = name.filter(|name| !name.is_empty()) {
            let users = self.materials().into_iter().find(|(material, _)| *material == name);
            self.copy_material(entity, &users.unwrap_or_default().1);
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

/// Applies to `target` the difference between two snapshots of another entity. `target` keeps its
/// name, its parent and all values that did not change.
fn repeat_change(scene: &mut Scene, [before, after]: [&Snapshot; 2], target: EntityId) {
    let Some(mut edited) = scene.snapshot(target) else { return };
    for kind in scene.kinds().iter().map(ComponentKind::key).filter(|key| *key != Tag::KEY) {
        match (before.node.get(kind), after.node.get(kind), edited.node.get_mut(kind)) {
            (Some(before), Some(after), Some(edited)) => repeat(before, after, edited),
            (None, Some(added), None) => edited.node.set(kind, added.without_comments()),
            (Some(_), None, Some(_)) => _ = edited.node.remove(kind),
            _ => {}
        }
    }
    scene.restore(target, Some(&edited));
}

fn repeat(before: &Node, after: &Node, edited: &mut Node) {
    // Merging the old value into the new keeps its comments.
    let replace = |edited: &mut Node, new: &Node| {
        let old = std::mem::replace(edited, new.without_comments());
        edited.merge(old);
    };
    for (key, new) in after.pairs().filter(|(key, new)| before.get(key) != Some(new)) {
        match (before.get(key), edited.get_mut(key)) {
            (old, Some(edited)) if key == "ScriptFields" => {
                replace(edited, &repeat_by_name(old, new, edited))
            }
            (old, None) if key == "ScriptFields" => {
                edited.set(key, repeat_by_name(old, new, &Node::default()))
            }
            (Some(old), Some(edited)) if old.is_map() && edited.is_map() => {
                repeat(old, new, edited)
            }
            (Some(old), Some(edited))
                if ["Translation", "Rotation", "Scale"].contains(&key)
                    && edited.items().len() == 3 =>
            {
                let axes = old.items().iter().zip(new.items()).zip(edited.items());
                let axes = axes.map(|((old, new), edited)| if old == new { edited } else { new });
                replace(edited, &Node::list(axes.cloned().collect()));
            }
            (_, Some(edited)) => replace(edited, new),
            (_, None) => edited.set_named(key, new.without_comments()),
        }
    }
    for (key, _) in before.pairs().filter(|(key, _)| after.get(key).is_none()) {
        edited.take(key);
    }
}

/// Repeats only the script's fields that have changed, so that each entity keeps its own values of
/// the rest.
fn repeat_by_name(before: Option<&Node>, after: &Node, edited: &Node) -> Node {
    let before = before.map_or(&[][..], Node::items);
    let gone = before.iter().filter(|old| !after.items().contains(old));
    let new: Vec<_> = after.items().iter().filter(|new| !before.contains(new)).collect();
    let touched: Vec<_> = gone.chain(new.iter().copied()).map(|field| field.get("Name")).collect();
    let kept = edited.items().iter().filter(|field| !touched.contains(&field.get("Name")));
    Node::list(kept.chain(new).map(Node::without_comments).collect())
}
