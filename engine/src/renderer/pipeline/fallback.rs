//! What happens when a mesh cannot be drawn with its effect: it is left out, or drawn with another.

use super::PassContext;
use super::view_state::ViewState;
use crate::asset::{Effect, Handle};
use crate::opengl::GlError;
use crate::renderer::Result;
use crate::renderer::resources::{Define, Variant};
use crate::renderer::visibility::Draw;

impl PassContext<'_> {
    /// Leaves out what the view does not want or cannot draw yet, and gives a scene's broken shader
    /// a placeholder.
    pub(super) fn draw_with_fallback(&mut self, state: &ViewState, draw: &Draw) -> Result<()> {
        let meshes_effect = &self.frame.groups[draw.group].effect;
        if state.view.effect_filter.is_some_and(|is_wanted| !is_wanted(meshes_effect)) {
            return Ok(());
        }
        let effect = state.view.effect.unwrap_or(meshes_effect);
        if effect.is_from_scene && self.gpu.effects.is_broken(effect) {
            return self.draw_instances(state, &self.gpu.effects.placeholder(), draw);
        }
        let may_skip = effect == meshes_effect && !state.is_main_view;
        match self.draw_with_motion_fallback(state, effect, draw) {
            Err(GlError::StillCompiling) => Ok(()),
            Err(GlError::FeedbackLoop { .. } | GlError::UnsetInput { .. }) if may_skip => Ok(()),
            Err(error) if effect.is_from_scene => {
                // If the placeholder fails too, the fault is the mesh's and not the shader's.
                if self.draw_instances(state, &self.gpu.effects.placeholder(), draw).is_err() {
                    return Err(error);
                }
                self.gpu.effects.mark_broken(effect, &error);
                Ok(())
            }
            result => result,
        }
    }

    /// A shader without both of our includes knows nothing of motion vectors. Where nothing else is
    /// drawn, one of our own shaders works them out in its place.
    fn draw_with_motion_fallback(
        &mut self,
        state: &ViewState,
        effect: &Handle<Effect>,
        draw: &Draw,
    ) -> Result<()> {
        let mesh = &self.frame.groups[draw.group].mesh;
        if !state.variant.has(Define::MotionTarget)
            || self.gpu.effects.writes_motion(effect, mesh)?
        {
            return self.draw_instances(state, effect, draw);
        }
        let other_outputs = state.variant.with(Define::MotionTarget, false);
        if other_outputs.with(Define::Blends, false) == Variant::default() {
            return self.draw_instances(state, &self.gpu.effects.placeholder(), draw);
        }
        let variant = state.variant.with(Define::MeshLacksMotion, true);
        self.draw_instances(
            &ViewState { variant, last_shader: Default::default(), ..*state },
            effect,
            draw,
        )
    }
}
