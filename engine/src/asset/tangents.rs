//! MikkTSpace tangents: the ones that normal maps are baked against.

use bevy_mikktspace::{Geometry, TangentSpace};

use super::{Mesh, MeshVertex};

/// Three vertices for each triangle, since corners that share a vertex may get different tangents.
struct Corners(Vec<MeshVertex>);

pub(super) fn generate(mesh: &Mesh) -> Vec<MeshVertex> {
    let mut corners = Corners(mesh.triangles().flatten().copied().collect());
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
        self.0[3 * face + corner].tex_coord.into()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = space.map(|space| space.tangent_encoded());
        let finite = tangent.filter(|tangent| tangent.iter().all(|part| part.is_finite()));
        self.0[3 * face + corner].tangent = finite.unwrap_or_default();
    }
}
