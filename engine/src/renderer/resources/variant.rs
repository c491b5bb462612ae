//! What a pass asks of a shader, as `#define`s. Whatever is not asked for is not compiled in.

use strum::{IntoStaticStr, VariantArray};

use crate::opengl::Framebuffer;
use crate::renderer::ToneMapping;
use crate::spec::TextureFormat;

/// Each is defined under its own name in capitals: `HDR_TARGET`.
#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
pub(in crate::renderer) enum Feature {
    // Their value is a location.
    ColorTarget,
    NormalTarget,
    EntityIdTarget,
    // Their value is a count.
    SunShadow,
    PointShadows,
    // These are on or off.
    HdrTarget,
    ToneMapNeutral,
    ToneMapAces,
    Bloom,
    Blends,
    SkyLight,
    Lamps,
    SpotShadows,
    SoftShadows,
    Textured,
    PaddedLayers,
    WritesDepth,
    SolidOnly,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(in crate::renderer) struct Variant([Option<u8>; Feature::VARIANTS.len()]);

impl Variant {
    /// Writes colour to the first attachment, and ids to the first one of format R32I.
    pub fn for_target(target: &Framebuffer) -> Self {
        let mut formats = (0..).map_while(|index| target.format(index));
        let ids = formats.position(|format| format == TextureFormat::RedInteger);
        let color = target.format(0).filter(|_| ids != Some(0)).map(|_| 0);
        Self::default().value(Feature::ColorTarget, color).value(Feature::EntityIdTarget, ids)
    }

    pub fn value(mut self, feature: Feature, value: Option<usize>) -> Self {
        self.0[feature as usize] = value.map(|value| value as u8);
        self
    }

    pub fn with(self, feature: Feature, on: bool) -> Self {
        self.value(feature, on.then_some(1))
    }

    pub fn tone_mapping(self, tone_mapping: ToneMapping) -> Self {
        self.with(Feature::ToneMapNeutral, tone_mapping == ToneMapping::Neutral)
            .with(Feature::ToneMapAces, tone_mapping == ToneMapping::Aces)
    }

    pub fn defines(self) -> impl Iterator<Item = String> {
        let features = Feature::VARIANTS.iter().zip(self.0);
        features
            .filter_map(|(feature, value)| Some(format!("{} {}", <&str>::from(feature), value?)))
    }
}
