//! Multisample textures, which keep every sample of every pixel for a shader to fetch.
//!
//! Only drawing can fill one: see `framebuffer/multisampled.rs`.

use super::Storage;
use crate::opengl::{Context, GlError, Result};
use crate::spec::TextureFormat;

pub(super) fn validate(context: &Context, format: TextureFormat, samples: u32) -> Result<()> {
    let limits = context.limits();
    let limit = if format.is_integer() { limits.integer_samples } else { limits.samples };
    if !samples.is_power_of_two() || samples > limit {
        return Err(GlError::UnsupportedSamples { samples, format, limit });
    }
    match format.needed_to_draw() {
        Some(feature) => context.require(feature),
        None => Ok(()),
    }
}

impl Storage {
    /// Allocates the samples of the texture, which must be the one being edited.
    pub(super) fn allocate_multisample(&self, samples: u32) {
        let (gl, target, format) =
            (self.object.context.gl(), self.target(), self.internal_format());
        let [width, height, _] = self.specification.level_size(0).map(|side| side as i32);
        // With fixed locations, a sample's index means the same place in every pixel.
        let (samples, fixed) = (samples as i32, true);
        if gl.version.es {
            gl.tex_storage_2d_multisample(target, samples, format, width, height, fixed);
        } else {
            gl.tex_image_2d_multisample(target, samples, format as i32, width, height, fixed);
        }
    }
}
