//! Triangles in memory.

use nalgebra_glm::{Vec2, Vec3};

use super::{AssetError, Bounds, Result, tangents};

crate::vertex! {
    /// One vertex of a [`Mesh`].
    #[derive(Debug, PartialEq)]
    #[non_exhaustive]
    pub struct MeshVertex {
        /// In the mesh's own space.
        pub position: Vec3 => "a_Position",
        /// Of length 1.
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
/// is finite.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    vertices: Vec<MeshVertex>,
    indices: Vec<u32>,
    bounds: Bounds,
}

impl Mesh {
    /// A mesh with three indices for each triangle.
    pub fn new(vertices: Vec<MeshVertex>, indices: Vec<u32>) -> Result<Self> {
        if !indices.len().is_multiple_of(3) {
            return Err(AssetError::PartialTriangle { count: indices.len() });
        }
        if let Some(&index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
            return Err(AssetError::IndexPastEnd { index, vertices: vertices.len() });
        }
        let numbers: &[f32] = bytemuck::cast_slice(&vertices);
        if let Some(number) = numbers.iter().position(|number| !number.is_finite()) {
            return Err(AssetError::NotFinite { index: number * 4 / size_of::<MeshVertex>() });
        }
        Ok(Self::trusted(vertices, indices))
    }

    /// For geometry that is right by construction.
    pub(super) fn trusted(vertices: Vec<MeshVertex>, indices: Vec<u32>) -> Self {
        let bounds = Bounds::around(vertices.iter().map(|vertex| vertex.position));
        Self { vertices, indices, bounds }
    }

    /// The same triangles with MikkTSpace tangents, which a normal map needs.
    #[must_use]
    pub fn with_tangents(&self) -> Self {
        Self::from_corners(tangents::generate(self))
    }

    /// A mesh from three vertices for each triangle. Equal vertices are shared.
    pub(super) fn from_corners(corners: impl IntoIterator<Item = MeshVertex>) -> Self {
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

    /// Its vertices.
    pub fn vertices(&self) -> &[MeshVertex] {
        &self.vertices
    }

    /// Three for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [&MeshVertex; 3]> {
        let (triangles, _) = self.indices.as_chunks::<3>();
        triangles.iter().map(|triangle| triangle.map(|index| &self.vertices[index as usize]))
    }

    /// The box around its vertices.
    pub fn bounds(&self) -> Bounds {
        self.bounds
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
