//! Measures the bulb or the lampshade around each of a model's lights.
//!
//! glTF does not say what casts shadows. A light with no shadows shines through walls, and one
//! that is shadowed by everything is put out by its own bulb. So its shadows start outside that.

use nalgebra_glm::Vec3;

use crate::asset::animation::{Affine, Pose};
use crate::asset::{Model, ModelLight};

/// The radius of the largest lampshade. glTF's unit is a metre.
const SHADE_RADIUS: f32 = 0.5;

/// The vertices within `SHADE_RADIUS` of a light.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// A bit for each octant that has one. A lampshade fills all eight, and a wall only four.
    filled_octants: u8,
    farthest: f32,
}

impl Surroundings {
    fn add(&mut self, offset: Vec3) {
        let [right, above, ahead] = [0, 1, 2].map(|axis| u8::from(offset[axis] > 0.0));
        self.filled_octants |= 1 << (right + 2 * above + 4 * ahead);
        self.farthest = self.farthest.max(offset.norm());
    }

    fn shadow_near_plane(self) -> Option<f32> {
        (self.filled_octants == u8::MAX).then_some(1.02 * self.farthest)
    }
}

/// For each of the model's lights, a distance just outside its lampshade, if it has one.
pub(super) fn shadow_near_planes(model: &Model, pose: &Pose) -> Vec<Option<f32>> {
    let place = |light: &ModelLight| pose.matrix(light.node).unwrap_or_default().column(3).xyz();
    let places: Vec<Vec3> = model.lights.iter().map(place).collect();
    let mut along_x: Vec<usize> =
        (0..places.len()).filter(|index| !model.lights[*index].directional).collect();
    if along_x.is_empty() {
        return vec![None; places.len()];
    }
    along_x.sort_by(|a, b| places[*a].x.total_cmp(&places[*b].x));

    let mut surroundings = vec![Surroundings::default(); places.len()];
    for part in &model.parts {
        let transform = Affine::from(part.transform);
        for vertex in part.mesh.vertices() {
            let point = transform.point(vertex.position);
            let first = along_x.partition_point(|index| places[*index].x < point.x - SHADE_RADIUS);
            let is_in_reach = |index: &&usize| places[**index].x <= point.x + SHADE_RADIUS;
            for &index in along_x[first..].iter().take_while(is_in_reach) {
                let offset = point - places[index];
                if offset.norm() <= SHADE_RADIUS {
                    surroundings[index].add(offset);
                }
            }
        }
    }
    surroundings.into_iter().map(Surroundings::shadow_near_plane).collect()
}
