//! The set of selected entities.

use rustc_hash::FxHashSet;

use super::Document;
use crate::prelude::*;

#[derive(Default)]
pub struct Selection {
    in_order: Vec<EntityId>,
    set: FxHashSet<EntityId>,
    /// A number that rises whenever the selection changes.
    pub version: u64,
}

impl Document {
    /// The entity that was selected last. Properties shows its values.
    pub fn selection(&self) -> Option<EntityId> {
        self.selected().last().copied()
    }

    /// All selected entities, in the order in which they were selected.
    pub fn selected(&self) -> &[EntityId] {
        &self.selection.in_order
    }

    /// Whether an entity is selected.
    pub fn is_selected(&self, entity: EntityId) -> bool {
        self.selection.set.contains(&entity)
    }

    /// Selects one entity, or none.
    pub fn select(&mut self, entity: Option<EntityId>) {
        self.select_all(entity);
    }

    /// Selects these entities, and no others.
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

    /// Selects as a click does. With Ctrl or Shift held, it toggles the entity and keeps the rest
    /// of the selection.
    pub(crate) fn click(&mut self, entity: Option<EntityId>, held: egui::Modifiers) {
        let mut all =
            if held.command || held.shift { self.selected().to_vec() } else { Vec::new() };
        match all.iter().position(|selected| Some(*selected) == entity) {
            Some(index) => _ = all.remove(index),
            None => all.extend(entity),
        }
        self.select_all(all);
    }

    pub(crate) fn deselect_deleted(&mut self) {
        self.select_all(self.selected().to_vec());
    }

    /// The selected entities that have no selected ancestor, in the scene's order.
    pub(crate) fn selected_roots(&self) -> Vec<EntityId> {
        let scene = self.scene();
        let is_root = |entity: &EntityId| {
            !scene.lineage(*entity).skip(1).any(|ancestor| self.is_selected(ancestor))
        };
        let mut roots: Vec<_> = self.selected().iter().copied().filter(is_root).collect();
        roots.sort_by_cached_key(|root| scene.pick_id(*root));
        roots
    }

    /// The selected entities and their descendants.
    pub(crate) fn selected_trees(&self) -> impl Iterator<Item = EntityId> {
        let roots = self.selected_roots();
        let trees = if roots.is_empty() { Vec::new() } else { self.scene().entities.trees(&roots) };
        trees.into_iter().map(|(entity, _)| entity)
    }
}
