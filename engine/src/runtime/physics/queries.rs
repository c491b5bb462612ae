//! Impulses and physics queries: what a game can do beyond changing components.

use nalgebra_glm::Vec2;
use rapier2d::prelude::RigidBody;

use super::events::normal_of;
use super::{from_rapier, to_rapier};
use crate::runtime::collision::check_impulse;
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
        check_impulse(scene, entity, numbers)?;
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

    /// The mass of a 2D or 3D body, as of the last step.
    pub fn mass(&self, entity: EntityId) -> Option<f32> {
        #[cfg(feature = "physics3d")]
        if let Some(mass) = self.physics_3d.mass(&self.scene, entity) {
            return Some(mass);
        }
        self.body(entity).map(RigidBody::mass)
    }

    /// Returns the current contacts of a 2D or 3D body, without sensors. A contact whose normal
    /// points up is ground.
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
                    let normal = from_rapier(side * normal_of(pair)).push(0.0);
                    found.push(owner.contact(other, normal, true, false));
                }
            }
        }
        #[cfg(feature = "physics3d")]
        found.extend(self.physics_3d.touching(&self.scene, entity));
        found
    }
}
