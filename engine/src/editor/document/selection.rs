//! Which entities are selected.

use rustc_hash::FxHashSet;

use super::Document;
use crate::prelude::*;

#[derive(Default)]
pub struct Selection {
    in_order: Vec<EntityId>,
    set: FxHashSet<EntityId>,
    /// It goes up with every change.
    pub version: u64,
}

impl Document {
    /// The entity that was selected last. Properties shows its values.
    pub fn selection(&self) -> Option<EntityId> {
        self.selected().last().copied()
    }

    /// All that are selected.
    pub fn selected(&self) -> &[EntityId] {
        &self.selection.in_order
    }

    /// Whether an entity is among those.
    pub fn is_selected(&self, entity: EntityId) -> bool {
        self.selection.set.contains(&entity)
    }

    /// Selects one entity, or none.
    pub fn select(&mut self, entity: Option<EntityId>) {
        self.select_all(entity);
    }

    /// Selects these, and no others.
    pub fn select_all(&mut self, entities: impl IntoIterator<Item = EntityId>) {
        let mut set = FxHashSet::default();
        let in_order: Vec<_> = entities
            .into_iter()
            .filter(|entity| self.scene().contains(*entity) && set.insert(*entity))
            .collect();
        if in_order != self.selection.in_order {
            self.selection = Selection { in_order, set, version: self.selection.version + 1 };
        }
    }

    /// As a click does: with Ctrl or Shift it adds the entity, or takes it out.
    pub(crate) fn click(&mut self, entity: Option<EntityId>, held: egui::Modifiers) {
        let mut all =
            if held.command || held.shift { self.selected().to_vec() } else { Vec::new() };
        match all.iter().position(|selected| Some(*selected) == entity) {
            Some(place) => _ = all.remove(place),
            None => all.extend(entity),
        }
        self.select_all(all);
    }

    pub(crate) fn deselect_the_lost(&mut self) {
        self.select_all(self.selected().to_vec());
    }

    /// Those of the selection that are not under another of it, in the scene's order.
    pub(crate) fn selected_roots(&self) -> Vec<EntityId> {
        let scene = self.scene();
        let is_root = |entity: &EntityId| {
            !scene.lineage(*entity).skip(1).any(|ancestor| self.is_selected(ancestor))
        };
        let mut roots: Vec<_> = self.selected().iter().copied().filter(is_root).collect();
        roots.sort_by_cached_key(|root| scene.pick_id(*root));
        roots
    }

    /// The selection and all that is under it.
    pub(crate) fn selected_trees(&self) -> impl Iterator<Item = EntityId> {
        let roots = self.selected_roots();
        let trees = if roots.is_empty() { Vec::new() } else { self.scene().entities.trees(&roots) };
        trees.into_iter().map(|(entity, _)| entity)
    }
}
