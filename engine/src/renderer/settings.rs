//! The trade between quality and speed.

use crate::opengl::Context;
use crate::spec::TextureFormat;

/// How a [`SceneRenderer`](crate::SceneRenderer) draws. What is off costs nothing, and a change
/// takes effect with the next frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RenderSettings {
    /// Whether light is gathered in a target of its own, then composited. Without, meshes are tone
    /// mapped straight into the output, which needs a depth attachment; there is then no bloom, no
    /// post effect and no picking, and the next five settings do not apply.
    pub hdr: bool,
    /// The format of the HDR colour attachment.
    pub color_format: TextureFormat,
    /// The most samples for each pixel; the driver may have fewer. 1 is off.
    pub samples: u32,
    /// The HDR target's size over the output's, from 0.25 to 2.
    pub resolution: f32,
    /// Whether there is an attachment of entity ids, which picking needs.
    pub entity_ids: bool,
    /// Whether there is an attachment of normals. A pass that reads them gets them either way, but
    /// without this the meshes are drawn once more for it.
    pub normals: bool,
    /// The side of each of the sun's shadow maps. A spot's is half of it and a point light's a
    /// quarter, or less if they would not all fit in an atlas of twice this side.
    pub shadow_size: u32,
    /// The most maps that the sun's shadow is split into, from 1 to 4. A small scene needs one.
    pub cascades: u32,
    /// How far from the camera the sun's shadows reach. It is the whole scene unless set.
    pub shadow_distance: f32,
    /// Whether the edge of a shadow takes four taps rather than one.
    pub soft_shadows: bool,
    /// Whether the switches of a frame's [`Look`](crate::Look) are obeyed.
    pub indirect_light: IndirectLight,
    /// Whether slow work is spread over frames, as a window needs: the first shaders, new probes and levels
    /// of detail. Otherwise a frame waits for them. See [`progress`](crate::SceneRenderer::progress).
    pub progressive: bool,
}

/// Who decides on ambient occlusion, probes, reflections, contact-hardening shadows and TAA.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndirectLight {
    /// All are off, whatever the frame asks for.
    Off,
    /// The frame's [`Look`](crate::Look) decides.
    #[default]
    AsAsked,
    /// All are on, whatever the frame asks for. The frame still chooses between TAA and multisampling.
    On,
}

impl Default for RenderSettings {
    fn default() -> Self {
        Self {
            hdr: true,
            color_format: TextureFormat::Rgba16F,
            samples: 4,
            resolution: 1.0,
            entity_ids: true,
            normals: false,
            shadow_size: 2048,
            cascades: 4,
            shadow_distance: f32::INFINITY,
            soft_shadows: true,
            indirect_light: IndirectLight::AsAsked,
            progressive: false,
        }
    }
}

impl RenderSettings {
    /// The settings that a window should start with: the default, or [`low`](Self::low) where the CPU draws.
    /// They are [`progressive`](Self::progressive).
    pub fn for_context(context: &Context) -> Self {
        Self {
            progressive: true,
            ..if context.is_software() { Self::low() } else { Self::default() }
        }
    }

    /// Settings that keep a window responsive when the CPU does the drawing: see
    /// [`Context::is_software`](crate::Context::is_software).
    pub fn low() -> Self {
        Self {
            samples: 1,
            resolution: 0.7,
            shadow_size: 1024,
            cascades: 2,
            soft_shadows: false,
            indirect_light: IndirectLight::Off,
            ..Self::default()
        }
    }

    /// The default settings, with all of the indirect light.
    pub fn high() -> Self {
        Self { indirect_light: IndirectLight::On, ..Self::default() }
    }
}
