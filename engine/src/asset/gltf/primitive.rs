//! A glTF primitive as one of our meshes.

use gltf::mesh::Mode;
use gltf::{Primitive, Semantic};
use nalgebra_glm::Vec3;
use rustc_hash::FxHashMap;

use super::Import;
use crate::asset::mesh::{face_normal, unit};
use crate::asset::{Mesh, MeshVertex, Result};

impl Import<'_> {
    /// `None` if it has no triangles.
    pub(super) fn triangles(&mut self, primitive: &Primitive) -> Result<Option<Mesh>> {
        if primitive.morph_targets().len() > 0 {
            self.warn("morph targets are not animated: the mesh is shown in its rest pose");
        }
        let corners = self.corners(primitive)?;
        if corners.is_empty() {
            self.warn("points and lines are not drawn");
            return Ok(None);
        }

        let attribute =
            |semantic| primitive.get(&semantic).map(|source| self.accessor(&source)).transpose();
        let semantics = [
            Semantic::Positions,
            Semantic::Normals,
            Semantic::TexCoords(0),
            Semantic::Tangents,
            Semantic::Colors(0),
        ];
        let attributes = semantics.into_iter().map(attribute).collect::<Result<Vec<_>>>()?;
        let count = attributes.iter().flatten().map(|accessor| accessor.count).min().unwrap_or(0);
        if let Some(index) = corners.iter().find(|&&index| index >= count) {
            return Err(self.invalid(format!("a mesh uses vertex {index}, but has only {count}")));
        }

        let vertex = |index: usize| {
            let read = |place: usize| {
                attributes[place].as_ref().map(|accessor| accessor.floats::<4>(index))
            };
            let finite =
                |place| read(place).filter(|numbers| numbers.iter().all(|n| n.is_finite()));
            let xyz = |[x, y, z, _]: [f32; 4]| Vec3::new(x, y, z);
            let [u, v, ..] = finite(2).unwrap_or_default();
            MeshVertex {
                position: xyz(read(0).unwrap_or_default()),
                normal: read(1).map(xyz).and_then(unit).unwrap_or_default(),
                // glTF counts v from the top.
                tex_coord: [u, 1.0 - v].into(),
                tangent: finite(3).unwrap_or_default(),
                color: finite(4).unwrap_or([1.0; 4]),
            }
        };
        // Primitives often share one long list of vertices, so take only those that this one uses.
        let (mut vertices, mut places) = (Vec::new(), FxHashMap::default());
        let place = |index: usize| {
            *places.entry(index).or_insert_with(|| {
                vertices.push(vertex(index));
                vertices.len() as u32 - 1
            })
        };
        let indices = corners.into_iter().map(place).collect();
        let mesh = Mesh::new(vertices, indices).map_err(|cause| self.invalid(cause))?;
        Ok(Some(with_flat_normals_where_missing(mesh)))
    }

    /// Three vertex numbers for each triangle of a list, a strip or a fan.
    fn corners(&self, primitive: &Primitive) -> Result<Vec<usize>> {
        let indices = primitive.indices().map(|source| self.accessor(&source)).transpose()?;
        let positions =
            primitive.get(&Semantic::Positions).map(|source| self.accessor(&source)).transpose()?;
        let count = indices.as_ref().or(positions.as_ref()).map_or(0, |accessor| accessor.count);
        let joined = 0..count.saturating_sub(2);
        let mut corners: Vec<usize> = match primitive.mode() {
            Mode::Triangles => (0..count - count % 3).collect(),
            // Every other triangle of a strip goes round the other way.
            Mode::TriangleStrip => joined.flat_map(|i| [i, i + 1 + i % 2, i + 2 - i % 2]).collect(),
            Mode::TriangleFan => joined.flat_map(|i| [i + 1, i + 2, 0]).collect(),
            Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
        };
        if let Some(indices) = indices {
            corners.iter_mut().for_each(|corner| *corner = indices.integer(*corner));
        }
        Ok(corners)
    }
}

fn with_flat_normals_where_missing(mesh: Mesh) -> Mesh {
    if mesh.vertices().iter().all(|vertex| vertex.normal != Vec3::zeros()) {
        return mesh;
    }
    Mesh::from_corners(mesh.triangles().flat_map(|corners| {
        let normal = face_normal(corners.map(|corner| corner.position)).unwrap_or(Vec3::y());
        corners.map(|&corner| {
            if corner.normal == Vec3::zeros() { MeshVertex { normal, ..corner } } else { corner }
        })
    }))
}
