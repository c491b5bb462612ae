//! The step after tobj: faces become triangles, missing normals are made, and groups become parts.

use nalgebra_glm::{self as glm, Vec3};
use rustc_hash::FxHashMap;

use super::normalize::Group;
use super::triangulate::{Triangulator, area_vector};
use crate::asset::mesh::unit;
use crate::asset::{Mesh, MeshVertex};
use crate::spec::{Color, Primitive};

/// The faces of an OBJ file that share a name and a material, as a mesh.
pub(super) struct Part<'a> {
    pub name: &'a str,
    pub material: &'a str,
    pub mesh: Mesh,
}

/// Makes one part for each combination of a name, a material and a kind of primitive.
pub(super) fn parts(groups: &[Group], parsed: impl Iterator<Item = tobj::Mesh>) -> Vec<Part<'_>> {
    let faces: Vec<Faces> = groups.iter().zip(parsed).map(Faces::new).collect();
    // A smoothing group continues across a change of material, so sum all the normals before using
    // any.
    let mut smooth = SmoothNormals::default();
    for faces in faces.iter().filter(|faces| faces.lacks_normals) {
        faces.add_to(&mut smooth);
    }

    let mut slots = FxHashMap::default();
    let mut parts: Vec<(&Group, Vec<MeshVertex>, Vec<u32>)> = Vec::new();
    for faces in faces {
        let group = faces.group;
        let (vertices, indices) = faces.into_elements(&smooth);
        let key = (&group.name, &group.material, group.primitive);
        let slot = *slots.entry(key).or_insert(parts.len());
        match parts.get_mut(slot) {
            None => parts.push((group, vertices, indices)),
            Some((_, all_vertices, all_indices)) => {
                all_indices.extend(indices.iter().map(|index| index + all_vertices.len() as u32));
                all_vertices.extend(vertices);
            }
        }
    }
    let finish = |(group, vertices, indices)| {
        let Group { name, material, primitive, .. }: &Group = group;
        Part { name, material, mesh: Mesh::trusted(vertices, indices).joined_as(*primitive) }
    };
    parts.into_iter().map(finish).collect()
}

/// The sum of the normals of the faces that meet at a point, within one smoothing group.
type SmoothNormals<'a> = FxHashMap<(&'a str, u64, [u32; 3]), Vec3>;

/// The faces of one group. A normal that the file does not give, or gives wrongly, is zero.
struct Faces<'a> {
    group: &'a Group,
    vertices: Vec<MeshVertex>,
    corners: Vec<u32>,
    /// The number of corners of each face. The list is empty if all are triangles.
    corner_counts: Vec<u32>,
    lacks_normals: bool,
}

impl<'a> Faces<'a> {
    fn new((group, mesh): (&'a Group, tobj::Mesh)) -> Self {
        let [positions, normals, colors] = [&mesh.positions, &mesh.normals, &mesh.vertex_color]
            .map(|list| list.as_chunks::<3>().0);
        let tex_coords = mesh.texcoords.as_chunks::<2>().0;
        // Scanners often write colours from 0 to 255.
        let max_channel =
            if mesh.vertex_color.iter().any(|&channel| channel > 2.0) { 255.0 } else { 1.0 };

        let vertex = |(index, &position): (usize, &[f32; 3])| {
            let normal =
                normals.get(index).and_then(|&normal| unit(normal.into())).unwrap_or_default();
            let tex_coord = tex_coords.get(index).copied().unwrap_or_default();
            let mut vertex = MeshVertex::new(position, normal, tex_coord);
            if let Some(color) = colors.get(index) {
                let [r, g, b] = color.map(|channel| (channel / max_channel).clamp(0.0, 1.0));
                vertex.color = Color::rgb(r, g, b).to_linear();
            }
            vertex
        };
        let vertices: Vec<MeshVertex> = positions.iter().enumerate().map(vertex).collect();
        let lacks_normals = vertices.iter().any(|vertex| vertex.normal == Vec3::zeros());
        let (corners, corner_counts) = (mesh.indices, mesh.face_arities);
        Self { group, vertices, corners, corner_counts, lacks_normals }
    }

    /// Visits the indices and the positions of each face's corners.
    fn for_each_face(&self, mut visit: impl FnMut(&[u32], &[Vec3])) {
        let mut counts = self.corner_counts.iter();
        let (mut rest, mut positions) = (&self.corners[..], Vec::new());
        while let Some(face) = rest.split_off(..counts.next().map_or(3, |&count| count as usize)) {
            positions.clear();
            positions.extend(face.iter().map(|&index| self.vertices[index as usize].position));
            visit(face, &positions);
        }
    }

    /// The key of a position in [`SmoothNormals`]. Adding zero turns -0 into 0, so that they match.
    fn smoothing_key(&self, position: Vec3) -> (&'a str, u64, [u32; 3]) {
        (&self.group.name, self.group.smoothing, position.map(|n| (n + 0.0).to_bits()).into())
    }

    /// Adds each face's normal to the sums at its corners. It is weighted by the face's angle
    /// there, so the way that a surface is triangulated makes no difference.
    fn add_to(&self, smooth: &mut SmoothNormals<'a>) {
        if self.group.smoothing == 0 {
            return;
        }
        self.for_each_face(|_, positions| {
            let Some(normal) = flat_normal(positions) else { return };
            for (corner, &position) in positions.iter().enumerate() {
                let edge = |step| unit(positions[(corner + step) % positions.len()] - position);
                if let Some((next, previous)) = edge(1).zip(edge(positions.len() - 1)) {
                    *smooth.entry(self.smoothing_key(position)).or_default() +=
                        normal * glm::angle(&next, &previous);
                }
            }
        });
    }

    /// The vertices and indices of the group's triangles, lines or points.
    fn into_elements(self, smooth: &SmoothNormals) -> (Vec<MeshVertex>, Vec<u32>) {
        let kept = match self.group.primitive {
            Primitive::Lines => 2,
            Primitive::Points => 1,
            _ => return self.into_triangles(smooth),
        };
        let elements = self.corners.as_chunks::<3>().0.iter().flat_map(|corners| &corners[..kept]);
        (self.vertices, elements.copied().collect())
    }

    fn into_triangles(self, smooth: &SmoothNormals) -> (Vec<MeshVertex>, Vec<u32>) {
        if self.corner_counts.is_empty() && !self.lacks_normals {
            return (self.vertices, self.corners);
        }
        let mut triangulator = Triangulator::default();
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        // Flat faces that meet at a vertex each need a copy of it, unless they face the same way.
        let mut copies = FxHashMap::<(u32, [u32; 3]), u32>::default();
        self.for_each_face(|face, positions| {
            let flat = flat_normal(positions).unwrap_or(Vec3::y());
            for &corner in triangulator.triangles(positions).as_flattened() {
                let index = face[corner as usize];
                let mut vertex = self.vertices[index as usize];
                if vertex.normal == Vec3::zeros() {
                    let sum = smooth.get(&self.smoothing_key(vertex.position));
                    vertex.normal = sum.copied().and_then(unit).unwrap_or(flat);
                }
                let key = (index, vertex.normal.map(|n| (n + 0.0).to_bits()).into());
                indices.push(*copies.entry(key).or_insert_with(|| {
                    vertices.push(vertex);
                    vertices.len() as u32 - 1
                }));
            }
        });
        (vertices, indices)
    }
}

fn flat_normal(positions: &[Vec3]) -> Option<Vec3> {
    area_vector(positions).try_normalize(0.0).map(|normal| normal.cast())
}
