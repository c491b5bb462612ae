//! Two things that have met or parted.

use nalgebra_glm::Vec2;

use crate::scene::EntityId;

/// A contact, as one of its two entities has it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The one that has the collider.
    pub entity: EntityId,
    /// The body that it is a part of: itself, or one above it.
    pub body: EntityId,
    /// The one whose collider it touches.
    pub other: EntityId,
    /// That one's body.
    pub other_body: EntityId,
    /// The way that the other pushes it: up for a floor. It is zero for a sensor, and on parting.
    pub normal: Vec2,
    /// Whether they have just met, rather than parted.
    pub began: bool,
    /// Whether either is a sensor.
    pub is_sensor: bool,
}
