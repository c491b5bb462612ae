//! What a game can ask of physics and do to it, beyond changing components.

use nalgebra_glm::Vec2;
use rapier2d::prelude::RigidBody;

use super::bodies::{Body, read_velocity};
use super::contacts::{contact, normal_of};
use super::{is_within_reach, to_rapier};
use crate::runtime::{Contact, World};
use crate::scene::{EntityId, Rigidbody2DComponent};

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
        // One that has just been spawned has no mass yet.
        if scene.get::<Rigidbody2DComponent>(entity).is_some()
            && scene.get::<Body>(entity).is_none()
        {
            physics.follow_components(scene);
        }
        let handle = physics.follow_body(scene, entity)?;
        let body = physics.rapier.bodies.get_mut(handle)?;
        push(body);
        let mut settings = *scene.get::<Rigidbody2DComponent>(entity)?;
        read_velocity(body, &mut settings, scene.get_mut::<Body>(entity)?);
        *scene.get_mut::<Rigidbody2DComponent>(entity)? = settings;
        Some(())
    }

    /// A body's mass, from its colliders' areas and densities as of the last step.
    pub fn mass(&self, entity: EntityId) -> Option<f32> {
        Some(self.physics.rapier.bodies.get(self.scene.get::<Body>(entity)?.handle)?.mass())
    }

    /// All that touches a body now, sensors aside. One whose normal points up is ground.
    pub fn touching(&self, entity: EntityId) -> Vec<Contact> {
        let (rapier, owners) = (&self.physics.rapier, &self.physics.contacts);
        let body = self.scene.get::<Body>(entity).and_then(|it| rapier.bodies.get(it.handle));
        let mut found = Vec::new();
        for &own in body.map_or(&[][..], RigidBody::colliders) {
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
