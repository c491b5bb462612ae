//! Alpha bleeding: giving transparent pixels the colours of their neighbours.
//!
//! Paint programs leave transparent pixels black. Filtering and mipmaps still average them in,
//! which draws a dark fringe around a sprite.

use super::Image;
use crate::asset::Handle;

type Pixel = [u8; 4];

impl Image {
    /// Returns a copy whose transparent pixels keep their alpha, but have the colours of the
    /// nearest visible pixels.
    pub(crate) fn with_bleeding(&self) -> Self {
        if self.pixels().as_chunks::<4>().0.iter().all(|pixel| pixel[3] > 0) {
            return self.clone();
        }
        let mut pixels = image::RgbaImage::clone(&self.pixels().0);
        bleed(&mut pixels, self.size()[0] as usize);
        Self { contents: Handle::new(pixels.into()), ..self.clone() }
    }
}

/// Bleeds colours into the transparent pixels of `bytes`, which holds rows of `width` RGBA pixels.
pub(crate) fn bleed(bytes: &mut [u8], width: usize) {
    let pixels = bytes.as_chunks_mut::<4>().0;
    if pixels.iter().all(|pixel| pixel[3] > 0) || pixels.iter().all(|pixel| pixel[3] == 0) {
        return;
    }
    let height = pixels.len() / width;
    // The alpha-weighted mean colour of a block of pixels, which is clipped to the image.
    let mean = |pixels: &[Pixel], [left, top]: [usize; 2], [right, bottom]: [usize; 2]| {
        let mut sum = [0; 4];
        for row in top..bottom.min(height) {
            for pixel in &pixels[row * width..][left..right.min(width)] {
                let alpha = u32::from(pixel[3]);
                sum[0] += u32::from(pixel[0]) * alpha;
                sum[1] += u32::from(pixel[1]) * alpha;
                sum[2] += u32::from(pixel[2]) * alpha;
                sum[3] += alpha;
            }
        }
        let [red, green, blue, weight] = sum;
        let [red, green, blue] = [red, green, blue].map(|sum| sum.checked_div(weight));
        Some([red?, green?, blue?, weight.div_ceil(9)].map(|channel| channel as u8))
    };

    // A pixel with no visible neighbour takes its colour from a half-size copy, which is bled in
    // turn.
    let half_width = width.div_ceil(2);
    let mut half = Vec::with_capacity(half_width * height.div_ceil(2));
    for y in (0..height).step_by(2) {
        for x in (0..width).step_by(2) {
            half.push(mean(pixels, [x, y], [x + 2, y + 2]).unwrap_or_default());
        }
    }
    bleed(half.as_flattened_mut(), half_width);

    for y in 0..height {
        for x in 0..width {
            if pixels[y * width + x][3] == 0 {
                let around =
                    mean(pixels, [x.saturating_sub(1), y.saturating_sub(1)], [x + 2, y + 2]);
                let [red, green, blue, _] = around.unwrap_or(half[y / 2 * half_width + x / 2]);
                pixels[y * width + x] = [red, green, blue, 0];
            }
        }
    }
}
