//! The event of two colliders starting or ceasing to touch.

use nalgebra_glm::{Vec2, Vec3};

use crate::scene::EntityId;

/// A contact between two entities, seen from one of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The entity that has the collider.
    pub entity: EntityId,
    /// The entity that has the collider's rigid body: `entity` itself, or an ancestor.
    pub body: EntityId,
    /// The entity that has the other collider.
    pub other: EntityId,
    /// The entity that has the other collider's rigid body.
    pub other_body: EntityId,
    /// The direction in which `other` pushes `entity`: up for a floor. It is zero for a sensor, and
    /// when the contact ends.
    pub normal: Vec2,
    /// `normal` with its z, which is 0 between 2D colliders.
    pub normal_3d: Vec3,
    /// True if the contact has just begun, and false if it has just ended.
    pub began: bool,
    /// Whether either collider is a sensor.
    pub is_sensor: bool,
}
