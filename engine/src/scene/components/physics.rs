//! The components for 2D bodies and colliders, with Hazel's keys and defaults.

use nalgebra_glm::Vec2;

use super::{ANY, POSITIVE};
use crate::scene::reflect::choice;
use crate::scene::{Component, Field, Fields};

/// How a physics body moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyType {
    /// The body never moves.
    #[default]
    Static,
    /// The body is moved by gravity, contacts and impulses.
    Dynamic,
    /// The body is moved only by its velocity or its transform. It pushes and carries dynamic
    /// bodies.
    Kinematic,
}

/// Makes an entity a rigid body in the xy plane. Its shape is its own colliders, and those of its
/// descendants that are not bodies themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rigidbody2DComponent {
    /// Whether the body is static, dynamic or kinematic.
    pub body_type: BodyType,
    /// Whether the body is stopped from rotating when it hits something.
    pub fixed_rotation: bool,
    /// Multiplies the gravity on this body.
    pub gravity_scale: Option<f32>,
    /// The linear velocity, in units a second. The body starts with this, and physics keeps it up
    /// to date.
    pub velocity: Vec2,
    /// The angular velocity, in radians a second counter-clockwise. Physics keeps it up to date.
    pub angular_velocity: f32,
}

impl Component for Rigidbody2DComponent {
    const KEY: &'static str = "Rigidbody2DComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Velocity AngularVelocity";

    fn fields(&mut self, fields: &mut Fields) {
        const TYPES: &[BodyType] = &[BodyType::Static, BodyType::Dynamic, BodyType::Kinematic];
        choice!(fields, "BodyType", &mut self.body_type, TYPES);
        fields("FixedRotation", Field::Bool(&mut self.fixed_rotation));
        fields("GravityScale", Field::OptionalNumber(&mut self.gravity_scale, ANY));
        fields("Velocity", Field::Numbers(self.velocity.as_mut_slice()));
        fields("AngularVelocity", Field::Number(&mut self.angular_velocity, ANY));
    }
}

/// The physical properties of a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderMaterial {
    /// The mass for each unit of area.
    pub density: f32,
    /// The friction coefficient. A contact uses the geometric mean of its two colliders' values.
    pub friction: f32,
    /// The fraction of its speed that a bounce keeps. A contact uses the larger of its two
    /// colliders' values.
    pub restitution: f32,
    /// The speed below which there is no bounce. A contact uses the smaller of its two colliders'
    /// values.
    pub restitution_threshold: f32,
    /// Whether the collider is a sensor, which reports overlaps but lets things pass through.
    pub sensor: bool,
}

impl Default for ColliderMaterial {
    fn default() -> Self {
        Self {
            density: 1.0,
            friction: 0.5,
            restitution: 0.0,
            restitution_threshold: 0.5,
            sensor: false,
        }
    }
}

impl ColliderMaterial {
    fn fields(&mut self, fields: &mut Fields) {
        fields("Density", Field::Number(&mut self.density, POSITIVE));
        fields("Friction", Field::Number(&mut self.friction, POSITIVE));
        fields("Restitution", Field::Number(&mut self.restitution, POSITIVE));
        fields("RestitutionThreshold", Field::Number(&mut self.restitution_threshold, POSITIVE));
        fields("Sensor", Field::Bool(&mut self.sensor));
    }
}

/// A rectangular collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxCollider2DComponent {
    /// The offset of the centre from the entity's origin. It rotates with the entity, but is not
    /// scaled.
    pub offset: Vec2,
    /// Half of the rectangle's width and height, before the entity's scale.
    pub size: Vec2,
    /// The collider's density, friction and bounce.
    pub material: ColliderMaterial,
}

impl Default for BoxCollider2DComponent {
    fn default() -> Self {
        Self {
            offset: Vec2::zeros(),
            size: Vec2::repeat(0.5),
            material: ColliderMaterial::default(),
        }
    }
}

impl Component for BoxCollider2DComponent {
    const KEY: &'static str = "BoxCollider2DComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Sensor";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Offset", Field::Numbers(self.offset.as_mut_slice()));
        fields("Size", Field::Numbers(self.size.as_mut_slice()));
        self.material.fields(fields);
    }
}

/// A circular collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CircleCollider2DComponent {
    /// The offset of the centre from the entity's origin. It rotates with the entity, but is not
    /// scaled.
    pub offset: Vec2,
    /// The radius, which is multiplied by the entity's x scale.
    pub radius: f32,
    /// The collider's density, friction and bounce.
    pub material: ColliderMaterial,
}

impl Default for CircleCollider2DComponent {
    fn default() -> Self {
        Self { offset: Vec2::zeros(), radius: 0.5, material: ColliderMaterial::default() }
    }
}

impl Component for CircleCollider2DComponent {
    const KEY: &'static str = "CircleCollider2DComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Sensor";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Offset", Field::Numbers(self.offset.as_mut_slice()));
        fields("Radius", Field::Number(&mut self.radius, POSITIVE));
        self.material.fields(fields);
    }
}
