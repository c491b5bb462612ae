//! Hands rapier's collision events over to the code that 2D and 3D share.

use rapier3d::prelude::*;

use super::from_rapier;
use crate::runtime::collision::{Event, Events};

/// The normal of a pair's deepest contact, from the first collider to the second.
pub(super) fn normal_of(pair: &ContactPair) -> Vector {
    pair.find_deepest_contact().map_or(Vector::ZERO, |(manifold, _)| manifold.data.normal)
}

impl EventHandler for Events<ColliderHandle> {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let normal = pair.filter(|_| event.started()).map_or(Vector::ZERO, normal_of);
        self.push(Event {
            colliders: [event.collider1(), event.collider2()],
            normal: from_rapier(normal),
            began: event.started(),
            is_sensor: event.sensor(),
        });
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
