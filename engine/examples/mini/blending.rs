//! Blending mixes a fragment's colour with the one that its pixel already has.

use glow::HasContext;

/// From now on: colour = new × alpha + old × (1 − alpha).
pub fn enable(gl: &glow::Context) {
    unsafe {
        gl.enable(glow::BLEND);
        gl.blend_func(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA);
    }
}
