//! Warns of the slips in a scene that would make 3D physics do nothing, and say nothing.

use std::f32::consts::TAU;

use hecs::Or;
use nalgebra_glm::Vec3;

use super::warn_of;
use crate::scene::*;

type Has2DCollider<'a> = Or<
    Or<&'a BoxCollider2DComponent, &'a CircleCollider2DComponent>,
    Or<&'a PolygonCollider2DComponent, &'a TileMapComponent>,
>;

/// Call this once a scene's scripts have started, since they may add what is missing.
pub fn warn_of_slips(scene: &mut Scene) {
    let (solid_3d, solid_2d) =
        (scene.entities_with::<HasCollider>(), scene.entities_with::<Has2DCollider>());
    let falls = |scene: &Scene, entity| scene.body_type(entity) == Some(BodyType::Dynamic);
    let [has_3d_ground, has_2d_ground] = [solid_3d, solid_2d].map(|solid| {
        solid.into_iter().any(|entity| !scene.lineage(entity).any(|above| falls(scene, above)))
    });
    let has_gravity = scene.settings.gravity != Vec3::zeros();

    for entity in scene.entities_with::<Or<&RigidbodyComponent, &Rigidbody2DComponent>>() {
        let body = scene.read::<RigidbodyComponent>(entity).ok();
        let is_shaped = || {
            let is_part = |(part, _): &(EntityId, usize)| scene.entities.has::<HasCollider>(*part);
            scene.tree(Some(entity)).iter().any(is_part)
        };
        let (falls, is_mesh) =
            (has_gravity && falls(scene, entity), scene.entities.has::<&MeshComponent>(entity));
        let fault = match body {
            None if scene.entities.has::<HasCollider>(entity) => {
                "is 2D, and its 3D collider needs a RigidbodyComponent"
            }
            None if falls && has_3d_ground && !has_2d_ground => "is 2D, and the ground is 3D",
            None => continue,
            Some(_) if scene.entities.has::<&CharacterControllerComponent>(entity) => continue,
            Some(_) if falls && has_2d_ground && !has_3d_ground => "is 3D, and the ground is 2D",
            Some(_) if falls && has_3d_ground && is_mesh && !is_shaped() => {
                "falls through everything: it has no 3D collider"
            }
            Some(body) if body.body_type == BodyType::Static && body.velocity != Vec3::zeros() => {
                "has a Velocity, but does not move: its BodyType is Static"
            }
            Some(_) => continue,
        };
        warn_of(scene, "body", entity, fault);
    }

    for player in scene.entities_with::<&PlayerControlsComponent>() {
        if has_gravity && !has_3d_ground {
            let fault =
                "has nothing to stand on: make the level solid, with a MeshColliderComponent";
            warn_of(scene, "character", player, fault);
        }
    }
    for entity in scene.entities_with::<&JointComponent>() {
        let Ok(joint) = scene.read::<JointComponent>(entity) else { continue };
        let turns = matches!(joint.joint_type, JointType::Hinge | JointType::Ball);
        if joint.other.is_some_and(|other| !scene.contains(other)) {
            warn_of(
                scene,
                "joint",
                entity,
                "does nothing: there is no entity with the id of its Other",
            );
        } else if turns && joint.limits.abs().max() > TAU {
            warn_of(scene, "joint", entity, "has Limits of over a whole turn: they are in radians");
        }
    }
}
