//! Keeps rapier's joints in sync with the entities' components.

use std::collections::BTreeMap;

use nalgebra_glm::Vec2;
use rapier2d::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, Pose, RigidBodyBuilder,
    RigidBodyHandle,
};

use super::{Physics, to_rapier};
use crate::runtime::collision::joints::{self, MOTOR_GAIN, ROD_FREQUENCY};
use crate::scene::entities::log::Revision;
use crate::scene::{EntityId, Joint2DComponent, JointType, Scene};

#[derive(Default)]
pub(super) struct Joints {
    all: BTreeMap<EntityId, Joint>,
    /// The body that stands for the world.
    ground: Option<RigidBodyHandle>,
    seen: Revision,
    /// Whether a body has been made or removed since the joints were last synced.
    pub have_other_bodies: bool,
}

struct Joint {
    settings: Joint2DComponent,
    /// The joint in rapier. While an end is disabled there is none, and the rest waits for it.
    handle: Option<ImpulseJointHandle>,
    /// The other body and this one, and where the joint holds each.
    bodies: [RigidBodyHandle; 2],
    frames: [Pose; 2],
    /// The distance between the anchors when the joint was made.
    first_length: f32,
}

impl Physics {
    pub(super) fn sync_joints(&mut self, scene: &mut Scene) {
        let is_due = joints::have_changed::<2>(scene, &mut self.joints.seen);
        if !std::mem::take(&mut self.joints.have_other_bodies) && !is_due {
            return;
        }
        let mut old = std::mem::take(&mut self.joints.all);
        for entity in scene.entities_with::<&Joint2DComponent>() {
            match self.sync_joint(scene, entity, &mut old) {
                Ok(joint) => self.joints.all.extend(joint.map(|joint| (entity, joint))),
                Err(fault) => {
                    _ = scene.assets.warn_once(format!(
                        "the joint of `{}` does nothing: {fault}",
                        scene.tag(entity)
                    ))
                }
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
    ) -> Result<Option<Joint>, &'static str> {
        let Some(mut settings) = joints::settings_of::<2>(scene, entity)? else { return Ok(None) };
        if settings.joint_type == JointType::Ball {
            settings.joint_type = JointType::Hinge;
        }
        // A mirrored door swings the other way.
        let is_mirrored =
            scene.world_transform(entity).fixed_view::<2, 2>(0, 0).determinant() < 0.0;
        if is_mirrored && settings.joint_type == JointType::Hinge {
            (settings.limits, settings.motor_speed) = (-settings.limits, -settings.motor_speed);
        }
        if !joints::is_enabled(scene, entity, &settings) {
            let mut waiting = old.remove(&entity);
            if let Some(handle) = waiting.as_mut().and_then(|joint| joint.handle.take()) {
                self.rapier.remove_impulse_joint(handle);
            }
            return Ok(waiting);
        }
        let Joint2DComponent { anchor, other_anchor, axis, .. } = settings;
        let body_of =
            |end| scene.lineage(end).find_map(|above| Some(self.bodies.get(above)?.handle));
        let own = body_of(entity).ok_or("it has no Rigidbody2DComponent, nor has any parent")?;
        let other = match settings.other {
            Some(other) => body_of(other).ok_or("its `Other` is no body")?,
            None => *self
                .joints
                .ground
                .get_or_insert_with(|| self.rapier.insert_body(RigidBodyBuilder::fixed())),
        };
        if own == other {
            return Err("both of its ends are on one body");
        }

        let is_same = |joint: &Joint| {
            (joint.bodies == [other, own] || joint.handle.is_none())
                && joints::are_placed_alike(&joint.settings, &settings)
        };
        if let Some((_, mut joint)) =
            old.extract_if(entity..=entity, |_, joint| is_same(joint)).next()
        {
            let data = describe(&settings, joint.frames, joint.first_length);
            let handle = *joint
                .handle
                .get_or_insert_with(|| self.rapier.insert_impulse_joint(other, own, data));
            joint.bodies = [other, own];
            if std::mem::replace(&mut joint.settings, settings) != settings
                && let Some(made) = self.rapier.impulse_joints.get_mut(handle, true)
            {
                made.data = data;
            }
            return Ok(Some(joint));
        }
        let in_world =
            |end, point: Vec2, w| (scene.world_transform(end) * point.push(0.0).push(w)).xy();
        let (own_end, direction) = (in_world(entity, anchor, 1.0), in_world(entity, axis, 0.0));
        let other_end = match settings.joint_type {
            JointType::Hinge | JointType::Weld | JointType::Slider => own_end,
            _ => in_world(settings.other.unwrap_or(entity), other_anchor, 1.0),
        };
        let frames = [(other, other_end), (own, own_end)].map(|(body, end)| {
            self.rapier.bodies[body].position().inverse()
                * Pose::new(to_rapier(end), direction.y.atan2(direction.x))
        });
        let first_length = own_end.metric_distance(&other_end);
        let handle =
            self.rapier.insert_impulse_joint(other, own, describe(&settings, frames, first_length));
        Ok(Some(Joint {
            settings,
            handle: Some(handle),
            bodies: [other, own],
            frames,
            first_length,
        }))
    }
}

/// Describes a joint to rapier, as the axes that it locks, limits and drives.
fn describe(settings: &Joint2DComponent, frames: [Pose; 2], first_length: f32) -> GenericJoint {
    use JointAxis::{AngX, LinX};
    let (locked, free) = match settings.joint_type {
        JointType::Hinge | JointType::Ball => (JointAxesMask::LOCKED_REVOLUTE_AXES, Some(AngX)),
        JointType::Weld => (JointAxesMask::LOCKED_FIXED_AXES, None),
        JointType::Slider => (JointAxesMask::LOCKED_PRISMATIC_AXES, Some(LinX)),
        JointType::Distance | JointType::Rope | JointType::Spring => (JointAxesMask::empty(), None),
    };
    let mut joint = GenericJoint::new(locked);
    joint
        .set_local_frame1(frames[0])
        .set_local_frame2(frames[1])
        .set_contacts_enabled(settings.collide_connected);
    if let Some(axis) = free {
        if settings.limits.x != settings.limits.y {
            joint.set_limits(axis, [settings.limits.min(), settings.limits.max()]);
        }
        if settings.motor_force > 0.0 {
            joint
                .set_motor_velocity(axis, settings.motor_speed, MOTOR_GAIN)
                .set_motor_max_force(axis, settings.motor_force);
        }
    }
    if locked.is_empty() {
        // With the two linear axes coupled, `LinX` stands for the distance between the anchors.
        joint.coupled_axes = JointAxesMask::LIN_AXES;
        let length = settings.length.unwrap_or(first_length).max(0.0);
        match settings.joint_type {
            JointType::Rope => joint.set_limits(LinX, [0.0, length]),
            JointType::Distance => {
                joint.set_motor_position(LinX, length, ROD_FREQUENCY.powi(2), 2.0 * ROD_FREQUENCY)
            }
            _ => joint
                .set_motor_position(
                    LinX,
                    length,
                    settings.stiffness.max(0.0),
                    settings.damping.max(0.0),
                )
                .set_motor_model(LinX, MotorModel::ForceBased),
        };
    }
    joint
}
