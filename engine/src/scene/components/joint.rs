//! The components that join two bodies, in 2D and in 3D.

use nalgebra_glm::{TVec, Vec2};
use strum::VariantArray;

use super::{ANY, POSITIVE};
use crate::scene::reflect::choice;
use crate::scene::{Component, EntityId, Field, Fields};

/// How a joint lets its two bodies move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum JointType {
    /// The bodies turn about the anchor, as a door or a wheel does.
    #[default]
    #[doc(alias("revolute", "pin"))]
    Hinge,
    /// The bodies move as one.
    #[doc(alias = "fixed")]
    Weld,
    /// The body moves only along the axis, as a lift does.
    #[doc(alias = "prismatic")]
    Slider,
    /// The two anchors stay `length` apart, as on a rod.
    Distance,
    /// The two anchors are never more than `length` apart.
    Rope,
    /// The two anchors are pulled towards `length` apart.
    Spring,
    /// The bodies turn every way about the anchor, as a shoulder does. In 2D this is a hinge.
    #[doc(alias = "spherical")]
    Ball,
}

/// A joint between two 2D bodies.
pub type Joint2DComponent = Joint<2>;

/// A joint between two 3D bodies.
pub type JointComponent = Joint<3>;

/// Joins its entity's body to another, as the two stand when the joint is made. For a second joint
/// on one body, put it on a child. `D` is the number of dimensions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint<const D: usize> {
    /// How the joint lets the bodies move.
    pub joint_type: JointType,
    /// The other body. With none, the body is joined to the world.
    pub other: Option<EntityId>,
    /// Where the joint holds this body, in the entity's own space.
    pub anchor: TVec<f32, D>,
    /// Where a rod, a rope or a spring holds the other body, in that one's space. A point of the
    /// world is given in this entity's space, so that it moves with a prefab.
    pub other_anchor: TVec<f32, D>,
    /// The direction in which a slider moves, or about which a 3D hinge turns, in the entity's own
    /// space. It is x in 2D, and y in 3D, unless set.
    pub axis: TVec<f32, D>,
    /// The length of a rod, a rope or a spring. Unless set, it is the anchors' distance at the
    /// start.
    pub length: Option<f32>,
    /// A spring's force for each unit that it is stretched.
    pub stiffness: f32,
    /// A spring's resistance, as a force for each unit of speed.
    pub damping: f32,
    /// The least and the greatest angle of a hinge, in radians, or travel of a slider, counted from
    /// the start. A 3D ball has them about each axis. If the two are equal, there is no limit.
    pub limits: Vec2,
    /// The speed that the motor of a hinge or a slider aims for.
    pub motor_speed: f32,
    /// The most torque or force that the motor has. With 0 there is no motor.
    pub motor_force: f32,
    /// Whether the two bodies collide with each other.
    pub collide_connected: bool,
}

impl<const D: usize> Default for Joint<D> {
    fn default() -> Self {
        Self {
            joint_type: JointType::Hinge,
            other: None,
            anchor: TVec::zeros(),
            other_anchor: TVec::zeros(),
            axis: TVec::<f32, D>::from_fn(|axis, _| f32::from(axis + 2 == D)),
            length: None,
            stiffness: 50.0,
            damping: 1.0,
            limits: Vec2::zeros(),
            motor_speed: 0.0,
            motor_force: 0.0,
            collide_connected: false,
        }
    }
}

impl<const D: usize> Component for Joint<D> {
    const KEY: &'static str = if D == 2 { "Joint2DComponent" } else { "JointComponent" };
    const SAVED_ONLY_IF_SET: &'static str =
        "OtherAnchor Limits MotorSpeed MotorForce CollideConnected";

    fn fields(&mut self, fields: &mut Fields) {
        choice!(fields, "JointType", &mut self.joint_type, JointType::VARIANTS);
        fields("Other", Field::Entity(&mut self.other));
        fields("Anchor", Field::Numbers(self.anchor.as_mut_slice()));
        fields("OtherAnchor", Field::Numbers(self.other_anchor.as_mut_slice()));
        fields("Axis", Field::Numbers(self.axis.as_mut_slice()));
        fields("Length", Field::OptionalNumber(&mut self.length, POSITIVE));
        fields("Stiffness", Field::Number(&mut self.stiffness, POSITIVE));
        fields("Damping", Field::Number(&mut self.damping, POSITIVE));
        fields("Limits", Field::Numbers(self.limits.as_mut_slice()));
        fields("MotorSpeed", Field::Number(&mut self.motor_speed, ANY));
        fields("MotorForce", Field::Number(&mut self.motor_force, POSITIVE));
        fields("CollideConnected", Field::Bool(&mut self.collide_connected));
    }
}
