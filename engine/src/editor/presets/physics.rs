//! The Create menu's bodies, in 2D and in 3D, and its players.

use super::Preset;
use crate::asset::animation::Animator;
use crate::prelude::*;
use crate::scene::*;

/// Makes an entity the ground, a box or a ball.
pub fn furnish_2d(preset: Preset, scene: &mut Scene, entity: EntityId, focus: Vec3) {
    if let Preset::Ball = preset {
        scene.insert(entity, CircleComponent::default());
        scene.insert(entity, CircleCollider2DComponent::default());
    } else {
        scene.insert(entity, SpriteComponent::default());
        scene.insert(entity, BoxCollider2DComponent::default());
    }
    if let Preset::Ground = preset {
        scene.insert(entity, Transform::at(focus - 2.0 * Vec3::y()).scale([8.0, 0.5, 1.0]));
        scene.insert(entity, Rigidbody2DComponent::default());
    } else {
        scene.add::<Rigidbody2DComponent>(entity, |body| body.body_type = BodyType::Dynamic);
    }
}

/// Makes an entity the ground, a box or a ball.
pub fn furnish_3d(preset: Preset, scene: &mut Scene, entity: EntityId, focus: Vec3) {
    if let Preset::Ball = preset {
        scene.add::<MeshComponent>(entity, |mesh| mesh.shape = Shape::Sphere);
        scene.insert(entity, SphereColliderComponent::default());
    } else {
        scene.insert(entity, MeshComponent::default());
        scene.insert(entity, BoxColliderComponent::default());
    }
    if let Preset::Ground = preset {
        // Its top is at the focus, just under the grid.
        scene.insert(entity, Transform::at(focus - 0.51 * Vec3::y()).scale([20.0, 1.0, 20.0]));
    } else {
        scene.insert(entity, Transform::at(focus + 2.0 * Vec3::y()));
        scene.add::<RigidbodyComponent>(entity, |body| body.body_type = BodyType::Dynamic);
    }
}

/// Creates a player who is seen from behind, as the walking hazelnut.
pub fn third_person(scene: &mut Scene, feet: Vec3) -> EntityId {
    let [player, _] = scene.spawn_player(feet, 4.0);
    let model = Some("filbert:/assets/models/sprout.glb".into());
    scene.add::<MeshComponent>(player, |mesh| mesh.model = model);
    scene.fit_collider(player, ComponentKind::of::<CharacterControllerComponent>());
    scene.insert(player, Animator::default());
    scene.add::<SpeedBlendComponent>(player, |blend| {
        blend.clips = vec![BlendClip::new("Idle", 0.0), BlendClip::new("Walk", 1.2)];
    });
    player
}
