//! Copies entities within a scene and between scenes, and copies a whole scene so that it can be
//! played.

use rustc_hash::FxHashMap;

use super::{EntityKeys, Record};
use crate::scene::{EntityId, Scene};

/// A copy of one entity that is not yet in any scene.
pub(crate) struct Cloned {
    keys: EntityKeys,
    parent: Option<EntityId>,
    components: hecs::EntityBuilder,
    warning: Option<String>,
}

impl Scene {
    /// Copies an entity and its descendants, and returns the copy. A component of your own type
    /// must be [registered](Self::register) or [allowed](Self::allow_cloning): otherwise it is left
    /// out, with a warning.
    pub fn duplicate(&mut self, entity: EntityId) -> Option<EntityId> {
        self.add_clones(self.clone_trees(&self.tree(Some(entity))), false).first().copied()
    }

    /// Adds a copy of all of another scene's entities, with new ids, as when a prefab is spawned.
    /// Returns the copies that have no parent.
    #[doc(alias("instantiate", "prefab"))]
    pub fn add_copy_of(&mut self, other: &Self) -> Vec<EntityId> {
        self.registry.learn_types_of(&other.registry);
        for kind in &other.registry.registered {
            self.register_kind(*kind);
        }
        self.assets.store.adopt(&other.assets.store);
        self.add_clones(other.clone_trees(&other.tree(None)), false)
    }

    /// Copies the whole scene. The copy has the same entity ids, and shares the loaded assets.
    /// Entities that are later added to it get the same ids on every run.
    #[must_use]
    pub fn copy(&self) -> Self {
        let mut copy = Self {
            name: self.name.clone(),
            settings: self.settings.clone(),
            registry: self.registry.clone(),
            file: self.file.clone(),
            assets: self.assets.for_copy(),
            screen: self.screen,
            prefabs: self.prefabs.clone(),
            ..Self::default()
        };
        (copy.entities.repeatable_ids, copy.entities.last_order) = (true, self.entities.last_order);
        for entity in self.entities() {
            copy.add_same_as_in(self, entity);
        }
        copy
    }

    /// Adds a copy of another scene's entity, with the same id and the same position in the order.
    pub(crate) fn add_same_as_in(&mut self, other: &Self, entity: EntityId) {
        if let Some(mut clone) = other.clone_entity(entity) {
            self.assets.store.warnings.extend(clone.warning);
            self.entities.add((entity, clone.keys.order), clone.parent, &mut clone.components);
        }
    }

    /// Adds cloned entities, and returns those whose parent is not among them. A field that refers
    /// to one of the originals is changed to refer to its clone.
    pub(crate) fn add_clones(&mut self, clones: Vec<Cloned>, keep_free_ids: bool) -> Vec<EntityId> {
        let (mut new_ids, mut roots) = (FxHashMap::default(), Vec::new());
        for Cloned { keys, parent, mut components, warning } in clones {
            self.assets.store.warnings.extend(warning);
            let keeps_id = keep_free_ids && !self.contains(keys.id);
            let id = if keeps_id { keys.id } else { self.entities.fresh_id() };
            let new_parent = parent.and_then(|parent| new_ids.get(&parent).copied());
            let order = self.entities.next_order();
            self.entities.add((id, order), new_parent.or(parent), &mut components);
            new_ids.insert(keys.id, id);
            roots.extend(new_parent.is_none().then_some(id));
        }
        let mut remap = |named: &mut EntityId| *named = *new_ids.get(named).unwrap_or(named);
        for kind in self.kinds() {
            for entity in new_ids.values() {
                kind.edit(self, *entity, &mut |_, field| field.for_each_entity(&mut remap));
            }
        }
        roots
    }

    pub(crate) fn clone_trees(&self, trees: &[(EntityId, usize)]) -> Vec<Cloned> {
        trees.iter().filter_map(|(entity, _)| self.clone_entity(*entity)).collect()
    }

    fn clone_entity(&self, entity: EntityId) -> Option<Cloned> {
        let Record { keys, parent, .. } = *self.get::<Record>(entity)?;
        let (original, mut components) =
            (self.entities.world.entity(keys.handle).ok()?, hecs::EntityBuilder::new());
        let left_out = self.registry.copy(original, &mut components).join("`, `");
        let warning = (!left_out.is_empty()).then(|| {
            format!("the copy of entity {entity} has no `{left_out}`: call `Scene::allow_cloning` for it")
        });
        Some(Cloned { keys, parent, components, warning })
    }
}
