//! Our changes to rapier's contacts, before it solves them.
//!
//! rapier calls this for the colliders that bounce, and for those that are not dynamic.

use std::sync::{Mutex, PoisonError};

use rapier3d::prelude::*;
use rustc_hash::FxHashMap;

use crate::scene::ColliderMaterial;

/// An edge that stands no higher than this above the ground is a seam in it.
const SEAM_HEIGHT: f32 = 0.005;
/// The cosine of the steepest ground on which seams are looked for.
const GROUND_COSINE: f32 = 0.5;
/// A slower body has nothing to catch on.
const MIN_SLIDING_SPEED: f32 = 0.02;

#[derive(Default)]
pub(super) struct Hooks {
    pub materials: FxHashMap<ColliderHandle, ColliderMaterial>,
    /// Maps each body that follows its parent to the dynamic ancestor that carries it.
    pub carriers: FxHashMap<RigidBodyHandle, RigidBodyHandle>,
    gravity: Vector,
    up: Vector,
    /// The flattest ground that each dynamic body touched in the last step, and in this one.
    last_ground: FxHashMap<RigidBodyHandle, Plane>,
    ground: Mutex<FxHashMap<RigidBodyHandle, Plane>>,
}

#[derive(Clone, Copy)]
struct Plane {
    point: Vector,
    normal: Vector,
}

impl PhysicsHooks for Hooks {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let handles = [context.rigid_body1, context.rigid_body2];
        let bodies = handles.map(|handle| context.bodies.get(handle?));
        let thresholds = [context.collider1, context.collider2].map(|collider| {
            self.materials.get(&collider).map_or(0.0, |material| material.restitution_threshold)
        });
        let Some(manifold) = context.rigid_mut() else { return };

        // A carried body would push its carrier away, follow it, and push again.
        let carries = |[body, other]: [usize; 2]| {
            handles[other]
                .and_then(|other| self.carriers.get(&other))
                .is_some_and(|carrier| handles[body] == Some(*carrier))
        };
        if carries([0, 1]) || carries([1, 0]) {
            return manifold.solver_contacts.clear();
        }
        if *manifold.restitution > 0.0 {
            *manifold.restitution =
                self.restitution(bodies, manifold, thresholds[0].min(thresholds[1]));
        }

        let dynamic = bodies.map(|body| body.filter(|body| body.is_dynamic()));
        match (dynamic, handles) {
            ([Some(body), None], [Some(handle), _]) => {
                self.smooth_seams((handle, body), true, manifold)
            }
            ([None, Some(body)], [_, Some(handle)]) => {
                self.smooth_seams((handle, body), false, manifold)
            }
            _ => {}
        }
    }
}

impl Hooks {
    pub fn begin_step(&mut self, gravity: Vector) {
        let ground = self.ground.get_mut().unwrap_or_else(PoisonError::into_inner);
        std::mem::swap(ground, &mut self.last_ground);
        ground.clear();
        (self.gravity, self.up) = (gravity, -gravity.normalize_or_zero());
    }

    /// The restitution that gives a bounce its true height. An impact slower than `threshold` gets
    /// none, so that a ball comes to rest.
    fn restitution(
        &self,
        bodies: [Option<&RigidBody>; 2],
        manifold: &ModifiableManifold,
        threshold: f32,
    ) -> f32 {
        let speed = approach_speed(bodies, manifold);
        if speed <= threshold {
            return 0.0;
        }
        // rapier sees an impact once the body has sunk in, and the climb out would cost it height.
        let depth =
            manifold.solver_contacts.iter().map(|contact| -contact.dist).fold(0.0, f32::max);
        let [first, second] = bodies.map(|body| {
            body.filter(|body| body.is_dynamic()).map_or(0.0, RigidBody::gravity_scale)
        });
        let pull = (first - second) * self.gravity.dot(*manifold.normal);
        let (kept, lost) = (manifold.restitution.powi(2), 2.0 * pull * depth / speed.powi(2));
        (kept + (1.0 - kept) * lost.clamp(0.0, 0.5)).sqrt()
    }

    /// Drops a ghost collision. A crate that slides over a floor of many pieces sinks in a little,
    /// so it would meet the side of the next piece, and stop dead.
    fn smooth_seams(
        &self,
        (handle, body): (RigidBodyHandle, &RigidBody),
        is_first: bool,
        manifold: &mut ModifiableManifold,
    ) {
        let normal = if is_first { -*manifold.normal } else { *manifold.normal };
        let on_other =
            |contact: &SolverContact| if is_first { contact.anchor2 } else { contact.anchor1 };
        let flatness = normal.dot(self.up);
        if let Some(ground) = self.last_ground.get(&handle)
            && flatness < ground.normal.dot(self.up) - 1e-4
            && body.linvel().length() > MIN_SLIDING_SPEED
            && manifold
                .solver_contacts
                .iter()
                .all(|contact| (on_other(contact) - ground.point).dot(ground.normal) < SEAM_HEIGHT)
        {
            return manifold.solver_contacts.clear();
        }
        let touching = manifold.solver_contacts.iter().find(|contact| contact.dist < SEAM_HEIGHT);
        if let Some(contact) = touching.filter(|_| flatness > GROUND_COSINE) {
            let plane = Plane { point: on_other(contact), normal };
            let mut all = self.ground.lock().unwrap_or_else(PoisonError::into_inner);
            let flattest = all.entry(handle).or_insert(plane);
            if flatness > flattest.normal.dot(self.up) {
                *flattest = plane;
            }
        }
    }
}

fn approach_speed(bodies: [Option<&RigidBody>; 2], manifold: &ModifiableManifold) -> f32 {
    let speed_at = |contact: &SolverContact| {
        let [first, second] = bodies
            .map(|body| body.map_or(Vector::ZERO, |body| body.velocity_at_point(contact.anchor1)));
        (first - second).dot(*manifold.normal)
    };
    manifold.solver_contacts.iter().map(speed_at).fold(0.0, f32::max)
}
