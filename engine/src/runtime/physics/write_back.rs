//! Writes the positions and velocities of the bodies that have moved back to their entities.

use nalgebra_glm::Vec2;
use rapier2d::prelude::RigidBody;

use super::bodies::{Body, wrap_angle};
use super::{Physics, from_rapier};
use crate::runtime::STEP;
use crate::runtime::world::set_world_position;
use crate::scene::{BodyType, EntityId, Rigidbody2DComponent, Scene, Transform};

impl Physics {
    pub(super) fn write_bodies_back(&mut self, scene: &mut Scene) {
        self.add_awake_to_may_move();
        let mut with_parents = Vec::new();
        for handle in std::mem::take(&mut self.may_move) {
            let body = &self.rapier.bodies[handle];
            let Some(known) = self.bodies.with_handle(handle).filter(|_| !body.is_fixed()) else {
                continue;
            };
            let entity = known.entity.id;
            if !std::mem::replace(&mut known.has_moved, true) {
                self.synced.record_move(entity);
            }
            known.write_velocity_back(body, scene);
            match known.has_parent {
                true => with_parents.push(entity),
                false => _ = known.write_pose_back(body, scene),
            }
            if scene.children(entity).next().is_some() {
                let under =
                    scene.tree(Some(entity)).into_iter().skip(1).map(|(descendant, _)| descendant);
                with_parents.extend(
                    under.filter(|descendant| self.bodies.handles.contains_key(descendant)),
                );
            }
        }

        // A child's transform is relative to its parent's, so parents must be written first.
        with_parents.sort_by_cached_key(|entity| (scene.lineage(*entity).count(), *entity));
        with_parents.dedup();
        for entity in with_parents {
            self.place_under_parent(scene, entity);
        }
    }

    fn place_under_parent(&mut self, scene: &mut Scene, entity: EntityId) -> Option<()> {
        self.synced.record_move(entity);
        let known = self.bodies.get_mut(entity)?;
        let (body, settings) = (&self.rapier.bodies[known.handle], known.settings);
        let (now, angle_now, _) = scene.pose_2d(entity);
        if settings.body_type != BodyType::Dynamic {
            self.always_sync.push(entity);
        }
        let (position, angle) = match settings.body_type {
            BodyType::Dynamic => (from_rapier(body.translation()), body.rotation().angle()),
            // The body has already moved with its parent. Add its own velocity to that.
            BodyType::Kinematic
                if settings.velocity != Vec2::zeros() || settings.angular_velocity != 0.0 =>
            {
                (now + settings.velocity * STEP, angle_now + settings.angular_velocity * STEP)
            }
            _ => return None,
        };
        let position = position.push(scene.world_transform(entity).m34);
        set_world_position(scene, entity, position);
        let mirror = scene.pose_2d(scene.parent(entity)?).2.product().signum();
        scene.get_mut::<Transform>(entity)?.rotation.z += mirror * wrap_angle(angle - angle_now);
        let (position, angle, _) = scene.pose_2d(entity);
        known.pose = (position, angle);
        Some(())
    }
}

impl Body {
    /// Copies a dynamic body's velocity to its component. A kinematic body keeps the velocity that
    /// it was given.
    pub fn write_velocity_back(&mut self, body: &RigidBody, scene: &mut Scene) {
        if body.is_dynamic()
            && let Some(settings) = scene.entities.lend::<Rigidbody2DComponent>(self.entity, None)
        {
            (settings.velocity, settings.angular_velocity) =
                (from_rapier(body.linvel()), body.angvel());
            self.settings = *settings;
        }
    }

    fn write_pose_back(&mut self, body: &RigidBody, scene: &mut Scene) -> Option<()> {
        let Transform { translation, rotation, .. } = scene.entities.lend(self.entity, None)?;
        if self.is_steered {
            // rapier turns a body by less than it is asked to, and makes that up in the next steps.
            *translation += self.settings.velocity.push(0.0) * STEP;
            rotation.z += self.settings.angular_velocity * STEP;
        } else {
            (translation.x, translation.y) = body.translation().into();
            if !self.settings.fixed_rotation || body.is_kinematic() {
                rotation.z += wrap_angle(body.rotation().angle() - rotation.z);
            }
        }
        self.pose = (translation.xy(), rotation.z);
        Some(())
    }
}
