//! The uniform block of `lights.glsl`, in std140 layout. That file says what each number is.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{IVec4, Mat4, Vec3, Vec4, vec4};

use super::cascades::MAX_CASCADES;
use super::{Light, LightKind};

pub(super) const MAX_LIGHTS: usize = 32;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Block {
    pub eye: Vec4,
    pub irradiance: [Vec4; 9],
    pub sky_intensity: f32,
    pub light_count: i32,
    pub cascade_count: i32,
    pub shadowed_count: i32,
    pub sun: PackedLight,
    pub sun_view: Mat4,
    pub cascades: [Vec4; MAX_CASCADES],
    pub spot_views: [Mat4; MAX_LIGHTS],
    pub lights: [PackedLight; MAX_LIGHTS],
    pub shadow_tiles: [Vec4; MAX_LIGHTS],
    pub cluster_grid: Vec4,
    pub cluster_counts: IVec4,
    pub noise: Vec4,
}

const _: () = assert!(size_of::<Block>() <= 16_384, "GL 3.3 promises no larger a block");

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(in crate::renderer) struct PackedLight {
    position: Vec4,
    direction: Vec4,
    color: Vec4,
    cone_scale: f32,
    cone_offset: f32,
    /// The light's index in `spot_views`, or -1.
    pub spot_view: f32,
    /// The light's index in `shadow_tiles`, or -1.
    pub shadow_tile: f32,
    pub shadow: Vec4,
}

impl PackedLight {
    /// Packs a light, with no shadow yet.
    pub fn new(light: &Light) -> Self {
        let (cone_scale, cone_offset) = match light.kind {
            LightKind::Spot { inner_angle, outer_angle } => {
                let (inner, outer) = (inner_angle.min(outer_angle).cos(), outer_angle.cos());
                let scale = 1.0 / (inner - outer).max(1e-4);
                (scale, -outer * scale)
            }
            _ => (0.0, 1.0),
        };
        let direction = light.direction.try_normalize(0.0).unwrap_or(-Vec3::z());
        Self {
            position: light.position.push(1.0 / light.range),
            direction: direction.push((light.kind == LightKind::Directional).into()),
            color: Vec4::from(light.color.to_linear()) * light.intensity,
            cone_scale,
            cone_offset,
            spot_view: -1.0,
            shadow_tile: -1.0,
            shadow: vec4(0.0, 0.0, 0.0, 0.0),
        }
    }
}
