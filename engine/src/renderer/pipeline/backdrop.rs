//! The backdrop: a copy of the scene so far, for glass to look through and for screen-space
//! reflections. Its mipmaps are the blurs that rough surfaces see.

use nalgebra_glm::Vec4;

use super::PassContext;
use crate::renderer::{Result, samplers};
use crate::spec::{FramebufferTextureSpecification, RenderState};

impl PassContext<'_> {
    /// Copies the scene as it is now to the [backdrop](samplers::BACKDROP), and publishes that.
    ///
    /// Once there is a backdrop, [`draw_blended`](Self::draw_blended) calls this again before glass that
    /// has something blended behind it.
    pub fn update_backdrop(&mut self) -> Result<()> {
        let mut attachment = FramebufferTextureSpecification::new(self.light_format());
        attachment.sampler.mipmaps = true;
        let backdrop = self.target("backdrop", self.size(), [attachment])?;

        // The background is never exposed, so it is divided by what will later multiply it.
        let background = Vec4::from(self.frame.background().to_linear()).xyz()
            / (self.look.exposure.max(1e-4) * self.light_range());
        let effect = self.gpu.backdrop[usize::from(self.look.screen_space_reflections)].clone();
        let shader = self.shader(&backdrop, &effect)?;
        shader.set_uniform("u_Background", background - self.clear_light())?;
        let state = RenderState::OVERWRITE.encode_srgb(true);
        backdrop.command().state(state).draw_fullscreen(&shader)?;
        self.publish(samplers::BACKDROP, backdrop.color_attachment(0)?);
        Ok(())
    }
}
