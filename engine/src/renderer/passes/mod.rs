//! The renderer's own passes. `scene_renderer.rs` puts them in order.
//!
//! Each file uses the public API alone, so it can be copied into your crate as it is, changed, and
//! put in with [`SceneRenderer::replace_pass`](crate::SceneRenderer::replace_pass).

mod ambient_occlusion;
mod auto_exposure;
mod backdrop;
mod bloom;
mod composite;
mod fog;
mod fxaa;
mod geometry;
mod glass_shadows;
mod hud;
mod light_probes;
mod planar_reflections;
mod post;
mod reflection_probes;
mod screen_space_reflections;
mod shadow;
mod taa;

pub(super) use ambient_occlusion::AmbientOcclusionPass;
pub(super) use auto_exposure::AutoExposurePass;
pub(super) use backdrop::BackdropPass;
pub(super) use bloom::BloomPass;
pub(super) use composite::CompositePass;
pub(super) use fog::FogPass;
pub(super) use fxaa::FxaaPass;
pub(super) use geometry::{BlendedPass, EntityIdPass, GeometryPass, SkyPass};
pub(super) use glass_shadows::GlassShadowPass;
pub(super) use hud::HudPass;
pub(super) use light_probes::LightProbePass;
pub(super) use planar_reflections::PlanarReflectionPass;
pub(super) use post::PostPass;
pub(super) use reflection_probes::ReflectionProbePass;
pub(super) use screen_space_reflections::ScreenSpaceReflectionPass;
pub(super) use shadow::ShadowPass;
pub(super) use taa::TaaPass;
