//! What 2D and 3D physics share: all that needs no type of rapier's.

mod changes;
mod contacts;
pub(super) mod joints;
mod layers;

pub(super) use changes::{Synced, Watched};
pub(super) use contacts::{Contacts, Event, Events, Owner};
pub(super) use layers::Layers;
use nalgebra_glm::{Vec2, Vec3};

use crate::scene::{EntityId, Scene};

/// The largest position, size or speed. Beyond it, an `f32` is too coarse for contacts.
pub(super) const MAX_LENGTH: f32 = 1e6;

/// Where a ray, or a shape that was cast, first met a collider. In 3D it is a `RayHit<Vec3>`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit<Vector = Vec2> {
    /// The entity that has the collider.
    pub entity: EntityId,
    /// Where the collider was met, in the world.
    pub point: Vector,
    /// The direction in which the collider's surface faces at `point`.
    pub normal: Vector,
    /// How far the ray or the shape went.
    pub distance: f32,
}

/// Whether all numbers are within `MAX_LENGTH` of 0. NaN is not.
pub(super) fn are_in_range(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= MAX_LENGTH)
}

/// Returns the scene's gravity, or warns that it is out of range.
pub(super) fn gravity_of(scene: &mut Scene) -> Option<Vec3> {
    let gravity = Some(scene.settings.gravity).filter(|gravity| are_in_range(gravity.as_slice()));
    if gravity.is_none() {
        let warning = "the scene's gravity is ignored: it is not finite, or is over a million";
        scene.assets.warn_once(warning.into());
    }
    gravity
}

/// Warns and returns `None` if the numbers of an impulse are out of range.
pub(super) fn check_impulse(scene: &mut Scene, entity: EntityId, numbers: &[f32]) -> Option<()> {
    if are_in_range(numbers) {
        return Some(());
    }
    let tag = scene.tag(entity);
    scene.warn(format!("an impulse on `{tag}` is ignored: it is not finite, or is over a million"));
    None
}
