//! How light is stored: in floats, or dimmed into sRGB bytes where the driver cannot draw to floats.

use crate::opengl::{Context, Feature};
use crate::spec::TextureFormat;

/// The brightest light that the bytes hold. A wider range would show steps in the shadows.
const RANGE_WITHOUT_FLOATS: u8 = 4;

/// A format for a target of light, and the light that a stored 1 stands for in it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::renderer) struct LightFormat {
    pub format: TextureFormat,
    pub range: u8,
}

impl LightFormat {
    /// `wanted` if the driver can draw to it, or else the nearest that it can.
    pub fn nearest_to(wanted: TextureFormat, context: &Context) -> Self {
        let features = context.features();
        if wanted.needed_to_draw().is_none_or(|feature| features.has(feature)) {
            Self { format: wanted, range: 1 }
        } else if features.has(Feature::HalfFloatTargets) {
            Self { format: TextureFormat::Rgba16F, range: 1 }
        } else {
            Self { format: TextureFormat::Srgb8Alpha8, range: RANGE_WITHOUT_FLOATS }
        }
    }

    /// The value of `LIGHT_RANGE` in a shader, if the light is dimmed.
    pub fn range_define(self) -> Option<usize> {
        (self.range > 1).then_some(self.range.into())
    }
}
