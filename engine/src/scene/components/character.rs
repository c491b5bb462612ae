//! The components of a 3D character: its controller, the player's controls, and the cameras that
//! follow it.

use nalgebra_glm::Vec3;

use super::{ANY, POSITIVE};
use crate::scene::{Component, EntityId, Field, Fields};

/// Makes an entity an upright capsule that walks at its [`velocity`](Self::velocity). It climbs
/// steps and slopes, slides along walls, falls, rides platforms and pushes dynamic bodies. It needs
/// no other body or collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("CharacterBody3D", "kinematic character controller"))]
pub struct CharacterControllerComponent {
    /// The position of the character's feet, in the entity's own space.
    pub offset: Vec3,
    /// The capsule's radius, before the entity's scale.
    pub radius: f32,
    /// The capsule's whole height, before the entity's scale.
    pub height: f32,
    /// The highest step that the character walks up or down, before the entity's scale.
    pub step_height: f32,
    /// The steepest slope that the character can stand on, in radians.
    pub max_slope: f32,
    /// The most force with which the character pushes a dynamic body.
    pub strength: f32,
    /// Multiplies the gravity on this character.
    pub gravity_scale: f32,
    /// The velocity that the character tries to have, relative to the ground. Set x and z to walk,
    /// and y to jump. Gravity, floors and ceilings change y.
    pub velocity: Vec3,
    pub(crate) on_ground: bool,
    pub(crate) speed: f32,
    pub(crate) is_crushed: bool,
}

impl CharacterControllerComponent {
    /// Whether the character stood on something after the last step.
    #[doc(alias("is_grounded", "is_on_floor"))]
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    /// How fast the character really moved over the ground in the last step. It is 0 when walking
    /// straight into a wall, or standing on a platform that moves.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// Whether something pressed into the character in the last step, and it had no way out.
    pub fn is_crushed(&self) -> bool {
        self.is_crushed
    }
}

impl Default for CharacterControllerComponent {
    fn default() -> Self {
        Self {
            offset: Vec3::zeros(),
            radius: 0.35,
            height: 1.8,
            step_height: 0.35,
            max_slope: 50_f32.to_radians(),
            strength: 500.0,
            gravity_scale: 1.0,
            velocity: Vec3::zeros(),
            on_ground: false,
            speed: 0.0,
            is_crushed: false,
        }
    }
}

impl Component for CharacterControllerComponent {
    const KEY: &'static str = "CharacterControllerComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Offset Velocity";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Offset", Field::Numbers(self.offset.as_mut_slice()));
        fields("Radius", Field::Number(&mut self.radius, POSITIVE));
        fields("Height", Field::Number(&mut self.height, POSITIVE));
        fields("StepHeight", Field::Number(&mut self.step_height, POSITIVE));
        fields("MaxSlope", Field::Angle(&mut self.max_slope));
        fields("Strength", Field::Number(&mut self.strength, POSITIVE));
        fields("GravityScale", Field::Number(&mut self.gravity_scale, ANY));
        fields("Velocity", Field::Numbers(self.velocity.as_mut_slice()));
    }
}

/// Lets the player steer the entity's [`CharacterControllerComponent`], as the primary camera sees
/// it. WASD or the left stick walks, Shift or the west button runs, and Space or the south button
/// jumps. The entity turns its +z axis, which is the front of a glTF model, the way that it goes,
/// or in first person the way that it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerControlsComponent {
    /// The speed of walking, in units a second.
    pub walk_speed: f32,
    /// The speed of running, in units a second.
    pub run_speed: f32,
    /// How much the velocity can change in a second.
    pub acceleration: f32,
    /// How high a jump goes. With 0, the character cannot jump.
    pub jump_height: f32,
    /// For how many more seconds the character may jump, after leaving the ground.
    pub(crate) coyote_time: f32,
    /// For how many more seconds a press of the jump button waits for the ground.
    pub(crate) jump_buffer: f32,
}

impl Default for PlayerControlsComponent {
    fn default() -> Self {
        Self {
            walk_speed: 3.0,
            run_speed: 6.0,
            acceleration: 30.0,
            jump_height: 1.0,
            coyote_time: 0.0,
            jump_buffer: 0.0,
        }
    }
}

impl Component for PlayerControlsComponent {
    const KEY: &'static str = "PlayerControlsComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("WalkSpeed", Field::Number(&mut self.walk_speed, POSITIVE));
        fields("RunSpeed", Field::Number(&mut self.run_speed, POSITIVE));
        fields("Acceleration", Field::Number(&mut self.acceleration, POSITIVE));
        fields("JumpHeight", Field::Number(&mut self.jump_height, POSITIVE));
    }
}

/// Makes a camera follow an entity: through its eyes, or from behind it. The mouse, the arrow keys
/// and the right stick change the x and y of the camera's rotation, and so may a script.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("first person", "third person", "spring arm", "orbit camera"))]
pub struct FollowCameraComponent {
    /// The entity to follow. With none, it is the player that the camera is under, or else the
    /// first entity that has a [`PlayerControlsComponent`].
    pub target: Option<EntityId>,
    /// How far above the target's origin the camera's pivot is.
    pub height: f32,
    /// How far behind the pivot the camera is, unless a wall is nearer. With 0 it is a first-person
    /// camera.
    pub distance: f32,
    /// Multiplies how fast the player turns the camera. With 0, only scripts turn it.
    pub sensitivity: f32,
    /// Whether a click grabs the cursor, until Escape or a pause. A drag turns the camera anyway.
    pub grabs_cursor: bool,
    pub(crate) arm: Option<CameraArm>,
}

/// How a follow camera stood after the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CameraArm {
    /// The pivot's height in the world.
    pub pivot_y: f32,
    /// The camera's distance from the pivot.
    pub length: f32,
    /// How the camera's parent was turned about y.
    pub parent_yaw: f32,
}

impl Default for FollowCameraComponent {
    fn default() -> Self {
        Self {
            target: None,
            height: 1.6,
            distance: 4.0,
            sensitivity: 1.0,
            grabs_cursor: true,
            arm: None,
        }
    }
}

impl Component for FollowCameraComponent {
    const KEY: &'static str = "FollowCameraComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Target", Field::Entity(&mut self.target));
        fields("Height", Field::Number(&mut self.height, ANY));
        fields("Distance", Field::Number(&mut self.distance, POSITIVE));
        fields("Sensitivity", Field::Number(&mut self.sensitivity, POSITIVE));
        fields("GrabsCursor", Field::Bool(&mut self.grabs_cursor));
    }
}
