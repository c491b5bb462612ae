//! Vertices on the GPU, with the layout that says what their bytes mean.

use std::rc::Rc;

use bytemuck::Pod;

use super::buffer::Buffer;
use super::{Context, GlError, Result};
use crate::spec::{BufferLayout, Vertex};

/// A buffer of vertices, or of instances. A clone shares the bytes but has its own layout.
#[derive(Clone, Debug)]
pub struct VertexBuffer {
    pub(super) buffer: Rc<Buffer>,
    layout: BufferLayout,
}

impl VertexBuffer {
    /// Creates a buffer for data that seldom changes. It needs a [layout](Self::set_layout) before
    /// it can be used.
    pub fn new<T: Pod>(context: &Context, data: &[T]) -> Result<Self> {
        let buffer = Buffer::new(context, glow::ARRAY_BUFFER, glow::STATIC_DRAW)?;
        buffer.set_data(bytemuck::cast_slice(data))?;
        Ok(Self { buffer: Rc::new(buffer), layout: BufferLayout::default() })
    }

    /// Creates a buffer for vertices that seldom change, with the layout of their struct.
    pub fn from_vertices<V: Vertex>(context: &Context, vertices: &[V]) -> Result<Self> {
        Ok(Self { layout: V::layout(), ..Self::new(context, vertices)? })
    }

    /// Creates an empty buffer that [`set_data`](Self::set_data) will refill often.
    pub fn streamed(context: &Context, layout: BufferLayout) -> Result<Self> {
        let buffer = Buffer::new(context, glow::ARRAY_BUFFER, glow::STREAM_DRAW)?;
        Ok(Self { buffer: Rc::new(buffer), layout })
    }

    /// Sets the layout of the buffer's bytes. A vertex array keeps the layout that the buffer had
    /// when it was added.
    pub fn set_layout(&mut self, layout: impl Into<BufferLayout>) {
        self.layout = layout.into();
    }

    /// The layout of the buffer's bytes.
    pub fn layout(&self) -> &BufferLayout {
        &self.layout
    }

    /// Replaces the contents with data of any length.
    pub fn set_data<T: Pod>(&self, data: &[T]) -> Result<()> {
        self.check_whole_vertices(size_of_val(data))?;
        self.buffer.set_data(bytemuck::cast_slice(data))
    }

    /// Overwrites a part of the contents, starting `offset` bytes in.
    pub fn write<T: Pod>(&self, offset: usize, data: &[T]) -> Result<()> {
        self.buffer.write(offset, bytemuck::cast_slice(data))
    }

    /// Reads the contents back. This waits for the GPU.
    pub fn read<T: Pod>(&self) -> Result<Vec<T>> {
        self.buffer.contents()
    }

    /// The present size in bytes.
    pub fn size(&self) -> usize {
        self.buffer.size()
    }

    /// The present number of vertices, or 0 if there is no layout.
    pub fn vertex_count(&self) -> u32 {
        (self.size() as u32).checked_div(self.layout.stride()).unwrap_or(0)
    }

    pub(super) fn check_whole_vertices(&self, size: usize) -> Result<()> {
        let stride = self.layout.stride();
        match size.checked_rem(stride as usize) {
            None | Some(0) => Ok(()),
            Some(_) => Err(GlError::PartialVertex { size, stride }),
        }
    }
}
