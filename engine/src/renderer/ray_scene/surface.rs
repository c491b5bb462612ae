//! What a ray knows of a material. It runs no shader, so it goes by the effect's inputs: those that
//! have the built-in material's names.

use nalgebra_glm::{Mat3, Vec2, Vec3, Vec4};

use crate::asset::{Effect, Handle, Image, MeshVertex, Pixels};
use crate::spec::{Color, Cull, Uniform, Wrap};

/// Where in a triangle its maps are read, as the shares of its second and third corners.
const SAMPLES: [[f32; 2]; 7] = [
    [0.33, 0.33],
    [0.11, 0.13],
    [0.74, 0.12],
    [0.14, 0.75],
    [0.45, 0.09],
    [0.08, 0.46],
    [0.47, 0.43],
];

/// What multiplies the colours of a mesh's triangles.
#[derive(Clone)]
pub(super) struct Surface {
    pub color: Vec3,
    pub emission: Vec3,
    pub is_double_sided: bool,
    /// Whether it gives off its colour, and reflects nothing.
    pub is_unlit: bool,
}

impl Surface {
    pub fn of(effect: &Effect) -> Self {
        let color = |name| match effect.parameter_value(name) {
            Some(Uniform::Vec4(color)) => Some(color.xyz()),
            Some(Uniform::Vec3(color)) => Some(*color),
            _ => None,
        };
        Self {
            color: color("u_BaseColor").unwrap_or(Vec3::repeat(0.5)),
            emission: color("u_Emissive").unwrap_or_default(),
            is_double_sided: effect.state.cull != Cull::Back,
            is_unlit: effect.is_unlit(),
        }
    }
}

/// An effect's maps of base colour, emission and opacity, each with its transform.
pub(super) struct Maps<'a> {
    maps: [Option<(&'a Handle<Image>, Mat3)>; 3],
    /// The alpha below which there is a hole.
    cutoff: f32,
}

impl<'a> Maps<'a> {
    pub fn of(effect: &'a Effect) -> Self {
        let names = [
            ["u_BaseColorMap", "u_BaseColorTransform"],
            ["u_EmissiveMap", "u_EmissiveTransform"],
            ["u_OpacityMap", "u_OpacityTransform"],
        ];
        let map = |[sampler, transform]: [&str; 2]| {
            let image = &effect.textures.iter().find(|texture| texture.name == sampler)?.value;
            let Some(Uniform::Mat3(transform)) = effect.parameter_value(transform) else {
                return None;
            };
            Some((image, *transform))
        };
        let cutoff = match effect.parameter_value("u_AlphaCutoff") {
            Some(Uniform::Float(cutoff)) => *cutoff,
            _ if effect.blends() => 0.5,
            _ => 0.0,
        };
        Self { maps: names.map(map), cutoff }
    }

    pub fn images(&self) -> [Option<&'a Handle<Image>>; 3] {
        self.maps.map(|map| map.map(|(image, _)| image))
    }

    pub fn sampler(&self) -> Sampler<'a> {
        Sampler {
            maps: self
                .maps
                .map(|map| map.map(|(image, transform)| (&**image, image.pixels(), transform))),
            cutoff: self.cutoff,
            decoded: std::array::from_fn(|byte| {
                Color::rgb(byte as f32 / 255.0, 0.0, 0.0).to_linear()[0]
            }),
        }
    }
}

pub(super) struct Sampler<'a> {
    maps: [Option<(&'a Image, Pixels, Mat3)>; 3],
    cutoff: f32,
    /// The light that each sRGB byte stands for.
    decoded: [f32; 256],
}

impl Sampler<'_> {
    /// A triangle's mean colour, its mean glow, and the share of it that has no hole.
    pub fn average(&self, [a, b, c]: &[MeshVertex; 3]) -> (Vec3, Vec3, f32) {
        let painted = (Vec4::from(a.color) + Vec4::from(b.color) + Vec4::from(c.color)) / 3.0;
        if self.maps.iter().all(Option::is_none) {
            return (painted.xyz(), Vec3::repeat(1.0), f32::from(painted.w >= self.cutoff));
        }
        let (mut color, mut glow, mut solid) = (Vec3::zeros(), Vec3::zeros(), 0.0);
        for [second, third] in SAMPLES {
            let uv = a.tex_coord
                + (b.tex_coord - a.tex_coord) * second
                + (c.tex_coord - a.tex_coord) * third;
            let [base, emissive, opacity] = [0, 1, 2].map(|map| self.texel(map, uv));
            if painted.w * base.w * opacity.x.min(opacity.w) >= self.cutoff {
                (color, glow, solid) = (color + base.xyz(), glow + emissive.xyz(), solid + 1.0);
            }
        }
        let count = f32::max(solid, 1.0);
        (color.component_mul(&painted.xyz()) / count, glow / count, solid / SAMPLES.len() as f32)
    }

    /// The nearest texel of a map, in linear light. A map that is missing is white.
    fn texel(&self, map: usize, uv: Vec2) -> Vec4 {
        let Some((image, pixels, transform)) = &self.maps[map] else { return Vec4::repeat(1.0) };
        let (uv, [width, height]) =
            (transform * uv.push(1.0), image.size().map(|side| side as usize));
        let wrapped = |axis: usize| match image.sampler().wrap[axis] {
            Wrap::Repeat => uv[axis] - uv[axis].floor(),
            Wrap::MirroredRepeat => 1.0 - (uv[axis].rem_euclid(2.0) - 1.0).abs(),
            _ => uv[axis].clamp(0.0, 1.0),
        };
        let down = if image.is_top_down() { wrapped(1) } else { 1.0 - wrapped(1) };
        let (x, y) = (
            ((wrapped(0) * width as f32) as usize).min(width - 1),
            ((down * height as f32) as usize).min(height - 1),
        );
        let bytes = &pixels[4 * (y * width + x)..][..4];
        let is_srgb = image.format().is_srgb();
        let value = |channel: usize| {
            if is_srgb && channel < 3 {
                self.decoded[usize::from(bytes[channel])]
            } else {
                f32::from(bytes[channel]) / 255.0
            }
        };
        Vec4::new(value(0), value(1), value(2), value(3))
    }
}
