//! Writes the poses and velocities of the dynamic bodies that have moved back to their entities.

use rapier3d::prelude::RigidBody;

use super::bodies::Body;
use super::space::{Space, quaternion};
use super::{Physics3D, from_rapier};
use crate::scene::{BodyType, EntityId, RigidbodyComponent, Scene, Transform};

impl Physics3D {
    pub(super) fn write_bodies_back(&mut self, scene: &mut Scene) {
        self.bodies.note_awake(&self.rapier);
        let mut with_parents = Vec::new();
        for handle in self.bodies.take_awake() {
            self.sweep_if_fast(handle);
            let body = &self.rapier.bodies[handle];
            let Some(known) = self.bodies.with_handle(handle) else { continue };
            let entity = known.entity.id;
            if !std::mem::replace(&mut known.has_moved, true) {
                self.synced.record_move(entity);
            }
            known.write_velocity_back(body, scene);
            if known.has_parent {
                with_parents.push(entity);
            } else if let Some(transform) = scene.entities.lend::<Transform>(known.entity, None) {
                transform.translation = from_rapier(body.translation());
                if !known.settings.fixed_rotation {
                    transform.set_quaternion(&quaternion(*body.rotation()));
                }
            }
            if scene.children(entity).next().is_some() {
                let under = scene.tree(Some(entity)).into_iter().skip(1).map(|(child, _)| child);
                with_parents.extend(under.filter(|child| self.bodies.get(*child).is_some()));
            }
        }

        // A child's transform is relative to its parent's, so parents must be written first.
        with_parents.sort_by_cached_key(|entity| (scene.lineage(*entity).count(), *entity));
        with_parents.dedup();
        for entity in with_parents {
            self.place_under_parent(scene, entity);
        }
    }

    /// Keeps a dynamic child where physics has it. Any other child follows its parent.
    fn place_under_parent(&mut self, scene: &mut Scene, entity: EntityId) -> Option<()> {
        let known = self.bodies.get(entity)?;
        self.synced.record_move(entity);
        if known.settings.body_type != BodyType::Dynamic {
            self.carried.push(entity);
            return None;
        }
        let (above, body) = (Space::above(scene, entity), &self.rapier.bodies[known.handle]);
        let transform = scene.get_mut::<Transform>(entity)?;
        above.place(transform, body.translation());
        above.turn(transform, *body.rotation());
        Some(())
    }
}

impl Body {
    /// Copies a dynamic body's velocities to its component.
    pub fn write_velocity_back(&mut self, body: &RigidBody, scene: &mut Scene) {
        if let Some(component) = scene.entities.lend::<RigidbodyComponent>(self.entity, None) {
            let velocities = (from_rapier(body.linvel()), from_rapier(body.angvel()));
            (component.velocity, component.angular_velocity) = velocities;
            (self.settings.velocity, self.settings.angular_velocity) = velocities;
        }
    }
}
