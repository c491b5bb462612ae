//! From rapier's events about colliders to ours about entities.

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
    pub retired: Vec<ColliderHandle>,
    /// For each two entities.
    touching: FxHashMap<[EntityId; 2], Touch>,
    /// Those pairs, both ways round.
    partners: BTreeSet<[EntityId; 2]>,
}

struct Touch {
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
        // With the meetings first, going from one tile to the next is neither.
        events.sort_by_key(|(event, _)| event.stopped());
        for (event, normal) in events {
            let Some((a, b)) = self.owner(event.collider1()).zip(self.owner(event.collider2()))
            else {
                continue;
            };
            let pair = [a.entity.min(b.entity), a.entity.max(b.entity)];
            let is_news = if event.started() {
                let first = Touch { owners: [a, b], is_sensor: event.sensor(), count: 0 };
                let touch = self.touching.entry(pair).or_insert(first);
                touch.count += 1;
                touch.count == 1
            } else {
                let Some(touch) = self.touching.get_mut(&pair) else { continue };
                touch.count -= 1;
                touch.count == 0 && self.touching.remove(&pair).is_some()
            };
            if !is_news {
                continue;
            }
            for (own, other, normal) in [(a, b, -normal), (b, a, normal)] {
                let pair = [own.entity, other.entity];
                _ = if event.started() {
                    self.partners.insert(pair)
                } else {
                    self.partners.remove(&pair)
                };
                contacts.push(contact(own, other, normal, event.started(), event.sensor()));
            }
        }
        self.retired.drain(..).for_each(|collider| _ = self.owners.remove(&collider));
    }

    /// rapier's own events about these come a step later, and are then left out.
    pub fn part_from(&mut self, doomed: &FxHashSet<EntityId>) -> Vec<Contact> {
        let mut ended = Vec::new();
        for &own in doomed {
            let with_it = [own, EntityId(0)]..=[own, EntityId(u64::MAX)];
            for [_, other] in self.partners.extract_if(with_it, |_| true).collect::<Vec<_>>() {
                self.partners.remove(&[other, own]);
                ended.extend(self.touching.remove_entry(&[own.min(other), own.max(other)]));
            }
        }
        ended.sort_unstable_by_key(|(pair, _)| *pair);
        let both_sides = |(_, Touch { owners: [a, b], is_sensor, .. })| {
            [(a, b), (b, a)].map(|(own, other)| contact(own, other, Vector::ZERO, false, is_sensor))
        };
        ended.into_iter().flat_map(both_sides).collect()
    }
}

pub(super) fn contact(
    own: Owner,
    other: Owner,
    normal: Vector,
    began: bool,
    is_sensor: bool,
) -> Contact {
    let (Owner { entity, body }, normal) = (own, from_rapier(normal));
    Contact { entity, body, other: other.entity, other_body: other.body, normal, began, is_sensor }
}

/// From the first collider to the second.
pub(super) fn normal_of(pair: &ContactPair) -> Vector {
    pair.find_deepest_contact().map_or(Vector::ZERO, |(manifold, _)| manifold.data.normal)
}

/// Each with its normal.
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
