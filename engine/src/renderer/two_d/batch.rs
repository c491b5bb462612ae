//! One draw call's worth of vertices: gathered on the CPU, then sent in one go.

use super::assembler::{Format, Geometry, QUAD_INDICES};
use crate::asset::{Effect, Font, Handle};
use crate::opengl::{Context, IndexBuffer, VertexArray, VertexBuffer};
use crate::renderer::Result;
use crate::spec::Vertex;

/// 20,480 quads. A larger batch would save few calls, and fall out of the CPU's cache.
const MOST_VERTICES: usize = 81_920;

crate::vertex! {
    /// What the batch adds to each vertex, so that no vertex format has to know of it.
    pub(super) struct Tag {
        pub tex_index: i32 => "a_TexIndex",
        pub entity: i32 => "a_EntityID",
    }
}

const TAG_LOCATION: u32 = 14;

/// What everything in a batch has in common.
#[derive(Clone)]
pub(super) struct Key {
    pub format: Format,
    pub effect: Handle<Effect>,
    /// Which array texture, once an item has needed one.
    pub array: Option<usize>,
    pub font: Option<Handle<Font>>,
}

impl Key {
    pub fn new<V: Vertex>(effect: &Handle<Effect>) -> Self {
        Self { format: Format::of::<V>(), effect: effect.clone(), array: None, font: None }
    }
}

pub(super) struct Batch {
    pub key: Key,
    vertices: Vec<u8>,
    tags: Vec<Tag>,
    /// Quads always have the same indices, so those are left out until something else comes along.
    indices: Vec<u32>,
    /// How many of the vertices `indices` covers.
    indexed: usize,
    quad_pattern: Vec<u32>,
}

impl Batch {
    pub fn new(key: Key) -> Self {
        let (vertices, tags, indices, quad_pattern) = Default::default();
        Self { key, vertices, tags, indices, indexed: 0, quad_pattern }
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty()
    }

    /// Whether so many more vertices fit. An empty batch grows to take an item of any size.
    #[inline]
    pub fn has_room(&self, vertices: usize) -> bool {
        self.tags.len() + vertices <= MOST_VERTICES || self.tags.is_empty()
    }

    #[inline(always)]
    pub fn push_quad<V: Vertex>(&mut self, corners: [V; 4], tag: Tag) {
        self.vertices.extend_from_slice(bytemuck::cast_slice(&corners));
        self.tags.extend_from_slice(&[tag; 4]);
    }

    /// The assembler's second step: a copy, with the indices moved up to where the vertices land.
    pub fn push(&mut self, geometry: &Geometry, tag: Tag) {
        self.index_quads();
        let first = self.tags.len();
        self.indices.extend(geometry.indices.iter().map(|index| index + first as u32));
        self.vertices.extend_from_slice(geometry.vertices);
        self.indexed = first + geometry.vertices.len() / geometry.format.stride;
        self.tags.resize(self.indexed, tag);
    }

    fn index_quads(&mut self) {
        self.indices.extend(quad_indices(self.indexed, self.tags.len()));
        self.indexed = self.tags.len();
    }

    pub fn upload_to(&mut self, buffers: &mut Buffers) -> Result<()> {
        buffers.vertices.set_data(&self.vertices)?;
        buffers.tags.set_data(&self.tags)?;
        let quads = (self.indexed == 0).then_some(self.tags.len() / 4);
        match quads {
            Some(_) if quads == buffers.quads => {}
            Some(quads) => {
                self.quad_pattern.extend(quad_indices(self.quad_pattern.len() / 6 * 4, 4 * quads));
                buffers.indices.set_data(&self.quad_pattern[..6 * quads])?;
            }
            None => {
                self.index_quads();
                buffers.indices.set_data(&self.indices)?;
            }
        }
        buffers.quads = quads;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.vertices.clear();
        self.tags.clear();
        self.indices.clear();
        self.indexed = 0;
        self.key.array = None;
    }
}

/// The indices of the quads that the vertices `from..to` make.
fn quad_indices(from: usize, to: usize) -> impl Iterator<Item = u32> {
    (from as u32..to as u32).step_by(4).flat_map(|first| QUAD_INDICES.map(|index| first + index))
}

/// A batch on the GPU.
pub(super) struct Buffers {
    pub vertex_array: VertexArray,
    pub tags: VertexBuffer,
    vertices: VertexBuffer,
    indices: IndexBuffer,
    /// How many quads `indices` is for, if it holds nothing else.
    quads: Option<usize>,
}

impl Buffers {
    pub fn new(context: &Context, format: Format) -> Result<Self> {
        let vertices = VertexBuffer::streamed(context, (format.layout)())?;
        let tags = VertexBuffer::streamed(context, Tag::layout())?;
        let indices = IndexBuffer::streamed(context)?;
        let mut vertex_array = VertexArray::new(context)?;
        vertex_array.add_vertex_buffer(&vertices)?;
        vertex_array.add_vertex_buffer_at(TAG_LOCATION, &tags)?;
        vertex_array.set_index_buffer(&indices)?;
        Ok(Self { vertex_array, tags, vertices, indices, quads: None })
    }
}
