//! How a frame asks to look. What a machine can afford is in `settings.rs`.

use crate::spec::Color;

/// How light that is brighter than white is fitted onto the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ToneMapping {
    /// Light above white is clipped.
    None,
    /// Khronos PBR Neutral: true colours, with soft highlights.
    #[default]
    Neutral,
    /// The look of film, with more contrast.
    Aces,
}

/// A frame's exposure and tone mapping, and which kinds of indirect light it has. Each switch is
/// off unless set.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Multiplies all light. It is 1 unless set.
    pub exposure: f32,
    /// Whether `exposure` is multiplied by a factor that follows the picture's brightness, as an
    /// eye does.
    #[doc(alias = "eye adaptation")]
    pub auto_exposure: bool,
    /// How strongly light above white glows. At 0, the default, the pass is off.
    pub bloom: f32,
    /// How light above white is fitted onto the screen. It is `Neutral` unless set.
    pub tone_mapping: ToneMapping,
    /// Corners and creases get less of the light from around them.
    #[doc(alias("GTAO", "SSAO"))]
    pub ambient_occlusion: bool,
    /// Walls keep the sky out, and light bounces.
    #[doc(alias("global illumination", "irradiance volume"))]
    pub light_probes: bool,
    /// Shiny things reflect the scene, and not only the sky.
    pub reflection_probes: bool,
    /// Flat mirrors show a true picture. The scene is drawn again for each.
    pub planar_reflections: bool,
    /// Reflections and refractions are sharper and up to date where what they show is in view.
    #[doc(alias = "SSR")]
    pub screen_space_reflections: bool,
    /// The sun's shadows soften away from what casts them, and their cascades blend.
    #[doc(alias = "PCSS")]
    pub contact_hardening: bool,
    /// Edges are smoothed where there is no multisampling.
    pub fxaa: bool,
    /// Temporal anti-aliasing, in place of multisampling: frames that are drawn a fraction of a
    /// pixel apart are averaged. It also smooths highlights, reflections and occlusion, and takes
    /// less memory.
    pub taa: bool,
    /// The share of light that fog takes in each unit of distance. At 0 there is none.
    pub fog: f32,
    /// The fog's colour. `None` is the background's.
    pub fog_color: Option<Color>,
    /// Sprites are blended as sRGB values, as paint programs and map editors do, and not as light.
    /// They are then drawn over the finished picture, so no mesh hides them, and no bloom or fog
    /// reaches them.
    pub srgb_blending: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            exposure: 1.0,
            auto_exposure: false,
            bloom: 0.0,
            tone_mapping: ToneMapping::default(),
            ambient_occlusion: false,
            light_probes: false,
            reflection_probes: false,
            planar_reflections: false,
            screen_space_reflections: false,
            contact_hardening: false,
            fxaa: false,
            taa: false,
            fog: 0.0,
            fog_color: None,
            srgb_blending: false,
        }
    }
}

impl Look {
    /// A copy of the look with all of the indirect light on, and FXAA.
    #[must_use]
    pub fn with_indirect_light(self) -> Self {
        Self { fxaa: true, taa: self.taa, ..self.set_indirect_light(true) }
    }

    pub(super) fn switches(&self) -> [bool; 6] {
        [
            self.ambient_occlusion,
            self.light_probes,
            self.reflection_probes,
            self.planar_reflections,
            self.screen_space_reflections,
            self.contact_hardening,
        ]
    }

    /// Sets the switches that are costly: all but FXAA and automatic exposure.
    pub(super) fn set_indirect_light(self, on: bool) -> Self {
        Self {
            ambient_occlusion: on,
            light_probes: on,
            reflection_probes: on,
            planar_reflections: on,
            screen_space_reflections: on,
            contact_hardening: on,
            taa: on,
            ..self
        }
    }
}
