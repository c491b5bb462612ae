//! Keeps the background right when a user's pass draws over the HDR picture.
//!
//! The picture's alpha is coverage: 0 where only the background shows. The composite pass adds the
//! background there after tone mapping, so that it looks as it was authored. But a pass that filters
//! the picture expects to see the background in it, and will most likely write an alpha of 1. So
//! while there is such a pass, the picture is cleared to the background's light, and its coverage is
//! put back after the pass. A sprite that multiplies needs the background in the picture too.

use nalgebra_glm::{Vec3, Vec4};

use super::view_state::ViewState;
use super::{PassContext, Slot, Target};
use crate::opengl::{Attachment, Texture};
use crate::renderer::Result;
use crate::renderer::resources::{Define, Variant};
use crate::spec::{Color, Comparison, RenderState};

const ONLY_ALPHA: RenderState = RenderState::OVERWRITE.color_mask([false, false, false, true]);

impl PassContext<'_> {
    /// Whether the [scene](Self::scene) is cleared to the background's light, for a user's pass to
    /// see or a sprite to multiply. Otherwise it is cleared to black, and the composite pass adds
    /// the background.
    pub fn holds_background(&self) -> bool {
        let is_hidden_by_sky = self.frame.sky.as_ref().is_some_and(|sky| sky.visible);
        // Behind a see-through background, alpha is a part of the result, and is left to the pass.
        let background = self.frame.background();
        (self.has_hdr_passes || self.has_multiply_blend)
            && self.has_coverage()
            && !is_hidden_by_sky
            && background.a >= 1.0
            && background != Color::BLACK
    }

    /// The colour that the [scene](Self::scene) holds wherever its alpha is 0.
    pub fn clear_light(&self) -> Vec3 {
        if !self.holds_background() {
            return Vec3::zeros();
        }
        let background = Vec4::from(self.frame.background().to_linear());
        background.xyz() / (self.frame.look.exposure.max(1e-4) * self.light_range())
    }

    fn has_coverage(&self) -> bool {
        self.settings.hdr && self.drawable_format(self.settings.color_format).channel_count() == 4
    }

    pub(super) fn clear_scene(&self, scene: &Target) -> Result<()> {
        if !self.has_coverage() {
            return self.clear_to_background(scene, scene.command());
        }
        let light: [f32; 4] = self.clear_light().push(0.0).into();
        // A clear never encodes, so an sRGB attachment needs that done for it.
        let is_srgb = scene.format(0).is_some_and(|format| format.is_srgb());
        scene.command().clear(if is_srgb { Color::from_linear(light) } else { light.into() })
    }

    /// Runs a user's pass, and then puts back the coverage that it may have overwritten.
    pub(super) fn keeping_coverage(
        &mut self,
        run: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if !self.holds_background() || !matches!(self.slot, Slot::AfterOpaque | Slot::Hdr) {
            return run(self);
        }
        // Depth says where opaque things are. What blends has left its mark only in the alpha.
        let scene = self.scene()?;
        let has_blended = self.slot == Slot::Hdr && (self.has_blended() || self.look.fog > 0.0);
        let earlier = has_blended.then(|| self.copy("coverage", &scene, Attachment::Color(0)));
        let earlier = earlier.transpose()?;
        run(self)?;
        self.restore_coverage(&scene, earlier)
    }

    /// Alpha to coverage leaves a cut-out's alpha in the samples that it covers. They are covered
    /// wholly, so this sets their alpha to 1.
    pub(super) fn restore_cut_out_coverage(
        &mut self,
        target: &Target,
        state: &ViewState,
    ) -> Result<()> {
        let is_multisampled = state.is_picture && target.specification().is_multisampled();
        if !is_multisampled
            || !state.variant.has(Define::ColorTarget)
            || !self.sees(|effect| effect.is_cut_out)
        {
            return Ok(());
        }
        let shader = self.gpu.effects.compiled(&self.gpu.coverage[0], Variant::default())?;
        shader.set_uniform("u_Coverage", 1.0)?;
        target.command().state(ONLY_ALPHA.depth_test(Comparison::Greater)).draw_fullscreen(&shader)
    }

    fn restore_coverage(&mut self, scene: &Target, earlier: Option<Texture>) -> Result<()> {
        let [clear, from_copy] = &self.gpu.coverage;
        // The triangle lies on the far plane, so it passes only where nothing has written depth.
        let shader = self.gpu.effects.compiled(clear, Variant::default())?;
        shader.set_uniform("u_Coverage", 0.0)?;
        let on_far_plane = ONLY_ALPHA.depth_test(Comparison::LessOrEqual);
        scene.command().state(on_far_plane).draw_fullscreen(&shader)?;

        let Some(earlier) = earlier else { return Ok(()) };
        let shader = self.gpu.effects.compiled(from_copy, Variant::default())?;
        shader.set_texture("u_Earlier", &earlier)?;
        scene.command().state(ONLY_ALPHA).draw_fullscreen(&shader)
    }
}
