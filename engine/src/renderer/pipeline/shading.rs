//! Which of the frame's shared textures one draw's shader samples.

use super::PassContext;
use crate::asset::Effect;
use crate::renderer::resources::{Define, Variant};

// The samplers that passes publish for `lighting.glsl`.
pub(in crate::renderer) const BACKDROP: &str = "filbert_Backdrop";
pub(in crate::renderer) const CLUSTERS: &str = "filbert_Clusters";
pub(in crate::renderer) const LIGHT_PROBES: &str = "filbert_LightProbes";
pub(in crate::renderer) const OCCLUSION: &str = "filbert_Occlusion";
pub(in crate::renderer) const PLANAR_REFLECTIONS: &str = "filbert_PlanarReflections";
pub(in crate::renderer) const REFLECTION_PROBES: &str = "filbert_ReflectionProbes";

/// Two shadow maps, the sky, the reflection probes and the backdrop. A vertex stage has its own units.
const RESERVED_UNITS: usize = 5;

impl PassContext<'_> {
    /// Textures of the screen are of use only through the frame's own camera. A material always
    /// leaves room for all of these. A shader with a great many textures of its own may not.
    pub(super) fn shading(
        &self,
        mut variant: Variant,
        effect: &Effect,
        is_own_view: bool,
    ) -> Variant {
        if variant.get(Define::ColorTarget).is_none() {
            return variant;
        }
        let has = |sampler| self.published(sampler).is_some();
        let units = self.context().limits().texture_units as usize;
        let mut spare = units.saturating_sub(RESERVED_UNITS + effect.texture_units());
        let is_opaque = variant.get(Define::Blends).is_none();
        for (define, is_wanted) in [
            (Define::Clusters, has(CLUSTERS)),
            (Define::LightProbes, has(LIGHT_PROBES)),
            (Define::Occlusion, has(OCCLUSION) && is_own_view && is_opaque),
            (Define::PlanarReflections, has(PLANAR_REFLECTIONS) && is_own_view && effect.is_mirror),
        ] {
            variant = variant.with(define, is_wanted && spare > 0);
            if let (true, 0, Some(last)) = (is_wanted, spare, effect.textures.last()) {
                last.value.warn_once(format_args!(
                    "{} has so many textures that none of this driver's {units} units is left for {}",
                    effect.shader.display(),
                    <&str>::from(define)
                ));
            }
            spare = spare.saturating_sub(is_wanted.into());
        }
        let marches = self.look.screen_space_reflections && is_own_view && effect.is_shiny;
        variant
            .with(Define::ReflectionProbes, has(REFLECTION_PROBES))
            .with(Define::Backdrop, has(BACKDROP) && (marches || is_own_view && effect.transmits))
            .with(Define::ScreenSpaceReflections, has(BACKDROP) && marches)
            .with(Define::ContactHardening, self.look.contact_hardening && is_own_view)
    }
}
