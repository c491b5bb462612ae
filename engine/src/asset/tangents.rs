//! Generates tangents with MikkTSpace, the algorithm that normal maps are baked against.

use bevy_mikktspace::{Geometry, TangentSpace};
use nalgebra_glm::Vec2;

use super::{Mesh, MeshVertex};

/// Three vertices for each triangle, and their texture coordinates. Corners that share a vertex may
/// get different tangents, so none is shared here.
struct Corners(Vec<MeshVertex>, Vec<Vec2>);

/// Returns three vertices for each triangle, with tangents for texture coordinate set 0 or 1.
pub(super) fn generate(mesh: &Mesh, set: usize) -> Vec<MeshVertex> {
    let vertices: Vec<MeshVertex> = mesh.triangles().flatten().copied().collect();
    let second = &mesh.streams().second_tex_coords;
    let tex_coord = |&index: &u32| match second.get(index as usize) {
        Some(second) if set == 1 => *second,
        _ => mesh.vertices()[index as usize].tex_coord,
    };
    let mut corners = Corners(vertices, mesh.indices().iter().map(tex_coord).collect());
    if let Err(cause) = bevy_mikktspace::generate_tangents(&mut corners) {
        log::warn!("a mesh gets no tangents, so normal maps will not show on it: {cause}");
    }
    corners.0
}

impl Geometry for Corners {
    fn num_faces(&self) -> usize {
        self.0.len() / 3
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0[3 * face + corner].position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0[3 * face + corner].normal.into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.1[3 * face + corner].into()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = space.map(|space| space.tangent_encoded());
        let finite = tangent.filter(|tangent| tangent.iter().all(|part| part.is_finite()));
        self.0[3 * face + corner].tangent = finite.unwrap_or_default();
    }
}
