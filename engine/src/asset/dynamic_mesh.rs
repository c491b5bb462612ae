//! Meshes that are built in code and changed afterwards, in any vertex format.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use nalgebra_glm::Vec3;

use super::mesh::{check_indices, check_whole_triangles};
use super::{AssetError, Bounds, Handle, Mesh, MeshVertex, Result};
use crate::spec::{BufferLayout, Vertex};

/// Changes are tracked, and uploaded, in blocks of this many vertices or indices.
const BLOCK: usize = 256;

/// Triangles that can be replaced, or changed in part, after they have been drawn.
///
/// Its [`mesh`](Self::mesh) goes wherever a mesh does, and is lit, shadowed, culled and picked like
/// any other. A change shows in the next frame, and only the changed part is uploaded.
///
/// ```
/// use filbert::asset::DynamicMesh;
/// use filbert::prelude::*;
///
/// let corner = |x, y| MeshVertex::new([x, y, 0.0], [0.0, 0.0, 1.0], [x, y]);
/// let sail = DynamicMesh::new();
/// sail.set(&[corner(0.0, 0.0), corner(1.0, 0.0), corner(0.0, 1.0)], &[0, 1, 2])?;
///
/// let mut scene = Scene::new();
/// let boat = scene.spawn("Boat", Transform::default());
/// scene.add::<MeshComponent>(boat, |component| component.mesh = Some(sail.mesh().clone()));
///
/// sail.write_vertices(2, &[corner(0.0, 3.0)])?;
/// assert_eq!(scene.bounds(None).max.y, 3.0);
/// # Ok::<(), AssetError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("procedural mesh", "custom vertex"))]
pub struct DynamicMesh<V = MeshVertex> {
    mesh: Handle<Mesh>,
    shared: SharedGeometry,
    position: fn(&V) -> Vec3,
}

impl DynamicMesh {
    /// An empty mesh with the standard vertex.
    pub fn new() -> Self {
        Self::empty(None, |vertex| vertex.position)
    }
}

impl Default for DynamicMesh {
    fn default() -> Self {
        Self::new()
    }
}

impl<V: Vertex> DynamicMesh<V> {
    /// An empty mesh with a vertex format of your own, of up to five attributes.
    ///
    /// `decoder` is a GLSL file that declares those attributes from location 0 on, and defines
    /// `MeshVertex readVertex()`. It is compiled into whichever effect draws the mesh. `position`
    /// must give the position that the decoder does, since the mesh is culled by it.
    pub fn with_format(decoder: impl Into<PathBuf>, position: fn(&V) -> Vec3) -> Self {
        Self::empty(Some(decoder.into().into()), position)
    }

    fn empty(decoder: Option<Arc<Path>>, position: fn(&V) -> Vec3) -> Self {
        let geometry = Arc::new(Mutex::new(Geometry::default()));
        let is_standard = decoder.is_none();
        let read_vertex = Arc::new(move |bytes: &[u8], index: usize| {
            let bytes = &bytes[index * size_of::<V>()..][..size_of::<V>()];
            match is_standard {
                true => bytemuck::pod_read_unaligned(bytes),
                false => MeshVertex::new(
                    position(&bytemuck::pod_read_unaligned(bytes)),
                    Vec3::y(),
                    [0.0; 2],
                ),
            }
        });
        let shared = SharedGeometry { layout: V::layout, decoder, geometry, read_vertex };
        Self { mesh: Handle::new(Mesh::dynamic(shared.clone())), shared, position }
    }

    /// The mesh to give to [`Frame::submit`](crate::Frame::submit), or to an entity's
    /// [`MeshComponent`](crate::MeshComponent#structfield.mesh). It is always the same handle.
    pub fn mesh(&self) -> &Handle<Mesh> {
        &self.mesh
    }

    /// Replaces all of the geometry. There are three indices for each triangle.
    pub fn set(&self, vertices: &[V], indices: &[u32]) -> Result<()> {
        check_whole_triangles(indices)?;
        check_indices(indices, vertices.len())?;
        self.check_positions(0, vertices)?;

        let mut geometry = self.shared.lock();
        geometry.revision += 1;
        geometry.replaced_at = geometry.revision;
        bytemuck::cast_slice(vertices).clone_into(&mut geometry.vertices);
        indices.clone_into(&mut geometry.indices);
        geometry.vertex_count = vertices.len();
        geometry.vertex_revisions = vec![0; vertices.len().div_ceil(BLOCK)];
        geometry.index_revisions = vec![0; indices.len().div_ceil(BLOCK)];
        geometry.block_bounds = vec![Bounds::EMPTY; vertices.len().div_ceil(BLOCK)];
        self.update_bounds(&mut geometry, 0..vertices.len());
        Ok(())
    }

    /// Overwrites some of the vertices, from the one at `first` on.
    pub fn write_vertices(&self, first: usize, vertices: &[V]) -> Result<()> {
        let mut geometry = self.shared.lock();
        let range = within("vertices", first, vertices.len(), geometry.vertex_count)?;
        self.check_positions(first, vertices)?;

        let bytes = range.start * size_of::<V>()..range.end * size_of::<V>();
        geometry.vertices[bytes].copy_from_slice(bytemuck::cast_slice(vertices));
        geometry.revision += 1;
        let revision = geometry.revision;
        geometry.vertex_revisions[blocks_of(&range)].fill(revision);
        self.update_bounds(&mut geometry, range);
        Ok(())
    }

    /// Overwrites some of the indices, from the one at `first` on.
    pub fn write_indices(&self, first: usize, indices: &[u32]) -> Result<()> {
        let mut geometry = self.shared.lock();
        let range = within("indices", first, indices.len(), geometry.indices.len())?;
        check_indices(indices, geometry.vertex_count)?;

        geometry.indices[range.clone()].copy_from_slice(indices);
        geometry.revision += 1;
        let revision = geometry.revision;
        geometry.index_revisions[blocks_of(&range)].fill(revision);
        Ok(())
    }

    fn check_positions(&self, first: usize, vertices: &[V]) -> Result<()> {
        let is_finite = |vertex: &V| (self.position)(vertex).iter().all(|part| part.is_finite());
        match vertices.iter().position(|vertex| !is_finite(vertex)) {
            Some(index) => Err(AssetError::NotFinite { index: first + index }),
            None => Ok(()),
        }
    }

    /// Measures the blocks that hold these vertices again, so the bounds shrink as well as grow.
    fn update_bounds(&self, geometry: &mut Geometry, changed: Range<usize>) {
        let stride = size_of::<V>().max(1);
        for block in blocks_of(&changed) {
            let vertices = geometry.vertices.chunks_exact(stride).skip(block * BLOCK).take(BLOCK);
            let position = |bytes| (self.position)(&bytemuck::pod_read_unaligned(bytes));
            geometry.block_bounds[block] = Bounds::around(vertices.map(position));
        }
        geometry.bounds = geometry.block_bounds.iter().copied().reduce(Bounds::union);
    }
}

fn within(what: &'static str, first: usize, count: usize, length: usize) -> Result<Range<usize>> {
    match first.checked_add(count) {
        Some(end) if end <= length => Ok(first..end),
        _ => Err(AssetError::OutsideMesh { what, first, count, length }),
    }
}

fn blocks_of(elements: &Range<usize>) -> Range<usize> {
    elements.start / BLOCK..elements.end.div_ceil(BLOCK)
}

/// The side of a dynamic mesh that a [`Mesh`] and a renderer see, with the vertex type forgotten.
#[derive(Clone)]
pub(crate) struct SharedGeometry {
    pub layout: fn() -> BufferLayout,
    pub decoder: Option<Arc<Path>>,
    geometry: Arc<Mutex<Geometry>>,
    read_vertex: Arc<ReadVertex>,
}

debug_as!(SharedGeometry, |shared| { decoder: shared.decoder, geometry: shared.geometry });

/// Gives the vertex with an index, from the bytes of them all.
type ReadVertex = dyn Fn(&[u8], usize) -> MeshVertex + Send + Sync + std::panic::RefUnwindSafe;

impl SharedGeometry {
    pub fn triangles(&self) -> Vec<[MeshVertex; 3]> {
        let geometry = self.lock();
        let corner = |index: u32| (self.read_vertex)(&geometry.vertices, index as usize);
        geometry.indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(corner)).collect()
    }

    pub fn lock(&self) -> MutexGuard<'_, Geometry> {
        self.geometry.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl PartialEq for SharedGeometry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.geometry, &other.geometry)
    }
}

#[derive(Default)]
pub(crate) struct Geometry {
    pub vertices: Vec<u8>,
    pub indices: Vec<u32>,
    /// `None` while there are no vertices.
    pub bounds: Option<Bounds>,
    /// Goes up with every change.
    pub revision: u64,
    /// The revision at which all of it was last replaced.
    pub replaced_at: u64,
    vertex_count: usize,
    /// For each block, the revision at which it was last written to.
    vertex_revisions: Vec<u64>,
    index_revisions: Vec<u64>,
    block_bounds: Vec<Bounds>,
}

debug_as!(Geometry, |geometry| { vertices: geometry.vertex_count, revision: geometry.revision });

impl Geometry {
    /// The ranges of vertices that have been written to since a revision.
    pub fn changed_vertices(&self, since: u64) -> impl Iterator<Item = Range<usize>> {
        changed_ranges(&self.vertex_revisions, since, self.vertex_count)
    }

    /// The ranges of indices that have been written to since a revision.
    pub fn changed_indices(&self, since: u64) -> impl Iterator<Item = Range<usize>> {
        changed_ranges(&self.index_revisions, since, self.indices.len())
    }
}

/// Joins each run of changed blocks into one range of elements.
fn changed_ranges(
    revisions: &[u64],
    since: u64,
    length: usize,
) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    revisions.chunk_by(move |a, b| (*a > since) == (*b > since)).filter_map(move |run| {
        let start = end;
        end += run.len() * BLOCK;
        (run[0] > since).then_some(start..end.min(length))
    })
}
