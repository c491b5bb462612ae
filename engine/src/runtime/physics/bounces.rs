//! Restitution that behaves like Box2D's.
//!
//! rapier's bounces have no speed threshold, come a step or two late, and spin a box that lands
//! flat. So here rapier only stops the bodies. A hook records each impact as the step begins. After
//! the step, the impulse that stopped the bodies is applied again, times the restitution, and they
//! are moved on by the time that they lost.

use std::sync::{Mutex, PoisonError};

use rapier2d::prelude::*;
use rustc_hash::FxHashMap;

use crate::runtime::STEP;

/// Box2D counts a body as hitting a wall when it has sunk in this far.
const IMPACT_DEPTH: f32 = 0.01;

#[derive(Default)]
pub(super) struct Bounces {
    /// Whether any collider has restitution. Until one does, there is nothing to do.
    pub are_possible: bool,
    impacts: Mutex<Vec<Impact>>,
    /// The position of each moving body as the last step began. It is needed because rapier holds a
    /// fast body back at a wall.
    last_positions: FxHashMap<RigidBodyHandle, Vector>,
    /// The position of each moving body as this step begins.
    positions: FxHashMap<RigidBodyHandle, Vector>,
}

struct Impact {
    colliders: [ColliderHandle; 2],
    restitution: f32,
    /// The contact normal, from the first collider to the second.
    normal: Vector,
    /// The time of impact, in seconds from the step's start. It is negative if they met in the last
    /// step.
    time: f32,
    /// Each body's centre of mass at the time of impact.
    positions: [Vector; 2],
}

impl Bounces {
    pub fn record_impact(&self, context: &mut ContactModificationContext) {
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
        // Stop the bodies outright, with the extra friction that the rebound's impulse would add.
        for contact in manifold.solver_contacts.iter_mut() {
            contact.dist -= gap.max(0.0);
        }
        *manifold.friction *= 1.0 + restitution;

        let unchecked = [0, 1].map(|side| match self.last_positions.get(&handles[side]) {
            Some(last) if bodies[side].is_ccd_active() => *last + bodies[side].linvel() * STEP,
            _ => bodies[side].center_of_mass(),
        });
        let held_back = [0, 1].map(|side| unchecked[side] - bodies[side].center_of_mass());
        let gap = gap - (held_back[0] - held_back[1]).dot(normal).max(0.0);
        // Box2D computes a time of impact only against a wall, and only if the two were not
        // touching already.
        let is_timed =
            !bodies.iter().all(|body| body.is_dynamic()) && !(-IMPACT_DEPTH..=0.0).contains(&gap);
        let time =
            if is_timed { ((gap + IMPACT_DEPTH) / approach).clamp(-STEP, STEP) } else { 0.0 };
        let positions = [0, 1].map(|side| unchecked[side] + bodies[side].linvel() * time);
        let mut impacts = self.impacts.lock().unwrap_or_else(PoisonError::into_inner);
        impacts.push(Impact { colliders, restitution, normal, time, positions });
    }

    pub fn before_step(&mut self, rapier: &mut PhysicsWorld) {
        if self.are_possible {
            wake_what_is_about_to_be_hit(rapier);
            let moving =
                rapier.active_bodies().map(|(handle, body)| (handle, body.center_of_mass()));
            self.last_positions = std::mem::replace(&mut self.positions, moving.collect());
        }
    }

    pub fn after_step(&mut self, rapier: &mut PhysicsWorld) {
        let impacts =
            std::mem::take(self.impacts.get_mut().unwrap_or_else(PoisonError::into_inner));
        for impact in &impacts {
            impact.rebound(rapier);
        }
        for impact in &impacts {
            for side in 0..2 {
                impact.make_up_time(rapier, side);
            }
        }
    }
}

/// Wakes the bodies near a fast one. In the step in which an impact wakes a body, rapier ignores
/// what that body rests on.
fn wake_what_is_about_to_be_hit(rapier: &mut PhysicsWorld) {
    let mut near = Vec::new();
    let moving = rapier.islands.active_bodies().filter_map(|handle| rapier.bodies.get(handle));
    for collider in
        moving.filter(|body| body.linvel().length() > 1.0).flat_map(RigidBody::colliders)
    {
        let reach = rapier.colliders[*collider].compute_aabb();
        let others = rapier.intersect_aabb_conservative(reach, QueryFilter::only_dynamic());
        near.extend(others.filter_map(|(_, other)| other.parent()));
    }
    near.retain(|body| rapier.bodies[*body].is_sleeping());
    for body in near {
        rapier.wake_up(body, true);
    }
}

impl Impact {
    /// Applies the impulse that stopped the bodies again, times the restitution.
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

    /// Moves one of the two bodies to where it would be, had it bounced at the exact time of
    /// impact.
    fn make_up_time(&self, rapier: &mut PhysicsWorld, side: usize) -> Option<()> {
        let (collider, away) =
            (&rapier.colliders[self.colliders[side]], [-self.normal, self.normal][side]);
        let gravity = rapier.gravity;
        let body = rapier.bodies.get_mut(collider.parent()?).filter(|body| body.is_dynamic())?;
        if self.time < 0.0 {
            // This step's gravity came after the impact, so it must not be reflected with the rest
            // of the velocity.
            let pull = gravity.dot(away) * body.gravity_scale() * STEP;
            body.set_linvel(body.linvel() + away * pull * (1.0 + self.restitution), true);
        }
        let due = self.positions[side] + body.linvel() * (STEP - self.time);
        // A longer move, or one into what it stands on, could pass through something.
        let short_by =
            (due - body.center_of_mass()).dot(away).min(collider.shape().ccd_thickness());
        let is_supported =
            rapier.narrow_phase.contact_pairs_with(self.colliders[side]).any(|pair| {
                let towards = if pair.collider1 == self.colliders[side] { 1.0 } else { -1.0 };
                pair.has_any_active_contact()
                    && towards * super::events::normal_of(pair).dot(away) > 0.5
            });
        if short_by > 0.0 && !is_supported {
            body.set_translation(body.translation() + away * short_by, true);
        }
        Some(())
    }
}
