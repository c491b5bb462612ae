//! The components for 2D bodies and colliders, with Hazel's keys and defaults.

use nalgebra_glm::Vec2;
use strum::VariantArray;

use super::{ANY, POSITIVE};
use crate::scene::reflect::choice;
use crate::scene::{Component, Field, Fields};

/// How a physics body moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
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
    /// How quickly the body slows down by itself. In a second, its speed falls to about e^-damping
    /// of what it was.
    #[doc(alias = "drag")]
    pub linear_damping: f32,
    /// How quickly the body stops spinning by itself.
    pub angular_damping: f32,
}

impl Component for Rigidbody2DComponent {
    const KEY: &'static str = "Rigidbody2DComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Velocity AngularVelocity LinearDamping AngularDamping";

    fn fields(&mut self, fields: &mut Fields) {
        choice!(fields, "BodyType", &mut self.body_type, BodyType::VARIANTS);
        fields("FixedRotation", Field::Bool(&mut self.fixed_rotation));
        fields("GravityScale", Field::OptionalNumber(&mut self.gravity_scale, ANY));
        fields("Velocity", Field::Numbers(self.velocity.as_mut_slice()));
        fields("AngularVelocity", Field::Number(&mut self.angular_velocity, ANY));
        fields("LinearDamping", Field::Number(&mut self.linear_damping, POSITIVE));
        fields("AngularDamping", Field::Number(&mut self.angular_damping, POSITIVE));
    }
}

/// The physical properties of a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderMaterial {
    /// The mass for each unit of area, or in 3D of volume.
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
    /// Whether a 2D collider stops only what comes from above, along its entity's y axis.
    pub one_way: bool,
}

impl Default for ColliderMaterial {
    fn default() -> Self {
        Self {
            density: 1.0,
            friction: 0.5,
            restitution: 0.0,
            restitution_threshold: 0.5,
            sensor: false,
            one_way: false,
        }
    }
}

impl ColliderMaterial {
    fn fields(&mut self, fields: &mut Fields) {
        self.fields_3d(fields);
        fields("OneWay", Field::Bool(&mut self.one_way));
    }

    /// Calls `fields` with the fields that a 3D collider has too.
    pub(super) fn fields_3d(&mut self, fields: &mut Fields) {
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
    const SAVED_ONLY_IF_SET: &'static str = "Sensor OneWay";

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
    const SAVED_ONLY_IF_SET: &'static str = "Sensor OneWay";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Offset", Field::Numbers(self.offset.as_mut_slice()));
        fields("Radius", Field::Number(&mut self.radius, POSITIVE));
        self.material.fields(fields);
    }
}

/// A collider with any outline that does not cross itself. It may be concave.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PolygonCollider2DComponent {
    /// The corners, in the entity's own space, either way round.
    pub points: Vec<Vec2>,
    /// Whether the points make a line that is not closed, such as the top of a hill, rather than an
    /// area.
    #[doc(alias("chain", "edge", "polyline"))]
    pub open: bool,
    /// The collider's density, friction and bounce.
    pub material: ColliderMaterial,
}

impl Default for PolygonCollider2DComponent {
    fn default() -> Self {
        let points = vec![Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5), Vec2::new(0.0, 0.5)];
        Self { points, open: false, material: ColliderMaterial::default() }
    }
}

impl Component for PolygonCollider2DComponent {
    const KEY: &'static str = "PolygonCollider2DComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Open Sensor OneWay";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Points", Field::List(&mut self.points));
        fields("Open", Field::Bool(&mut self.open));
        self.material.fields(fields);
    }
}

/// Puts the colliders of an entity and its descendants on a named layer. Two colliders meet unless
/// either ignores the other's layer. With no such component, a collider is on `Default` and ignores
/// none.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("mask", "collision filter"))]
pub struct CollisionLayerComponent {
    /// The layer's name. A scene may use up to 32.
    pub layer: String,
    /// The layers that these colliders pass through, with no contact.
    pub ignores: Vec<String>,
}

impl CollisionLayerComponent {
    /// The layer of a collider that has not been given one.
    pub const DEFAULT: &str = "Default";
}

impl Default for CollisionLayerComponent {
    fn default() -> Self {
        Self { layer: Self::DEFAULT.into(), ignores: Vec::new() }
    }
}

impl Component for CollisionLayerComponent {
    const KEY: &'static str = "CollisionLayerComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Ignores";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Layer", Field::Text(&mut self.layer));
        fields("Ignores", Field::List(&mut self.ignores));
    }
}
