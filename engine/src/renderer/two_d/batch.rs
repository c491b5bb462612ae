//! One draw call's worth of vertices: gathered on the CPU, then uploaded in one go.

use super::assembler::{Geometry, VertexFormat};
use super::batch_key::BatchKey;
use super::instancing::{InstanceBuffers, QuadInstance};
use super::sheet_cell::{CellBuffers, SheetCell};
use crate::opengl::{Context, IndexBuffer, RenderCommand, Shader, VertexArray, VertexBuffer};
use crate::renderer::Result;
use crate::renderer::resources::{Define, Variant};
use crate::spec::Vertex;

/// 32,768 quads. A larger batch would save few calls, and fall out of the CPU's cache.
const MAX_VERTICES: usize = 131_072;
/// The two triangles of a quad whose corners go round.
pub(super) const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 3, 0];

crate::vertex! {
    /// What the batch adds to each vertex. It has a buffer of its own, so that no vertex format has
    /// to know of it.
    pub(super) struct VertexTag {
        pub tex_index: i32 => "a_TexIndex",
        pub entity: i32 => "a_EntityID",
    }
}

/// The attribute location that `sprite_vertex.glsl` gives the tag.
const TAG_LOCATION: u32 = 14;

/// The batch on the CPU.
pub(super) struct Batch {
    /// The vertex format, the shader and the texture that everything in it shares.
    pub key: BatchKey,
    vertices: Vec<u8>,
    pub tags: Vec<VertexTag>,
    /// Quads always have the same indices, so this stays empty until another shape comes along.
    indices: Vec<u32>,
    /// How many of the vertices `indices` covers.
    indexed: usize,
    /// Instances take the place of all the vertices while there are only quads: see `instancing.rs`.
    pub instances: Vec<QuadInstance>,
    /// Empty unless it has cells of a sheet with mipmaps: see `sheet_cell.rs`.
    pub cells: Vec<SheetCell>,
}

impl Batch {
    pub fn new(key: BatchKey) -> Self {
        Self {
            key,
            vertices: Vec::new(),
            tags: Vec::new(),
            indices: Vec::new(),
            indexed: 0,
            instances: Vec::new(),
            cells: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.instances.is_empty()
    }

    /// How many more vertices fit.
    #[inline]
    pub fn room(&self) -> usize {
        MAX_VERTICES.saturating_sub(self.tags.len() + 4 * self.instances.len())
    }

    #[inline]
    pub fn push_quad<V: Vertex>(&mut self, corners: [V; 4], tag: VertexTag) {
        self.vertices.extend_from_slice(bytemuck::cast_slice(&corners));
        self.tags.extend_from_slice(&[tag; 4]);
    }

    /// Copies any triangles in, with their indices moved up to where their vertices land.
    pub fn push_triangles(&mut self, geometry: &Geometry, tag: VertexTag) {
        self.expand_instances();
        self.index_quads();
        let first = self.tags.len();
        self.indices.extend(geometry.indices.iter().map(|index| index + first as u32));
        self.vertices.extend_from_slice(geometry.vertices);
        self.indexed = first + geometry.vertex_count();
        self.tags.resize(self.indexed, tag);
    }

    /// Adds the indices of the quads that have none yet.
    fn index_quads(&mut self) {
        for first in (self.indexed as u32..self.tags.len() as u32).step_by(4) {
            self.indices.extend_from_slice(&QUAD_INDICES.map(|index| first + index));
        }
        self.indexed = self.tags.len();
    }

    pub fn upload(&mut self, context: &Context, buffers: &mut Buffers) -> Result<()> {
        buffers.instanced.upload(context, &self.instances)?;
        let plain = || vertex_array(context, &buffers.vertices, &buffers.tags, &buffers.indices);
        buffers.cells.upload(context, &mut self.cells, self.tags.len(), plain)?;
        if !self.instances.is_empty() {
            return Ok(());
        }
        buffers.vertices.set_data(&self.vertices)?;
        buffers.tags.set_data(&self.tags)?;

        // The indices of the last upload serve again if that too was just this many quads.
        let quads = (self.indexed == 0).then_some(self.tags.len() / 4);
        if quads.is_none() || quads != buffers.indexed_quads {
            self.index_quads();
            buffers.indices.set_data(&self.indices)?;
            buffers.indexed_quads = quads;
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.vertices.clear();
        self.tags.clear();
        self.indices.clear();
        self.indexed = 0;
        self.instances.clear();
        self.cells.clear();
        self.key.array = None;
    }
}

/// The batch on the GPU.
pub(super) struct Buffers {
    vertex_array: VertexArray,
    vertices: VertexBuffer,
    tags: VertexBuffer,
    indices: IndexBuffer,
    /// How many quads `indices` is for, if it holds nothing else.
    indexed_quads: Option<usize>,
    instanced: InstanceBuffers,
    cells: CellBuffers,
}

impl Buffers {
    pub fn new(context: &Context, format: VertexFormat) -> Result<Self> {
        let vertices = VertexBuffer::streamed(context, (format.layout)())?;
        let tags = VertexBuffer::streamed(context, VertexTag::layout())?;
        let indices = IndexBuffer::streamed(context)?;
        Ok(Self {
            vertex_array: vertex_array(context, &vertices, &tags, &indices)?,
            vertices,
            tags,
            indices,
            indexed_quads: None,
            instanced: InstanceBuffers::default(),
            cells: CellBuffers::default(),
        })
    }

    /// Adds the `#define`s that tell a shader which attributes it gets.
    pub fn variant(&self, variant: Variant) -> Variant {
        let variant = variant.with(Define::BatchIsInstanced, self.instanced.in_use().is_some());
        variant.with(Define::SheetCells, self.cells.in_use().is_some())
    }

    /// Draws the batch, and returns how many vertices it has.
    pub fn draw(&self, command: RenderCommand, shader: &Shader) -> Result<u32> {
        if let Some((vertex_array, quads)) = self.instanced.in_use() {
            command.draw_instanced(shader, vertex_array, 0..quads)?;
            return Ok(4 * quads);
        }
        command.draw(shader, self.cells.in_use().unwrap_or(&self.vertex_array))?;
        Ok(self.tags.vertex_count())
    }
}

fn vertex_array(
    context: &Context,
    vertices: &VertexBuffer,
    tags: &VertexBuffer,
    indices: &IndexBuffer,
) -> Result<VertexArray> {
    let mut vertex_array = VertexArray::new(context)?;
    vertex_array.add_vertex_buffer(vertices)?;
    vertex_array.add_vertex_buffer_at(TAG_LOCATION, tags)?;
    vertex_array.set_index_buffer(indices)?;
    Ok(vertex_array)
}
