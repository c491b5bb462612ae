//! Chooses the `#define`s of one draw: what its mesh has, and which of the frame's shared textures
//! its shader samples.

use std::rc::Rc;

use super::PassContext;
use super::view_state::ViewState;
use crate::asset::{Effect, Handle};
use crate::opengl::Shader;
use crate::renderer::Result;
use crate::renderer::instances::Group;
use crate::renderer::resources::{Define, Meshes, Variant};
use crate::renderer::samplers::*;
use crate::renderer::visibility::Draw;

/// The texture units for two shadow maps, the sky, the reflection probes and the backdrop. A vertex
/// stage has units of its own.
const RESERVED_UNITS: usize = 5;

impl PassContext<'_> {
    /// The shader for one draw, with all of its inputs, and the variant that it is.
    pub(super) fn mesh_shader(
        &mut self,
        state: &ViewState,
        group: &Group,
        effect: &Handle<Effect>,
        draw: &Draw,
    ) -> Result<(Rc<Shader>, Variant)> {
        let mut variant = self.mesh_variant(state, group, effect);
        // For depth and ids alone, one solid material is as good as another.
        let outputs = state.variant.value(Define::EntityIdTarget, None).with(Define::Blends, false);
        let is_plain = outputs == Variant::default()
            && effect.is_material
            && !effect.is_cut_out
            && !effect.blends();
        variant = variant.with(Define::Blends, variant.has(Define::Blends) && !is_plain);
        if is_plain && self.look.taa {
            // TAA has a pass for ids, whose program serves for depth too.
            variant = variant
                .value(Define::EntityIdTarget, variant.get(Define::EntityIdTarget).or(Some(0)));
        }
        self.may_put_off_next_shader();
        let effect = if is_plain { &self.gpu.effects.plain.clone() } else { effect };
        let shader = self.gpu.effects.compiled_for_mesh(effect, variant, &group.mesh)?;

        // Draws in a row often share a program, which then has the view's inputs already.
        if state.last_shader.replace(Rc::downgrade(&shader)).as_ptr() != Rc::as_ptr(&shader) {
            self.set_view_inputs(&shader, state, effect, variant)?;
        }
        self.gpu.effects.set_own_inputs(&shader, effect, state.target)?;
        if variant.has(Define::MotionTarget) {
            self.gpu.motion.set_inputs(&shader, draw)?;
        }
        Ok((shader, variant))
    }

    fn set_view_inputs(
        &mut self,
        shader: &Shader,
        state: &ViewState,
        effect: &Effect,
        variant: Variant,
    ) -> Result<()> {
        self.gpu.effects.published.offer_to(shader, effect)?;
        shader.offer_uniform("u_ViewProjection", state.view_projection)?;
        offer_exposure(shader, effect, self.frame.look.exposure)?;
        shader.offer_uniform("u_Time", self.frame.time)?;
        // GL keeps a std140 block even in a pass that never reads it.
        shader.offer_uniform_buffer("Lights", self.gpu.lighting.buffer(&state.view.camera)?)?;

        // A material has one program for all views. Where a picture of the screen is of no use, or is
        // not there yet, a white texel stands in for it.
        for (define, sampler) in
            [(Define::FrameHasOcclusion, OCCLUSION), (Define::FrameHasBackdrop, BACKDROP)]
        {
            if variant.has(define) && !(state.is_main_view && self.published(sampler).is_some()) {
                shader.offer_texture(sampler, self.gpu.white()?)?;
            }
        }
        if variant.has(Define::FrameHasBackdrop) {
            shader.offer_uniform("u_BackdropViewProjection", state.view_projection)?;
        }
        Ok(())
    }

    fn mesh_variant(&self, state: &ViewState, group: &Group, effect: &Effect) -> Variant {
        let mut variant = Meshes::variant(state.variant, group, effect).fog_for(effect.state.blend);
        let (blends, is_split) = (
            variant.has(Define::Blends),
            effect.is_see_through() && effect.has_opaque_parts(&group.mesh),
        );
        let is_multisampled = state.is_picture && state.target.specification().is_multisampled();
        variant = variant
            .with(Define::SolidOnly, is_split && !blends && state.view.effect.is_none())
            .with(Define::PassSkipsSolidTexels, is_split && blends && state.view.effect.is_none())
            .with(Define::PassCoversSamples, effect.is_cut_out && is_multisampled && !blends);
        self.with_indirect_light(variant, effect, state.is_main_view)
    }

    /// Switches on each kind of light whose texture has been published. Those that are in screen
    /// space are of use only in the main view.
    ///
    /// A material always leaves texture units for all of them. A shader with a great many textures
    /// of its own may not.
    pub(super) fn with_indirect_light(
        &self,
        mut variant: Variant,
        effect: &Effect,
        is_main_view: bool,
    ) -> Variant {
        if !variant.has(Define::ColorTarget) {
            return variant;
        }
        let has = |sampler| self.published(sampler).is_some();
        let units = self.context().limits().texture_units as usize;
        let mut spare = units.saturating_sub(RESERVED_UNITS + effect.texture_units());
        let is_opaque = !variant.has(Define::Blends);
        let has_occlusion =
            is_main_view && has(OCCLUSION) || self.look.ambient_occlusion && effect.is_material;
        let shows_mirror = is_main_view && effect.is_mirror && has(PLANAR_REFLECTIONS);
        for (define, sampler, is_wanted) in [
            (Define::FrameHasClusters, CLUSTERS, has(CLUSTERS)),
            (Define::FrameHasLightProbes, LIGHT_PROBES, has(LIGHT_PROBES)),
            (Define::FrameHasOcclusion, OCCLUSION, has_occlusion && is_opaque),
            (Define::FrameHasPlanarReflections, PLANAR_REFLECTIONS, shows_mirror),
        ] {
            variant = variant.with(define, is_wanted && spare > 0);
            if let (true, 0, Some(last)) = (is_wanted, spare, effect.textures.last()) {
                last.value.warn_once(format_args!(
                    "{} has so many textures that none of this driver's {units} units is left for `{sampler}`",
                    effect.shader.display(),
                ));
            }
            spare = spare.saturating_sub(is_wanted.into());
        }
        let has_backdrop = has(BACKDROP) && is_main_view;
        let has_ssr = self.look.screen_space_reflections
            && effect.is_shiny
            && (has_backdrop || effect.is_material);
        // The backdrop's unit is free for anything that does not sample it.
        let has_unit = spare > 0 || !has_ssr;
        variant
            .with(Define::FrameHasGlassShadows, has(GLASS_SHADOWS) && is_opaque && has_unit)
            .with(Define::FrameHasReflectionProbes, has(REFLECTION_PROBES))
            .with(Define::FrameHasBackdrop, has_ssr || has_backdrop && effect.transmits)
            .with(Define::FrameHasSsr, has_ssr)
            .with(Define::FrameHasContactHardening, self.look.contact_hardening)
    }
}

/// Gives a shader the frame's exposure, unless its effect has a parameter of that name.
pub(super) fn offer_exposure(shader: &Shader, effect: &Effect, exposure: f32) -> Result<()> {
    match effect.has_parameter("u_Exposure") {
        true => shader.offer_uniform_to_includes("u_Exposure", exposure),
        false => shader.offer_uniform("u_Exposure", exposure),
    }
}
