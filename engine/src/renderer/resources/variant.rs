//! What a pass asks of a shader, as `#define`s. Whatever is not asked for is not compiled in.

use rustc_hash::FxHashSet;
use strum::{IntoStaticStr, VariantArray};

use crate::asset::ShaderSource;
use crate::opengl::Framebuffer;
use crate::renderer::ToneMapping;
use crate::spec::{Blend, TextureFormat};

/// A macro that the renderer defines, under its name in capitals: `HDR_TARGET`. Give a new one a
/// name that no user's shader would choose, such as by saying whose property it is.
#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(in crate::renderer) enum Define {
    // The value of these is an output's location.
    ColorTarget,
    NormalTarget,
    EntityIdTarget,
    BaseColorTarget,
    MaterialTarget,
    EmissiveTarget,
    MotionTarget,
    TransmittanceTarget,
    // The value of these is a count.
    SunShadow,
    LightRange,
    /// The value says how fog acts on what is drawn: see `frame_fog.glsl`.
    FrameFogMode,
    // All the rest are on or off.
    HdrTarget,
    ToneMapNeutral,
    ToneMapAces,
    Blends,
    SkyLight,
    SoftShadows,
    FrameHasShadowedLights,
    FrameHasUnshadowedLights,
    FrameHasBackdrop,
    FrameHasOpaqueDepth,
    FrameHasClusters,
    FrameHasClusteredSpots,
    FrameHasLightProbes,
    FrameHasOcclusion,
    FrameHasReflectionProbes,
    FrameHasPlanarReflections,
    FrameHasSsr,
    FrameHasContactHardening,
    FrameHasGlassShadows,
    PassSkipsSolidTexels,
    PassCoversSamples,
    MeshLacksMotion,
    MeshIsSkinned,
    MeshIsMorphed,
    MeshIsTinted,
    MeshHasEightJoints,
    MeshHasSecondTexCoord,
    MeshHasNoNormals,
    Textured,
    PaddedLayers,
    TopDown,
    SheetCells,
    WritesDepth,
    SolidOnly,
    BatchHasNoMipmaps,
    BatchIsInstanced,
}

/// The value of each [`Define`]. One shader file is compiled once for each variant that is needed.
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

    /// The variant that has every define which the source names.
    pub fn mentioned_in(source: &ShaderSource) -> Self {
        let words: FxHashSet<&str> =
            source.stages().iter().flat_map(|&stage| source.words(stage)).collect();
        let mut variant = Self::default();
        for &define in Define::VARIANTS {
            variant = variant.with(define, words.contains(<&str>::from(define)));
        }
        variant
    }

    /// Drops the defines that `other` lacks.
    pub fn within(mut self, other: Self) -> Self {
        for &define in Define::VARIANTS {
            self = self.value(define, other.get(define).and(self.get(define)));
        }
        self
    }

    pub fn get(self, define: Define) -> Option<usize> {
        Some(self.0[define as usize]).filter(|value| *value != UNDEFINED).map(usize::from)
    }

    pub fn has(self, define: Define) -> bool {
        self.get(define).is_some()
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
        self.has(Define::HdrTarget)
    }

    /// Whether an sRGB attachment should encode what its shaders write.
    pub fn encodes_srgb(self) -> bool {
        self.writes_light() || !self.has(Define::ColorTarget)
    }

    /// If it has fog, makes that suit a way of blending.
    pub fn fog_for(self, blend: Blend) -> Self {
        let mode = match blend {
            Blend::Off | Blend::Alpha | Blend::Custom => 0,
            Blend::Premultiplied => 1,
            Blend::Additive => 2,
            Blend::Multiply => 3,
        };
        self.value(Define::FrameFogMode, self.get(Define::FrameFogMode).and(Some(mode)))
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
