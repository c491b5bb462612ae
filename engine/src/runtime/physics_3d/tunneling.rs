//! Stops fast bodies from going through thin things between one step and the next.
//!
//! rapier sweeps a fast body's path, and ends it at the first touch. But a stick that has touched a
//! floor with one end can still swing right through it, since a floor of triangles has no inside to
//! push it out of. So the middle of each fast collider is followed with a ray too. Nor does rapier
//! sweep two fast bodies against each other, or a kinematic body at all.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::*;

use super::{CastShape, Physics3D, to_rapier};
use crate::runtime::STEP;
use crate::runtime::collision::Event;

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

    /// Where each collider of the fast bodies starts. Call this before the step.
    pub(super) fn fast_colliders(&mut self) -> Vec<(ColliderHandle, Pose)> {
        let mut fast = Vec::from_iter(std::mem::take(&mut self.bodies.fast));
        fast.sort_unstable_by_key(|handle| handle.into_raw_parts());
        let mut starts = Vec::new();
        for body in fast.into_iter().filter_map(|handle| self.rapier.bodies.get(handle)) {
            for &handle in body.colliders() {
                let collider = &self.rapier.colliders[handle];
                let offset = collider.position_wrt_parent().copied().unwrap_or_default();
                let is_followed =
                    if collider.is_sensor() { body.is_kinematic() } else { body.is_dynamic() };
                if is_followed {
                    starts.push((handle, *body.position() * offset));
                }
            }
        }
        starts
    }

    pub(super) fn undo_tunneling(&mut self, mut starts: Vec<(ColliderHandle, Pose)>) {
        let is_sensor =
            |(handle, _): &mut (ColliderHandle, Pose)| self.rapier.colliders[*handle].is_sensor();
        for (sensor, start) in Vec::from_iter(starts.extract_if(.., is_sensor)) {
            self.report_crossing(sensor, start);
        }
        self.undo_crossings(&starts);
        for (handle, start) in starts {
            self.undo_wall_crossing(handle, start);
        }
    }

    /// Moves a body back if the middle of one of its colliders has crossed a static surface.
    fn undo_wall_crossing(&mut self, handle: ColliderHandle, start: Pose) -> Option<()> {
        let collider = &self.rapier.colliders[handle];
        let (path, thickness) = (self.path_of(collider, start), collider.shape().ccd_thickness());
        let is_wall = |_, other: &Collider| {
            other.parent().is_none_or(|body| self.rapier.bodies[body].is_fixed())
                && other.collision_groups().test(collider.collision_groups())
        };
        let hit = self.cast(CastShape::Point, path, is_wall)?;
        let (body, normal) = (&mut self.rapier.bodies[collider.parent()?], to_rapier(hit.normal));
        let depth = (to_rapier(hit.point) - path[1]).dot(normal) + thickness;
        body.set_translation(body.translation() + normal * depth, true);
        body.set_linvel(body.linvel() - normal * body.linvel().dot(normal).min(0.0), true);
        self.moved.add(handle);
        Some(())
    }

    /// Moves two fast bodies that have crossed back to where they met. They collide in the next
    /// step.
    fn undo_crossings(&mut self, starts: &[(ColliderHandle, Pose)]) {
        let mut paths = Bvh::default();
        for (index, &(handle, start)) in (0..).zip(starts) {
            let collider = &self.rapier.colliders[handle];
            let [from, to] =
                [start, self.pose_of(collider)].map(|at| collider.shape().compute_aabb(&at));
            for other in Vec::from_iter(paths.intersect_aabb(&from.merged(&to))) {
                self.undo_crossing([(handle, start), starts[other as usize]]);
            }
            paths.insert(from.merged(&to), index);
        }
    }

    fn undo_crossing(&mut self, pair: [(ColliderHandle, Pose); 2]) -> Option<()> {
        let [a, b] = pair.map(|(handle, _)| &self.rapier.colliders[handle]);
        let bodies = [a.parent()?, b.parent()?];
        let moves = [(a, pair[0].1), (b, pair[1].1)]
            .map(|(collider, start)| self.pose_of(collider).translation - start.translation);
        let is_fast =
            moves[0].distance(moves[1]) > a.shape().ccd_thickness().min(b.shape().ccd_thickness());
        let is_joined =
            self.rapier.impulse_joints.joints_between(bodies[0], bodies[1]).next().is_some();
        if !is_fast
            || is_joined
            || bodies[0] == bodies[1]
            || !a.collision_groups().test(b.collision_groups())
        {
            return None;
        }
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let hit = query::cast_shapes(
            &pair[0].1,
            moves[0],
            a.shape(),
            &pair[1].1,
            moves[1],
            b.shape(),
            options,
        );
        // A pair that began the step in contact has been dealt with.
        let share = hit.ok()??.time_of_impact;
        if share * moves[0].distance(moves[1]) < MIN_TRAVEL / 10.0 {
            return None;
        }
        for side in [0, 1] {
            let body = &mut self.rapier.bodies[bodies[side]];
            body.set_translation(body.translation() - moves[side] * (1.0 - share), true);
            self.moved.add(pair[side].0);
        }
        Some(())
    }

    /// Reports a contact with the first thing that a kinematic sensor, such as a bullet, has
    /// entered.
    fn report_crossing(&mut self, handle: ColliderHandle, start: Pose) -> Option<()> {
        let sensor = &self.rapier.colliders[handle];
        let is_met = |_, other: &Collider| {
            other.parent() != sensor.parent()
                && other.collision_groups().test(sensor.collision_groups())
        };
        let hit = self.cast(CastShape::Point, self.path_of(sensor, start), is_met)?;
        let other = self.colliders.get(&hit.entity)?.handles.iter().find_map(|handle| *handle)?;
        // If it is still inside, rapier reports that itself.
        let wall = &self.rapier.colliders[other];
        let [own_pose, wall_pose] = [sensor, wall].map(|collider| self.pose_of(collider));
        let overlap = query::intersection_test(&own_pose, sensor.shape(), &wall_pose, wall.shape());
        overlap.ok().filter(|overlap| !overlap.intersecting)?;
        for began in [true, false] {
            let (colliders, normal) = ([handle, other], Default::default());
            self.contacts.events.push(Event { colliders, normal, began, is_sensor: true });
        }
        Some(())
    }

    /// Where a collider's middle was at the start of the step, and where it is now.
    fn path_of(&self, collider: &Collider, start: Pose) -> [Vector; 2] {
        let middle = collider.shape().compute_local_bounding_sphere().center;
        [start * middle, self.pose_of(collider) * middle]
    }
}
