//! Turns keys, sticks and fingers into the velocity of the characters that the player steers.

use std::f32::consts::TAU;

use nalgebra_glm::{Vec2, Vec3, vec2};

use super::{camera, warn_of};
use crate::app::{GamepadButton, Key};
use crate::runtime::{STEP, World};
use crate::scene::entities::Moment;
use crate::scene::*;

/// A jump still counts this many seconds after leaving the ground, or before reaching it.
const GRACE_SECONDS: f32 = 0.1;
/// The share of the angle to its heading that a character turns in a step.
const TURN_RATE: f32 = 0.25;

pub fn steer_players(world: &mut World) {
    world.physics_3d.thumbs.step(&world.input, world.screen_size);
    for entity in world.scene.entities_with::<&PlayerControlsComponent>() {
        if !world.scene.entities.has::<&CharacterControllerComponent>(entity) {
            let fault = "do nothing: it has no CharacterControllerComponent";
            warn_of(&mut world.scene, "player controls", entity, fault);
        } else if world.scene.is_enabled(entity) {
            steer(world, entity);
        }
    }
}

fn steer(world: &mut World, entity: EntityId) -> Option<()> {
    let heading = heading(world);
    let (scene, input, thumbs) = (&mut world.scene, &world.input, &world.physics_3d.thumbs);
    let mut controls = scene.read::<PlayerControlsComponent>(entity).ok()?;
    let before = scene.read::<CharacterControllerComponent>(entity).ok()?;
    let (mut character, pad) = (before, input.first_gamepad());

    let runs =
        input.is_shift_down() || pad.is_down(GamepadButton::West) || thumbs.stick.norm() > 2.0;
    let wanted = heading * if runs { controls.run_speed } else { controls.walk_speed };
    let change =
        (wanted - character.velocity.xz()).cap_magnitude(controls.acceleration.max(0.0) * STEP);
    character.velocity += Vec3::new(change.x, 0.0, change.y);

    let is_pressed = input.was_key_pressed(Key::Space)
        || pad.was_pressed(GamepadButton::South)
        || thumbs.has_tapped;
    let count_down =
        |left: f32, restarts: bool| if restarts { GRACE_SECONDS } else { (left - STEP).max(0.0) };
    controls.coyote_time = count_down(controls.coyote_time, character.on_ground());
    controls.jump_buffer = count_down(controls.jump_buffer, is_pressed);
    if controls.coyote_time > 0.0 && controls.jump_buffer > 0.0 && controls.jump_height > 0.0 {
        let gravity = (scene.settings.gravity.y * character.gravity_scale).abs();
        character.velocity.y = (2.0 * gravity * controls.jump_height).sqrt();
        (controls.coyote_time, controls.jump_buffer) = (0.0, 0.0);
    }
    scene.insert(entity, controls);
    if character != before {
        scene.insert(entity, character);
    }

    let view = first_person_view(scene, entity);
    let (facing, rate) = view.map_or((heading, TURN_RATE), |view| (view, 1.0));
    if facing != Vec2::zeros() {
        let local = scene
            .space_above(entity)
            .try_inverse()?
            .transform_vector(&Vec3::new(facing.x, 0.0, facing.y));
        let yaw = &mut scene.get_mut::<Transform>(entity)?.rotation.y;
        let turn = local.x.atan2(local.z) - *yaw;
        *yaw += (turn - TAU * (turn / TAU).round()) * rate;
    }
    Some(())
}

/// Which way the primary camera looks, as x and z in the world, if that is through a player's eyes.
fn first_person_view(scene: &Scene, player: EntityId) -> Option<Vec2> {
    let (camera, view) = scene.primary_camera_at(Moment::NOW)?;
    let is_in_head = scene.get::<FollowCameraComponent>(camera)?.distance <= 0.0;
    (is_in_head && camera::target_of(scene, camera) == Some(player)).then(|| view.forward().xz())
}

/// Where the player wants to go, as x and z in the world. Its length is up to 1.
fn heading(World { scene, input, physics_3d, .. }: &World) -> Vec2 {
    let keys = vec2(input.axis(Key::KeyA, Key::KeyD), input.axis(Key::KeyS, Key::KeyW));
    let stick =
        (keys + input.first_gamepad().left_stick() + physics_3d.thumbs.stick).cap_magnitude(1.0);
    // The camera's right is level even when it looks straight down.
    let camera = scene.primary_camera().unwrap_or_default();
    let right = camera.transform.column(0).xz().try_normalize(1e-6).unwrap_or(Vec2::x());
    right * stick.x + vec2(right.y, -right.x) * stick.y
}
