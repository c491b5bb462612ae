//! Turns rapier's events about colliders into our contacts between entities.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use rapier2d::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::from_rapier;
use crate::runtime::Contact;
use crate::scene::EntityId;

#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub entity: EntityId,
    pub body: EntityId,
}

#[derive(Default)]
pub(super) struct Contacts {
    pub events: Events,
    owners: FxHashMap<ColliderHandle, Owner>,
    /// The colliders that have been removed. Their last events come with the next step.
    pub removed: Vec<ColliderHandle>,
    /// The pairs of entities that touch, with the lower id first.
    touching: FxHashMap<[EntityId; 2], TouchingPair>,
    /// Each pair of entities that touch, stored as both `[a, b]` and `[b, a]`, so that a range
    /// query finds everything that one entity touches.
    partners: BTreeSet<[EntityId; 2]>,
}

struct TouchingPair {
    owners: [Owner; 2],
    is_sensor: bool,
    /// How many pairs of their shapes touch.
    count: u32,
}

impl Contacts {
    pub fn set_owner(&mut self, collider: ColliderHandle, owner: Owner) {
        self.owners.insert(collider, owner);
    }

    pub fn owner(&self, collider: ColliderHandle) -> Option<Owner> {
        self.owners.get(&collider).copied()
    }

    pub fn collect(&mut self, contacts: &mut Vec<Contact>) {
        contacts.clear();
        let mut events =
            std::mem::take(self.events.0.get_mut().unwrap_or_else(PoisonError::into_inner));
        // Handle starts before stops, so that sliding from one tile to the next reports neither.
        events.sort_by_key(|(event, _)| event.stopped());
        for (event, normal) in events {
            let Some((a, b)) = self.owner(event.collider1()).zip(self.owner(event.collider2()))
            else {
                continue;
            };
            let pair = [a.entity.min(b.entity), a.entity.max(b.entity)];
            let has_changed = if event.started() {
                let first = TouchingPair { owners: [a, b], is_sensor: event.sensor(), count: 0 };
                let touch = self.touching.entry(pair).or_insert(first);
                touch.count += 1;
                touch.count == 1
            } else {
                let Some(touch) = self.touching.get_mut(&pair) else { continue };
                touch.count -= 1;
                touch.count == 0 && self.touching.remove(&pair).is_some()
            };
            if !has_changed {
                continue;
            }
            for (owner, other, normal) in [(a, b, -normal), (b, a, normal)] {
                let pair = [owner.entity, other.entity];
                if event.started() {
                    self.partners.insert(pair);
                } else {
                    self.partners.remove(&pair);
                }
                contacts.push(contact(owner, other, normal, event.started(), event.sensor()));
            }
        }
        for collider in self.removed.drain(..) {
            self.owners.remove(&collider);
        }
    }

    /// Ends all contacts of entities that are about to be destroyed. rapier's own events for them
    /// come a step later, and are ignored.
    pub fn end_contacts_of(&mut self, to_destroy: &FxHashSet<EntityId>) -> Vec<Contact> {
        let mut ended = Vec::new();
        for &entity in to_destroy {
            let its_pairs = [entity, EntityId(0)]..=[entity, EntityId(u64::MAX)];
            for [_, other] in self.partners.extract_if(its_pairs, |_| true).collect::<Vec<_>>() {
                self.partners.remove(&[other, entity]);
                ended.extend(self.touching.remove_entry(&[entity.min(other), entity.max(other)]));
            }
        }
        ended.sort_unstable_by_key(|(pair, _)| *pair);
        let both_sides = |(_, TouchingPair { owners: [a, b], is_sensor, .. })| {
            [(a, b), (b, a)]
                .map(|(owner, other)| contact(owner, other, Vector::ZERO, false, is_sensor))
        };
        ended.into_iter().flat_map(both_sides).collect()
    }
}

pub(super) fn contact(
    owner: Owner,
    other: Owner,
    normal: Vector,
    began: bool,
    is_sensor: bool,
) -> Contact {
    let (Owner { entity, body }, normal) = (owner, from_rapier(normal));
    Contact { entity, body, other: other.entity, other_body: other.body, normal, began, is_sensor }
}

/// The normal of a pair's deepest contact, from the first collider to the second.
pub(super) fn normal_of(pair: &ContactPair) -> Vector {
    pair.find_deepest_contact().map_or(Vector::ZERO, |(manifold, _)| manifold.data.normal)
}

/// The collision events of one step, each with its contact normal.
#[derive(Default)]
pub(super) struct Events(Mutex<Vec<(CollisionEvent, Vector)>>);

impl EventHandler for Events {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let normal = pair.filter(|_| event.started()).map_or(Vector::ZERO, normal_of);
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((event, normal));
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &RigidBodySet,
        _: &ColliderSet,
        _: &ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
