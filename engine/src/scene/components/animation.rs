//! The components that play a model's clips, and that attach entities to its joints.

use nalgebra_glm::Mat4;

use super::ANY;
use crate::asset::animation::Animator;
use crate::scene::{Component, Field, Fields};

impl Component for Animator {
    const KEY: &'static str = "AnimatorComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Clip", Field::Text(&mut self.clip));
        fields("Time", Field::Number(&mut self.time, ANY));
        fields("Speed", Field::Number(&mut self.speed, ANY));
        fields("Looping", Field::Bool(&mut self.looping));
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
