//! Impulses and physics queries: what a game can do beyond changing components.

use nalgebra_glm::Vec2;
use rapier2d::prelude::RigidBody;

use super::contacts::{contact, normal_of};
use super::{are_in_range, to_rapier};
use crate::runtime::{Contact, World};
use crate::scene::EntityId;

impl World {
    /// Changes a dynamic body's momentum at once. To apply a force, pass the force times
    /// [`STEP`](crate::runtime::STEP) in every step.
    #[doc(alias = "ApplyLinearImpulseToCenter")]
    pub fn apply_impulse(&mut self, entity: EntityId, impulse: impl Into<Vec2>) {
        let impulse = impulse.into();
        self.push(entity, impulse.as_slice(), |body| body.apply_impulse(to_rapier(impulse), true));
    }

    /// Applies an impulse at a point in world space, which may also spin the body.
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
        if !are_in_range(numbers) {
            let tag = scene.tag(entity);
            scene.warn(format!(
                "an impulse on `{tag}` is ignored: it is not finite, or is over a million"
            ));
            return None;
        }
        // Sync first, so that the body's mass comes from its current colliders.
        let tree = scene.tree(Some(entity)).into_iter().map(|(descendant, _)| descendant).collect();
        physics.sync(scene, tree);
        let known = physics.bodies.get_mut(entity)?;
        let body = &mut physics.rapier.bodies[known.handle];
        push(body);
        known.write_velocity_back(body, scene);
        if body.is_dynamic() {
            physics.may_move.push(known.handle);
        }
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

    /// Returns a body's current contacts, without sensors. A contact whose normal points up is
    /// ground.
    pub fn touching(&self, entity: EntityId) -> Vec<Contact> {
        let (rapier, owners) = (&self.physics.rapier, &self.physics.contacts);
        let mut found = Vec::new();
        for &collider in self.body(entity).map_or(&[][..], RigidBody::colliders) {
            for pair in
                rapier.contact_pairs_with(collider).filter(|pair| pair.has_any_active_contact())
            {
                let (other, side) = if pair.collider1 == collider {
                    (pair.collider2, -1.0)
                } else {
                    (pair.collider1, 1.0)
                };
                if let Some((owner, other)) = owners.owner(collider).zip(owners.owner(other)) {
                    found.push(contact(owner, other, side * normal_of(pair), true, false));
                }
            }
        }
        found
    }
}
