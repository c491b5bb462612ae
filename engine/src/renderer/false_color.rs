//! Any attachment as a picture that a person can look at.

use super::Projection;
use crate::asset::Image;
use crate::opengl::readback::{Readback, Values};
use crate::opengl::{Attachment, Framebuffer};
use crate::spec::{Color, TextureFormat};

/// Reads any attachment back as a picture that a person can look at.
///
/// Ids come out in false colour on black. Depth is grey, from white (nearest) to black (nothing
/// drawn), and is linear if `projection` is the one that drew it. No side is longer than `longest_side`.
pub fn false_color(
    (target, attachment): (&Framebuffer, Attachment),
    projection: Option<Projection>,
    longest_side: u32,
) -> super::Result<Image> {
    Readback::of(target, attachment, None)?.false_color(projection, longest_side)
}

impl Readback {
    pub(crate) fn false_color(
        &self,
        projection: Option<Projection>,
        longest_side: u32,
    ) -> super::Result<Image> {
        let step = self.size[0].max(self.size[1]).div_ceil(longest_side.max(1));
        let sampling = Downsampling { width: self.size[0] as usize, step: step as usize };
        let is_light = holds_light(self.format);
        let is_grey = self.format.channel_count() == 1;
        let pixels: Vec<[u8; 4]> = match &self.values {
            Values::Ints(ids) => sampling.map(ids, |id| id_color(id[0])),
            Values::UInts(ids) => sampling.map(ids, |id| id_color(id[0].cast_signed())),
            Values::Depths(depths) => depth_greys(&sampling.map(depths, |depth| depth), projection),
            Values::Floats(colors) => sampling.map(colors, |[r, g, b, _]| {
                let light = if is_grey { [r, r, r, 1.0] } else { [r, g, b, 1.0] };
                if is_light { Color::from_linear(light) } else { light.into() }.to_rgba8()
            }),
        };
        let [width, height] = self.size.map(|side| side.div_ceil(step));
        Ok(Image::from_rgba8(width, height, pixels.into_flattened())?)
    }
}

/// Keeps every `step`th pixel of every `step`th row.
struct Downsampling {
    width: usize,
    step: usize,
}

impl Downsampling {
    fn map<P: Copy, T>(&self, pixels: &[P], convert: impl Fn(P) -> T) -> Vec<T> {
        let rows = pixels.chunks(self.width).step_by(self.step);
        rows.flat_map(|row| row.iter().step_by(self.step)).map(|&pixel| convert(pixel)).collect()
    }
}

/// Formats of floats, whose names end in F, hold linear light. The others hold finished values.
fn holds_light(format: TextureFormat) -> bool {
    format.name().ends_with('F')
}

/// The factor is odd, so 16 million ids in a row all get different colours.
fn id_color(id: i32) -> [u8; 4] {
    Color::hex(id.wrapping_add(1).wrapping_mul(0x9e_3779).cast_unsigned()).to_rgba8()
}

fn depth_greys(depths: &[f32], projection: Option<Projection>) -> Vec<[u8; 4]> {
    let distance = |depth: f32| {
        (depth < 1.0).then(|| projection.map_or(depth, |projection| projection.distance_of(depth)))
    };
    let drawn = || depths.iter().filter_map(|&depth| distance(depth));
    let (near, far) = (drawn().fold(f32::MAX, f32::min), drawn().fold(f32::MIN, f32::max));
    let grey = |distance: f32| 1.0 - 0.85 * (distance - near) / (far - near).max(f32::MIN_POSITIVE);
    let greys = depths.iter().map(|&depth| distance(depth).map_or(0.0, grey));
    greys.map(|grey| Color::rgb(grey, grey, grey).to_rgba8()).collect()
}
