//! Keeps a cell of a sprite sheet from showing its neighbours in the smaller mip levels.
//!
//! Each vertex of such a cell also carries the cell's edges, to which `sheet_cell.glsl` clamps. They
//! are in a third vertex buffer, which only a batch with such cells has.

use nalgebra_glm::Vec2;

use super::batch::Batch;
use crate::opengl::{Context, VertexArray, VertexBuffer};
use crate::renderer::Result;
use crate::spec::Vertex;

crate::vertex! {
    /// The left, bottom, right and top of a cell in its sheet. All zero is no cell.
    #[derive(Debug, Default, PartialEq)]
    pub(super) struct SheetCell {
        edges: [u16; 4] => "a_SheetCell".normalize(),
    }
}

/// Cells are for `SpriteVertex` only, which leaves this attribute location free.
const LOCATION: u32 = 13;

impl SheetCell {
    /// The cell between the texture coordinates of its bottom left and its top right.
    pub fn new(low: Vec2, high: Vec2) -> Self {
        Self { edges: [low.x, low.y, high.x, high.y].map(|edge| (edge * 65_535.0).round() as u16) }
    }
}

impl Batch {
    /// Says that the last `vertices` vertices show one cell of a sheet.
    pub fn mark_cell(&mut self, vertices: usize, cell: SheetCell) {
        self.expand_instances();
        self.cells.resize(self.tags.len() - vertices, SheetCell::default());
        self.cells.resize(self.tags.len(), cell);
    }
}

#[derive(Default)]
pub(super) struct CellBuffers {
    /// The buffer of cells, and a vertex array that has it beside the batch's own two. They are made
    /// when they are first needed.
    buffers: Option<(VertexArray, VertexBuffer)>,
    is_in_use: bool,
}

impl CellBuffers {
    /// `plain` makes a vertex array over the batch's own buffers.
    pub fn upload(
        &mut self,
        context: &Context,
        cells: &mut Vec<SheetCell>,
        vertex_count: usize,
        plain: impl FnOnce() -> Result<VertexArray>,
    ) -> Result<()> {
        self.is_in_use = !cells.is_empty();
        if !self.is_in_use {
            return Ok(());
        }
        let (_, buffer) = match &mut self.buffers {
            Some(buffers) => buffers,
            none => {
                let (mut vertex_array, buffer) =
                    (plain()?, VertexBuffer::streamed(context, SheetCell::layout())?);
                vertex_array.add_vertex_buffer_at(LOCATION, &buffer)?;
                none.insert((vertex_array, buffer))
            }
        };
        cells.resize(vertex_count, SheetCell::default());
        buffer.set_data(cells)
    }

    /// The vertex array to draw with, if the last batch had any cells.
    pub fn in_use(&self) -> Option<&VertexArray> {
        self.buffers.as_ref().filter(|_| self.is_in_use).map(|(vertex_array, _)| vertex_array)
    }
}
