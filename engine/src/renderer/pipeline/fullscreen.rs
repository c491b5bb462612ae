//! A pass's own shaders, and drawing one over a whole target.

use std::rc::Rc;

use super::shading::offer_exposure;
use super::{PassContext, Slot, Target};
use crate::asset::{Effect, Handle};
use crate::opengl::{Shader, Texture};
use crate::renderer::Result;
use crate::renderer::resources::{Define, Variant};
use crate::spec::{Comparison, RenderState};

impl PassContext<'_> {
    /// Draws an effect whose vertex stage is `fullscreen.glsl` over all of `target`, with the
    /// inputs that [`shader`](Self::shader) lists. Of its state, the blend and the masks count.
    ///
    /// To set more uniforms first, call `shader` yourself, and then
    /// [`RenderCommand::draw_fullscreen`](crate::RenderCommand::draw_fullscreen).
    pub fn draw_fullscreen(&mut self, target: &Target, effect: &Handle<Effect>) -> Result<()> {
        let shader = self.shader(target, effect)?;
        target.command().state(target.fullscreen_state(effect)).draw_fullscreen(&shader)
    }

    /// An effect's shader, ready to draw into `target`. It reloads when its files are saved.
    ///
    /// It has the effect's own inputs and the published textures. Its `shade` has all of the frame's
    /// light so far: shadows, clustered lights, probes, and in a target of the scene's size ambient
    /// occlusion.
    ///
    /// It may also declare `sampler2D u_Screen` (the [picture](Self::picture) so far), `sampler2D
    /// u_Depth`, `sampler2D u_Normals`, `isampler2D u_EntityIDs`, `sampler2D u_Motion`, `mat4
    /// u_ViewProjection` and `mat4 u_InverseViewProjection`. Where it would sample what it draws to,
    /// it gets a copy.
    pub fn shader(&mut self, target: &Target, effect: &Handle<Effect>) -> Result<Rc<Shader>> {
        let variant =
            self.gpu.lighting.variant(target.shader_variant(), self.frame, &self.settings);
        let variant = self.with_indirect_light(variant, effect, target.size() == self.size());
        // The picture can be shown without what comes before it.
        if self.slot == Slot::BeforeOpaque {
            self.may_put_off_next_shader();
        }
        let shader = self.gpu.effects.compiled(effect, variant)?;
        // This may draw the meshes, and so goes before any uniform is set.
        self.offer_scene_textures(&shader, effect, target)?;
        self.gpu.effects.set_inputs(&shader, effect, target)?;

        let view_projection = self.view_projection();
        shader.offer_uniform("u_ViewProjection", view_projection)?;
        if shader.wants_uniform("u_InverseViewProjection") {
            // In doubles: a far plane makes this matrix nearly singular.
            let inverse = view_projection.cast::<f64>().try_inverse().unwrap_or_default();
            shader.offer_uniform("u_InverseViewProjection", inverse.cast::<f32>())?;
        }
        if variant.has(Define::FrameHasBackdrop) {
            shader.offer_uniform("u_BackdropViewProjection", view_projection)?;
        }
        offer_exposure(&shader, effect, self.look.exposure)?;
        shader.offer_uniform("u_Time", self.frame.time)?;
        shader.offer_uniform_buffer("Lights", self.gpu.lighting.buffer(&self.frame.camera)?)?;
        Ok(shader)
    }

    /// Stretches a texture over all of `target`, unchanged. Unlike a blit, this works with any target.
    pub fn draw_texture(&mut self, target: &Target, texture: &Texture) -> Result<()> {
        let shader = self.gpu.effects.compiled(&self.gpu.copy, Variant::default())?;
        shader.set_texture("u_Source", texture)?;
        target.command().state(RenderState::OVERWRITE.encode_srgb(false)).draw_fullscreen(&shader)
    }

    pub(super) fn copy_scene_depth(&mut self, target: &Target) -> Result<()> {
        let shader = self.gpu.effects.compiled(&self.gpu.copy_depth, Variant::default())?;
        shader.set_texture("u_Source", self.scene()?.depth_attachment()?)?;
        let state = RenderState::OVERWRITE.color_write(false);
        let state = state.depth_test(Comparison::Always).depth_write(true);
        target.command().state(state).draw_fullscreen(&shader)
    }
}
