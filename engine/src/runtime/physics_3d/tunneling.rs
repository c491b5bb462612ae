//! Stops fast bodies from going through thin things between one step and the next.
//!
//! rapier sweeps a fast body's path, and ends it at the first touch. But a stick that has touched a
//! floor with one end can still swing right through it, since a floor of triangles has no inside to
//! push it out of. So the middle of each fast collider is followed with a ray too.

use rapier3d::prelude::{Collider, ColliderHandle, RigidBodyHandle, Vector};

use super::{CastShape, Physics3D, to_rapier};
use crate::runtime::STEP;

/// rapier predicts contacts from this distance, however thin a body is.
const MIN_TRAVEL: f32 = 0.01;

impl Physics3D {
    /// Has rapier sweep a body against moving things as well as static ones, for as long as it goes
    /// more than half its own thickness in a step.
    pub(super) fn sweep_if_fast(&mut self, handle: RigidBodyHandle) {
        let (body, colliders) = (&self.rapier.bodies[handle], &self.rapier.colliders);
        let travel = body.linvel().length() * STEP;
        let is_thin =
            |collider: &ColliderHandle| colliders[*collider].shape().ccd_thickness() < travel;
        let is_fast = travel > MIN_TRAVEL && body.colliders().iter().any(is_thin);
        if is_fast != body.is_ccd_enabled() {
            self.rapier.bodies[handle].enable_ccd(is_fast);
        }
        self.bodies.fast.extend(is_fast.then_some(handle));
    }

    /// The middle of each collider of the fast bodies. Call this before the step.
    pub(super) fn fast_colliders(&mut self) -> Vec<(ColliderHandle, Vector)> {
        let fast = std::mem::take(&mut self.bodies.fast);
        let bodies = fast.into_iter().filter_map(|handle| self.rapier.bodies.get(handle));
        let handles = bodies.filter(|body| body.is_dynamic()).flat_map(|body| body.colliders());
        handles.map(|handle| (*handle, self.middle_of(&self.rapier.colliders[*handle]))).collect()
    }

    /// Moves a body back if the middle of one of its colliders has crossed a static surface.
    pub(super) fn undo_tunneling(&mut self, starts: Vec<(ColliderHandle, Vector)>) {
        for (handle, start) in starts {
            let collider = &self.rapier.colliders[handle];
            let (end, thickness) = (self.middle_of(collider), collider.shape().ccd_thickness());
            let is_wall = |_, other: &Collider| {
                other.parent().is_none_or(|body| self.rapier.bodies[body].is_fixed())
                    && other.collision_groups().test(collider.collision_groups())
            };
            let hit = self
                .cast(CastShape::Point, [start, end], is_wall)
                .filter(|_| !collider.is_sensor());
            let Some((hit, body)) = hit.zip(collider.parent()) else { continue };
            let (body, normal) = (&mut self.rapier.bodies[body], to_rapier(hit.normal));
            let depth = (to_rapier(hit.point) - end).dot(normal) + thickness;
            body.set_translation(body.translation() + normal * depth, true);
            body.set_linvel(body.linvel() - normal * body.linvel().dot(normal).min(0.0), true);
            self.moved.add(handle);
        }
    }

    fn middle_of(&self, collider: &Collider) -> Vector {
        self.pose_of(collider) * collider.shape().compute_local_bounding_sphere().center
    }
}
