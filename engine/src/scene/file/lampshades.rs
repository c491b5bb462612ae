//! Finds the lights of a model that are inside a bulb or a lampshade.
//!
//! glTF does not say which lights cast shadows. One that casts none shines through walls, and one
//! that does is put out by the bulb that it is in.

use nalgebra_glm::Vec3;

use crate::asset::Model;

/// The radius of the largest lampshade. glTF's unit is a metre.
const SHADE_RADIUS: f32 = 0.5;

/// For each place, whether the model has vertices close by in all eight octants around it. A wall
/// fills only four.
pub(super) fn are_enclosed(places: &[Vec3], model: &Model) -> Vec<bool> {
    if places.is_empty() {
        return Vec::new();
    }
    let mut along_x: Vec<usize> = (0..places.len()).collect();
    along_x.sort_by(|a, b| places[*a].x.total_cmp(&places[*b].x));

    let mut filled_octants = vec![0_u8; places.len()];
    for part in &model.parts {
        for vertex in part.mesh.vertices() {
            let point = (part.transform * vertex.position.push(1.0)).xyz();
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
