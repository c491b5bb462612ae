//! The depth of the opaque meshes, for soft particles to fade against.

use nalgebra_glm::vec3;

use super::PassContext;
use crate::renderer::{Projection, Result, SceneTarget, samplers};

impl PassContext<'_> {
    /// Publishes the [depth](samplers::OPAQUE_DEPTH), if any sprite reads it, and says whether it
    /// has. It is a copy, since sprites test against the attachment itself while they are drawn.
    pub(super) fn publish_opaque_depth(&mut self) -> Result<bool> {
        if !self.frame.sprites.has_soft_quads() {
            return Ok(false);
        }
        let (scene, attachment) = self.scene_attachment(SceneTarget::Depth)?;
        let depth = self.copy("depth behind particles", &scene, attachment)?;
        self.publish(samplers::OPAQUE_DEPTH, &depth);

        let projection = self.frame.camera().projection;
        let [near, far] = projection.depth_range();
        let is_orthographic = matches!(projection, Projection::Orthographic { .. });
        self.publish_uniform("u_FrameDepthRange", [vec3(near, far, f32::from(is_orthographic))]);
        Ok(true)
    }
}
