//! Components of the user's own types: those that are registered, and those that a scene holds
//! without knowing what they are.

use std::any::{TypeId, type_name};
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::entities::Record;
use super::kind::{Copier, copy};
use super::paths::Paths;
use super::values::Reading;
use super::{Component, ComponentKind, EntityId, Scene};

#[derive(Default)]
pub(super) struct OwnComponents {
    pub registered: Vec<ComponentKind>,
    /// The name of each type that has been inserted, and how to copy one if that is known.
    types: FxHashMap<TypeId, (&'static str, Option<Copier>)>,
    /// Deleted entities, for as long as a snapshot could bring them back.
    deleted: hecs::World,
    deleted_by_id: FxHashMap<EntityId, (hecs::Entity, Weak<()>)>,
}

impl OwnComponents {
    /// One that knows the same types, and has no deleted entities.
    pub fn with_same_types(&self) -> Self {
        Self { registered: self.registered.clone(), types: self.types.clone(), ..Self::default() }
    }

    pub fn kinds(&self) -> impl Iterator<Item = &ComponentKind> {
        ComponentKind::ALL.iter().chain(&self.registered)
    }

    /// Clones all of an entity's components that can be, and names those that cannot.
    pub fn copy(&self, from: hecs::EntityRef, to: &mut hecs::EntityBuilder) -> Vec<&'static str> {
        let mut left_out = Vec::new();
        for id in from.component_types() {
            match (self.kinds().find(|kind| (kind.type_id)() == id), self.types.get(&id)) {
                (Some(kind), _) => (kind.copy)(from, to),
                (_, Some((_, Some(copy)))) => copy(from, to),
                (_, Some((name, None))) => left_out.push(*name),
                (None, None) => {}
            }
        }
        left_out
    }

    /// Learns how to copy the types that another scene can.
    pub fn learn_types_of(&mut self, other: &Self) {
        for (id, (name, copier)) in &other.types {
            let (_, own) = self.types.entry(*id).or_insert((name, None));
            *own = own.or(*copier);
        }
    }

    pub fn note_type<C: 'static>(&mut self) {
        self.types.entry(TypeId::of::<C>()).or_insert((type_name::<C>(), None));
    }

    /// Moves an entity here from `world`. It is dropped if no snapshot of it exists.
    pub fn delete(&mut self, world: &mut hecs::World, id: EntityId, entity: hecs::Entity) {
        let Ok(record) = world.remove_one::<Record>(entity) else { return };
        let snapshots = Arc::downgrade(&record.snapshots);
        drop(record);
        if let Ok(components) = world.take(entity)
            && snapshots.strong_count() > 0
        {
            self.deleted_by_id.insert(id, (self.deleted.spawn(components), snapshots));
        }
    }

    /// Moves a deleted entity back to `world`, with what its snapshots hold on to.
    pub fn undelete(
        &mut self,
        world: &mut hecs::World,
        id: EntityId,
    ) -> Option<(hecs::Entity, Arc<()>)> {
        let (entity, snapshots) = self.deleted_by_id.remove(&id)?;
        let components = self.deleted.take(entity).ok()?;
        let snapshots = snapshots.upgrade()?;
        Some((world.spawn(components), snapshots))
    }

    /// Drops the deleted entities whose snapshots have all gone.
    pub fn sweep(&mut self) {
        self.deleted_by_id.retain(|_, (entity, snapshots)| {
            snapshots.strong_count() > 0 || self.deleted.despawn(*entity).is_err()
        });
    }
}

impl Scene {
    /// Makes a component of your own one that is saved, undone and shown like the engine's. If the
    /// scene's file had any, its entities get them now.
    pub fn register<C: Component>(&mut self) {
        self.register_kind(ComponentKind::of::<C>());
    }

    pub(crate) fn register_kind(&mut self, kind: ComponentKind) {
        let known = self.own.kinds().find(|known| known.key() == kind.key()).copied();
        if let Some(known) = known {
            if (known.type_id)() != (kind.type_id)() {
                self.warn(format!("a second type cannot be registered as `{}`", kind.key()));
            }
            return;
        }
        self.own.registered.push(kind);

        let path = self.path.clone().unwrap_or_default();
        let mut reading = Reading { paths: Paths::beside(&path), ..Reading::default() };
        let mut found = Vec::new();
        for (entity, record) in self.world.query_mut::<(hecs::Entity, &mut Record)>() {
            if record.unknown.get(kind.key()).is_some() {
                let mut component = hecs::EntityBuilder::new();
                // Only the engine's oldest components can fail.
                reading.read_component(&kind, &mut record.unknown, &mut component).ok();
                found.push((entity, component));
            }
        }
        for (entity, mut component) in found {
            self.world.insert(entity, component.build()).ok();
        }
        self.names.extend(reading.paths.read);
        self.assets.warnings.extend(reading.advice.into_warnings(&path));
    }

    /// The engine's kinds of component, and then those that were registered.
    pub fn kinds(&self) -> Vec<ComponentKind> {
        self.own.kinds().copied().collect()
    }

    /// Lets [`duplicate`](Self::duplicate) and [`copy`](Self::copy) clone a type of your own that
    /// is not registered. One that has been given to [`add`](Self::add) needs no such call.
    pub fn allow_cloning<C: Clone + Send + Sync + 'static>(&mut self) {
        self.own.types.insert(TypeId::of::<C>(), (type_name::<C>(), Some(copy::<C>)));
    }
}
