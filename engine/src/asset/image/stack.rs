//! Several images as the layers of one, for an array texture.

use image::imageops::{self, FilterType};

use super::Image;
use crate::asset::{Result, TextureData};
use crate::spec::{Filter, TextureShape, TextureSpecification};

/// Every driver takes this.
const LONGEST_SIDE: u32 = 2048;

impl Image {
    /// Each layer is stretched to the size of the largest. It is sampled as the first is.
    pub(in crate::asset) fn stack(layers: &[&Self]) -> Result<Self> {
        let Self { format, sampler, .. } = *layers[0];
        let [width, height] = [0, 1].map(|axis| {
            layers.iter().map(|layer| layer.size()[axis]).max().unwrap_or(1).min(LONGEST_SIDE)
        });
        let filter = match sampler.filter {
            Some(Filter::Nearest) => FilterType::Nearest,
            _ => FilterType::Triangle,
        };
        let mut levels = vec![Vec::new(); 1 + width.max(height).ilog2() as usize];
        for layer in layers {
            let mut pixels = imageops::resize(&*layer.pixels().0, width, height, filter);
            for level in &mut levels {
                level.extend_from_slice(&pixels);
                pixels = imageops::thumbnail(
                    &pixels,
                    (pixels.width() / 2).max(1),
                    (pixels.height() / 2).max(1),
                );
            }
        }
        let specification = TextureSpecification::new(width, height, format)
            .shape(TextureShape::Array(layers.len() as u32));
        Ok(Self::from_data(TextureData::new(specification, levels)?)?.with_sampler(sampler))
    }
}
