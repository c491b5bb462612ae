//! The character controller: one step of each character, after the bodies have moved.
//!
//! `walking.rs` has the moves themselves. To rapier, a character is a kinematic capsule that
//! follows its entity, so bodies bounce off it and sensors see it.

use std::hash::{Hash, Hasher};

use rapier3d::prelude::*;
use rustc_hash::FxHasher;

use super::obstacles::Obstacles;
use super::shapes::character_size;
use super::space::Space;
use super::walking::{Solid, Touch, Walker};
use super::{Physics3D, from_rapier, to_rapier, warn_of};
use crate::runtime::collision::are_in_range;
use crate::runtime::{STEP, clamp_or_low};
use crate::scene::{CharacterControllerComponent, EntityId, Scene, Transform};

/// The gap that a character keeps around itself, as a fraction of its radius. Without one, rapier
/// would shove whatever it touches, however heavy.
const SKIN: f32 = 0.02;
const MAX_SPEED: f32 = 100.0;
/// A character stands firm against a body that its strength would stop within this many seconds.
const BRACING_SECONDS: f32 = 0.25;
/// The cosine of 85 degrees. Anything steeper is a wall, whatever `MaxSlope` says.
const MIN_GROUND_Y: f32 = 0.087;

/// What a character remembers from step to step.
#[derive(Clone, Copy, Default)]
pub(super) struct Character {
    ground: Option<Ground>,
    /// The sideways velocity of the last ground, which the character keeps while in the air.
    momentum: Vector,
    /// If the character stood still in the last step, a hash of all that it depended on.
    at_rest_among: Option<u64>,
}

#[derive(Clone, Copy)]
struct Ground {
    collider: ColliderHandle,
    /// The collider's pose when it was last stood on.
    pose: Pose,
    /// How far above the feet it was touched.
    height: f32,
}

/// Where one step of walking and falling has led, measured from where it began.
struct Move {
    position: Vector,
    velocity_y: f32,
    ground: Option<Touch>,
    walls: Vec<Touch>,
}

impl Physics3D {
    pub(super) fn move_characters(&mut self, scene: &mut Scene) {
        for entity in scene.entities_with::<&CharacterControllerComponent>() {
            self.prepare_queries(scene);
            self.move_character(scene, entity);
        }
    }

    fn move_character(&mut self, scene: &mut Scene, entity: EntityId) -> Option<()> {
        let capsule = (*self.colliders.get(&entity)?.handles.first()?)?;
        let before = scene.read::<CharacterControllerComponent>(entity).ok()?;
        let CharacterControllerComponent {
            step_height, max_slope, strength, gravity_scale, ..
        } = before;
        if !are_in_range(before.velocity.as_slice())
            || !are_in_range(&[step_height, max_slope, strength, gravity_scale])
        {
            let fault = "does nothing: one of its numbers is not finite, or is over a million";
            warn_of(scene, "character controller", entity, fault);
            return None;
        }
        let (mut state, space) =
            (self.characters.get(&entity).copied().unwrap_or_default(), Space::of(scene, entity));
        let feet = space.point(to_rapier(before.offset));
        let (radius, height) = character_size(before.radius, before.height, &space);
        let step_height = (step_height * space.stretch.y_axis.length()).clamp(0.0, height);
        let min_ground_y = clamp_or_low(max_slope.cos() - 1e-3, MIN_GROUND_Y, 1.0);
        let gravity =
            (self.rapier.gravity.y * gravity_scale).clamp(-MAX_SPEED / STEP, MAX_SPEED / STEP);

        let (carry, turn) = state
            .ground
            .and_then(|ground| self.ride(scene, entity, ground, feet))
            .unwrap_or_default();
        if state.ground.is_some() {
            state.momentum = carry.with_y(0.0) / STEP;
        }
        let mut own_velocity = to_rapier(before.velocity).clamp_length_max(MAX_SPEED);
        // A jump from a rising lift starts with the lift's speed.
        if own_velocity.y > 0.0 {
            own_velocity.y += carry.y.max(0.0) / STEP;
        }
        let velocity =
            own_velocity + if state.ground.is_some() { Vector::ZERO } else { state.momentum };

        let travel =
            (velocity.length() + gravity.abs() * STEP) * STEP / min_ground_y + carry.length();
        let margin = Vector::new(radius, radius + step_height, radius) + travel + radius;
        let reach = Aabb::new(-margin, margin + Vector::Y * (height - radius));
        let near = self.solids_near(scene, entity, capsule, reach.translated(feet));
        let surroundings = self.hash_of(
            &near,
            &[feet.to_array(), [radius, height, step_height], [min_ground_y, gravity, 0.0]],
        );
        if velocity == Vector::ZERO && state.at_rest_among == Some(surroundings) {
            return Some(());
        }

        let core = SharedShape::segment(
            Vector::Y * radius * (1.0 + SKIN),
            Vector::Y * (height - radius).max(radius * (1.0 + 2.0 * SKIN)),
        );
        let obstacles = Obstacles::new(core, radius * (1.0 + SKIN), reach);
        let mut walker = Walker { obstacles, radius, step_height, min_ground_y };
        let platform = state
            .ground
            .filter(|_| carry != Vector::ZERO)
            .and_then(|ground| self.contacts.owner(ground.collider));
        let is_platform = |handle: &&ColliderHandle| {
            platform.is_some_and(|platform| {
                self.contacts.owner(**handle).is_some_and(|owner| owner.body == platform.body)
            })
        };
        // The platform has moved already, so it must not be in the way of following it.
        self.add_solids(
            &mut walker,
            near.iter().filter(|handle| !is_platform(handle)),
            feet,
            strength,
        );
        let ridden = walker.fall(walker.slide(Vector::ZERO, carry.with_y(0.0)).0, carry.y).0;
        self.add_solids(&mut walker, near.iter().filter(is_platform), feet, strength);

        let start = walker.depenetrate(ridden);
        let moved = walk_and_fall(
            &walker,
            start,
            velocity,
            gravity,
            state.ground.map(|ground| ground.height),
        );
        self.push_bodies(&moved.walls, velocity, strength);
        if let Some(ground) = &moved.ground {
            self.weigh_down(ground, feet + ground.point, strength);
        }

        let walked = (moved.position - start).with_y(0.0) / STEP - (velocity - own_velocity);
        let has_moved =
            moved.position.length() > super::obstacles::TOLERANCE || velocity != Vector::ZERO;
        state.at_rest_among = (!has_moved && moved.ground.is_some()).then_some(surroundings);
        state.ground =
            moved.ground.map(|Touch { owner: Solid { collider, .. }, point, .. }| Ground {
                collider,
                pose: self.pose_of(&self.rapier.colliders[collider]),
                height: point.y - moved.position.y,
            });
        self.characters.insert(entity, state);

        let mut after = CharacterControllerComponent {
            on_ground: moved.ground.is_some(),
            speed: walked.length(),
            is_crushed: walker.is_crushed(start),
            ..before
        };
        after.velocity = from_rapier(own_velocity.with_y(moved.velocity_y));
        if after != before {
            scene.insert(entity, after);
        }
        if moved.position != Vector::ZERO || turn != 0.0 {
            let above = Space::above(scene, entity);
            let transform = scene.get_mut::<Transform>(entity)?;
            above.place(transform, space.pose.translation + moved.position);
            transform.rotation.y += turn * above.handedness();
        }
        Some(())
    }

    /// How far the ground has carried the feet since the last step, and turned them about y.
    fn ride(
        &self,
        scene: &Scene,
        entity: EntityId,
        ground: Ground,
        feet: Vector,
    ) -> Option<(Vector, f32)> {
        let now = self.pose_of(self.rapier.colliders.get(ground.collider)?);
        let platform = self.contacts.owner(ground.collider)?.body;
        // A child of the platform has moved with it already.
        if now == ground.pose || scene.lineage(entity).any(|above| above == platform) {
            return None;
        }
        let carry = now * ground.pose.inverse_transform_point(feet) - feet;
        let front = now.rotation * ground.pose.rotation.inverse() * Vector::Z;
        (carry.length() < MAX_SPEED * STEP).then_some((carry, front.x.atan2(front.z)))
    }

    /// The colliders within a box that a character cannot pass through.
    fn solids_near(
        &self,
        scene: &Scene,
        entity: EntityId,
        capsule: ColliderHandle,
        bounds: Aabb,
    ) -> Vec<ColliderHandle> {
        let groups = self.rapier.colliders[capsule].collision_groups();
        let mut near = self.colliders_near(bounds);
        near.retain(|handle| {
            let (collider, owner) = (&self.rapier.colliders[*handle], self.contacts.owner(*handle));
            let is_own =
                owner.is_some_and(|owner| scene.lineage(owner.entity).any(|above| above == entity));
            !collider.is_sensor() && !is_own && collider.collision_groups().test(groups)
        });
        near.sort_unstable_by_key(|handle| handle.into_raw_parts());
        near
    }

    fn hash_of(&self, colliders: &[ColliderHandle], numbers: &[[f32; 3]]) -> u64 {
        let mut hasher = FxHasher::default();
        hasher.write(bytemuck::cast_slice(numbers));
        for handle in colliders {
            let pose = self.pose_of(&self.rapier.colliders[*handle]);
            (
                handle,
                pose.translation.to_array().map(f32::to_bits),
                pose.rotation.to_array().map(f32::to_bits),
            )
                .hash(&mut hasher);
        }
        hasher.finish()
    }

    fn add_solids<'a>(
        &self,
        walker: &mut Walker,
        handles: impl Iterator<Item = &'a ColliderHandle>,
        feet: Vector,
        strength: f32,
    ) {
        for &handle in handles {
            let collider = &self.rapier.colliders[handle];
            let body = collider
                .parent()
                .map(|body| &self.rapier.bodies[body])
                .filter(|body| body.is_dynamic());
            let is_light =
                body.is_some_and(|body| body.mass() * self.rapier.gravity.length() < strength);
            // To rapier, a character is immovable. So it steps out of the way of a body that is too
            // much for it, which counts as being where it will be after the next step.
            let charge =
                body.map(|body| (body, body.linvel().with_y(0.0))).filter(|(body, velocity)| {
                    let way = (feet - body.center_of_mass()).with_y(0.0).normalize_or_zero();
                    body.mass() * velocity.dot(way) > strength * BRACING_SECONDS
                });
            let ahead = charge.map_or(Vector::ZERO, |(_, velocity)| velocity * STEP);
            let shoves = body.is_none() || charge.is_some();
            let solid = Solid { collider: handle, is_dynamic: body.is_some(), shoves, is_light };
            let pose = self.pose_of(collider).append_translation(ahead - feet);
            walker.obstacles.add(solid, collider.shared_shape(), pose);
        }
    }

    /// Presses a dynamic body that a character stands on, so that a see-saw tips. The force is at
    /// most the body's own weight, or a light one would be shot out from underfoot.
    fn weigh_down(&mut self, ground: &Touch, point: Vector, strength: f32) -> Option<()> {
        let handle = self.rapier.colliders[ground.owner.collider].parent()?;
        let body = self.rapier.bodies.get_mut(handle).filter(|body| body.is_dynamic())?;
        let weight = (self.rapier.gravity * body.mass()).clamp_length_max(strength.max(0.0));
        body.apply_impulse_at_point(weight * STEP, point, true);
        Some(())
    }

    /// Speeds the bodies that a character has walked into up to its own pace, as far as its
    /// strength goes. The push is at their centre of mass, so that a crate slides straight and does
    /// not tip.
    fn push_bodies(&mut self, walls: &[Touch], velocity: Vector, strength: f32) {
        let mut pushed = Vec::new();
        for wall in walls.iter().filter(|wall| wall.owner.is_dynamic) {
            let handle = self.rapier.colliders[wall.owner.collider].parent();
            let Some(handle) = handle.filter(|handle| !pushed.contains(handle)) else { continue };
            pushed.push(handle);
            let (body, away) =
                (&mut self.rapier.bodies[handle], -wall.normal.with_y(0.0).normalize_or_zero());
            let needed = (velocity - body.linvel()).dot(away) * body.mass();
            body.apply_impulse(away * needed.min(strength * STEP).max(0.0), true);
        }
    }
}

/// Takes one step sideways, and then one up or down. `ground_height` is how far above the feet the
/// ground was touched, if the character was on any.
fn walk_and_fall(
    walker: &Walker,
    start: Vector,
    velocity: Vector,
    gravity: f32,
    ground_height: Option<f32>,
) -> Move {
    let wanted = velocity.with_y(0.0) * STEP;
    let (position, walls) = walker.slide(start, wanted);
    if let Some(height) = ground_height.filter(|_| velocity.y <= 0.0 && gravity <= 0.0) {
        let goes_further = |(stepped, _): &(Vector, Touch)| {
            (*stepped - position).dot(wanted) > 0.01 * wanted.length_squared()
        };
        let stepped = walls
            .first()
            .and_then(|_| walker.step_up(start, wanted, start.y + height))
            .filter(goes_further);
        if let Some((position, ground)) =
            stepped.or_else(|| walker.snap_down(position, wanted.length()))
        {
            return Move { position, velocity_y: 0.0, ground: Some(ground), walls };
        }
    }
    // The mean of the speeds before and after the step gives a jump its exact height.
    let velocity_y = velocity.y + gravity * STEP;
    let rise = (velocity.y + velocity_y) / 2.0 * STEP;
    let (position, stop) = walker.fall(position, rise);
    let velocity_y = if stop.is_some() { 0.0 } else { velocity_y };
    Move { position, velocity_y, ground: stop.filter(|_| rise < 0.0), walls }
}
