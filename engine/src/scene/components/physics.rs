//! The series' 2D bodies and colliders, with its keys and its defaults.

use nalgebra_glm::Vec2;

use super::{ANY, POSITIVE};
use crate::scene::reflect::choice;
use crate::scene::{Component, Field, Fields};

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyType {
    /// Nothing.
    #[default]
    Static,
    /// Gravity, contacts and impulses.
    Dynamic,
    /// Its velocity or its transform alone. It pushes and carries dynamic bodies.
    Kinematic,
}

/// Makes an entity a body in the plane of x and y. Its shape is its own colliders, and those of the
/// entities under it that are not bodies themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Rigidbody2DComponent {
    /// What moves it.
    pub body_type: BodyType,
    /// Whether contacts never turn it.
    pub fixed_rotation: bool,
    /// Multiplies gravity.
    pub gravity_scale: Option<f32>,
    /// In units a second. It starts with this, and while it plays this is kept up to date.
    pub velocity: Vec2,
    /// The same in radians a second, counter-clockwise.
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

/// What a collider is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderMaterial {
    /// Mass for each unit of area.
    pub density: f32,
    /// Two that touch have the geometric mean of theirs.
    pub friction: f32,
    /// How much of its speed a bounce keeps. Two that meet have the larger of theirs.
    pub restitution: f32,
    /// Below this speed there is no bounce. Two that meet have the smaller of theirs.
    pub restitution_threshold: f32,
    /// Whether things pass through it, and it only reports that they do.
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

/// A rectangle that collides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxCollider2DComponent {
    /// From the entity's origin. It turns with the entity, but is not scaled.
    pub offset: Vec2,
    /// Half of its width and height, before the entity's scale.
    pub size: Vec2,
    /// What it is made of.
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

/// A disc that collides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CircleCollider2DComponent {
    /// From the entity's origin. It turns with the entity, but is not scaled.
    pub offset: Vec2,
    /// Before the entity's x scale.
    pub radius: f32,
    /// What it is made of.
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
