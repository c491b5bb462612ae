//! Bounds checks that keep a draw inside its buffers, which GL itself does not promise.

use std::ops::Range;

use crate::mistake;
use crate::opengl::{GlError, Result, Shader, VertexArray, VertexBuffer};

impl VertexArray {
    /// The range of all the indices, or of all the vertices if there is no index buffer.
    pub(in crate::opengl) fn whole_range(&self, shader: &Shader) -> Range<u32> {
        let indices = self.index_buffer().map(|buffer| buffer.count());
        let count = indices.or(self.shortest_buffer(false).map(VertexBuffer::vertex_count));
        // A buffer that was filled before may well be empty for one frame.
        let never_filled = match self.index_buffer() {
            Some(indices) => indices.buffer().was_never_filled(),
            None => self.buffers(false).all(|vertices| vertices.buffer.was_never_filled()),
        };
        if never_filled && !self.has_warned.replace(true) {
            mistake::warn(format_args!(
                "{} draws nothing, since its vertex array is empty. For vertices that come from \
                 `gl_VertexID`, give their number to `draw_range`",
                shader.name()
            ));
        }
        0..count.unwrap_or(0)
    }

    /// Checks that every index, vertex and instance of a draw lies inside its buffer.
    pub(in crate::opengl) fn check_draw(
        &self,
        elements: &Range<u32>,
        instances: &Range<u32>,
    ) -> Result<()> {
        let length =
            |per_instance| self.shortest_buffer(per_instance).map(VertexBuffer::vertex_count);
        check_range("instances", instances, length(true))?;

        let vertices = length(false);
        let Some(index_buffer) = self.index_buffer() else {
            self.check_equal_lengths(elements.end)?;
            return check_range("vertices", elements, vertices);
        };
        check_range("indices", elements, Some(index_buffer.count()))?;
        let Some((index, vertices)) = index_buffer.largest_index().zip(vertices) else {
            return Ok(());
        };
        // A batch renderer has indices for more quads than it draws.
        let is_partial = index >= vertices && elements.end < index_buffer.count();
        let index =
            if is_partial { index_buffer.largest_before(elements.end)? } else { Some(index) };
        let Some(index) = index else { return Ok(()) };
        self.check_equal_lengths(index.saturating_add(1))?;
        if index < vertices { Ok(()) } else { Err(GlError::IndexPastEnd { index, vertices }) }
    }

    /// GL's constant for the type of the indices, and the size of one in bytes.
    pub(in crate::opengl) fn index_type(&self) -> Option<(u32, i32)> {
        self.index_buffer().map(|buffer| match buffer.index_size() {
            2 => (glow::UNSIGNED_SHORT, 2),
            _ => (glow::UNSIGNED_INT, 4),
        })
    }

    /// Reports per-vertex buffers that differ in length, which usually means a forgotten
    /// `per_instance()`.
    fn check_equal_lengths(&self, needs: u32) -> Result<()> {
        let mut buffers = self.buffers(false);
        let Some(first) = buffers.next() else { return Ok(()) };
        let vertices = first.vertex_count();
        let Some(odd) = buffers.find(|other| other.vertex_count() != vertices) else {
            return Ok(());
        };
        let name = |buffer: &VertexBuffer| buffer.layout().elements()[0].name().to_owned();
        let has = odd.vertex_count();
        if has < needs && needs <= vertices {
            return Err(GlError::ShortBuffer { name: name(odd), needs, has });
        }
        if !self.has_warned.replace(true) {
            mistake::warn(format_args!(
                "the buffer that holds `{}` has {has} vertices, but that of `{}` has {vertices}. \
                 If it holds one for each instance, its layout needs `per_instance()`",
                name(odd),
                name(first)
            ));
        }
        Ok(())
    }

    fn buffers(&self, per_instance: bool) -> impl Iterator<Item = &VertexBuffer> {
        self.vertex_buffers()
            .filter(move |buffer| buffer.layout().is_per_instance() == per_instance)
    }

    fn shortest_buffer(&self, per_instance: bool) -> Option<&VertexBuffer> {
        self.buffers(per_instance).min_by_key(|buffer| buffer.vertex_count())
    }
}

fn check_range(what: &'static str, range: &Range<u32>, available: Option<u32>) -> Result<()> {
    let (Range { start, end }, available) = (range.clone(), available.unwrap_or(i32::MAX as u32));
    let inside = start <= end && end <= available;
    if inside { Ok(()) } else { Err(GlError::DrawPastEnd { what, start, end, available }) }
}
