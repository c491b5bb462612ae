//! Custom geometry and custom vertex formats that stay in the batch.

use std::any::TypeId;
use std::fmt;
use std::ops::{Deref, DerefMut};

use super::batch::{QUAD_INDICES, VertexTag};
use super::batch_key::ItemKind;
use super::{Item, Scene2D, SpriteVertex};
use crate::asset::AssetError;
use crate::spec::{BufferLayout, Vertex};

/// Makes the triangles of one 2D item, in a vertex format of its own choosing.
///
/// Drawing takes two steps, as in Cocos Creator's article on custom vertex formats.
/// [`update_render_data`](Self::update_render_data) runs only when the assembler has changed. Then,
/// every frame, the renderer copies the result into the batch and adds the batch's vertex count to
/// each index.
pub trait Assembler {
    /// The vertex format, which is checked against the shader. It may use locations 0 to 13.
    type Vertex: Vertex;

    /// Fills `data`, which is empty, with triangles in world space.
    fn update_render_data(&self, data: &mut RenderData<Self::Vertex>);

    /// The effect, image and id that go with those triangles.
    fn item(&self) -> Item<'_>;
}

/// The vertices of one item, and indices that count from its first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RenderData<V> {
    /// The vertices, of which there may be any number.
    pub vertices: Vec<V>,
    /// Three indices for each triangle.
    pub indices: Vec<u32>,
}

impl<V: Vertex> RenderData<V> {
    /// Adds two triangles, from four corners that go round.
    pub fn push_quad(&mut self, corners: [V; 4]) {
        self.indices.extend(QUAD_INDICES.map(|index| index + self.vertices.len() as u32));
        self.vertices.extend(corners);
    }

    /// Checks the indices. In a batch, a wrong index would quietly take another item's vertex.
    fn fault(&self) -> Option<IndexFault> {
        let (count, vertices) = (self.indices.len(), self.vertices.len());
        let past_end = self.indices.iter().find(|&&index| index as usize >= vertices);
        let past_end = past_end.map(|&index| IndexFault::IndexPastEnd { index, vertices });
        past_end.or((count % 3 != 0).then_some(IndexFault::PartialTriangle { count }))
    }
}

/// An assembler, with the data that it last made. It derefs to the assembler, and changing that
/// marks the data as stale.
pub struct Assembled<A: Assembler> {
    assembler: A,
    data: RenderData<A::Vertex>,
    fault: Option<IndexFault>,
    stale: bool,
}

impl<A: Assembler> Assembled<A> {
    /// Wraps an assembler, without running it yet.
    pub fn new(assembler: A) -> Self {
        let data = RenderData { vertices: Vec::new(), indices: Vec::new() };
        Self { assembler, data, fault: None, stale: true }
    }

    /// The assembler's triangles, made anew if it has changed.
    pub fn render_data(&mut self) -> &RenderData<A::Vertex> {
        if std::mem::take(&mut self.stale) {
            self.data.vertices.clear();
            self.data.indices.clear();
            self.assembler.update_render_data(&mut self.data);
            self.fault = self.data.fault();
        }
        &self.data
    }

    pub(super) fn geometry(&mut self) -> (Item<'_>, Geometry<'_>) {
        self.render_data();
        let RenderData { vertices, indices } = &self.data;
        let (format, fault) = (VertexFormat::of::<A::Vertex>(), self.fault);
        (
            self.assembler.item(),
            Geometry { format, vertices: bytemuck::cast_slice(vertices), indices, fault },
        )
    }
}

impl<A: Assembler + fmt::Debug> fmt::Debug for Assembled<A> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Assembled").field(&self.assembler).finish()
    }
}

impl<A: Assembler> Deref for Assembled<A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.assembler
    }
}

impl<A: Assembler> DerefMut for Assembled<A> {
    fn deref_mut(&mut self) -> &mut A {
        self.stale = true;
        &mut self.assembler
    }
}

/// An item's triangles, with the type of its vertices forgotten.
#[derive(Clone, Copy)]
pub(super) struct Geometry<'a> {
    pub format: VertexFormat,
    pub vertices: &'a [u8],
    pub indices: &'a [u32],
    pub fault: Option<IndexFault>,
}

impl Geometry<'_> {
    pub fn vertex_count(&self) -> usize {
        self.vertices.len() / self.format.stride
    }
}

impl Scene2D<'_> {
    /// The second step of drawing an assembler: copies its triangles into the batch.
    pub(super) fn draw_geometry(&mut self, item: Item, geometry: Geometry) {
        if let Some(fault) = geometry.fault {
            self.keep_first_error::<()>(Err(AssetError::from(fault).into()));
        } else if !geometry.indices.is_empty() {
            let kind = ItemKind::Triangles(geometry.format, item.effect);
            let tex_index = self.make_room(kind, item.blend, item.image, geometry.vertex_count());
            let batch = &mut self.batcher.batch;
            batch.push_triangles(&geometry, VertexTag { tex_index, entity: item.entity });
            // A user's assembler may pass on a sprite's item, with vertices of another kind.
            if let Some(cell) = item.cell.filter(|_| geometry.format.is::<SpriteVertex>()) {
                batch.mark_cell(geometry.vertex_count(), cell);
            }
        }
    }
}

/// A vertex type, as a value.
#[derive(Clone, Copy)]
pub(super) struct VertexFormat {
    pub id: TypeId,
    pub stride: usize,
    pub layout: fn() -> BufferLayout,
}

impl VertexFormat {
    pub fn of<V: Vertex>() -> Self {
        Self { id: TypeId::of::<V>(), stride: size_of::<V>().max(1), layout: V::layout }
    }

    pub fn is<V: Vertex>(&self) -> bool {
        self.id == TypeId::of::<V>()
    }
}

/// What is wrong with an item's indices. It is reported each time that the item is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) enum IndexFault {
    IndexPastEnd { index: u32, vertices: usize },
    PartialTriangle { count: usize },
}

impl From<IndexFault> for AssetError {
    fn from(fault: IndexFault) -> Self {
        match fault {
            IndexFault::IndexPastEnd { index, vertices } => Self::IndexPastEnd { index, vertices },
            IndexFault::PartialTriangle { count } => Self::PartialTriangle { count },
        }
    }
}
