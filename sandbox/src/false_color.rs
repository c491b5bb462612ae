//! Any attachment as a picture that a person can look at.

use filbert::prelude::*;

/// Ids come out in false colour on black. Depth is grey, from white (nearest) to black (nothing
/// drawn), and is linear if `lens` is the one that drew it. No side is longer than `longest_side`.
pub fn picture(
    (target, attachment): (&Framebuffer, Attachment),
    lens: Option<Projection>,
    longest_side: u32,
) -> Result<Image> {
    let format = target.format(attachment).ok_or(GlError::NoSuchAttachment { attachment })?;
    let [width, height] = target.size();
    let step = width.max(height).div_ceil(longest_side) as usize;
    let thinning = Thinning { width: width as usize, step };

    let pixels: Vec<[u8; 4]> = match format.kind() {
        FormatKind::Int => thinning.of(target.read_attachment(attachment)?, id_color),
        FormatKind::UInt => {
            thinning.of(target.read_attachment(attachment)?, |id: u32| id_color(id.cast_signed()))
        }
        FormatKind::Depth => {
            depth_greys(&thinning.of(target.read_attachment(attachment)?, |depth: f32| depth), lens)
        }
        _ => thinning.of(target.read_attachment(attachment)?, |[r, g, b, _]: [f32; 4]| {
            let light = [r, g, b, 1.0];
            if holds_light(format) { Color::from_linear(light) } else { light.into() }.to_rgba8()
        }),
    };
    let [width, height] = [width, height].map(|side| side.div_ceil(step as u32));
    Ok(Image::from_rgba8(width, height, pixels.into_flattened())?)
}

/// Keeps every `step`th pixel of every `step`th row.
struct Thinning {
    width: usize,
    step: usize,
}

impl Thinning {
    fn of<P: Copy, T>(&self, pixels: Vec<P>, convert: impl Fn(P) -> T) -> Vec<T> {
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

fn depth_greys(depths: &[f32], lens: Option<Projection>) -> Vec<[u8; 4]> {
    let distance =
        |depth: f32| (depth < 1.0).then(|| lens.map_or(depth, |lens| lens.distance_of(depth)));
    let drawn = || depths.iter().filter_map(|&depth| distance(depth));
    let (near, far) = (drawn().fold(f32::MAX, f32::min), drawn().fold(f32::MIN, f32::max));
    let grey = |distance: f32| 1.0 - 0.85 * (distance - near) / (far - near).max(f32::MIN_POSITIVE);
    let greys = depths.iter().map(|&depth| distance(depth).map_or(0.0, grey));
    greys.map(|grey| Color::rgb(grey, grey, grey).to_rgba8()).collect()
}
