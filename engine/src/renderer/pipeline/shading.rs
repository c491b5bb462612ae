//! Chooses the `#define`s of one draw: what its mesh has, and which of the frame's shared textures
//! its shader samples.

use super::PassContext;
use super::draw_meshes::ViewState;
use super::view::Purpose;
use crate::asset::Effect;
use crate::opengl::Shader;
use crate::renderer::Result;
use crate::renderer::instances::Group;
use crate::renderer::resources::{Define, Meshes, Variant};
use crate::renderer::samplers::*;
use crate::spec::Cull;

/// The texture units for two shadow maps, the sky, the reflection probes and the backdrop. A vertex
/// stage has units of its own.
const RESERVED_UNITS: usize = 5;

impl PassContext<'_> {
    pub(super) fn mesh_variant(
        &self,
        state: &ViewState,
        group: &Group,
        effect: &Effect,
    ) -> Variant {
        let variant = Meshes::variant(state.variant, group);
        let variant = self.with_indirect_light(variant, effect, state.is_main_view);
        if !matches!(state.view.purpose, Purpose::DirectLight) {
            return variant;
        }
        let has_backs = effect.state.cull == Cull::Back;
        variant.with(Define::SkyLight, false).with(Define::ProbeMarksBackFaces, has_backs)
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
        for (define, sampler, is_useful) in [
            (Define::FrameHasClusters, CLUSTERS, true),
            (Define::FrameHasLightProbes, LIGHT_PROBES, true),
            (Define::FrameHasOcclusion, OCCLUSION, is_main_view && is_opaque),
            (
                Define::FrameHasPlanarReflections,
                PLANAR_REFLECTIONS,
                is_main_view && effect.is_mirror,
            ),
        ] {
            let is_wanted = is_useful && has(sampler);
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
        let has_ssr = has_backdrop && self.look.screen_space_reflections && effect.is_shiny;
        variant
            .with(Define::FrameHasReflectionProbes, has(REFLECTION_PROBES))
            .with(Define::FrameHasBackdrop, has_ssr || has_backdrop && effect.transmits)
            .with(Define::FrameHasSsr, has_ssr)
            .with(Define::FrameHasContactHardening, self.look.contact_hardening && is_main_view)
    }
}

/// Gives a shader the frame's exposure, unless its effect has a parameter of that name.
pub(super) fn offer_exposure(shader: &Shader, effect: &Effect, exposure: f32) -> Result<()> {
    match effect.has_parameter("u_Exposure") {
        true => shader.offer_uniform_to_includes("u_Exposure", exposure),
        false => shader.offer_uniform("u_Exposure", exposure),
    }
}
