//! The components for 3D bodies and colliders.
//!
//! A collider is measured in its entity's own space, so it is moved, turned and stretched exactly
//! as the entity's mesh is. It belongs to the nearest body at or above its entity. With no body at
//! all, it is static.

use nalgebra_glm::Vec3;
use strum::VariantArray;

use super::{ANY, BodyType, ColliderMaterial, POSITIVE};
use crate::scene::reflect::choice;
use crate::scene::{Component, Field, Fields};

/// Makes an entity a rigid body in 3D. Its shape is its own colliders, and those of its descendants
/// that are not bodies themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "Rigidbody3DComponent")]
pub struct RigidbodyComponent {
    /// Whether the body is static, dynamic or kinematic.
    pub body_type: BodyType,
    /// Whether the body is stopped from rotating when it hits something.
    pub fixed_rotation: bool,
    /// The body's mass. Unless set, it is its colliders' volumes times their densities.
    pub mass: Option<f32>,
    /// Multiplies the gravity on this body.
    pub gravity_scale: Option<f32>,
    /// The linear velocity in the world, in units a second. The body starts with this, and physics
    /// keeps it up to date.
    pub velocity: Vec3,
    /// The axis in the world that the body spins about, times its speed in radians a second.
    /// Physics keeps it up to date.
    pub angular_velocity: Vec3,
    /// How quickly the body slows down by itself. In a second, its speed falls to about e^-damping
    /// of what it was.
    #[doc(alias = "drag")]
    pub linear_damping: f32,
    /// How quickly the body stops spinning by itself. Without any, a ball rolls for ever.
    pub angular_damping: f32,
}

impl Component for RigidbodyComponent {
    const KEY: &'static str = "RigidbodyComponent";
    const SAVED_ONLY_IF_SET: &'static str =
        "FixedRotation Velocity AngularVelocity LinearDamping AngularDamping";

    fn fields(&mut self, fields: &mut Fields) {
        choice!(fields, "BodyType", &mut self.body_type, BodyType::VARIANTS);
        fields("FixedRotation", Field::Bool(&mut self.fixed_rotation));
        fields("Mass", Field::OptionalNumber(&mut self.mass, POSITIVE));
        fields("GravityScale", Field::OptionalNumber(&mut self.gravity_scale, ANY));
        fields("Velocity", Field::Numbers(self.velocity.as_mut_slice()));
        fields("AngularVelocity", Field::Numbers(self.angular_velocity.as_mut_slice()));
        fields("LinearDamping", Field::Number(&mut self.linear_damping, POSITIVE));
        fields("AngularDamping", Field::Number(&mut self.angular_damping, POSITIVE));
    }
}

/// A collider in the shape of a box. By default it is the cube of side 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxColliderComponent {
    /// The position of the box's centre.
    pub offset: Vec3,
    /// Half of the box's width, height and depth.
    pub half_size: Vec3,
    /// The collider's density, friction and bounce.
    pub material: ColliderMaterial,
}

impl Default for BoxColliderComponent {
    fn default() -> Self {
        let material = ColliderMaterial::default();
        Self { offset: Vec3::zeros(), half_size: Vec3::repeat(0.5), material }
    }
}

impl Component for BoxColliderComponent {
    const KEY: &'static str = "BoxColliderComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Sensor";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Offset", Field::Numbers(self.offset.as_mut_slice()));
        fields("HalfSize", Field::Numbers(self.half_size.as_mut_slice()));
        self.material.fields_3d(fields);
    }
}

/// A collider in the shape of a ball. An uneven scale makes it an ellipsoid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SphereColliderComponent {
    /// The position of the sphere's centre.
    pub offset: Vec3,
    /// The sphere's radius.
    pub radius: f32,
    /// The collider's density, friction and bounce.
    pub material: ColliderMaterial,
}

impl Default for SphereColliderComponent {
    fn default() -> Self {
        Self { offset: Vec3::zeros(), radius: 0.5, material: ColliderMaterial::default() }
    }
}

impl Component for SphereColliderComponent {
    const KEY: &'static str = "SphereColliderComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Sensor";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Offset", Field::Numbers(self.offset.as_mut_slice()));
        fields("Radius", Field::Number(&mut self.radius, POSITIVE));
        self.material.fields_3d(fields);
    }
}

/// A collider in the shape of a cylinder with round ends, along its entity's y axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CapsuleColliderComponent {
    /// The position of the capsule's centre.
    pub offset: Vec3,
    /// The radius of the cylinder and of its ends.
    pub radius: f32,
    /// The whole height, from tip to tip. Up to twice the radius, the capsule is a sphere.
    pub height: f32,
    /// The collider's density, friction and bounce.
    pub material: ColliderMaterial,
}

impl Default for CapsuleColliderComponent {
    fn default() -> Self {
        let material = ColliderMaterial::default();
        Self { offset: Vec3::zeros(), radius: 0.5, height: 2.0, material }
    }
}

impl Component for CapsuleColliderComponent {
    const KEY: &'static str = "CapsuleColliderComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Sensor";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Offset", Field::Numbers(self.offset.as_mut_slice()));
        fields("Radius", Field::Number(&mut self.radius, POSITIVE));
        fields("Height", Field::Number(&mut self.height, POSITIVE));
        self.material.fields_3d(fields);
    }
}

/// A collider that is the convex hull of some points: the shape of a film stretched around them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "hull")]
pub struct ConvexColliderComponent {
    /// The points. With none, it is the hull of each mesh that a [`MeshColliderComponent`] would
    /// cover.
    pub points: Vec<Vec3>,
    /// The collider's density, friction and bounce.
    pub material: ColliderMaterial,
}

impl Component for ConvexColliderComponent {
    const KEY: &'static str = "ConvexColliderComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Points Sensor";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Points", Field::List(&mut self.points));
        self.material.fields_3d(fields);
    }
}

/// A collider made of the triangles of its entity's mesh, in the rest pose. Triangles have no
/// inside, so a sensor or a dynamic body gets their convex hull instead.
///
/// On an entity with no mesh, it covers the meshes under that entity. So one on a level's root
/// makes the whole level solid, but for what has a body or a collider of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias = "trimesh")]
pub struct MeshColliderComponent {
    /// The collider's density, friction and bounce.
    pub material: ColliderMaterial,
}

impl Component for MeshColliderComponent {
    const KEY: &'static str = "MeshColliderComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Sensor";

    fn fields(&mut self, fields: &mut Fields) {
        self.material.fields_3d(fields);
    }
}

/// A query for the entities that have a 3D collider component.
pub(crate) type HasCollider<'a> = hecs::Or<
    hecs::Or<&'a BoxColliderComponent, &'a SphereColliderComponent>,
    hecs::Or<
        &'a CapsuleColliderComponent,
        hecs::Or<&'a ConvexColliderComponent, &'a MeshColliderComponent>,
    >,
>;

/// A query for the entities that have a 3D body, a character controller or a 3D collider component.
pub(crate) type Has3DPhysics<'a> = hecs::Or<
    hecs::Or<&'a RigidbodyComponent, &'a super::CharacterControllerComponent>,
    HasCollider<'a>,
>;
