//! First-person and third-person cameras.
//!
//! The camera sits on a spring arm. A sphere is cast back from a pivot over the target, and the
//! camera goes where that stops.

use nalgebra_glm::{Vec2, Vec3, vec2};
use rapier3d::prelude::{Group, InteractionGroups};

use super::{CastShape, to_rapier, warn_of};
use crate::app::{Key, MouseButton};
use crate::runtime::{STEP, World, clamp_or_low};
use crate::scene::entities::{Moment, Previous};
use crate::scene::*;

const RADIANS_PER_PIXEL: f32 = 0.003;
/// How far the camera turns as a finger crosses the shorter side of the picture.
const RADIANS_PER_SWIPE: f32 = 3.0;
/// How fast a stick or the arrow keys turn the camera, in radians a second.
const STICK_SPEED: f32 = 2.5;
const MAX_PITCH: f32 = 1.5;
/// The least distance that the camera keeps from a wall.
const MIN_CLEARANCE: f32 = 0.2;
/// The share of the way that the pivot's height, and an arm that grows again, go in a step.
const HEIGHT_RATE: f32 = 0.25;
const ARM_RATE: f32 = 0.08;
/// How far the pivot may lag above or below its place, as a fraction of its height.
const MAX_LAG: f32 = 0.25;

/// Grabs the cursor on a click, and releases it on Escape or in a pause, when a menu needs it.
pub fn grab_or_release_cursor(world: &mut World) {
    let mut cameras = world.scene.entities.world.query_mut::<&FollowCameraComponent>().into_iter();
    if !cameras.any(|camera| camera.grabs_cursor && camera.sensitivity > 0.0) {
        return;
    }
    if world.is_paused() || world.input.was_key_pressed(Key::Escape) {
        world.grab_cursor(false);
    } else if world.input.was_button_pressed(MouseButton::Left)
        && world.input.touches().next().is_none()
    {
        world.grab_cursor(true);
    }
}

pub fn move_cameras(world: &mut World) {
    let input = &world.input;
    let is_dragging = [MouseButton::Left, MouseButton::Right]
        .into_iter()
        .any(|button| input.is_button_down(button));
    let pixels = match world.requests.grab_cursor {
        true => input.raw_mouse_movement(),
        false if is_dragging && input.touches().next().is_none() => input.mouse_movement(),
        false => Vec2::zeros(),
    };
    let arrows =
        vec2(input.axis(Key::ArrowLeft, Key::ArrowRight), input.axis(Key::ArrowDown, Key::ArrowUp));
    let stick = arrows + input.first_gamepad().right_stick();
    let swipe = world.physics_3d.thumbs.drag * RADIANS_PER_SWIPE;
    let mouse = vec2(pixels.x, -pixels.y) * RADIANS_PER_PIXEL;
    follow_all(world, mouse + swipe + stick * STICK_SPEED * STEP);
}

pub(super) fn place_cameras(world: &mut World) {
    follow_all(world, Vec2::zeros());
}

/// `look` is how far the player has turned the view to the right and up, in radians.
fn follow_all(world: &mut World, look: Vec2) {
    let mut around_camera = Vec::new();
    for camera in world.scene.entities_with::<&FollowCameraComponent>() {
        if world.scene.is_enabled(camera)
            && let Some(target) = follow(world, camera, look)
        {
            around_camera.extend(meshes_around(&mut world.scene, camera, target));
        }
    }
    let scene = &mut world.scene;
    let before = scene.entities_with::<&AroundCamera>();
    for mesh in before.iter().filter(|mesh| !around_camera.contains(mesh)) {
        scene.remove::<AroundCamera>(*mesh);
    }
    for mesh in around_camera.iter().filter(|mesh| !before.contains(mesh)) {
        scene.insert(*mesh, AroundCamera);
    }
}

/// The meshes of a character that the primary camera is inside, in first person or with its back to
/// a wall. What the camera carries, such as a gun, is never one of them.
fn meshes_around(scene: &mut Scene, camera: EntityId, target: EntityId) -> Vec<EntityId> {
    let primary = scene.primary_camera_at(Moment::NOW).filter(|(primary, _)| {
        *primary == camera && scene.entities.has::<&CharacterControllerComponent>(target)
    });
    let Some(eye) = primary.map(|(_, view)| view.position()) else { return Vec::new() };
    let mut meshes: Vec<_> = scene.tree(Some(target)).into_iter().map(|(part, _)| part).collect();
    meshes.retain(|part| {
        let bounds = scene.bounds_of_mesh(*part);
        let outside = (eye - bounds.center()).abs() - bounds.half_size();
        !bounds.is_empty()
            && outside.max() < MIN_CLEARANCE / 2.0
            && !scene.lineage(*part).any(|above| above == camera)
    });
    meshes
}

pub(super) fn target_of(scene: &Scene, camera: EntityId) -> Option<EntityId> {
    let is_player = |entity: &EntityId| scene.entities.has::<&PlayerControlsComponent>(*entity);
    let first_player = || scene.entities_with::<&PlayerControlsComponent>().first().copied();
    let chosen = scene.get::<FollowCameraComponent>(camera)?.target;
    let target = chosen.or_else(|| scene.lineage(camera).find(is_player)).or_else(first_player);
    target.filter(|target| *target != camera)
}

/// Moves a camera to its place for this step, and returns its target.
fn follow(world: &mut World, entity: EntityId, look: Vec2) -> Option<EntityId> {
    let scene = &mut world.scene;
    let settings = scene.read::<FollowCameraComponent>(entity).ok()?;
    let Some(target) = target_of(scene, entity) else {
        if settings.arm.is_none() {
            warn_of(
                scene,
                "follow camera",
                entity,
                "does nothing: it has no other entity as its Target",
            );
        }
        return None;
    };
    let origin = scene.contains(target).then(|| scene.world_transform(target).column(3).xyz())?;
    // A target that has just been spawned or teleported has no earlier place.
    let last = settings.arm.filter(|_| scene.entities.has::<&Previous>(target));
    let front = scene.space_above(entity).column(2).xyz();
    let parent_yaw = front.x.atan2(front.z);

    let mut transform = scene.read::<Transform>(entity).ok()?;
    let (look, rotation) = (look * settings.sensitivity, &mut transform.rotation);
    // The view does not turn with a parent, which may well be the character that it steers.
    rotation.y -= look.x + settings.arm.map_or(0.0, |arm| parent_yaw - arm.parent_yaw);
    rotation.x = clamp_or_low(rotation.x + look.y, -MAX_PITCH, MAX_PITCH);
    let back =
        (scene.space_above(entity) * transform.matrix()).column(2).xyz().try_normalize(0.0)?;

    // Easing the height hides the jolt of each step of a stair.
    let (goal, lag) = (origin.y + settings.height, settings.height.abs() * MAX_LAG);
    let eased = last.map_or(goal, |arm| arm.pivot_y + (goal - arm.pivot_y) * HEIGHT_RATE);
    let pivot_y = eased.max(goal - lag).min(goal + lag);
    let middle = origin + Vec3::y() * settings.height / 2.0;
    let pivot = middle
        + Vec3::y()
            * free_length(world, [entity, target], middle, Vec3::y() * (pivot_y - middle.y))
                .copysign(pivot_y - middle.y);

    // The arm shortens at once, so that no frame looks through a wall, and grows back slowly.
    let free = free_length(world, [entity, target], pivot, back * settings.distance.max(0.0));
    let length =
        last.map_or(free, |arm| free.min(arm.length + (free - arm.length) * ARM_RATE + 1e-3));
    let position = pivot + back * length;
    if !position.sum().is_finite() {
        warn_of(
            &mut world.scene,
            "follow camera",
            entity,
            "does nothing: one of its numbers is not finite",
        );
        return None;
    }
    world.scene.insert(entity, transform);
    world.set_position(entity, position);
    if last.is_none() {
        world.scene.entities.forget_motion(entity);
    }
    world.scene.get_mut::<FollowCameraComponent>(entity)?.arm =
        Some(CameraArm { pivot_y, length, parent_yaw });
    Some(target)
}

/// How far the camera can go along `way` before it would see into something solid.
fn free_length(world: &mut World, [camera, target]: [EntityId; 2], from: Vec3, way: Vec3) -> f32 {
    let World { scene, physics_3d: physics, screen_size: [width, height], .. } = world;
    physics.prepare_queries(scene);
    let [own, met] = physics.layers.bits_of(scene, camera).map(Group::from_bits_retain);
    let groups = InteractionGroups::all().with_memberships(own).with_filter(met);

    // The sphere must hold the corners of the near plane.
    let projection = scene.get::<CameraComponent>(camera).map(|camera| camera.projection());
    let corner = projection
        .filter(|projection| matches!(projection, crate::renderer::Projection::Perspective { .. }))
        .map_or(0.0, |projection| {
            let near = projection.depth_range()[0];
            let top = projection.half_height_at(near);
            Vec3::new(top * *width as f32 / (*height).max(1) as f32, top, near).norm()
        });
    let is_passed = |above: EntityId| {
        above == target
            || above == camera
            || scene.entities.has::<&CharacterControllerComponent>(above)
    };
    let hit = physics.cast(
        CastShape::Sphere(corner.max(MIN_CLEARANCE)),
        [from, from + way].map(to_rapier),
        |entity, collider| {
            collider.collision_groups().test(groups) && !scene.lineage(entity).any(is_passed)
        },
    );
    hit.map_or(way.norm(), |hit| hit.distance)
}
