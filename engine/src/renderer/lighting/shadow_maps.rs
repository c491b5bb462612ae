//! Where a frame's shadow maps look, and where they lie: all that the shadow pass needs to know.

use nalgebra_glm::Mat4;

use crate::spec::{Rect, TextureFormat};

/// The shadow maps that a frame's lights need. The lighting shaders expect them just so.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShadowMaps {
    /// The view-projection of each of the sun's cascades, from the nearest out. Each has a layer of
    /// an array texture.
    pub cascades: Vec<Mat4>,
    /// The size of that texture.
    pub cascade_size: [u32; 2],
    /// How many layers to give that texture. The number of cascades changes as the camera moves, so
    /// this stays at the most that have been needed.
    pub cascade_layers: u32,
    /// That texture's format: `Depth16` where that is fine enough, and otherwise `Depth32F`.
    pub cascade_format: TextureFormat,
    /// The view-projection of each map in the atlas, and the tile that it lies in. A spot light has
    /// one map, and a point light six.
    pub tiles: Vec<(Mat4, Rect)>,
    /// The size of the atlas.
    pub atlas_size: [u32; 2],
}

impl ShadowMaps {
    /// The label under which the GL inspector looks for the target of the sun's cascades.
    pub const SUN_TARGET: &str = "sun shadow";
    /// The label under which it looks for the atlas.
    pub const ATLAS_TARGET: &str = "shadow atlas";

    pub(in crate::renderer) const NONE: Self = Self {
        cascades: Vec::new(),
        cascade_size: [0; 2],
        cascade_layers: 0,
        cascade_format: TextureFormat::Depth32F,
        tiles: Vec::new(),
        atlas_size: [0; 2],
    };
}
