//! Gives meshes their 3D colliders: one that fits a model, or all that make a level solid.

use super::*;
use crate::asset::animation::Animator;

/// The least half thickness of a fitted box, as a fraction of its longest half side.
const MIN_THICKNESS: f32 = 0.01;

impl Scene {
    /// Makes the meshes of an entity and its descendants solid, with a static
    /// [`MeshColliderComponent`] wherever one is missing. An animated model gets a capsule instead.
    /// What has a collider already stays as it is.
    pub fn make_solid(&mut self, root: EntityId) {
        for (entity, _) in self.tree(Some(root)) {
            let is_shaped = |above| {
                self.has_own_shape(above) && self.mesh_collider_holder(above) != Some(above)
            };
            if self.lineage(entity).any(is_shaped)
                || self.mesh_collider_holder(entity).is_some()
                    && !self.entities.has::<&Animator>(entity)
            {
                continue;
            }
            let has_mesh =
                |(part, _): &(EntityId, usize)| self.entities.has::<&MeshComponent>(*part);
            if self.entities.has::<HasCollider>(entity)
                || !self.tree(Some(entity)).iter().any(has_mesh)
            {
                continue;
            }
            if self.entities.has::<&Animator>(entity) && self.is_skinned(entity) {
                self.insert(entity, CapsuleColliderComponent::default());
                self.fit_collider(entity, ComponentKind::of::<CapsuleColliderComponent>());
            } else if self.mesh_collider_holder(entity).is_none() {
                self.insert(entity, MeshColliderComponent::default());
            }
        }
    }

    /// Fits an entity's box, sphere or capsule collider, or its character controller, around the
    /// meshes of the entity and its descendants. Returns `None` for any other kind, or if there is
    /// no mesh.
    pub fn fit_collider(&mut self, entity: EntityId, kind: ComponentKind) -> Option<()> {
        let bounds = Some(self.local_mesh_bounds(entity)).filter(|bounds| !bounds.is_empty())?;
        // The numbers end up in a scene file, where rounding errors are only noise.
        let tidy = |number: f32| format!("{number:.4e}").parse().unwrap_or(number) + 0.0;
        let scale = bounds.half_size().max();
        let snap = |number: f32| if number.abs() < 1e-5 * scale { 0.0 } else { tidy(number) };
        let (offset, half_size) = (bounds.center().map(snap), bounds.half_size().map(tidy));
        let (radius, height) = (half_size.x.max(half_size.z).min(half_size.y), 2.0 * half_size.y);
        match kind.key() {
            BoxColliderComponent::KEY => {
                let cuboid = self.get_mut::<BoxColliderComponent>(entity)?;
                // A plane grows backwards, so that things rest on the face that is seen.
                cuboid.half_size = half_size.map(|half| half.max(MIN_THICKNESS * scale));
                cuboid.offset = offset - (cuboid.half_size - half_size);
            }
            SphereColliderComponent::KEY => {
                let sphere = self.get_mut::<SphereColliderComponent>(entity)?;
                (sphere.offset, sphere.radius) = (offset, half_size.max());
            }
            CapsuleColliderComponent::KEY => {
                let capsule = self.get_mut::<CapsuleColliderComponent>(entity)?;
                (capsule.offset, capsule.radius, capsule.height) = (offset, radius, height);
            }
            CharacterControllerComponent::KEY => {
                let character = self.get_mut::<CharacterControllerComponent>(entity)?;
                // Arms that are held out must not make the character wide.
                character.radius = half_size.x.min(half_size.z).max(height / 6.0).min(half_size.y);
                (character.height, character.step_height) = (height, tidy(height / 5.0));
                character.offset = offset;
                character.offset.y = snap(bounds.min.y);
            }
            _ => return None,
        }
        Some(())
    }

    /// The entity whose mesh or convex collider covers this entity's mesh: itself, or an ancestor
    /// that has no mesh of its own.
    pub(crate) fn mesh_collider_holder(&self, entity: EntityId) -> Option<EntityId> {
        let is_holder = |above| {
            let convex = self.get::<ConvexColliderComponent>(above);
            self.entities.has::<&MeshColliderComponent>(above)
                || convex.is_some_and(|convex| convex.points.is_empty())
        };
        let nearest =
            self.lineage(entity).find(|above| self.entities.has::<Has3DPhysics>(*above))?;
        let has_mesh = |part| self.entities.has::<&MeshComponent>(part);
        Some(nearest).filter(|nearest| {
            is_holder(*nearest) && (*nearest == entity || has_mesh(entity) && !has_mesh(*nearest))
        })
    }

    /// The type of an entity's own body, whether that is 2D or 3D.
    pub(crate) fn body_type(&self, entity: EntityId) -> Option<BodyType> {
        let flat = self.get::<Rigidbody2DComponent>(entity).map(|body| body.body_type);
        flat.or_else(|| Some(self.get::<RigidbodyComponent>(entity)?.body_type))
    }

    fn has_own_shape(&self, entity: EntityId) -> bool {
        self.entities.has::<hecs::Or<HasCollider, &CharacterControllerComponent>>(entity)
    }

    fn is_skinned(&mut self, entity: EntityId) -> bool {
        self.first_model(entity).is_some_and(|model| model.rest.bones().next().is_some())
    }
}
