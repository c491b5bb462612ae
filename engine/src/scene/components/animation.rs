//! The components that play and blend a model's clips, and that attach entities to its joints.

use nalgebra_glm::{Mat4, Vec3};

use super::{ANY, POSITIVE};
use crate::asset::animation::Animator;
use crate::scene::{Component, Field, Fields, ListItem};

impl Component for Animator {
    const KEY: &'static str = "AnimatorComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Clip", Field::Text(&mut self.clip));
        fields("Time", Field::Number(&mut self.time, ANY));
        fields("Speed", Field::Number(&mut self.speed, ANY));
        fields("Looping", Field::Bool(&mut self.looping));
    }
}

/// Blends an entity's clips, such as idle, walk and run, by how fast the entity moves. The clips
/// keep in step with each other, so they should start on the same foot.
///
/// The blend plays while the [`Animator`]'s clip is empty or is one of these. Any other clip, such
/// as a jump, plays alone.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("blend tree", "blend space", "locomotion"))]
pub struct SpeedBlendComponent {
    /// The clips, in any order. Past the highest speed, that clip plays faster.
    pub clips: Vec<BlendClip>,
    /// The speed to blend by. Unless set, it is that of the character that the entity is or is
    /// under, or else how fast the entity moves sideways.
    pub speed: Option<f32>,
    /// The speed of the last step, smoothed.
    pub(crate) smoothed_speed: Option<f32>,
    /// The entity's world position after the last step.
    pub(crate) last_position: Option<Vec3>,
}

/// One clip of a [`SpeedBlendComponent`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BlendClip {
    /// The clip's name.
    pub clip: String,
    /// The speed at which the clip plays alone: that at which its feet do not slide.
    pub speed: f32,
}

impl BlendClip {
    /// Names a clip, and the speed at which it plays alone.
    pub fn new(clip: impl Into<String>, speed: f32) -> Self {
        Self { clip: clip.into(), speed }
    }
}

impl ListItem for BlendClip {
    fn fields(&mut self, fields: &mut Fields) {
        fields("Clip", Field::Text(&mut self.clip));
        fields("Speed", Field::Number(&mut self.speed, POSITIVE));
    }
}

impl Component for SpeedBlendComponent {
    const KEY: &'static str = "SpeedBlendComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Clips", Field::List(&mut self.clips));
        fields("Speed", Field::OptionalNumber(&mut self.speed, POSITIVE));
    }
}

/// Names moments of an entity's clips, such as a footfall. When its [`Animator`] passes one, the
/// behaviours of the entity and of its ancestors are told.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("animation events", "notify"))]
pub struct ClipEventsComponent {
    /// The moments, in any order.
    pub events: Vec<ClipEvent>,
}

/// One moment of a [`ClipEventsComponent`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ClipEvent {
    /// The clip's name. Of two clips that are blended, only the stronger has its events.
    pub clip: String,
    /// The moment, in seconds from the start of the clip.
    pub time: f32,
    /// The name that behaviours are given.
    pub name: String,
}

impl ClipEvent {
    /// Names the moment that is `time` seconds into a clip.
    pub fn new(clip: impl Into<String>, time: f32, name: impl Into<String>) -> Self {
        Self { clip: clip.into(), time, name: name.into() }
    }
}

impl ListItem for ClipEvent {
    fn fields(&mut self, fields: &mut Fields) {
        fields("Clip", Field::Text(&mut self.clip));
        fields("Time", Field::Number(&mut self.time, POSITIVE));
        fields("Name", Field::Text(&mut self.name));
    }
}

impl Component for ClipEventsComponent {
    const KEY: &'static str = "ClipEventsComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Events", Field::List(&mut self.events));
    }
}

/// Attaches its entity to a joint of its parent's model, as a sword is held in a hand. The entity's
/// transform is then relative to that joint.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(alias("socket", "BoneAttachment"))]
pub struct JointAttachmentComponent {
    /// The name or the number of the joint. Any node of the model will do.
    pub joint: String,
    /// The transform from the joint's space to the parent's, in the latest pose.
    pub(in crate::scene) matrix: Option<Mat4>,
}

impl Component for JointAttachmentComponent {
    const KEY: &'static str = "JointAttachmentComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Joint", Field::Text(&mut self.joint));
    }
}
