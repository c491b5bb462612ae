//! A scene's entities, in order, each with a stable id and any components. Every write passes
//! through here, and so is recorded in the change log.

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

use super::file::DetachedComponents;

/// The log keeps at least this many changes of each topic.
const MIN_LOG_CAPACITY: usize = 4096;

/// An entity's permanent id, which is saved with the scene. Hazel calls it `UUID`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[doc(alias("UUID", "Entity", "IDComponent"))]
pub struct EntityId(pub u64);

impl fmt::Display for EntityId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The three keys by which an entity is found: its order, its id and its ECS handle. The indexes
/// and the log store these.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct EntityKeys {
    /// The entity's position in the scene's order. Deleting an entity does not renumber the rest.
    pub order: u64,
    pub id: EntityId,
    pub handle: hecs::Entity,
}

/// The bookkeeping component that every entity has.
pub(crate) struct Record {
    pub keys: EntityKeys,
    /// The parent's id, which may be that of an entity that does not exist.
    pub parent: Option<EntityId>,
    pub detached: OnceLock<DetachedComponents>,
}

/// The entity component system (a `hecs` world), with our indexes and the change log.
#[derive(Default)]
pub(crate) struct Entities {
    pub world: hecs::World,
    by_id: FxHashMap<EntityId, EntityKeys>,
    pub in_order: BTreeMap<u64, EntityKeys>,
    /// Every entity that has a parent, sorted by the parent's id and then by its own order.
    children: BTreeMap<(EntityId, u64), EntityKeys>,
    tags: Mutex<tags::TagIndex>,
    pub log: ChangeLog,
    last_order: u64,
    ids_tried: u64,
    /// Whether new ids follow a fixed sequence, rather than being random.
    pub repeatable_ids: bool,
    /// The revision at which the last fixed step began.
    step_start: Revision,
}

impl Entities {
    /// Makes an id that no entity has. Ids are random, as Hazel's are, so that two people's new
    /// entities can be merged. They have 53 bits, which any JSON reader keeps exactly.
    pub fn fresh_id(&mut self) -> EntityId {
        loop {
            self.ids_tried += 1;
            let bits = match self.repeatable_ids {
                true => self.ids_tried.wrapping_mul(0x9e37_79b9_7f4a_7c15),
                false => crate::random::unpredictable(),
            };
            if self.keys_of(EntityId(bits >> 11)).is_none() {
                return EntityId(bits >> 11);
            }
        }
    }

    pub fn next_order(&mut self) -> u64 {
        self.last_order += 1;
        self.last_order
    }

    pub fn skip_orders(&mut self, count: u64) {
        self.last_order += count;
    }

    /// Adds an entity whose id is free. If its position in the order is taken, it goes last.
    pub fn add(
        &mut self,
        (id, order): (EntityId, u64),
        parent: Option<EntityId>,
        components: &mut hecs::EntityBuilder,
    ) -> EntityId {
        let order = if self.in_order.contains_key(&order) { self.next_order() } else { order };
        self.last_order = self.last_order.max(order);
        let keys = EntityKeys { order, id, handle: self.world.reserve_entity() };
        components.add(Record { keys, parent, detached: OnceLock::new() });
        for kind in components.component_types() {
            self.note(Topic::Value(kind), keys);
        }
        self.world.insert(keys.handle, components.build()).ok();
        self.by_id.insert(id, keys);
        self.in_order.insert(order, keys);
        self.children.extend(parent.map(|parent| ((parent, order), keys)));
        id
    }

    /// Removes one entity, but not its children. Its components are dropped with the result.
    pub fn take(&mut self, id: EntityId) -> Option<hecs::TakenEntity<'_>> {
        self.link(id, None);
        let (keys, capacity) = (self.by_id.remove(&id)?, self.log_capacity());
        self.in_order.remove(&keys.order);
        for kind in self.world.entity(keys.handle).ok()?.component_types() {
            self.log.note(Topic::Value(kind), keys, None, capacity);
        }
        self.world.take(keys.handle).ok()
    }

    pub fn keys_of(&self, id: EntityId) -> Option<EntityKeys> {
        self.by_id.get(&id).copied()
    }

    pub fn get<C: hecs::Component>(&self, id: EntityId) -> Option<hecs::Ref<'_, C>> {
        self.world.get::<&C>(self.keys_of(id)?.handle).ok()
    }

    pub fn has<Q: hecs::Query>(&self, id: EntityId) -> bool {
        self.keys_of(id).is_some_and(|entity| self.world.satisfies::<Q>(entity.handle))
    }

    pub fn get_mut<C: hecs::Component>(&mut self, id: EntityId) -> Option<&mut C> {
        self.lend(self.keys_of(id)?, None)
    }

    /// Borrows a component mutably, and logs the change. `tile` promises that only that tile of a
    /// map will change.
    pub fn lend<C: hecs::Component>(
        &mut self,
        to: EntityKeys,
        tile: Option<[u16; 2]>,
    ) -> Option<&mut C> {
        let capacity = self.log_capacity();
        let component = self.world.query_one_mut::<&mut C>(to.handle).ok()?;
        self.log.note(value::<C>(), to, tile, capacity);
        Some(component)
    }

    pub fn insert<C: hecs::Component>(&mut self, id: EntityId, component: C) {
        if let Some(old) = self.get_mut(id) {
            *old = component;
        } else if let Some(keys) = self.keys_of(id) {
            self.world.insert_one(keys.handle, component).ok();
            self.note_presence(TypeId::of::<C>(), keys);
        }
    }

    pub fn insert_all(&mut self, entity: EntityKeys, components: &mut hecs::EntityBuilder) {
        for kind in components.component_types() {
            self.note_presence(kind, entity);
        }
        self.world.insert(entity.handle, components.build()).ok();
    }

    pub fn remove<C: hecs::Component>(&mut self, id: EntityId) -> Option<C> {
        let keys = self.keys_of(id)?;
        let removed = self.world.remove_one(keys.handle).ok()?;
        self.note_presence(TypeId::of::<C>(), keys);
        Some(removed)
    }

    /// The number of changes past which it is quicker to visit every entity than each change.
    fn scan_threshold(&self) -> usize {
        (self.by_id.len() / 8).max(64)
    }

    /// Whether a topic has changed few enough times since `seen` that visiting each change is
    /// quickest.
    pub fn has_few(&self, topic: Topic, seen: Revision) -> bool {
        self.log
            .since(seen, topic)
            .is_some_and(|mut changes| changes.nth(self.scan_threshold()).is_none())
    }

    fn log_capacity(&self) -> usize {
        self.scan_threshold().max(MIN_LOG_CAPACITY)
    }

    fn note(&mut self, topic: Topic, entity: EntityKeys) {
        self.log.note(topic, entity, None, self.log_capacity());
    }

    fn note_presence(&mut self, kind: TypeId, entity: EntityKeys) {
        self.note(Topic::Value(kind), entity);
        self.note(Topic::Presence(kind), entity);
    }
}
