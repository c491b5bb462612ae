//! Prevents tunneling caused by rotation. A pinball flipper's centre hardly moves, but its tip may
//! pass through a ball in one step. Such a ball is moved to where the flipper would have pushed it.

use rapier2d::parry::query::{self, NonlinearRigidMotion};
use rapier2d::prelude::*;

use crate::runtime::STEP;

pub(super) fn sweep_spinners(rapier: &mut PhysicsWorld) {
    let mut pushed = Vec::new();
    let spinners =
        rapier.active_bodies().filter(|(_, body)| body.is_kinematic() && body.angvel() != 0.0);
    for (_, spinner) in spinners {
        for collider in spinner.colliders().iter().map(|handle| &rapier.colliders[*handle]) {
            let (pivot, sphere) = (
                spinner.center_of_mass(),
                collider.shape().compute_bounding_sphere(collider.position()),
            );
            let reach = sphere.center.distance(pivot) + sphere.radius;
            let travel = spinner.angvel().abs() * STEP * reach;
            if collider.is_sensor() || travel <= collider.shape().ccd_thickness() {
                continue;
            }
            let bounds = Aabb::from_half_extents(pivot, Vector::splat(reach));
            let filter = QueryFilter::only_dynamic().exclude_sensors();
            for (_, other) in rapier.intersect_aabb_conservative(bounds, filter) {
                if super::filters::may_touch(rapier, collider, other) {
                    pushed.extend(push(rapier, collider, other));
                }
            }
        }
    }
    for (handle, shift) in pushed {
        let body = &mut rapier.bodies[handle];
        body.set_translation(body.translation() + shift, true);
    }
}

/// Returns the body of `other`, and the shift that puts it on `spinner` at the point where they
/// first touched.
fn push(
    rapier: &PhysicsWorld,
    spinner: &Collider,
    other: &Collider,
) -> Option<(RigidBodyHandle, Vector)> {
    let (turning, moving) = (motion_of(rapier, spinner)?, motion_of(rapier, other)?);
    let hit = query::cast_shapes_nonlinear(
        &turning,
        spinner.shape(),
        &moving,
        other.shape(),
        0.0,
        1.0,
        true,
    );
    let time = hit.ok()??.time_of_impact;
    let on_spinner =
        turning.position_at_time(time).inverse() * moving.position_at_time(time).translation;
    // rapier has handled the pairs that were touching already.
    (time > 0.0)
        .then_some((other.parent()?, *spinner.position() * on_spinner - other.translation()))
}

/// A collider's motion through the step that has just ended, as time goes from 0 to 1.
fn motion_of(rapier: &PhysicsWorld, collider: &Collider) -> Option<NonlinearRigidMotion> {
    let (body, end) = (&rapier.bodies[collider.parent()?], *collider.position());
    let (pivot, travel, turn) =
        (end.inverse() * body.center_of_mass(), body.linvel() * STEP, body.angvel() * STEP);
    let start = NonlinearRigidMotion::new(end, pivot, travel, turn).position_at_time(-1.0);
    Some(NonlinearRigidMotion::new(start, pivot, travel, turn))
}
