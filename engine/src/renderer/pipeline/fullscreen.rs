//! A pass's own shaders, and drawing one over a whole target.

use std::rc::Rc;

use super::{PassContext, Target};
use crate::asset::{Effect, Handle};
use crate::opengl::{RenderCommand, Shader, Texture};
use crate::renderer::Result;
use crate::renderer::resources::Variant;
use crate::spec::{Comparison, RenderState};

impl PassContext<'_> {
    /// Draws an effect whose vertex stage is `fullscreen.glsl` over all of `target`, with the
    /// inputs that [`shader`](Self::shader) lists. Of its state, the blend and the masks count.
    pub fn draw_fullscreen(&mut self, target: &Target, effect: &Handle<Effect>) -> Result<()> {
        let shader = self.shader(target, effect)?;
        self.cover(target.command().state(effect.fullscreen_state(target.variant)), &shader)
    }

    /// The same for a shader that you have set more uniforms on, with any state.
    pub fn cover(&self, command: RenderCommand, shader: &Shader) -> Result<()> {
        command.draw_range(shader, &self.gpu.no_vertices, 0..3, 0..1)
    }

    /// An effect's shader, ready to draw into `target`. It reloads when its files are saved.
    ///
    /// It has the effect's own inputs, the published textures and the frame's lights. It may also
    /// declare `sampler2D u_Screen` (the [picture](Self::picture) so far), `sampler2D u_Depth`,
    /// `sampler2D u_Normals`, `isampler2D u_EntityIDs`, `mat4 u_ViewProjection` and
    /// `mat4 u_InverseViewProjection`. Where it would sample what it draws to, it gets a copy.
    pub fn shader(&mut self, target: &Target, effect: &Handle<Effect>) -> Result<Rc<Shader>> {
        let variant = self.gpu.lighting.variant(target.variant, self.frame, &self.settings);
        self.shader_variant(target, effect, variant)
    }

    pub(in crate::renderer) fn shader_variant(
        &mut self,
        target: &Target,
        effect: &Handle<Effect>,
        variant: Variant,
    ) -> Result<Rc<Shader>> {
        // This may draw the meshes, and so goes before any uniform is set.
        let shader = self.gpu.effects.compiled(effect, variant)?;
        self.offer_scene_textures(&shader, effect, target)?;
        self.gpu.effects.set_inputs(&shader, effect, target)?;

        let view_projection = self.view_projection();
        shader.offer_uniform("u_ViewProjection", view_projection)?;
        if shader.has_uniform("u_InverseViewProjection") {
            // In doubles: a far plane makes this matrix nearly singular.
            let inverse = view_projection.cast::<f64>().try_inverse().unwrap_or_default();
            shader.offer_uniform("u_InverseViewProjection", inverse.cast::<f32>())?;
        }
        if !effect.has_parameter("u_Exposure") {
            shader.offer_uniform("u_Exposure", self.frame.look.exposure)?;
        }
        shader.offer_uniform("u_Time", self.frame.time)?;
        shader.offer_uniform_buffer("Lights", self.gpu.lighting.buffer(&self.frame.camera)?)?;
        Ok(shader)
    }

    /// Draws a texture over all of `target`, as it is. Unlike a blit, this works with any target.
    pub(in crate::renderer) fn draw_texture(
        &mut self,
        target: &Target,
        from: &Texture,
    ) -> Result<()> {
        let shader = self.gpu.effects.compiled(&self.gpu.copy, Variant::default())?;
        shader.set_texture("u_Source", from)?;
        self.cover(target.command().state(RenderState::OVERWRITE.encode_srgb(false)), &shader)
    }

    pub(super) fn copy_scene_depth(&mut self, target: &Target) -> Result<()> {
        let shader = self.gpu.effects.compiled(&self.gpu.copy_depth, Variant::default())?;
        shader.set_texture("u_Source", self.scene()?.depth_attachment()?)?;
        let state = RenderState::OVERWRITE.color_write(false);
        let state = state.depth_test(Comparison::Always).depth_write(true);
        self.cover(target.command().state(state), &shader)
    }
}

impl Effect {
    /// An effect starts with a mesh's state, whose depth test would hide a full-screen triangle.
    pub(in crate::renderer) fn fullscreen_state(&self, target: Variant) -> RenderState {
        let mut state = RenderState::OVERWRITE.encode_srgb(target.writes_light());
        state.blend = self.state.blend;
        state.blend_function = self.state.blend_function;
        state.color_write(self.state.color_write).color_mask(self.state.color_mask)
    }
}
