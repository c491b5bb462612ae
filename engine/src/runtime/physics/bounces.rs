//! Bounces as Box2D has them.
//!
//! rapier's own have no threshold, come a step or two late, and spin a box that lands flat. So here
//! rapier only stops the bodies. A hook notes each impact as the step begins, and afterwards the
//! push that stopped them is given again, times the restitution, and they make up the lost time.

use std::sync::{Mutex, PoisonError};

use rapier2d::prelude::*;
use rustc_hash::FxHashMap;

use super::GRAVITY;
use crate::runtime::STEP;

/// Box2D takes a body to have hit a wall when it is this far in.
const IMPACT_DEPTH: f32 = 0.01;

#[derive(Default)]
pub(super) struct Bounces {
    /// Until a collider has some restitution, there is nothing to do.
    pub are_possible: bool,
    impacts: Mutex<Vec<Impact>>,
    /// Where each moving body was as the last step began. rapier holds a fast one back at a wall.
    last_places: FxHashMap<RigidBodyHandle, Vector>,
    /// Where each is as this step begins.
    places: FxHashMap<RigidBodyHandle, Vector>,
}

struct Impact {
    colliders: [ColliderHandle; 2],
    restitution: f32,
    /// From the first collider to the second.
    normal: Vector,
    /// From the step's start. It is negative if they met in the last step.
    time: f32,
    /// The middle of each body at that time.
    places: [Vector; 2],
}

impl Bounces {
    pub fn note_impact(&self, context: &mut ContactModificationContext) {
        let (Some(first), Some(second)) = (context.rigid_body1, context.rigid_body2) else {
            return;
        };
        let (colliders, handles) = ([context.collider1, context.collider2], [first, second]);
        let [a, b] =
            colliders.map(|handle| f32::from_bits(context.colliders[handle].user_data as u32));
        let (threshold, bodies) =
            (a.min(b).max(0.0), handles.map(|handle| &context.bodies[handle]));
        let Some(manifold) = context.rigid_mut() else { return };
        let (restitution, normal) = (std::mem::take(manifold.restitution), *manifold.normal);

        let approach_of = |contact: &SolverContact| {
            let [a, b] = bodies;
            (a.velocity_at_point(contact.anchor1) - b.velocity_at_point(contact.anchor2))
                .dot(normal)
        };
        let approach = manifold.solver_contacts.iter().map(approach_of).fold(0.0, f32::max);
        let gap =
            manifold.solver_contacts.iter().map(|contact| contact.dist).fold(f32::MAX, f32::min);
        if restitution == 0.0 || approach <= threshold || gap > approach * STEP {
            return;
        }
        // They are stopped outright, with the friction that the rebound's push would add.
        manifold.solver_contacts.iter_mut().for_each(|contact| contact.dist -= gap.max(0.0));
        *manifold.friction *= 1.0 + restitution;

        let unchecked = [0, 1].map(|side| match self.last_places.get(&handles[side]) {
            Some(last) if bodies[side].is_ccd_active() => *last + bodies[side].linvel() * STEP,
            _ => bodies[side].center_of_mass(),
        });
        let held_back = [0, 1].map(|side| unchecked[side] - bodies[side].center_of_mass());
        let gap = gap - (held_back[0] - held_back[1]).dot(normal).max(0.0);
        // Box2D finds the moment only for a wall, and only if the two did not touch already.
        let is_timed =
            !bodies.iter().all(|body| body.is_dynamic()) && !(-IMPACT_DEPTH..=0.0).contains(&gap);
        let time =
            if is_timed { ((gap + IMPACT_DEPTH) / approach).clamp(-STEP, STEP) } else { 0.0 };
        let places = [0, 1].map(|side| unchecked[side] + bodies[side].linvel() * time);
        let mut impacts = self.impacts.lock().unwrap_or_else(PoisonError::into_inner);
        impacts.push(Impact { colliders, restitution, normal, time, places });
    }

    pub fn before_step(&mut self, rapier: &mut PhysicsWorld) {
        if self.are_possible {
            wake_what_is_about_to_be_hit(rapier);
            let moving =
                rapier.active_bodies().map(|(handle, body)| (handle, body.center_of_mass()));
            self.last_places = std::mem::replace(&mut self.places, moving.collect());
        }
    }

    pub fn after_step(&mut self, rapier: &mut PhysicsWorld) {
        let impacts =
            std::mem::take(self.impacts.get_mut().unwrap_or_else(PoisonError::into_inner));
        impacts.iter().for_each(|impact| _ = impact.rebound(rapier));
        for impact in &impacts {
            (0..2).for_each(|side| _ = impact.make_up_time(rapier, side));
        }
    }
}

/// In the step that a body is woken by a blow, rapier leaves out what it rests on.
fn wake_what_is_about_to_be_hit(rapier: &mut PhysicsWorld) {
    let mut near = Vec::new();
    let moving = rapier.islands.active_bodies().filter_map(|handle| rapier.bodies.get(handle));
    for own in moving.filter(|body| body.linvel().length() > 1.0).flat_map(RigidBody::colliders) {
        let reach = rapier.colliders[*own].compute_aabb();
        let others = rapier.intersect_aabb_conservative(reach, QueryFilter::only_dynamic());
        near.extend(others.filter_map(|(_, other)| other.parent()));
    }
    near.retain(|body| rapier.bodies[*body].is_sleeping());
    near.into_iter().for_each(|body| rapier.wake_up(body, true));
}

impl Impact {
    fn rebound(&self, rapier: &mut PhysicsWorld) -> Option<()> {
        let pair = rapier.narrow_phase.contact_pair(self.colliders[0], self.colliders[1])?;
        let [first, second] =
            [pair.collider1, pair.collider2].map(|handle| &rapier.colliders[handle]);
        for manifold in pair.manifolds() {
            for point in &manifold.points {
                let push = manifold.data.normal * point.data.impulse * self.restitution;
                let at = first.position() * point.local_p1;
                rapier.bodies.get_mut(first.parent()?)?.apply_impulse_at_point(-push, at, true);
                rapier.bodies.get_mut(second.parent()?)?.apply_impulse_at_point(push, at, true);
            }
        }
        Some(())
    }

    fn make_up_time(&self, rapier: &mut PhysicsWorld, side: usize) -> Option<()> {
        let (collider, away) =
            (&rapier.colliders[self.colliders[side]], [-self.normal, self.normal][side]);
        let body = rapier.bodies.get_mut(collider.parent()?).filter(|body| body.is_dynamic())?;
        if self.time < 0.0 {
            // This step's gravity came after the impact, so it is no part of what was turned round.
            let pull = GRAVITY.dot(away) * body.gravity_scale() * STEP;
            body.set_linvel(body.linvel() + away * pull * (1.0 + self.restitution), true);
        }
        let due = self.places[side] + body.linvel() * (STEP - self.time);
        // A longer move, or one into what it stands on, could pass through something.
        let short_by =
            (due - body.center_of_mass()).dot(away).min(collider.shape().ccd_thickness());
        let is_supported =
            rapier.narrow_phase.contact_pairs_with(self.colliders[side]).any(|pair| {
                let towards = if pair.collider1 == self.colliders[side] { 1.0 } else { -1.0 };
                pair.has_any_active_contact()
                    && towards * super::contacts::normal_of(pair).dot(away) > 0.5
            });
        if short_by > 0.0 && !is_supported {
            body.set_translation(body.translation() + away * short_by, true);
        }
        Some(())
    }
}
