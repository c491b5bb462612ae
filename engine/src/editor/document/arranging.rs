//! Duplicates, reparents, reorders and hides entities.

use rustc_hash::FxHashSet;

use super::Document;
use crate::prelude::*;
use crate::scene::Hidden;

impl Document {
    /// Duplicates the selection. A copy keeps its tag, since scripts find things by that.
    pub(crate) fn duplicate_selection(&mut self) {
        let originals = self.selected_roots();
        self.create_all(|scene| {
            scene.add_clones(scene.clone_trees(&scene.entities.trees(&originals)), false)
        });
    }

    /// Gives newly created, selected entities unique names: a second "Cube" becomes "Cube 2".
    pub(crate) fn make_names_unique(&mut self) {
        let (scene, new) = (self.scene(), self.selected().to_vec());
        let stems: FxHashSet<String> =
            new.iter().map(|entity| stem(&scene.tag(*entity)).into()).collect();
        let others = scene
            .entities()
            .filter(|entity| !self.is_selected(*entity))
            .filter_map(|entity| scene.get::<Tag>(entity));
        let mut taken: FxHashSet<String> =
            others.filter(|tag| stems.contains(stem(&tag.0))).map(|tag| tag.0.clone()).collect();
        for entity in new {
            let tag = self.scene().tag(entity);
            let numbered = (2..).map(|number| format!("{} {number}", stem(&tag)));
            if let Some(free) = [tag.clone()]
                .into_iter()
                .chain(numbered)
                .find(|candidate| taken.insert(candidate.clone()))
            {
                self.edit(entity).insert(entity, Tag(free));
            }
        }
    }

    /// Puts entities under a parent, before one of its children or else after all.
    pub(crate) fn move_in_tree(
        &mut self,
        moved: &[EntityId],
        parent: Option<EntityId>,
        before: Option<EntityId>,
    ) {
        for &entity in moved {
            if let Err(parent_loop) = self.edit(entity).set_parent(entity, parent) {
                return log::warn!("{parent_loop}");
            }
        }
        let scene = self.scene();
        let old: Vec<_> =
            scene.entities().filter(|entity| scene.parent(*entity) == parent).collect();
        let index = old.iter().position(|sibling| Some(*sibling) == before).unwrap_or(old.len());
        let stays = |sibling: &&EntityId| !moved.contains(sibling);
        let new =
            old[..index].iter().filter(stays).chain(moved).chain(old[index..].iter().filter(stays));
        let shifted: Vec<_> =
            new.zip(&old).filter(|(new, old)| new != old).map(|(new, _)| *new).collect();
        for entity in &shifted {
            self.edit(*entity);
        }
        reorder(self.scene_to_draw(), &shifted);
    }

    /// Hides or shows entities in the editor. This affects only the view, so it is neither saved
    /// nor undone.
    pub(crate) fn toggle_hidden(&mut self, entities: &[EntityId]) {
        let hide = entities.iter().any(|entity| !self.scene().is_hidden_in_editor(*entity));
        let scene = self.scene_to_draw();
        for &entity in entities {
            if hide { scene.insert(entity, Hidden) } else { _ = scene.remove::<Hidden>(entity) }
        }
        self.revision += 1;
    }
}

impl Scene {
    pub(in crate::editor) fn is_hidden_in_editor(&self, entity: EntityId) -> bool {
        self.lineage(entity).any(|above| self.entities.has::<&Hidden>(above))
    }
}

/// Reorders these entities as listed, among the positions that they already have in the scene's
/// order.
fn reorder(scene: &mut Scene, entities: &[EntityId]) {
    let snapshots: Vec<_> =
        entities.iter().filter_map(|entity| Some((*entity, scene.snapshot(*entity)?))).collect();
    let mut orders: Vec<_> = snapshots.iter().map(|(_, snapshot)| snapshot.order).collect();
    orders.sort_unstable();
    for entity in entities {
        scene.restore(*entity, None);
    }
    for ((entity, mut snapshot), order) in snapshots.into_iter().zip(orders) {
        snapshot.order = order;
        scene.restore(entity, Some(&snapshot));
    }
}

/// A name without the number at its end.
fn stem(tag: &str) -> &str {
    tag.rsplit_once(' ')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map_or(tag, |(stem, _)| stem)
}
