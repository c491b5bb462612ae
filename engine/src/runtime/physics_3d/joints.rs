//! Keeps rapier's joints in sync with the entities' components.

use std::collections::BTreeMap;

use nalgebra_glm::Vec3;
use rapier3d::prelude::*;

use super::space::Space;
use super::{Physics3D, to_rapier, warn_of};
use crate::runtime::collision::joints::{self, MOTOR_GAIN, ROD_FREQUENCY};
use crate::scene::entities::log::Revision;
use crate::scene::{EntityId, JointComponent, JointType, Scene};

#[derive(Default)]
pub(super) struct Joints {
    all: BTreeMap<EntityId, Joint>,
    /// The body that stands for the world.
    ground: Option<RigidBodyHandle>,
    seen: Revision,
}

struct Joint {
    settings: JointComponent,
    /// The joint in rapier. While an end is disabled there is none, and the rest waits for it.
    handle: Option<ImpulseJointHandle>,
    /// The other body and this one, and where the joint holds each.
    bodies: [RigidBodyHandle; 2],
    frames: [Pose; 2],
    /// The distance between the anchors when the joint was made.
    first_length: f32,
}

impl Physics3D {
    pub(super) fn sync_joints(&mut self, scene: &mut Scene) {
        let is_due = joints::have_changed::<3>(scene, &mut self.joints.seen);
        if !std::mem::take(&mut self.bodies.have_changed) && !is_due {
            return;
        }
        let mut old = std::mem::take(&mut self.joints.all);
        for entity in scene.entities_with::<&JointComponent>() {
            if let Err(fault) = self.sync_joint(scene, entity, &mut old) {
                warn_of(scene, "joint", entity, &format!("does nothing: {fault}"));
            }
        }
        for handle in old.into_values().filter_map(|joint| joint.handle) {
            self.rapier.remove_impulse_joint(handle);
        }
    }

    /// Makes or updates one entity's joint. It has none once its other end is gone.
    fn sync_joint(
        &mut self,
        scene: &Scene,
        entity: EntityId,
        old: &mut BTreeMap<EntityId, Joint>,
    ) -> Result<(), &'static str> {
        let Some(settings) = joints::settings_of::<3>(scene, entity)? else { return Ok(()) };
        if !joints::is_enabled(scene, entity, &settings) {
            if let Some(waiting) = old.get(&entity) {
                self.joints.all.insert(entity, Joint { handle: None, ..*waiting });
            }
            return Ok(());
        }
        let body_of = |end| Some(self.bodies.holding(scene, end)?.handle);
        let own = body_of(entity).ok_or("it has no RigidbodyComponent, nor has any parent")?;
        let other = settings.other.and_then(body_of).unwrap_or_else(|| {
            *self
                .joints
                .ground
                .get_or_insert_with(|| self.rapier.insert_body(RigidBodyBuilder::fixed()))
        });
        if own == other {
            return Err("both of its ends are on one body");
        }

        let is_same = |joint: &Joint| {
            (joint.bodies == [other, own] || joint.handle.is_none())
                && joints::are_placed_alike(&joint.settings, &settings)
        };
        let kept = old.extract_if(entity..=entity, |_, joint| is_same(joint)).next();
        let mut joint = match kept {
            Some((_, joint)) => joint,
            None => self.place_joint(scene, entity, settings, [other, own])?,
        };
        let data = describe(&settings, joint.frames, joint.first_length);
        let handle =
            *joint.handle.get_or_insert_with(|| self.rapier.insert_impulse_joint(other, own, data));
        if joint.settings != settings
            && let Some(made) = self.rapier.impulse_joints.get_mut(handle, true)
        {
            made.data = data;
        }
        self.joints.all.insert(entity, Joint { settings, bodies: [other, own], ..joint });
        Ok(())
    }

    /// Works out where a new joint holds its two bodies, as they stand now.
    fn place_joint(
        &self,
        scene: &Scene,
        entity: EntityId,
        settings: JointComponent,
        bodies: [RigidBodyHandle; 2],
    ) -> Result<Joint, &'static str> {
        let space = Space::of(scene, entity);
        let own_end = space.point(to_rapier(settings.anchor));
        let other_end = match settings.joint_type {
            JointType::Distance | JointType::Rope | JointType::Spring => {
                Space::of(scene, settings.other.unwrap_or(entity))
                    .point(to_rapier(settings.other_anchor))
            }
            _ => own_end,
        };
        let axis = match settings.joint_type {
            // A mirrored door swings the other way.
            JointType::Hinge => settings.axis * space.handedness(),
            JointType::Slider => settings.axis,
            _ => Vec3::x(),
        };
        let axis = space.pose.rotation * (space.stretch * to_rapier(axis));
        // rapier's joints turn about, and slide along, the x axis of their frames.
        let rotation =
            Rotation::from_rotation_arc(Vector::X, axis.try_normalize().ok_or("its axis is zero")?);
        let frames = [(bodies[0], other_end), (bodies[1], own_end)].map(|(body, end)| {
            self.rapier.bodies[body].next_position().inverse() * Pose::from_parts(end, rotation)
        });
        let first_length = own_end.distance(other_end);
        if !first_length.is_finite() {
            return Err("one of its ends is not at a finite place");
        }
        Ok(Joint { settings, handle: None, bodies, frames, first_length })
    }
}

/// Describes a joint to rapier, as the axes that it locks, limits and drives.
fn describe(settings: &JointComponent, frames: [Pose; 2], first_length: f32) -> GenericJoint {
    use JointAxis::{AngX, AngY, AngZ, LinX};
    let JointComponent { joint_type, limits, motor_speed, motor_force, stiffness, damping, .. } =
        *settings;
    let mut joint = GenericJoint::new(match joint_type {
        JointType::Hinge => JointAxesMask::LOCKED_REVOLUTE_AXES,
        JointType::Slider => JointAxesMask::LOCKED_PRISMATIC_AXES,
        JointType::Ball => JointAxesMask::LOCKED_SPHERICAL_AXES,
        JointType::Weld => JointAxesMask::LOCKED_FIXED_AXES,
        JointType::Distance | JointType::Rope | JointType::Spring => JointAxesMask::empty(),
    });
    joint.set_local_frame1(frames[0]).set_local_frame2(frames[1]);
    joint.set_contacts_enabled(settings.collide_connected);
    if joint.locked_axes.is_empty() {
        // With the three linear axes coupled, `LinX` stands for the distance between the anchors.
        joint.coupled_axes = JointAxesMask::LIN_AXES;
    }
    let length = settings.length.unwrap_or(first_length).max(0.0);
    match joint_type {
        JointType::Hinge | JointType::Slider => {
            let axis = if joint_type == JointType::Hinge { AngX } else { LinX };
            if limits.x != limits.y {
                joint.set_limits(axis, [limits.min(), limits.max()]);
            }
            if motor_force > 0.0 {
                joint.set_motor_velocity(axis, motor_speed, MOTOR_GAIN);
                joint.set_motor_max_force(axis, motor_force);
            }
        }
        JointType::Rope => _ = joint.set_limits(LinX, [0.0, length]),
        JointType::Distance => {
            joint.set_motor_position(LinX, length, ROD_FREQUENCY.powi(2), 2.0 * ROD_FREQUENCY);
        }
        JointType::Spring => {
            joint.set_motor_position(LinX, length, stiffness.max(0.0), damping.max(0.0));
            joint.set_motor_model(LinX, MotorModel::ForceBased);
        }
        JointType::Ball if limits.x != limits.y => {
            for axis in [AngX, AngY, AngZ] {
                joint.set_limits(axis, [limits.min(), limits.max()]);
            }
        }
        JointType::Ball | JointType::Weld => {}
    }
    joint
}
