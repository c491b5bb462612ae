//! An image that stands for an array texture, with other images as its layers.
//!
//! It has no pixels of its own. The renderer draws each layer from its image, and again whenever
//! that image changes.

use super::{Contents, Image};

impl Image {
    /// Stacks one or more images. The stack has the colour space and the sampler of the first.
    pub(in crate::asset) fn stack(layers: &[&Self]) -> Self {
        let Self { format, sampler, .. } = *layers[0];
        let stacked = layers.iter().map(|&layer| layer.clone()).collect();
        let contents = Contents { size: [1, 1], stacked, ..Contents::default() };
        Self { format, sampler, ..Self::new(contents) }
    }

    /// The images that are the layers of this one. The list is empty unless this is a stack.
    pub(crate) fn stacked_images(&self) -> &[Self] {
        &self.contents.stacked
    }
}
