//! Turns rapier's events about colliders into our contacts between entities.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use nalgebra_glm::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::runtime::Contact;
use crate::scene::EntityId;

/// The entity that has a collider, and the one that has its body.
#[derive(Clone, Copy, PartialEq)]
pub struct Owner {
    pub entity: EntityId,
    pub body: EntityId,
}

/// Which entities touch. `Handle` is rapier2d's or rapier3d's handle of a collider.
#[derive(Default)]
pub struct Contacts<Handle> {
    pub events: Events<Handle>,
    owners: FxHashMap<Handle, Owner>,
    /// The colliders that have been removed. Their last events come with the next step.
    pub removed: Vec<Handle>,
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

impl<Handle: Copy + Eq + Hash> Contacts<Handle> {
    pub fn set_owner(&mut self, collider: Handle, owner: Owner) {
        self.owners.insert(collider, owner);
    }

    pub fn owner(&self, collider: Handle) -> Option<Owner> {
        self.owners.get(&collider).copied()
    }

    /// Adds the contacts that have begun or ended in the last step to a list.
    pub fn collect(&mut self, contacts: &mut Vec<Contact>) {
        let mut events =
            std::mem::take(self.events.0.get_mut().unwrap_or_else(PoisonError::into_inner));
        // Handle starts before stops, so that sliding from one tile to the next reports neither.
        events.sort_by_key(|event| !event.began);
        for Event { colliders, normal, began, is_sensor } in events {
            let Some((a, b)) = self.owner(colliders[0]).zip(self.owner(colliders[1])) else {
                continue;
            };
            let pair = [a.entity.min(b.entity), a.entity.max(b.entity)];
            let has_changed = if began {
                let first = TouchingPair { owners: [a, b], is_sensor, count: 0 };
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
                if began {
                    self.partners.insert(pair);
                } else {
                    self.partners.remove(&pair);
                }
                contacts.push(owner.contact(other, normal, began, is_sensor));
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
                .map(|(owner, other)| owner.contact(other, Vec3::zeros(), false, is_sensor))
        };
        ended.into_iter().flat_map(both_sides).collect()
    }
}

impl Owner {
    /// Describes a contact from this side.
    pub fn contact(self, other: Self, normal: Vec3, began: bool, is_sensor: bool) -> Contact {
        Contact {
            entity: self.entity,
            body: self.body,
            other: other.entity,
            other_body: other.body,
            normal: normal.xy(),
            normal_3d: normal,
            began,
            is_sensor,
        }
    }
}

/// One of rapier's events: two colliders have begun or ceased to touch.
pub struct Event<Handle> {
    pub colliders: [Handle; 2],
    /// The contact normal, from the first collider to the second.
    pub normal: Vec3,
    pub began: bool,
    pub is_sensor: bool,
}

/// The events of one step. rapier reports them through a shared reference.
pub struct Events<Handle>(Mutex<Vec<Event<Handle>>>);

impl<Handle> Default for Events<Handle> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Handle> Events<Handle> {
    pub fn push(&self, event: Event<Handle>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(event);
    }
}
