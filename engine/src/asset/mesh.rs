//! Triangles in memory, or lines, or points.

use std::path::Path;
use std::sync::Arc;

use nalgebra_glm::{Vec2, Vec3};

use super::streams::Streams;
use super::{AssetError, Bounds, Result, SharedGeometry, tangents};
use crate::spec::Primitive;

crate::vertex! {
    /// One vertex of a [`Mesh`].
    #[derive(Debug, PartialEq)]
    #[non_exhaustive]
    pub struct MeshVertex {
        /// The position in the mesh's own space.
        pub position: Vec3 => "a_Position",
        /// The normal, of length 1.
        pub normal: Vec3 => "a_Normal",
        /// (0, 0) is the bottom left of a texture.
        pub tex_coord: Vec2 => "a_TexCoord",
        /// The way that u grows, then 1 or -1 for the side on which v grows. Zero if there is none.
        pub tangent: [f32; 4] => "a_Tangent",
        /// Linear RGBA, which multiplies the material's colour.
        pub color: [f32; 4] => "a_Color",
    }
}

impl MeshVertex {
    /// A white vertex with no tangent.
    #[inline]
    pub fn new(
        position: impl Into<Vec3>,
        normal: impl Into<Vec3>,
        tex_coord: impl Into<Vec2>,
    ) -> Self {
        let (position, normal, tex_coord) = (position.into(), normal.into(), tex_coord.into());
        Self { position, normal, tex_coord, tangent: [0.0; 4], color: [1.0; 4] }
    }
}

/// Indexed triangles, counter-clockwise from the front. Every index is in range and every number
/// is finite. A mesh from a file may instead have [lines or points](Self::primitive).
///
/// It never changes. For geometry that does, or for another vertex format, use a
/// [`DynamicMesh`](super::DynamicMesh).
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    vertices: Vec<MeshVertex>,
    indices: Vec<u32>,
    bounds: Bounds,
    primitive: Primitive,
    streams: Streams,
    /// Holds the geometry in place of the fields above, for the mesh of a `DynamicMesh`.
    pub(crate) dynamic: Option<SharedGeometry>,
}

impl Mesh {
    /// A mesh with three indices for each triangle.
    pub fn new(vertices: Vec<MeshVertex>, indices: Vec<u32>) -> Result<Self> {
        check_whole_triangles(&indices)?;
        Self::checked(vertices, indices)
    }

    /// The shader file that reads the mesh's vertices, if they have a format of their own.
    pub(crate) fn decoder(&self) -> Option<&Arc<Path>> {
        self.dynamic.as_ref()?.decoder.as_ref()
    }

    pub(super) fn checked(vertices: Vec<MeshVertex>, indices: Vec<u32>) -> Result<Self> {
        check_indices(&indices, vertices.len())?;
        let numbers: &[f32] = bytemuck::cast_slice(&vertices);
        if let Some(number) = numbers.iter().position(|number| !number.is_finite()) {
            return Err(AssetError::NotFinite { index: number * 4 / size_of::<MeshVertex>() });
        }
        Ok(Self::trusted(vertices, indices))
    }

    /// Skips the checks, for geometry that is right by construction.
    pub(super) fn trusted(vertices: Vec<MeshVertex>, indices: Vec<u32>) -> Self {
        let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position));
        let (primitive, streams) = (Primitive::Triangles, Streams::default());
        Self { vertices, indices, bounds, primitive, streams, dynamic: None }
    }

    pub(super) fn dynamic(geometry: SharedGeometry) -> Self {
        Self { dynamic: Some(geometry), ..Self::trusted(Vec::new(), Vec::new()) }
    }

    pub(super) fn joined_as(self, primitive: Primitive) -> Self {
        Self { primitive, ..self }
    }

    pub(super) fn with_streams(self, mut streams: Streams) -> Self {
        streams.find_joint_boxes(&self.vertices);
        Self { streams, ..self }
    }

    /// A copy of the mesh with MikkTSpace tangents, which a normal map needs.
    #[must_use]
    pub fn with_tangents(&self) -> Self {
        self.with_tangents_of_set(0)
    }

    /// Generates tangents for a normal map that uses this set of texture coordinates.
    pub(super) fn with_tangents_of_set(&self, set: usize) -> Self {
        if self.primitive != Primitive::Triangles || self.dynamic.is_some() {
            return self.clone();
        }
        self.with_corners(tangents::generate(self, set))
    }

    pub(crate) fn lacks_normals(&self) -> bool {
        self.vertices.iter().any(|vertex| vertex.normal == Vec3::zeros())
    }

    /// Each vertex whose normal is zero gets that of its triangle.
    pub(super) fn with_flat_normals_where_missing(self) -> Self {
        let lacks = |vertex: &MeshVertex| vertex.normal == Vec3::zeros();
        if self.primitive != Primitive::Triangles || !self.lacks_normals() {
            return self;
        }
        let corners = self.triangles().flat_map(|corners| {
            let normal = face_normal(corners.map(|corner| corner.position)).unwrap_or(Vec3::y());
            corners.map(
                |&corner| if lacks(&corner) { MeshVertex { normal, ..corner } } else { corner },
            )
        });
        let mut flat = self.with_corners(corners.collect());
        if self.vertices.iter().all(lacks) {
            for target in &mut flat.streams.morph_targets {
                target.make_flat_normals(&flat.vertices, &flat.indices);
            }
        }
        flat
    }

    /// A copy in which each index has a new vertex. The joints and morph offsets follow their vertices.
    fn with_corners(&self, corners: Vec<MeshVertex>) -> Self {
        let welded = Self::from_corners(corners);
        if self.streams.is_empty() {
            return welded;
        }
        let (mut vertices, mut origins) = (Vec::new(), Vec::new());
        let mut known = rustc_hash::FxHashMap::default();
        let index_of = |(&origin, &new): (&u32, &u32)| {
            *known.entry((origin, new)).or_insert_with(|| {
                vertices.push(welded.vertices[new as usize]);
                origins.push(origin);
                vertices.len() as u32 - 1
            })
        };
        let indices = self.indices.iter().zip(&welded.indices).map(index_of).collect();
        Self { streams: self.streams.gathered(&origins), ..Self::trusted(vertices, indices) }
    }

    /// A mesh with other triangles, and only those of this one's vertices that they use.
    pub(super) fn with_triangles<'a>(
        &self,
        triangles: impl Iterator<Item = &'a [usize; 3]>,
    ) -> Self {
        let (mut origins, mut places) = (Vec::new(), vec![None; self.vertices.len()]);
        let index_of = |&origin: &usize| {
            *places[origin].get_or_insert_with(|| {
                origins.push(origin as u32);
                origins.len() as u32 - 1
            })
        };
        let indices = triangles.flatten().map(index_of).collect();
        let vertices = origins.iter().map(|&origin| self.vertices[origin as usize]).collect();
        Self { streams: self.streams.gathered(&origins), ..Self::trusted(vertices, indices) }
    }

    /// A mesh from three vertices for each triangle. Equal vertices are shared.
    fn from_corners(corners: impl IntoIterator<Item = MeshVertex>) -> Self {
        let mut vertices = Vec::new();
        let mut known = rustc_hash::FxHashMap::<[u32; 16], u32>::default();
        let index_of = |corner: MeshVertex| {
            // Adding zero turns -0 into 0, so that equal numbers have equal bits.
            let bits = bytemuck::cast::<_, [f32; 16]>(corner).map(|n| (n + 0.0).to_bits());
            *known.entry(bits).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        };
        let indices = corners.into_iter().map(index_of).collect();
        Self::trusted(vertices, indices)
    }

    /// The vertices. The mesh of a [`DynamicMesh`](super::DynamicMesh) lists none, and no indices.
    pub fn vertices(&self) -> &[MeshVertex] {
        &self.vertices
    }

    /// Three indices for each triangle. Lines and points have only [`elements`](Self::elements).
    pub fn indices(&self) -> &[u32] {
        if self.primitive == Primitive::Triangles { &self.indices } else { &[] }
    }

    /// `Triangles`, `Lines` or `Points`.
    pub fn primitive(&self) -> Primitive {
        self.primitive
    }

    /// The indices that it is drawn with: three, two or one for each of its primitives.
    pub fn elements(&self) -> &[u32] {
        &self.indices
    }

    pub(crate) fn streams(&self) -> &Streams {
        &self.streams
    }

    /// The corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [&MeshVertex; 3]> {
        let (triangles, _) = self.indices().as_chunks::<3>();
        triangles.iter().map(|triangle| triangle.map(|index| &self.vertices[index as usize]))
    }

    /// Whether it seems to enclose a volume, with the fronts of its triangles outside. The areas of a closed
    /// surface cancel out, as vectors.
    pub(crate) fn is_closed(&self) -> bool {
        let (center, mut sum, mut area, mut volume) =
            (self.bounds.center(), Vec3::zeros(), 0.0, 0.0);
        for [a, b, c] in self.triangles() {
            let facet = (b.position - a.position).cross(&(c.position - a.position));
            (sum, area, volume) =
                (sum + facet, area + facet.norm(), volume + facet.dot(&(a.position - center)));
        }
        sum.norm() < 1e-4 * area && volume > 0.0
    }

    /// A copy of each triangle as it is now, of a `DynamicMesh` too. Of a vertex that has a format of
    /// its own, only the position is known.
    pub(crate) fn current_triangles(&self) -> Vec<[MeshVertex; 3]> {
        match &self.dynamic {
            Some(shared) => shared.triangles(),
            None => self.triangles().map(|corners| corners.map(|corner| *corner)).collect(),
        }
    }

    /// The box around its vertices.
    pub fn bounds(&self) -> Bounds {
        match &self.dynamic {
            Some(geometry) => geometry.lock().bounds.unwrap_or(Bounds::EMPTY),
            None => self.bounds,
        }
    }

    /// How many triangles the mesh has now.
    pub fn triangle_count(&self) -> usize {
        self.dynamic.as_ref().map_or(self.indices().len(), |shared| shared.lock().indices.len()) / 3
    }

    /// Goes up whenever the geometry changes.
    pub(crate) fn revision(&self) -> u64 {
        self.dynamic.as_ref().map_or(0, |geometry| geometry.lock().revision)
    }
}

/// `direction` with length 1, unless it is zero or not a number.
pub(super) fn unit(direction: Vec3) -> Option<Vec3> {
    // In doubles, so that the squares neither overflow nor vanish.
    let length = direction.cast::<f64>().norm();
    length.is_normal().then(|| direction.map(|part| (f64::from(part) / length) as f32))
}

/// The direction that a triangle faces, unless it has no area.
pub(super) fn face_normal([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    unit(unit(b - a)?.cross(&unit(c - a)?))
}

pub(super) fn check_whole_triangles(indices: &[u32]) -> Result<()> {
    if !indices.len().is_multiple_of(3) {
        return Err(AssetError::PartialTriangle { count: indices.len() });
    }
    Ok(())
}

pub(super) fn check_indices(indices: &[u32], vertices: usize) -> Result<()> {
    match indices.iter().find(|&&index| index as usize >= vertices) {
        Some(&index) => Err(AssetError::IndexPastEnd { index, vertices }),
        None => Ok(()),
    }
}
