//! Continuous collision detection between bodies that both can move.
//!
//! A fast body may be in front of another in one step and behind it in the next. rapier prevents
//! that tunneling for static bodies. Here the paths of the others are swept after each step, and a
//! body that went through something is moved back to where they touched. The next step sees the
//! contact.

use rapier2d::parry::query::{self, ShapeCastOptions};
use rapier2d::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::filters::{depth_if_held, may_touch};
use crate::runtime::STEP;

/// rapier predicts contacts from this distance, however thin the bodies are.
const MIN_TRAVEL: f32 = 0.01;

/// The fast bodies, each with its position before the step.
pub(super) struct FastBodies(Vec<(RigidBodyHandle, Vector)>);

/// One collider's path through the step.
#[derive(Clone, Copy)]
struct Sweep {
    collider: ColliderHandle,
    body: RigidBodyHandle,
    travel: Vector,
    bounds: Aabb,
    is_fast: bool,
}

/// Whether a body moves more than a quarter of its thickness in a step.
fn is_fast(rapier: &PhysicsWorld, body: &RigidBody) -> bool {
    let travel = body.linvel().length() * STEP;
    let mut shapes = body.colliders().iter().map(|collider| rapier.colliders[*collider].shape());
    travel > MIN_TRAVEL && shapes.any(|shape| travel > 0.5 * shape.ccd_thickness())
}

impl FastBodies {
    pub fn find(rapier: &PhysicsWorld, moving: &[RigidBodyHandle]) -> Self {
        let fast = moving
            .iter()
            .map(|handle| (*handle, &rapier.bodies[*handle]))
            .filter(|(_, body)| is_fast(rapier, body));
        Self(fast.map(|(handle, body)| (handle, body.translation())).collect())
    }

    /// Adds the bodies that a fast body has hit in this step, and that are now fast too.
    fn add_those_hit(&mut self, rapier: &PhysicsWorld) {
        let mut known: FxHashSet<_> = self.0.iter().map(|(handle, _)| *handle).collect();
        let mut index = 0;
        while let Some(&(handle, _)) = self.0.get(index) {
            for other in touching(rapier, handle) {
                let body = &rapier.bodies[other];
                if is_fast(rapier, body) && known.insert(other) {
                    self.0.push((other, body.translation() - body.linvel() * STEP));
                }
            }
            index += 1;
        }
    }

    pub fn undo_tunneling(mut self, rapier: &mut PhysicsWorld, events: &dyn EventHandler) {
        self.add_those_hit(rapier);
        let mut hits: Vec<_> = self
            .pairs_that_may_cross(rapier)
            .into_iter()
            .filter_map(|pair| Some((time_of_impact(rapier, pair)?, pair)))
            .collect();
        hits.sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut stopped = FxHashSet::default();
        for (time, [a, b]) in hits {
            if stopped.contains(&a.body) || stopped.contains(&b.body) {
                continue;
            }
            if rapier.colliders[a.collider].is_sensor() || rapier.colliders[b.collider].is_sensor()
            {
                report_crossing(rapier, [a.collider, b.collider], events);
                continue;
            }
            // Only a dynamic body is stopped, and a slow one only by a kinematic one.
            let is_dynamic = |sweep: Sweep| rapier.bodies[sweep.body].is_dynamic();
            let gives_way =
                |sweep: Sweep, other| is_dynamic(sweep) && (sweep.is_fast || !is_dynamic(other));
            let moves = [(a, b), (b, a)].map(|(sweep, other)| {
                let carried = if gives_way(other, sweep) { Vector::ZERO } else { other.travel };
                gives_way(sweep, other)
                    .then_some((sweep.body, (carried - sweep.travel) * (1.0 - time)))
            });
            for (handle, shift) in moves.into_iter().flatten() {
                move_with_pushers(rapier, handle, shift, &mut stopped);
            }
        }
    }

    fn pairs_that_may_cross(&self, rapier: &PhysicsWorld) -> Vec<[Sweep; 2]> {
        let starts: FxHashMap<_, _> = self.0.iter().copied().collect();
        let sweep_of = |handle: ColliderHandle| {
            let collider = &rapier.colliders[handle];
            let (body, end) = (collider.parent()?, collider.compute_aabb());
            let (now, start) = (&rapier.bodies[body], starts.get(&body));
            let travel = start.map_or(now.linvel() * STEP, |start| now.translation() - *start);
            let bounds = end.merged(&end.translated(-travel));
            Some(Sweep { collider: handle, body, travel, bounds, is_fast: start.is_some() })
        };
        let colliders = self.0.iter().filter_map(|(body, _)| rapier.bodies.get(*body));
        let mut fast: Vec<_> = colliders
            .flat_map(RigidBody::colliders)
            .filter_map(|collider| sweep_of(*collider))
            .collect();
        fast.sort_by(|a, b| a.bounds.mins.x.total_cmp(&b.bounds.mins.x));

        let mut pairs = Vec::new();
        for (index, sweep) in fast.iter().enumerate() {
            // rapier has swept a dynamic body against the static ones.
            let is_dynamic = rapier.bodies[sweep.body].is_dynamic();
            let filter = if is_dynamic { QueryFilter::exclude_fixed() } else { QueryFilter::new() };
            let near = rapier.intersect_aabb_conservative(sweep.bounds, filter);
            let slow = near.filter_map(|(other, _)| sweep_of(other)).filter(|other| !other.is_fast);
            let later = fast[index + 1..].iter().copied();
            let later = later.take_while(|other| other.bounds.mins.x <= sweep.bounds.maxs.x);
            let meets =
                |other: &Sweep| other.body != sweep.body && other.bounds.intersects(&sweep.bounds);
            pairs.extend(slow.chain(later).filter(meets).map(|other| [*sweep, other]));
        }
        pairs
    }
}

/// Moves a body back, and with it the fast bodies that push it along. None moves twice.
fn move_with_pushers(
    rapier: &mut PhysicsWorld,
    first: RigidBodyHandle,
    shift: Vector,
    moved: &mut FxHashSet<RigidBodyHandle>,
) {
    let mut waiting = vec![first];
    while let Some(handle) = waiting.pop() {
        if !moved.insert(handle) {
            continue;
        }
        let position = rapier.bodies[handle].translation();
        waiting.extend(touching(rapier, handle).filter(|other| {
            let other = &rapier.bodies[*other];
            (other.translation() - position).dot(shift) > 0.0 && is_fast(rapier, other)
        }));
        rapier.bodies[handle].set_translation(position + shift, true);
    }
}

/// The dynamic bodies that touch `body`.
fn touching(rapier: &PhysicsWorld, body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> {
    let colliders = rapier.bodies.get(body).map_or(&[][..], RigidBody::colliders);
    let pairs = colliders.iter().flat_map(|collider| rapier.contact_pairs_with(*collider));
    pairs
        .filter(|pair| pair.has_any_active_contact())
        .flat_map(|pair| [pair.collider1, pair.collider2])
        .filter_map(|collider| rapier.colliders[collider].parent())
        .filter(move |other| *other != body && rapier.bodies[*other].is_dynamic())
}

/// How far into the step two colliders first touched, if they were too fast for rapier to see it.
fn time_of_impact(rapier: &PhysicsWorld, sweeps: [Sweep; 2]) -> Option<f32> {
    let [a, b] = sweeps.map(|sweep| rapier.colliders[sweep.collider].shape());
    let [from_a, from_b] = sweeps.map(|sweep| {
        let end = rapier.colliders[sweep.collider].position();
        Pose::from_parts(end.translation - sweep.travel, end.rotation)
    });
    let [travel_a, travel_b] = sweeps.map(|sweep| sweep.travel);
    if (travel_a - travel_b).length() <= 0.5 * (a.ccd_thickness() + b.ccd_thickness()) {
        return None;
    }
    // rapier has handled the pairs that were touching already.
    let pair = rapier.contact_pair(sweeps[0].collider, sweeps[1].collider);
    if pair.is_some_and(ContactPair::has_any_active_contact) {
        return None;
    }
    let colliders = sweeps.map(|sweep| &rapier.colliders[sweep.collider]);
    if !may_touch(rapier, colliders[0], colliders[1])
        || depth_if_held(&rapier.bodies, colliders, [from_a, from_b], 0.0).is_none()
    {
        return None;
    }
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let hit = query::cast_shapes(&from_a, travel_a, a, &from_b, travel_b, b, options).ok()??;
    Some(hit.time_of_impact).filter(|time| *time > 0.0)
}

/// Reports both the start and the end of a contact with a sensor that was crossed within one step.
fn report_crossing(rapier: &PhysicsWorld, [a, b]: [ColliderHandle; 2], events: &dyn EventHandler) {
    let [first, second] = [a, b].map(|handle| &rapier.colliders[handle]);
    let overlap = query::intersection_test(
        first.position(),
        first.shape(),
        second.position(),
        second.shape(),
    );
    if overlap.is_ok_and(|overlap| !overlap.intersecting) {
        let flags = CollisionEventFlags::SENSOR;
        for event in [CollisionEvent::Started(a, b, flags), CollisionEvent::Stopped(a, b, flags)] {
            events.handle_collision_event(&rapier.bodies, &rapier.colliders, event, None);
        }
    }
}
