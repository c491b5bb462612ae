//! Custom geometry and custom vertex formats that stay in the batch.

use std::any::TypeId;
use std::fmt;
use std::ops::{Deref, DerefMut};

use super::Item;
use crate::asset::AssetError;
use crate::spec::{BufferLayout, Vertex};

/// Makes the triangles of one 2D item, in a vertex format of its own choosing.
///
/// Drawing takes two steps, as in Cocos Creator's article on custom vertex formats.
/// [`update_render_data`](Self::update_render_data) runs only when the assembler has changed. Then,
/// every frame, the renderer copies the result into the batch and adds the batch's vertex count to
/// each index.
pub trait Assembler {
    /// Its format, which is checked against the shader. It may use locations 0 to 13.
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
    /// Any number.
    pub vertices: Vec<V>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

pub(super) const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 3, 0];

impl<V: Vertex> RenderData<V> {
    /// Adds two triangles, from four corners that go round.
    pub fn push_quad(&mut self, corners: [V; 4]) {
        self.indices.extend(QUAD_INDICES.map(|index| index + self.vertices.len() as u32));
        self.vertices.extend(corners);
    }

    /// In a batch, a wrong index would quietly take another item's vertex.
    fn fault(&self) -> Option<Fault> {
        let (count, vertices) = (self.indices.len(), self.vertices.len());
        let past_end = self.indices.iter().find(|&&index| index as usize >= vertices);
        let past_end = past_end.map(|&index| Fault::IndexPastEnd { index, vertices });
        past_end.or((count % 3 != 0).then_some(Fault::PartialTriangle { count }))
    }
}

/// An assembler, with the data that it last made. It derefs to the assembler, and changing that
/// marks the data as stale.
pub struct Assembled<A: Assembler> {
    assembler: A,
    data: RenderData<A::Vertex>,
    fault: Option<Fault>,
    stale: bool,
}

impl<A: Assembler> Assembled<A> {
    /// Wraps an assembler, without running it yet.
    pub fn new(assembler: A) -> Self {
        let data = RenderData { vertices: Vec::new(), indices: Vec::new() };
        Self { assembler, data, fault: None, stale: true }
    }

    /// Its triangles, made anew if the assembler has changed.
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
        let (format, fault) = (Format::of::<A::Vertex>(), self.fault);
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
    pub format: Format,
    pub vertices: &'a [u8],
    pub indices: &'a [u32],
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub id: TypeId,
    pub stride: usize,
    pub layout: fn() -> BufferLayout,
}

impl Format {
    pub fn of<V: Vertex>() -> Self {
        Self { id: TypeId::of::<V>(), stride: size_of::<V>().max(1), layout: V::layout }
    }

    pub fn is<V: Vertex>(&self) -> bool {
        self.id == TypeId::of::<V>()
    }
}

/// What is wrong with an item's indices. It is reported each time that the item is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    IndexPastEnd { index: u32, vertices: usize },
    PartialTriangle { count: usize },
}

impl From<Fault> for AssetError {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::IndexPastEnd { index, vertices } => Self::IndexPastEnd { index, vertices },
            Fault::PartialTriangle { count } => Self::PartialTriangle { count },
        }
    }
}
