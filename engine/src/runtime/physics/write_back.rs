//! From rapier's bodies back to the entities, for those that have moved.

use nalgebra_glm::Vec2;

use super::bodies::shortest;
use super::{Physics, from_rapier};
use crate::runtime::STEP;
use crate::runtime::world::set_world_position;
use crate::scene::{BodyType, EntityId, Rigidbody2DComponent, Scene, Transform};

impl Physics {
    pub(super) fn write_bodies_back(&mut self, scene: &mut Scene) {
        self.add_awake_to_stirred();
        let mut with_parents = Vec::new();
        for handle in std::mem::take(&mut self.stirred) {
            let entity = EntityId(self.rapier.bodies[handle].user_data as u64);
            self.write_velocity_back(scene, entity);
            match scene.parent(entity) {
                Some(_) => with_parents.push(entity),
                None => _ = self.write_pose_back(scene, entity),
            }
            if scene.children(entity).next().is_some() {
                let under = scene.tree(Some(entity)).into_iter().skip(1).map(|(own, _)| own);
                with_parents.extend(under.filter(|own| self.bodies.contains_key(own)));
            }
        }

        // A child's transform is within its parent's, so the parent's must be new already.
        with_parents.sort_by_cached_key(|entity| (scene.lineage(*entity).count(), *entity));
        with_parents.dedup();
        for entity in with_parents {
            self.place_under_parent(scene, entity);
        }
    }

    /// A kinematic body keeps the velocity that it was given.
    pub(super) fn write_velocity_back(
        &mut self,
        scene: &mut Scene,
        entity: EntityId,
    ) -> Option<()> {
        let known = self
            .bodies
            .get_mut(&entity)
            .filter(|own| own.settings.body_type == BodyType::Dynamic)?;
        let body = &self.rapier.bodies[known.handle];
        (known.settings.velocity, known.settings.angular_velocity) =
            (from_rapier(body.linvel()), body.angvel());
        *scene.get_mut::<Rigidbody2DComponent>(entity)? = known.settings;
        Some(())
    }

    fn write_pose_back(&mut self, scene: &mut Scene, entity: EntityId) -> Option<()> {
        let (known, transform) =
            (self.bodies.get_mut(&entity)?, scene.get_mut::<Transform>(entity)?);
        let body = &self.rapier.bodies[known.handle];
        (transform.translation.x, transform.translation.y) = body.translation().into();
        if !known.settings.fixed_rotation || known.settings.body_type == BodyType::Kinematic {
            transform.rotation.z += shortest(body.rotation().angle() - transform.rotation.z);
        }
        known.pose = (transform.translation.xy(), transform.rotation.z);
        Some(())
    }

    fn place_under_parent(&mut self, scene: &mut Scene, entity: EntityId) -> Option<()> {
        let known = self.bodies.get_mut(&entity)?;
        let (body, own) = (&self.rapier.bodies[known.handle], known.settings);
        let (now, angle_now, _) = scene.pose_2d(entity);
        self.restless.extend((own.body_type != BodyType::Dynamic).then_some(entity));
        let (place, angle) = match own.body_type {
            BodyType::Dynamic => (from_rapier(body.translation()), body.rotation().angle()),
            // Its parent has taken it along, and its own velocity adds to that.
            BodyType::Kinematic if own.velocity != Vec2::zeros() || own.angular_velocity != 0.0 => {
                (now + own.velocity * STEP, angle_now + own.angular_velocity * STEP)
            }
            _ => return None,
        };
        let place = place.push(scene.world_transform(entity).m34);
        set_world_position(scene, entity, place);
        let mirror = scene.pose_2d(scene.parent(entity)?).2.product().signum();
        scene.get_mut::<Transform>(entity)?.rotation.z += mirror * shortest(angle - angle_now);
        let (place, angle, _) = scene.pose_2d(entity);
        known.pose = (place, angle);
        Some(())
    }
}
