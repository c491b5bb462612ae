//! Environment maps: the light that comes from far away in every direction, such as a sky.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use image::{FlatSamples, Rgb32FImage};
use nalgebra_glm::{self as glm, Vec3, vec3};

use super::image::{MAX_BYTES, decode_any};
use super::{Result, TextureData, files};
use crate::spec::Color;

/// The brightest value that is kept. The GPU stores half floats, which end at 65,504.
const MAX_RADIANCE: f32 = 60_000.0;
/// The greatest width of a panorama, in pixels.
pub(super) const MAX_WIDTH: u32 = 4096;

/// An environment map: an equirectangular panorama of linear light. Its top row is straight up, and
/// its centre looks along -z.
#[derive(Clone)]
pub struct Environment {
    pub(crate) panorama: Rgb32FImage,
}

debug_as!(Environment, |environment| { size: environment.panorama.dimensions() });

impl Environment {
    /// Loads an equirectangular Radiance `.hdr` or OpenEXR file, or any image that [`Image`](crate::Image)
    /// loads, or a cube map in a KTX2 or DDS file. An image wider than 4,096 pixels is scaled
    /// down.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let image = match files::read(path, MAX_BYTES)? {
            bytes if TextureData::is_signature(&bytes) => {
                TextureData::parse(&bytes, path)?.to_panorama()?
            }
            bytes => decode_any(&bytes, path)?,
        };
        let srgb_table = |full: u16| -> Vec<f32> {
            let decode =
                |level| Color::rgb(f32::from(level) / f32::from(full), 0.0, 0.0).to_linear()[0];
            (0..=full).map(decode).collect()
        };
        let panorama = if let Some(samples) = image.as_flat_samples_u8() {
            let table = srgb_table(u8::MAX.into());
            scaled_to_fit(samples, |level| table[usize::from(level)])
        } else if let Some(samples) = image.as_flat_samples_u16() {
            let table = srgb_table(u16::MAX);
            scaled_to_fit(samples, |level| table[usize::from(level)])
        } else {
            // OpenEXR can hold light that is negative, infinite or not a number.
            let clamp_radiance =
                |light: f32| if light > 0.0 { light.min(MAX_RADIANCE) } else { 0.0 };
            match image.as_flat_samples_f32() {
                Some(samples) => scaled_to_fit(samples, clamp_radiance),
                None => scaled_to_fit(image.into_rgb32f().as_flat_samples(), clamp_radiance),
            }
        };
        Ok(Self { panorama })
    }

    /// Makes a sky from a function that gives the linear RGB light arriving from each direction.
    pub fn from_fn(light: impl Fn(Vec3) -> Vec3) -> Self {
        let panorama = Rgb32FImage::from_fn(256, 128, |x, y| {
            let light = light(direction(x, y, (256, 128)));
            [light.x, light.y, light.z]
                .map(|c| if c > 0.0 { c.min(MAX_RADIANCE) } else { 0.0 })
                .into()
        });
        Self { panorama }
    }

    /// Makes the default sky: a fair day with a few bright clouds, which give metal something to
    /// reflect.
    pub fn sky() -> Self {
        let (zenith, horizon) = (vec3(0.09, 0.25, 0.66), vec3(0.72, 0.76, 0.82));
        let ground = vec3(0.26, 0.25, 0.24);
        Self::from_fn(|to| {
            if to.y < 0.0 {
                return ground.lerp(&horizon, (to.y * 5.0).exp());
            }
            // Where the line of sight meets a flat layer of cloud.
            let (x, z) = (to.x / (to.y + 0.25), to.z / (to.y + 0.25));
            let waves = (1.7 * x + (1.3 * z).sin()).sin() * (2.1 * z + 1.0 + (0.9 * x).cos()).sin()
                + 0.35 * (4.3 * x - 2.9 * z).sin() * (3.1 * x + 5.3 * z).sin();
            let cloud = glm::smoothstep(0.3, 1.2, waves) * glm::smoothstep(0.02, 0.3, to.y);
            zenith.lerp(&horizon, (-to.y * 6.0).exp()).lerp(&vec3(1.35, 1.3, 1.25), cloud)
        })
    }

    /// The irradiance, which is the light that reaches a matt surface, as the nine spherical
    /// harmonic coefficients that `lighting.glsl` sums.
    pub(crate) fn irradiance(&self) -> [Vec3; 9] {
        // Each basis function's normalisation squared, times its share of the cosine lobe over pi.
        const WEIGHTS: [f32; 9] = [1.0, 2.0, 2.0, 2.0, 3.75, 3.75, 0.3125, 3.75, 0.9375];
        let size = self.panorama.dimensions();
        let mut sums = [Vec3::zeros().cast::<f64>(); 9];
        let mut total_area = 0.0;
        for (column, row, light) in self.panorama.enumerate_pixels() {
            let [x, y, z] = direction(column, row, size).into();
            let basis = [1.0, x, y, z, x * y, y * z, 3.0 * z * z - 1.0, x * z, x * x - y * y];
            // Pixels near the poles cover less of the sphere.
            let area = f64::from(x.hypot(z));
            total_area += area;
            for (sum, basis) in sums.iter_mut().zip(basis) {
                *sum += (Vec3::from(light.0) * basis).cast::<f64>() * area;
            }
        }
        std::array::from_fn(|index| (sums[index] / total_area).cast::<f32>() * WEIGHTS[index])
    }
}

/// Converts an image to linear light, and scales it down to the size limit with a box filter. Doing
/// both at once means that only the result is ever held as floats.
fn scaled_to_fit<T: Copy>(image: FlatSamples<&[T]>, light: impl Fn(T) -> f32) -> Rgb32FImage {
    let (channels, width, height) = image.extents();
    let (new_width, new_height) =
        (width.min(MAX_WIDTH as usize), height.min(MAX_WIDTH as usize / 2));
    let covered =
        |at: u32, new: usize, old: usize| at as usize * old / new..(at as usize + 1) * old / new;
    // A grey image has one channel for all three.
    let rgb = if channels < 3 { [0; 3] } else { [0, 1, 2] };

    Rgb32FImage::from_fn(new_width as u32, new_height as u32, |x, y| {
        let (columns, rows) = (covered(x, new_width, width), covered(y, new_height, height));
        let mut sum = Vec3::zeros();
        for row in rows.clone() {
            let samples = &image.samples[(row * width + columns.start) * channels..];
            for pixel in samples.chunks_exact(channels).take(columns.len()) {
                sum += Vec3::from(rgb.map(|channel| light(pixel[channel])));
            }
        }
        image::Rgb((sum / (columns.len() * rows.len()) as f32).into())
    })
}

/// The unit vector towards the centre of a panorama's pixel.
pub(super) fn direction(column: u32, row: u32, (width, height): (u32, u32)) -> Vec3 {
    let around = TAU * ((column as f32 + 0.5) / width as f32 - 0.5);
    let down = PI * (row as f32 + 0.5) / height as f32;
    vec3(down.sin() * around.sin(), down.cos(), -down.sin() * around.cos())
}
