//! Entities in order, each with a stable id and any components. All writes pass through here, and
//! so into the log.

mod access;
mod copy;
pub(crate) mod log;
mod motion;
mod query;
mod tags;
mod tile_changes;
mod tree;

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Mutex, OnceLock};

use log::{ChangeLog, Revision, Topic, value};
pub(crate) use motion::{Moment, Previous};
pub use query::Query;
pub(crate) use query::check_query;
use rustc_hash::FxHashMap;
pub(crate) use tile_changes::TileChanges;
pub use tree::ParentLoop;

use super::file::Remains;

/// The log keeps at least so many changes of each topic.
const MIN_LOG_ROOM: usize = 4096;

/// Names an entity for good: it is saved with the scene. The series' `UUID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[doc(alias("UUID", "Entity", "IDComponent"))]
pub struct EntityId(pub u64);

impl fmt::Display for EntityId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// An entity as the indexes and the log list it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Listed {
    /// Its place among the others. Deleting one does not renumber the rest.
    pub order: u64,
    pub id: EntityId,
    pub handle: hecs::Entity,
}

/// The component that the scene itself keeps for each entity.
pub(crate) struct Record {
    pub listed: Listed,
    /// It may name an entity that does not exist.
    pub parent: Option<EntityId>,
    pub remains: OnceLock<Remains>,
}

#[derive(Default)]
pub(crate) struct Entities {
    pub world: hecs::World,
    by_id: FxHashMap<EntityId, Listed>,
    pub in_order: BTreeMap<u64, Listed>,
    /// By the parent, and then the child's order.
    children: BTreeMap<(EntityId, u64), Listed>,
    tags: Mutex<tags::TagIndex>,
    pub log: ChangeLog,
    last_order: u64,
    ids_tried: u64,
    pub repeatable_ids: bool,
    /// When the last fixed step began.
    step_start: Revision,
}

impl Entities {
    /// Ids are random, as the series' are, so that two people's new entities can be merged. They
    /// have 53 bits, which any reader of JSON keeps.
    pub fn fresh_id(&mut self) -> EntityId {
        loop {
            self.ids_tried += 1;
            let bits = match self.repeatable_ids {
                true => self.ids_tried.wrapping_mul(0x9e37_79b9_7f4a_7c15),
                false => crate::random::unpredictable(),
            };
            if self.listed(EntityId(bits >> 11)).is_none() {
                return EntityId(bits >> 11);
            }
        }
    }

    pub fn next_order(&mut self) -> u64 {
        self.last_order += 1;
        self.last_order
    }

    /// Adds an entity whose id is free. If its place in the order is not, it comes last.
    pub fn add(
        &mut self,
        (id, order): (EntityId, u64),
        parent: Option<EntityId>,
        components: &mut hecs::EntityBuilder,
    ) -> EntityId {
        let order = if self.in_order.contains_key(&order) { self.next_order() } else { order };
        self.last_order = self.last_order.max(order);
        let listed = Listed { order, id, handle: self.world.reserve_entity() };
        components.add(Record { listed, parent, remains: OnceLock::new() });
        components.component_types().for_each(|kind| self.note(Topic::Value(kind), listed));
        self.world.insert(listed.handle, components.build()).ok();
        self.by_id.insert(id, listed);
        self.in_order.insert(order, listed);
        self.children.extend(parent.map(|parent| ((parent, order), listed)));
        id
    }

    /// Deletes one entity, and not its children. Its components are dropped with the result.
    pub fn take(&mut self, id: EntityId) -> Option<hecs::TakenEntity<'_>> {
        self.link(id, None);
        let (listed, room) = (self.by_id.remove(&id)?, self.log_room());
        self.in_order.remove(&listed.order);
        for kind in self.world.entity(listed.handle).ok()?.component_types() {
            self.log.note(Topic::Value(kind), listed, None, room);
        }
        self.world.take(listed.handle).ok()
    }

    pub fn listed(&self, id: EntityId) -> Option<Listed> {
        self.by_id.get(&id).copied()
    }

    pub fn get<C: hecs::Component>(&self, id: EntityId) -> Option<hecs::Ref<'_, C>> {
        self.world.get::<&C>(self.listed(id)?.handle).ok()
    }

    pub fn has<Q: hecs::Query>(&self, id: EntityId) -> bool {
        self.listed(id).is_some_and(|entity| self.world.satisfies::<Q>(entity.handle))
    }

    pub fn get_mut<C: hecs::Component>(&mut self, id: EntityId) -> Option<&mut C> {
        self.lend(self.listed(id)?, None)
    }

    /// `tile` promises that no more than that tile of a map will change.
    pub fn lend<C: hecs::Component>(
        &mut self,
        to: Listed,
        tile: Option<[u16; 2]>,
    ) -> Option<&mut C> {
        let room = self.log_room();
        let component = self.world.query_one_mut::<&mut C>(to.handle).ok()?;
        self.log.note(value::<C>(), to, tile, room);
        Some(component)
    }

    pub fn insert<C: hecs::Component>(&mut self, id: EntityId, component: C) {
        if let Some(old) = self.get_mut(id) {
            *old = component;
        } else if let Some(listed) = self.listed(id) {
            self.world.insert_one(listed.handle, component).ok();
            self.note_presence(TypeId::of::<C>(), listed);
        }
    }

    pub fn insert_all(&mut self, entity: Listed, components: &mut hecs::EntityBuilder) {
        for kind in components.component_types() {
            self.note_presence(kind, entity);
        }
        self.world.insert(entity.handle, components.build()).ok();
    }

    pub fn remove<C: hecs::Component>(&mut self, id: EntityId) -> Option<C> {
        let listed = self.listed(id)?;
        let removed = self.world.remove_one(listed.handle).ok()?;
        self.note_presence(TypeId::of::<C>(), listed);
        Some(removed)
    }

    /// Past so many changes, it is quicker to look at every entity than at each change.
    fn many(&self) -> usize {
        (self.by_id.len() / 8).max(64)
    }

    /// Whether the log has no more than that of a topic, after a revision.
    pub fn has_few(&self, topic: Topic, seen: Revision) -> bool {
        self.log.since(seen, topic).is_some_and(|mut changes| changes.nth(self.many()).is_none())
    }

    fn log_room(&self) -> usize {
        self.many().max(MIN_LOG_ROOM)
    }

    fn note(&mut self, topic: Topic, entity: Listed) {
        self.log.note(topic, entity, None, self.log_room());
    }

    fn note_presence(&mut self, kind: TypeId, entity: Listed) {
        self.note(Topic::Value(kind), entity);
        self.note(Topic::Presence(kind), entity);
    }
}
