//! What a game can ask of physics and do to it, beyond changing components.

use nalgebra_glm::Vec2;
use rapier2d::prelude::RigidBody;

use super::contacts::{contact, normal_of};
use super::{is_within_reach, to_rapier};
use crate::runtime::{Contact, World};
use crate::scene::EntityId;

impl World {
    /// Changes a dynamic body's momentum at once. For a force, give it times the step, each step.
    #[doc(alias = "ApplyLinearImpulseToCenter")]
    pub fn apply_impulse(&mut self, entity: EntityId, impulse: impl Into<Vec2>) {
        let impulse = impulse.into();
        self.push(entity, impulse.as_slice(), |body| body.apply_impulse(to_rapier(impulse), true));
    }

    /// Applies an impulse at a point of the world, which may turn the body too.
    #[doc(alias = "ApplyLinearImpulse")]
    pub fn apply_impulse_at(
        &mut self,
        entity: EntityId,
        impulse: impl Into<Vec2>,
        point: impl Into<Vec2>,
    ) {
        let (impulse, point) = (impulse.into(), point.into());
        self.push(entity, &[impulse.x, impulse.y, point.x, point.y], |body| {
            body.apply_impulse_at_point(to_rapier(impulse), to_rapier(point), true);
        });
    }

    fn push(
        &mut self,
        entity: EntityId,
        numbers: &[f32],
        push: impl FnOnce(&mut RigidBody),
    ) -> Option<()> {
        let (physics, scene) = (&mut self.physics, &mut self.scene);
        if !is_within_reach(numbers) {
            let tag = scene.tag(entity);
            scene.warn(format!(
                "an impulse on `{tag}` is left out: it is not finite, or is past a million"
            ));
            return None;
        }
        // Its mass is that of its colliders as they are now.
        let tree = scene.tree(Some(entity)).into_iter().map(|(own, _)| own).collect();
        physics.follow(scene, tree);
        let known = physics.bodies.get_mut(entity)?;
        let body = &mut physics.rapier.bodies[known.handle];
        push(body);
        known.write_velocity_back(body, scene);
        physics.stirred.extend(body.is_dynamic().then_some(known.handle));
        Some(())
    }

    fn body(&self, entity: EntityId) -> Option<&RigidBody> {
        let known = self.physics.bodies.get(entity).filter(|_| self.scene.contains(entity))?;
        self.physics.rapier.bodies.get(known.handle)
    }

    /// A body's mass, from its colliders' areas and densities as of the last step.
    pub fn mass(&self, entity: EntityId) -> Option<f32> {
        self.body(entity).map(RigidBody::mass)
    }

    /// All that touches a body now, sensors aside. One whose normal points up is ground.
    pub fn touching(&self, entity: EntityId) -> Vec<Contact> {
        let (rapier, owners) = (&self.physics.rapier, &self.physics.contacts);
        let mut found = Vec::new();
        for &own in self.body(entity).map_or(&[][..], RigidBody::colliders) {
            for pair in rapier.contact_pairs_with(own).filter(|pair| pair.has_any_active_contact())
            {
                let (other, side) = if pair.collider1 == own {
                    (pair.collider2, -1.0)
                } else {
                    (pair.collider1, 1.0)
                };
                if let Some((own, other)) = owners.owner(own).zip(owners.owner(other)) {
                    found.push(contact(own, other, side * normal_of(pair), true, false));
                }
            }
        }
        found
    }
}
