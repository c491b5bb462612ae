//! Copies: of an entity within its scene, and of a whole scene to play.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::entities::Record;
use super::{EntityId, Scene};

/// One entity, outside any scene.
struct Cloned {
    record: Record,
    components: hecs::EntityBuilder,
    warning: Option<String>,
}

/// The ids that added entities get.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ids {
    New,
    /// Each keeps its own if that is free, so whatever named it finds it again.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only pasting asks for it"))]
    KeptIfFree,
}

impl Scene {
    /// Copies an entity and all that is under it, and returns the copy. A component of your own
    /// type must be [registered](Self::register) or [allowed](Self::allow_cloning), and is otherwise
    /// a warning.
    pub fn duplicate(&mut self, entity: EntityId) -> Option<EntityId> {
        let clones = self.clone_entities(self.tree(Some(entity)));
        self.add_clones(clones, Ids::New).first().copied()
    }

    /// The same for several, none of which is under another.
    #[cfg(feature = "editor")]
    pub(crate) fn duplicate_all(&mut self, roots: &[EntityId]) -> Vec<EntityId> {
        let tree = self.trees(roots);
        let added = self.add_clones(self.clone_entities(tree.clone()), Ids::New);
        tree.iter().zip(added).filter(|((_, depth), _)| *depth == 0).map(|(_, copy)| copy).collect()
    }

    /// Makes a [`copy`](Self::copy) the same as its original again, given all that may have changed.
    #[cfg(feature = "editor")]
    pub(crate) fn catch_up_with(&mut self, original: &Self, changed: &[EntityId]) {
        (self.name, self.settings) = (original.name.clone(), original.settings.clone());
        self.next_order = original.next_order;
        changed.iter().for_each(|entity| self.forget(*entity));
        for mut clone in changed.iter().filter_map(|entity| original.clone_entity(*entity)) {
            self.place(clone.record, &mut clone.components);
        }
    }

    /// Adds a copy of all of another scene's entities, with new ids, as a prefab is spawned. Returns
    /// those that have no parent.
    #[doc(alias("instantiate", "prefab"))]
    pub fn add_copy_of(&mut self, other: &Self) -> Vec<EntityId> {
        self.add_entities_of(other, Ids::New)
    }

    pub(super) fn add_entities_of(&mut self, other: &Self, ids: Ids) -> Vec<EntityId> {
        self.own.learn_types_of(&other.own);
        for kind in &other.own.registered {
            self.register_kind(*kind);
        }
        let mut added = self.add_clones(other.clone_entities(other.tree(None)), ids);
        added.retain(|entity| self.parent(*entity).is_none());
        added
    }

    /// Parents come before their children. Where one names another, its clone names the other's.
    fn add_clones(&mut self, clones: Vec<Cloned>, ids: Ids) -> Vec<EntityId> {
        let (mut new_ids, mut added) = (FxHashMap::default(), Vec::new());
        for Cloned { mut record, mut components, warning } in clones {
            self.assets.warnings.extend(warning);
            let original = record.id;
            if ids == Ids::New || self.contains(original) {
                record.id = self.fresh_id();
            }
            record.order = self.take_order();
            record.parent = record.parent.map(|it| new_ids.get(&it).copied().unwrap_or(it));
            new_ids.insert(original, record.id);
            added.push(self.place(record, &mut components));
        }
        let mut follow =
            |named: &mut EntityId| *named = new_ids.get(named).copied().unwrap_or(*named);
        for kind in self.kinds() {
            for entity in &added {
                kind.edit(self, *entity, &mut |_, field| field.for_each_entity(&mut follow));
            }
        }
        added
    }

    /// A scene with the same entities and ids, which shares the assets that are loaded. The ids of
    /// entities that are added to it are the same on every run.
    #[must_use]
    pub fn copy(&self) -> Self {
        let mut copy = Self {
            name: self.name.clone(),
            settings: self.settings.clone(),
            path: self.path.clone(),
            unknown: self.unknown.clone(),
            names: self.names.clone(),
            last_camera_wins: self.last_camera_wins,
            repeatable_ids: true,
            own: self.own.with_same_types(),
            assets: self.assets.clone(),
            next_order: self.next_order,
            ..Self::default()
        };
        copy.assets.warnings.clear();
        for Cloned { record, mut components, warning } in
            self.entities().filter_map(|it| self.clone_entity(it))
        {
            copy.assets.warnings.extend(warning);
            copy.place(record, &mut components);
        }
        copy
    }

    #[cfg(feature = "editor")]
    pub(crate) fn set_path(&mut self, path: Option<std::path::PathBuf>) {
        self.path = path;
    }

    fn clone_entities(&self, tree: Vec<(EntityId, usize)>) -> Vec<Cloned> {
        tree.into_iter().filter_map(|(entity, _)| self.clone_entity(entity)).collect()
    }

    fn clone_entity(&self, entity: EntityId) -> Option<Cloned> {
        let original = self.world.entity(*self.by_id.get(&entity)?).ok()?;
        let record =
            Record { snapshots: Arc::default(), ..Record::clone(&*original.get::<&Record>()?) };
        let mut components = hecs::EntityBuilder::new();
        let left_out = self.own.copy(original, &mut components).join("`, `");
        let warning = (!left_out.is_empty()).then(|| {
            format!("the copy of entity {entity} has no `{left_out}`: call `Scene::allow_cloning` for it")
        });
        Some(Cloned { record, components, warning })
    }
}
