//! Converts a KTX2 or DDS sky, which is a panorama or a cube map, to an equirectangular panorama.

use image::{DynamicImage, Rgb32FImage};
use nalgebra_glm::Vec3;

use super::TextureData;
use super::texels::Texels;
use crate::asset::Result;
use crate::asset::environment::{MAX_WIDTH, direction};
use crate::spec::{Color, TextureShape, TextureSpecification};

impl TextureData {
    pub(in crate::asset) fn to_panorama(&self) -> Result<DynamicImage> {
        let is_cube = self.specification.shape == TextureShape::Cube;
        let longest_side = if is_cube { MAX_WIDTH / 4 } else { MAX_WIDTH };
        let data = self.fitted_to(longest_side).unwrap_or_else(|| self.clone());
        let data = if is_cube { data } else { data.first_layer(TextureShape::Flat) };
        let TextureSpecification { width, height, format, .. } = data.specification;
        if format.is_srgb() && !is_cube {
            return Ok(data.to_rgba8()?.into());
        }

        let texels = Texels::new(&data)?;
        let size = match is_cube {
            true => (4 * width.clamp(64, longest_side), 2 * width.clamp(64, longest_side)),
            false => (width.min(MAX_WIDTH), height.min(MAX_WIDTH / 2)),
        };
        let panorama = Rgb32FImage::from_fn(size.0, size.1, |x, y| {
            let (layer, [s, t]) = match is_cube {
                true => cube_coordinates(direction(x, y, size)),
                false => (0, [(x as f32 + 0.5) / size.0 as f32, (y as f32 + 0.5) / size.1 as f32]),
            };
            let texel = |along: f32, side: u32| ((along * side as f32) as u32).min(side - 1);
            let color = texels.get(layer, texel(s, width), texel(t, height));
            let [r, g, b, _] =
                if format.is_srgb() { Color::from(color).to_linear() } else { color };
            [r, g, b].map(|light| if light > 0.0 { light } else { 0.0 }).into()
        });
        Ok(panorama.into())
    }
}

/// The cube face that a direction points at, and the position on it from its top left, by table
/// 3.19 of the OpenGL 3.3 specification.
fn cube_coordinates(to: Vec3) -> (u32, [f32; 2]) {
    let axis = to.iamax();
    let face = 2 * axis + usize::from(to[axis] < 0.0);
    let [x, y, z] = (to / to[axis].abs()).into();
    let on_face = [[-z, -y], [z, -y], [x, z], [x, -z], [x, -y], [-x, -y]][face];
    (face as u32, on_face.map(|along| along * 0.5 + 0.5))
}
