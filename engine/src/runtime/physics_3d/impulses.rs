//! Impulses on 3D bodies, and what a game can ask about one.

use nalgebra_glm::Vec3;
use rapier3d::prelude::RigidBody;

use super::events::normal_of;
use super::{Physics3D, from_rapier, to_rapier};
use crate::runtime::collision::check_impulse;
use crate::runtime::{Contact, World};
use crate::scene::{CharacterControllerComponent, EntityId, Scene};

impl World {
    /// Changes a dynamic 3D body's momentum at once. To apply a force, pass the force times
    /// [`STEP`](crate::runtime::STEP) in every step. A character is knocked back as a body of mass
    /// 1 would be.
    pub fn apply_impulse_3d(&mut self, entity: EntityId, impulse: impl Into<Vec3>) {
        let impulse = impulse.into();
        if self.scene.entities.has::<&CharacterControllerComponent>(entity)
            && check_impulse(&mut self.scene, entity, impulse.as_slice()).is_some()
            && let Some(character) = self.scene.get_mut::<CharacterControllerComponent>(entity)
        {
            character.velocity += impulse;
        }
        self.push_3d(entity, impulse.as_slice(), |body| {
            body.apply_impulse(to_rapier(impulse), true)
        });
    }

    /// Applies an impulse to a 3D body at a point in the world, which may also spin the body.
    pub fn apply_impulse_at_3d(
        &mut self,
        entity: EntityId,
        impulse: impl Into<Vec3>,
        point: impl Into<Vec3>,
    ) {
        let (impulse, point) = (impulse.into(), point.into());
        self.push_3d(entity, &[impulse.as_slice(), point.as_slice()].concat(), |body| {
            body.apply_impulse_at_point(to_rapier(impulse), to_rapier(point), true);
        });
    }

    fn push_3d(
        &mut self,
        entity: EntityId,
        numbers: &[f32],
        push: impl FnOnce(&mut RigidBody),
    ) -> Option<()> {
        let (physics, scene) = (&mut self.physics_3d, &mut self.scene);
        check_impulse(scene, entity, numbers)?;
        // Sync first, so that the body's mass comes from its current colliders.
        physics.sync_changes(scene);
        let known = physics.bodies.get_mut(entity)?;
        let handle = known.handle;
        let body = physics.rapier.bodies.get_mut(handle).filter(|body| body.is_dynamic())?;
        push(body);
        known.write_velocity_back(body, scene);
        physics.sweep_if_fast(handle);
        Some(())
    }
}

impl Physics3D {
    fn body(&self, scene: &Scene, entity: EntityId) -> Option<&RigidBody> {
        let known = self.bodies.get(entity).filter(|_| scene.contains(entity))?;
        self.rapier.bodies.get(known.handle)
    }

    pub fn mass(&self, scene: &Scene, entity: EntityId) -> Option<f32> {
        self.body(scene, entity).map(RigidBody::mass)
    }

    /// The contacts of an entity's body or, if it is none, of its own colliders.
    pub fn touching(&self, scene: &Scene, entity: EntityId) -> Vec<Contact> {
        let colliders = match (self.body(scene, entity), self.colliders.get(&entity)) {
            (Some(body), _) => body.colliders().to_vec(),
            (None, Some(own)) => own.handles.iter().flatten().copied().collect(),
            (None, None) => Vec::new(),
        };
        let mut found = Vec::new();
        for collider in colliders {
            let pairs = self.rapier.contact_pairs_with(collider);
            for pair in pairs.filter(|pair| pair.has_any_active_contact()) {
                let (other, normal) = match pair.collider1 == collider {
                    true => (pair.collider2, -normal_of(pair)),
                    false => (pair.collider1, normal_of(pair)),
                };
                if let Some((own, other)) =
                    self.contacts.owner(collider).zip(self.contacts.owner(other))
                {
                    found.push(own.contact(other, from_rapier(normal), true, false));
                }
            }
        }
        found
    }
}
