//! What a pass asks of a shader, as `#define`s. Whatever is not asked for is not compiled in.

use rustc_hash::FxHashSet;
use strum::{IntoStaticStr, VariantArray};

use crate::asset::ShaderSource;
use crate::opengl::Framebuffer;
use crate::renderer::ToneMapping;
use crate::spec::TextureFormat;

/// Each is defined under its own name in capitals: `HDR_TARGET`. A new one gets a prefix, so that
/// it cannot clash with a name in a user's shader.
#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(in crate::renderer) enum Define {
    // Their value is a location.
    ColorTarget,
    NormalTarget,
    EntityIdTarget,
    #[strum(serialize = "FILBERT_BASE_COLOR_TARGET")]
    BaseColorTarget,
    #[strum(serialize = "FILBERT_MATERIAL_TARGET")]
    MaterialTarget,
    #[strum(serialize = "FILBERT_EMISSIVE_TARGET")]
    EmissiveTarget,
    // Their value is a count.
    SunShadow,
    LightRange,
    // These are on or off.
    HdrTarget,
    ToneMapNeutral,
    ToneMapAces,
    Bloom,
    Blends,
    SkyLight,
    #[strum(serialize = "FILBERT_SHADOWED_LIGHTS")]
    ShadowedLights,
    #[strum(serialize = "FILBERT_UNSHADOWED_LIGHTS")]
    UnshadowedLights,
    SoftShadows,
    Textured,
    PaddedLayers,
    TopDown,
    SheetCells,
    #[strum(serialize = "FILBERT_NO_MIPMAPS")]
    NoMipmaps,
    WritesDepth,
    SolidOnly,
    #[strum(serialize = "FILBERT_SKINNED")]
    Skinned,
    #[strum(serialize = "FILBERT_EIGHT_JOINTS")]
    EightJoints,
    #[strum(serialize = "FILBERT_MORPHED")]
    Morphed,
    #[strum(serialize = "FILBERT_MESH_HAS_SECOND_TEX_COORD")]
    HasSecondTexCoord,
    #[strum(serialize = "FILBERT_NO_NORMALS")]
    NoNormals,
    #[strum(serialize = "FILBERT_BACKDROP")]
    Backdrop,
    #[strum(serialize = "FILBERT_CLUSTERS")]
    Clusters,
    #[strum(serialize = "FILBERT_LIGHT_PROBES")]
    LightProbes,
    #[strum(serialize = "FILBERT_OCCLUSION")]
    Occlusion,
    #[strum(serialize = "FILBERT_REFLECTION_PROBES")]
    ReflectionProbes,
    #[strum(serialize = "FILBERT_PLANAR_REFLECTIONS")]
    PlanarReflections,
    #[strum(serialize = "FILBERT_SCREEN_SPACE_REFLECTIONS")]
    ScreenSpaceReflections,
    #[strum(serialize = "FILBERT_CONTACT_HARDENING")]
    ContactHardening,
    #[strum(serialize = "FILBERT_BLACK_BACKS")]
    BlackBacks,
    #[strum(serialize = "FILBERT_QUAD_INSTANCES")]
    QuadInstances,
    #[strum(serialize = "FILBERT_TINTED")]
    Tinted,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::renderer) struct Variant([u8; Define::VARIANTS.len()]);

const UNDEFINED: u8 = u8::MAX;

impl Default for Variant {
    fn default() -> Self {
        Self([UNDEFINED; Define::VARIANTS.len()])
    }
}

impl Variant {
    /// Writes colour to the first attachment, and ids to the first one of format R32I.
    pub fn for_target(target: &Framebuffer) -> Self {
        let mut formats = (0..).map_while(|index| target.format(index));
        let ids = formats.position(|format| format == TextureFormat::RedInteger);
        let color = target.format(0).filter(|_| ids != Some(0)).map(|_| 0);
        Self::default().value(Define::ColorTarget, color).value(Define::EntityIdTarget, ids)
    }

    /// Has each define whose name is in the source.
    pub fn mentioned_in(source: &ShaderSource) -> Self {
        let words: FxHashSet<&str> =
            source.stages().iter().flat_map(|&stage| source.words(stage)).collect();
        let mut variant = Self::default();
        for &define in Define::VARIANTS {
            variant = variant.with(define, words.contains(<&str>::from(define)));
        }
        variant
    }

    /// Without the defines that `other` lacks.
    pub fn within(mut self, other: Self) -> Self {
        for &define in Define::VARIANTS {
            self = self.value(define, other.get(define).and(self.get(define)));
        }
        self
    }

    pub fn get(self, define: Define) -> Option<usize> {
        Some(self.0[define as usize]).filter(|value| *value != UNDEFINED).map(usize::from)
    }

    pub fn value(mut self, define: Define, value: Option<usize>) -> Self {
        self.0[define as usize] = value.map_or(UNDEFINED, |value| value as u8);
        self
    }

    pub fn with(self, define: Define, on: bool) -> Self {
        self.value(define, on.then_some(1))
    }

    /// Whether its shaders write linear light as their colour, rather than finished sRGB values.
    pub fn writes_light(self) -> bool {
        self.get(Define::HdrTarget).is_some()
    }

    /// Whether an sRGB attachment should encode what its shaders write.
    pub fn encodes_srgb(self) -> bool {
        self.writes_light() || self.get(Define::ColorTarget).is_none()
    }

    pub fn tone_mapping(self, tone_mapping: ToneMapping) -> Self {
        self.with(Define::ToneMapNeutral, tone_mapping == ToneMapping::Neutral)
            .with(Define::ToneMapAces, tone_mapping == ToneMapping::Aces)
    }

    pub fn defines(self) -> impl Iterator<Item = String> {
        let line = move |&define| Some(format!("{} {}", <&str>::from(define), self.get(define)?));
        Define::VARIANTS.iter().filter_map(line)
    }
}
