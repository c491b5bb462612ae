//! The settings of a scene as a whole, such as its sky and exposure.

use std::path::PathBuf;

use nalgebra_glm::{Vec3, vec3};

use super::{FRACTION, POSITIVE};
use crate::renderer::{Look, ToneMapping};
use crate::scene::reflect::choice;
use crate::scene::{Field, Fields};
use crate::spec::Color;

/// Whether a scene's sky lights it, and whether it is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkyMode {
    /// There is no sky, and no light from it.
    Off,
    /// The sky lights the scene, but the background colour is drawn in its place.
    LightOnly,
    /// The sky lights the scene, and is drawn behind it.
    Visible,
}

/// A scene's sky, background, exposure, bloom and gravity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SceneSettings {
    /// The colour behind the scene, where no sky is drawn.
    pub background: Color,
    /// Whether the sky gives light, and whether it is drawn.
    pub sky: SkyMode,
    /// An environment map, such as a Radiance `.hdr` file, to use instead of the built-in sky.
    pub sky_path: Option<PathBuf>,
    /// Multiplies the sky's light.
    pub sky_intensity: f32,
    /// Indirect light, fog, exposure, bloom and tone mapping.
    pub look: Look,
    /// The acceleration of a falling body. For a game that is seen from above, make it zero.
    pub gravity: Vec3,
}

impl Default for SceneSettings {
    fn default() -> Self {
        let background = Color::hex(0x3b3f4a);
        Self {
            background,
            sky: SkyMode::LightOnly,
            sky_path: None,
            sky_intensity: 1.0,
            look: Look::default(),
            gravity: vec3(0.0, -9.8, 0.0),
        }
    }
}

impl SceneSettings {
    pub(in crate::scene) const SAVED_ONLY_IF_SET: &str = "AmbientOcclusion LightProbes \
        ReflectionProbes PlanarReflections ScreenSpaceReflections ContactHardening FXAA TAA \
        AutoExposure Fog SrgbBlending";

    /// The settings that draw a scene as Hazel does: no sky, and no tone mapping.
    pub(in crate::scene) fn hazel() -> Self {
        let look = Look { tone_mapping: ToneMapping::None, ..Look::default() };
        Self { background: Color::rgb(0.1, 0.1, 0.1), sky: SkyMode::Off, look, ..Self::default() }
    }

    /// Calls `fields` with each setting, as [`Component::fields`](crate::Component::fields) does.
    pub fn fields(&mut self, fields: &mut Fields) {
        fields("Background", Field::Color(&mut self.background));
        choice!(
            fields,
            "Sky",
            &mut self.sky,
            &[SkyMode::Off, SkyMode::LightOnly, SkyMode::Visible]
        );
        fields("SkyPath", Field::Path(&mut self.sky_path));
        fields("SkyIntensity", Field::Number(&mut self.sky_intensity, POSITIVE));
        fields("Exposure", Field::Number(&mut self.look.exposure, POSITIVE));
        fields("AutoExposure", Field::Bool(&mut self.look.auto_exposure));
        fields("Bloom", Field::Number(&mut self.look.bloom, FRACTION));
        choice!(
            fields,
            "ToneMapping",
            &mut self.look.tone_mapping,
            &[ToneMapping::None, ToneMapping::Neutral, ToneMapping::Aces],
        );
        let look = &mut self.look;
        fields("AmbientOcclusion", Field::Bool(&mut look.ambient_occlusion));
        fields("LightProbes", Field::Bool(&mut look.light_probes));
        fields("ReflectionProbes", Field::Bool(&mut look.reflection_probes));
        fields("PlanarReflections", Field::Bool(&mut look.planar_reflections));
        fields("ScreenSpaceReflections", Field::Bool(&mut look.screen_space_reflections));
        fields("ContactHardening", Field::Bool(&mut look.contact_hardening));
        fields("FXAA", Field::Bool(&mut look.fxaa));
        fields("TAA", Field::Bool(&mut look.taa));
        fields("Fog", Field::Number(&mut look.fog, POSITIVE));
        fields("FogColor", Field::OptionalColor(&mut look.fog_color));
        fields("SrgbBlending", Field::Bool(&mut look.srgb_blending));
        fields("Gravity", Field::Numbers(self.gravity.as_mut_slice()));
    }
}
