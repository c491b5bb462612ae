//! The shadow maps of all point and spot lights, side by side in one texture.
//!
//! A spot has one square. A point light has the six faces of a cube, three across and two up. The
//! more lights there are, the smaller each map, so any number fit.

use std::f32::consts::FRAC_PI_2;

use nalgebra_glm::{self as glm, Mat3, Mat4, Vec3, vec3, vec4};

use super::block::Block;
use super::cascades::{farthest, round_up};
use super::{Light, LightKind, ShadowMaps};
use crate::asset::Bounds;
use crate::opengl::Context;
use crate::renderer::camera::view_along;
use crate::renderer::{Projection, RenderSettings};
use crate::spec::Rect;

/// A cube's face sees this many texels past each edge, so that a filter never reads another face.
/// `shadows.glsl` has the same number.
const FACE_BORDER: u32 = 2;

pub(super) struct ShadowAtlas {
    size: [u32; 2],
    /// The bottom left of each light's tile, in texels from the bottom left of the atlas.
    corners: Vec<[u32; 2]>,
    context: Context,
}

impl ShadowAtlas {
    pub(super) fn new(context: &Context) -> Self {
        Self { size: [0; 2], corners: Vec::new(), context: context.clone() }
    }

    /// Finds room for `lights`, which are the first in the block, and writes where each lies to
    /// `block` and `maps`.
    pub(super) fn arrange(
        &mut self,
        lights: &[Light],
        scene: &Bounds,
        settings: &RenderSettings,
        block: &mut Block,
        maps: &mut ShadowMaps,
    ) {
        let max_side = (2 * settings.shadow_size).max(256).min(self.context.limits().texture_size);
        let mut spot_size = (settings.shadow_size / 2).max(2);
        while !self.pack(lights, spot_size, max_side) && spot_size > 2 {
            spot_size /= 2;
        }

        maps.tiles.clear();
        maps.atlas_size = self.size;
        let [width, height] = self.size.map(|side| side as f32);
        let mut spots = 0;
        for (index, light) in lights.iter().enumerate() {
            let ([x, y], side) = (self.corners[index], map_side(light, spot_size));
            let projection = projection(light, scene, side);
            let [near, far] = projection.depth_range();
            let texel = 2.0 * projection.half_height_at(1.0) / side as f32;
            let packed = &mut block.lights[index];
            packed.shadow = vec4(texel, far / (far - near), -near * (far / (far - near)), 0.0);
            packed.shadow_tile = index as f32;
            let [left, bottom, across] = [x, y, side].map(|texels| texels as f32);
            block.shadow_tiles[index] =
                vec4(left / width, bottom / height, across / width, across / height);

            let area = |column: u32, row: u32| {
                Rect::new(x + column * side, self.size[1] - y - (row + 1) * side, side, side)
            };
            if light.kind == LightKind::Point {
                for face in 0..6 {
                    let view_projection = projection.matrix(1.0) * cube_view(light.position, face);
                    maps.tiles.push((view_projection, area(face / 2, face % 2)));
                }
            } else {
                let view = view_along(light.position, light.direction);
                block.spot_views[spots] = projection.matrix(1.0) * view;
                maps.tiles.push((block.spot_views[spots], area(0, 0)));
                packed.spot_view = spots as f32;
                spots += 1;
            }
        }
    }

    /// Lays the tiles out in rows, and returns whether they fit. The tallest tiles come first.
    fn pack(&mut self, lights: &[Light], spot_size: u32, max_side: u32) -> bool {
        self.corners.clear();
        self.size = [0; 2];
        let (mut x, mut y) = (0, 0);
        for light in lights {
            let [columns, rows] = if light.kind == LightKind::Point { [3, 2] } else { [1, 1] };
            let side = map_side(light, spot_size);
            if x + columns * side > max_side {
                (x, y) = (0, self.size[1]);
            }
            self.corners.push([x, y]);
            x += columns * side;
            self.size = [self.size[0].max(x), self.size[1].max(y + rows * side)];
        }
        self.size.iter().all(|&side| side <= max_side)
    }
}

fn map_side(light: &Light, spot_size: u32) -> u32 {
    match light.kind {
        LightKind::Point => spot_size / 2 + 2 * FACE_BORDER,
        _ => spot_size,
    }
}

fn projection(light: &Light, scene: &Bounds, side: u32) -> Projection {
    let half_angle = match light.kind {
        LightKind::Spot { outer_angle, .. } => (outer_angle + 0.02).min(FRAC_PI_2 - 0.15),
        _ => (side as f32 / (side - 2 * FACE_BORDER) as f32).atan(),
    };
    // It goes up in steps, so that a map is not drawn again whenever the scene grows.
    let far = round_up(1.05 * farthest(scene, light.position), 2.0).min(light.range);
    let near = light.shadow_near_plane.max(far / 2000.0).min(0.99 * far);
    Projection::Perspective { fov_y: 2.0 * half_angle, near, far }
}

/// The axes of a cube map's face, in GL's order: the directions of s and t, and the face's normal.
pub(in crate::renderer) fn cube_face(face: u32) -> Mat3 {
    let (x, y, z) = (Vec3::x(), Vec3::y(), Vec3::z());
    let faces = [[-z, -y, x], [z, -y, -x], [x, z, y], [x, -z, -y], [x, -y, z], [-x, -y, -z]];
    Mat3::from_columns(&faces[face as usize])
}

/// The view from `position` through one face of a cube map.
fn cube_view(position: Vec3, face: u32) -> Mat4 {
    let looking_down_z = glm::scaling(&vec3(1.0, 1.0, -1.0));
    looking_down_z * glm::mat3_to_mat4(&cube_face(face).transpose()) * glm::translation(&-position)
}
