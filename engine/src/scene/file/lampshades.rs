//! Finds the lights of a model that are inside a bulb or a lampshade.
//!
//! glTF does not say which lights cast shadows. One that casts none shines through walls, and one
//! that does is put out by the bulb that it is in.

use nalgebra_glm::Vec3;

use crate::asset::animation::{Affine, Pose};
use crate::asset::{Model, ModelLight};

/// The radius of the largest lampshade. glTF's unit is a metre.
const SHADE_RADIUS: f32 = 0.5;

/// For each of the model's lights, whether it has vertices close by in all eight octants around it.
/// A wall fills only four. A sun has no place, and so is never enclosed.
pub(super) fn are_enclosed(model: &Model, pose: &Pose) -> Vec<bool> {
    let place = |light: &ModelLight| pose.matrix(light.node).unwrap_or_default().column(3).xyz();
    let places: Vec<Vec3> = model.lights.iter().map(place).collect();
    let mut along_x: Vec<usize> =
        (0..places.len()).filter(|index| !model.lights[*index].directional).collect();
    if along_x.is_empty() {
        return vec![false; places.len()];
    }
    along_x.sort_by(|a, b| places[*a].x.total_cmp(&places[*b].x));

    let mut filled_octants = vec![0_u8; places.len()];
    for part in &model.parts {
        let transform = Affine::from(part.transform);
        for vertex in part.mesh.vertices() {
            let point = transform.point(vertex.position);
            let first = along_x.partition_point(|index| places[*index].x < point.x - SHADE_RADIUS);
            let is_in_reach = |index: &&usize| places[**index].x <= point.x + SHADE_RADIUS;
            for &index in along_x[first..].iter().take_while(is_in_reach) {
                let offset = point - places[index];
                if offset.norm() <= SHADE_RADIUS {
                    let [right, above, ahead] = [0, 1, 2].map(|axis| u8::from(offset[axis] > 0.0));
                    filled_octants[index] |= 1 << (right + 2 * above + 4 * ahead);
                }
            }
        }
    }
    filled_octants.into_iter().map(|octants| octants == u8::MAX).collect()
}
