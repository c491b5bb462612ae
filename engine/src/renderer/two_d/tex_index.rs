//! What is packed into `a_TexIndex`, from the lowest bit up. `tex_index.glsl` unpacks it.
//!
//! ```text
//! an image   | layer, 8 bits | width, 11 bits | height, 11 bits |
//! a glyph    | its number of curves, 10 bits | its first curve  |
//! ```

/// The `a_TexIndex` of an item that has no image.
pub(super) const WHITE: i32 = -1;

const LAYER_BITS: u32 = 8;
const SIDE_BITS: u32 = 11;
const CURVE_COUNT_BITS: u32 = 10;

pub(super) const MAX_LAYERS: usize = 1 << LAYER_BITS;
pub(super) const MAX_CURVES_IN_A_GLYPH: usize = (1 << CURVE_COUNT_BITS) - 1;

/// The size is read only for an image that does not fill its layer.
pub(super) fn of_image(layer: usize, [width, height]: [u32; 2]) -> i32 {
    (layer as u32 | width << LAYER_BITS | height << (LAYER_BITS + SIDE_BITS)) as i32
}

pub(super) fn layer(tex_index: i32) -> usize {
    tex_index as usize % MAX_LAYERS
}

pub(super) fn of_glyph(first_curve: usize, curves: usize) -> i32 {
    (first_curve << CURVE_COUNT_BITS | curves) as i32
}
