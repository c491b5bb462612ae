//! One draw call's worth of vertices: gathered on the CPU, then sent in one go.

use nalgebra_glm::Vec2;

use super::assembler::{Format, Geometry, QUAD_INDICES};
use super::quad_instance::QuadInstance;
use crate::asset::{Effect, Font, Handle};
use crate::opengl::{Context, IndexBuffer, RenderCommand, Shader, VertexArray, VertexBuffer};
use crate::renderer::Result;
use crate::spec::{Blend, Vertex};

/// 32,768 quads. A larger batch would save few calls, and fall out of the CPU's cache.
const MAX_VERTICES: usize = 131_072;
/// A driver that draws on the CPU sets each instance up anew, which costs it more than four vertices.
const MAX_INSTANCES_IN_SOFTWARE: usize = 256;

crate::vertex! {
    /// What the batch adds to each vertex, so that no vertex format has to know of it.
    pub(super) struct Tag {
        pub tex_index: i32 => "a_TexIndex",
        pub entity: i32 => "a_EntityID",
    }
}

const TAG_LOCATION: u32 = 14;

crate::vertex! {
    /// The edges of a cell in a sheet that has mipmaps, for `sheet_cell.glsl`. Only a batch with
    /// such cells has this third buffer.
    #[derive(Debug, Default, PartialEq)]
    pub(super) struct SheetCell {
        edges: [u16; 4] => "a_SheetCell".normalize(),
    }
}

/// Cells are for `SpriteVertex` only, which leaves this free.
const SHEET_CELL_LOCATION: u32 = 13;

impl SheetCell {
    /// From the texture coordinates of its bottom left and top right.
    pub fn new(low: Vec2, high: Vec2) -> Self {
        Self { edges: [low.x, low.y, high.x, high.y].map(|edge| (edge * 65_535.0).round() as u16) }
    }
}

/// What everything in a batch has in common.
#[derive(Clone)]
pub(super) struct Key {
    pub format: Format,
    pub effect: Handle<Effect>,
    /// In place of the effect's.
    pub blend: Option<Blend>,
    /// Which array texture, once an item has needed one.
    pub array: Option<usize>,
    pub font: Option<Handle<Font>>,
}

impl Key {
    pub fn new<V: Vertex>(effect: &Handle<Effect>) -> Self {
        Self {
            format: Format::of::<V>(),
            effect: effect.clone(),
            blend: None,
            array: None,
            font: None,
        }
    }
}

/// An item's own blend, or else its effect's, for which `Off` is taken as `Alpha`.
#[inline]
pub(super) fn blend_of(effect: &Effect, own: Option<Blend>) -> Blend {
    own.unwrap_or(if effect.blends() { effect.state.blend } else { Blend::Alpha })
}

pub(super) struct Batch {
    pub key: Key,
    /// The quads that came after the last of `vertices`. If nothing else comes, they go as they are.
    instances: Vec<QuadInstance>,
    vertices: Vec<u8>,
    tags: Vec<Tag>,
    /// Empty until a cell comes, and then filled only up to the last cell.
    cells: Vec<SheetCell>,
    /// Quads always have the same indices, so those are left out until something else comes along.
    indices: Vec<u32>,
    /// How many of the vertices `indices` covers.
    indexed: usize,
    quad_pattern: Vec<u32>,
}

impl Batch {
    pub fn new(key: Key) -> Self {
        Self {
            key,
            instances: Vec::new(),
            vertices: Vec::new(),
            tags: Vec::new(),
            cells: Vec::new(),
            indices: Vec::new(),
            indexed: 0,
            quad_pattern: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tags.is_empty() && self.instances.is_empty()
    }

    /// Whether so many more vertices fit. An empty batch grows to take an item of any size.
    #[inline]
    pub fn has_room(&self, vertices: usize) -> bool {
        vertices <= self.room() || self.is_empty()
    }

    /// In vertices.
    #[inline]
    pub fn room(&self) -> usize {
        MAX_VERTICES.saturating_sub(self.tags.len() + 4 * self.instances.len())
    }

    #[inline]
    pub fn push_instances(&mut self, quads: impl Iterator<Item = QuadInstance>) {
        self.instances.extend(quads);
    }

    #[inline(always)]
    pub fn push_instance(&mut self, quad: QuadInstance) {
        self.instances.push(quad);
    }

    fn expand_instances(&mut self) {
        for (corners, tag) in self.instances.drain(..).map(|quad| quad.expanded()) {
            self.vertices.extend_from_slice(bytemuck::cast_slice(&corners));
            self.tags.extend_from_slice(&[tag; 4]);
        }
    }

    pub fn push_quad<V: Vertex>(&mut self, corners: [V; 4], tag: Tag) {
        self.expand_instances();
        self.vertices.extend_from_slice(bytemuck::cast_slice(&corners));
        self.tags.extend_from_slice(&[tag; 4]);
    }

    /// The assembler's second step: a copy, with the indices moved up to where the vertices land.
    pub fn push(&mut self, geometry: &Geometry, tag: Tag) {
        self.expand_instances();
        self.index_quads();
        let first = self.tags.len();
        self.indices.extend(geometry.indices.iter().map(|index| index + first as u32));
        self.vertices.extend_from_slice(geometry.vertices);
        self.indexed = first + geometry.vertices.len() / geometry.format.stride;
        self.tags.resize(self.indexed, tag);
    }

    /// Says that the last so many vertices show one cell of a sheet.
    pub fn mark_cell(&mut self, vertices: usize, cell: SheetCell) {
        self.expand_instances();
        self.cells.resize(self.tags.len() - vertices, SheetCell::default());
        self.cells.resize(self.tags.len(), cell);
    }

    fn index_quads(&mut self) {
        self.indices.extend(quad_indices(self.indexed, self.tags.len()));
        self.indexed = self.tags.len();
    }

    /// Only `quad_effect` and text can read instances.
    pub fn upload_to(
        &mut self,
        context: &Context,
        buffers: &mut Buffers,
        quad_effect: &Handle<Effect>,
    ) -> Result<()> {
        let is_too_slow = context.is_software() && self.instances.len() > MAX_INSTANCES_IN_SOFTWARE;
        let reads_instances = self.key.effect == *quad_effect || self.key.font.is_some();
        buffers.has_instances = self.tags.is_empty() && reads_instances && !is_too_slow;
        if buffers.has_instances {
            buffers.has_cells = false;
            return buffers.set_instances(context, &self.instances);
        }
        self.expand_instances();
        buffers.vertices.set_data(&self.vertices)?;
        buffers.tags.set_data(&self.tags)?;
        buffers.has_cells = !self.cells.is_empty();
        if buffers.has_cells {
            self.cells.resize(self.tags.len(), SheetCell::default());
            buffers.set_cells(context, &self.cells)?;
        }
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
        self.instances.clear();
        self.vertices.clear();
        self.tags.clear();
        self.cells.clear();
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
    pub has_cells: bool,
    pub has_instances: bool,
    /// In place of all the rest, for a batch of nothing but quads.
    instanced: Option<(VertexArray, VertexBuffer)>,
    tags: VertexBuffer,
    vertex_array: VertexArray,
    /// The same buffers and one of cells, once that has been needed.
    with_cells: Option<(VertexArray, VertexBuffer)>,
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
        let vertex_array = vertex_array(context, &vertices, &tags, &indices)?;
        Ok(Self {
            tags,
            has_cells: false,
            has_instances: false,
            instanced: None,
            vertex_array,
            with_cells: None,
            vertices,
            indices,
            quads: None,
        })
    }

    /// Returns how many vertices that was.
    pub fn draw(&self, command: RenderCommand, shader: &Shader) -> Result<u32> {
        match (&self.instanced, &self.with_cells) {
            (Some((array, quads)), _) if self.has_instances => {
                command.draw_instanced(shader, array, 0..quads.vertex_count())?;
                return Ok(4 * quads.vertex_count());
            }
            (_, Some((array, _))) if self.has_cells => command.draw(shader, array)?,
            _ => command.draw(shader, &self.vertex_array)?,
        }
        Ok(self.tags.vertex_count())
    }

    fn set_instances(&mut self, context: &Context, quads: &[QuadInstance]) -> Result<()> {
        let (_, buffer) = match &mut self.instanced {
            Some(instanced) => instanced,
            none => none.insert(QuadInstance::buffers(context)?),
        };
        buffer.set_data(quads)
    }

    fn set_cells(&mut self, context: &Context, cells: &[SheetCell]) -> Result<()> {
        let (_, buffer) = match &mut self.with_cells {
            Some(with_cells) => with_cells,
            none => {
                let buffer = VertexBuffer::streamed(context, SheetCell::layout())?;
                let mut array = vertex_array(context, &self.vertices, &self.tags, &self.indices)?;
                array.add_vertex_buffer_at(SHEET_CELL_LOCATION, &buffer)?;
                none.insert((array, buffer))
            }
        };
        buffer.set_data(cells)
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
