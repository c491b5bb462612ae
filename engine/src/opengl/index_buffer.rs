//! The order in which vertices are drawn.

use std::cell::Cell;
use std::rc::Rc;

use bytemuck::Pod;

use super::buffer::Buffer;
use super::{Context, Result};

/// `u16` or `u32`.
pub trait Index: Pod + Ord + Into<u32> + Sealed {}
impl Index for u16 {}
impl Index for u32 {}

/// Keeps [`Index`] to the two types that GL can draw with.
pub trait Sealed {}
impl Sealed for u16 {}
impl Sealed for u32 {}

/// A buffer of 16-bit or 32-bit indices. A clone shares it.
///
/// It remembers its largest index, so that a draw can be checked without reading it back.
#[derive(Clone)]
pub struct IndexBuffer(Rc<Shared>);

struct Shared {
    buffer: Buffer,
    index_size: Cell<u32>,
    largest: Cell<Option<u32>>,
}

impl IndexBuffer {
    /// A buffer that is filled once.
    pub fn new<I: Index>(context: &Context, indices: &[I]) -> Result<Self> {
        let buffer = Self::empty(context, glow::STATIC_DRAW)?;
        buffer.set_data(indices)?;
        Ok(buffer)
    }

    /// An empty buffer that [`set_data`](Self::set_data) will refill often.
    pub fn streamed(context: &Context) -> Result<Self> {
        Self::empty(context, glow::STREAM_DRAW)
    }

    fn empty(context: &Context, usage: u32) -> Result<Self> {
        // Binding to GL_ELEMENT_ARRAY_BUFFER would change whichever vertex array is bound.
        let buffer = Buffer::new(context, glow::COPY_WRITE_BUFFER, usage)?;
        Ok(Self(Rc::new(Shared { buffer, index_size: Cell::new(4), largest: Cell::new(None) })))
    }

    /// Replaces the contents with any number of indices, of either width.
    pub fn set_data<I: Index>(&self, indices: &[I]) -> Result<()> {
        self.0.buffer.set_data(bytemuck::cast_slice(indices))?;
        self.0.index_size.set(size_of::<I>() as u32);
        self.0.largest.set(indices.iter().copied().reduce(I::max).map(Into::into));
        Ok(())
    }

    /// The number of indices.
    pub fn count(&self) -> u32 {
        self.0.buffer.size() as u32 / self.index_size()
    }

    /// The largest index, unless the buffer is empty.
    pub fn largest_index(&self) -> Option<u32> {
        self.0.largest.get()
    }

    /// The size of one index in bytes: 2 or 4.
    pub fn index_size(&self) -> u32 {
        self.0.index_size.get()
    }

    pub(super) fn buffer(&self) -> &Buffer {
        &self.0.buffer
    }
}
