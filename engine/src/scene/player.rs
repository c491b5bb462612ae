//! Puts a player into a 3D scene.

use std::f32::consts::PI;

use nalgebra_glm::Vec3;

use super::*;

impl Scene {
    /// Adds a character that the player steers, with its feet at a place, facing -z. Its child is a
    /// camera that follows from `distance` behind, or with 0 looks through its eyes. Returns the
    /// character and the camera.
    pub fn spawn_player(&mut self, feet: Vec3, distance: f32) -> [EntityId; 2] {
        let player = self.spawn("Player", Transform::at(feet).rotation([0.0, PI, 0.0]));
        self.insert(player, CharacterControllerComponent::default());
        self.insert(player, PlayerControlsComponent::default());

        let camera = self.spawn("Player's camera", Transform::default());
        // A new entity cannot make a loop of parents.
        _ = self.set_parent(camera, Some(player));
        let follow = FollowCameraComponent { distance, ..FollowCameraComponent::default() };
        let pitch: f32 = if distance > 0.0 { -0.3 } else { 0.0 };
        let eye = [0.0, follow.height - distance * pitch.sin(), -distance * pitch.cos()];
        self.insert(camera, Transform::at(eye).rotation([pitch, PI, 0.0]));
        self.insert(camera, follow);
        self.add::<CameraComponent>(camera, |camera| {
            (camera.perspective_fov, camera.perspective_near) = (PI / 3.0, 0.05);
        });
        [player, camera]
    }
}
