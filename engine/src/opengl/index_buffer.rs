//! Index buffers, which list the order in which vertices are drawn.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bytemuck::Pod;

use super::buffer::Buffer;
use super::{Context, GlError, Result};

/// A type that an index can have: `u16` or `u32`.
pub trait Index: Pod + Ord + Into<u32> + Sealed {}
impl Index for u16 {}
impl Index for u32 {}

/// Keeps [`Index`] to the two types that GL can draw with.
pub trait Sealed {}
impl Sealed for u16 {}
impl Sealed for u32 {}

/// A buffer of 16-bit or 32-bit indices. Clones share one GL buffer.
///
/// It remembers its largest index, so that a draw can be checked without reading it back.
#[derive(Clone, Debug)]
pub struct IndexBuffer(Rc<Shared>);

#[derive(Debug)]
struct Shared {
    buffer: Buffer,
    /// Whether an index with all bits set is a primitive restart.
    restarts: bool,
    index_size: Cell<u32>,
    largest: Cell<Option<u32>>,
    /// The running maximum of the indices, for checking partial draws. It is empty until one needs
    /// it.
    largest_so_far: RefCell<Vec<u32>>,
}

impl IndexBuffer {
    /// Creates a buffer for indices that seldom change.
    pub fn new<I: Index>(context: &Context, indices: &[I]) -> Result<Self> {
        let buffer = Self::empty(context, glow::STATIC_DRAW, false)?;
        buffer.set_data(indices).map(|()| buffer)
    }

    /// Creates a buffer with primitive restart: `u16::MAX`, or `u32::MAX`, ends a strip, a loop or
    /// a fan and starts another.
    #[doc(alias = "primitive_restart")]
    pub fn with_restart<I: Index>(context: &Context, indices: &[I]) -> Result<Self> {
        let buffer = Self::empty(context, glow::STATIC_DRAW, true)?;
        buffer.set_data(indices).map(|()| buffer)
    }

    /// Creates an empty buffer that [`set_data`](Self::set_data) will refill often.
    pub fn streamed(context: &Context) -> Result<Self> {
        Self::empty(context, glow::STREAM_DRAW, false)
    }

    fn empty(context: &Context, usage: u32, restarts: bool) -> Result<Self> {
        // Binding to GL_ELEMENT_ARRAY_BUFFER would change whichever vertex array is bound.
        let buffer = Buffer::new(context, glow::COPY_WRITE_BUFFER, usage)?;
        let (index_size, largest) = (Cell::new(4), Cell::new(None));
        Ok(Self(Rc::new(Shared {
            buffer,
            restarts,
            index_size,
            largest,
            largest_so_far: RefCell::default(),
        })))
    }

    /// Replaces the contents with any number of indices, of either width.
    pub fn set_data<I: Index>(&self, indices: &[I]) -> Result<()> {
        let largest = self.largest_of(indices);
        if self.must_widen::<I>(largest) {
            return self.set_data(&self.widened(indices));
        }
        self.0.buffer.set_data(bytemuck::cast_slice(indices))?;
        self.0.index_size.set(size_of::<I>() as u32);
        self.0.largest.set(largest);
        self.0.largest_so_far.take();
        Ok(())
    }

    /// Overwrites some of the indices, starting with the one at `first`. If their width is not the
    /// buffer's, this waits for the GPU.
    pub fn write<I: Index>(&self, first: usize, indices: &[I]) -> Result<()> {
        let (size, largest) = (self.index_size() as usize, self.largest_of(indices));
        if size_of::<I>() == size && !self.must_widen::<I>(largest) {
            self.0.buffer.write(first.saturating_mul(size), bytemuck::cast_slice(indices))?;
            self.0.largest.update(|earlier| earlier.max(largest));
            self.0.largest_so_far.take();
            return Ok(());
        }
        let mut all = self.read()?;
        let end = first.saturating_add(indices.len());
        GlError::check_limit("the end of the indices to write", end, self.count())?;
        all[first..end].copy_from_slice(&self.widened(indices));
        self.set_data(&all)
    }

    /// Reads the indices back, with `u32::MAX` for a restart. This waits for the GPU.
    pub fn read(&self) -> Result<Vec<u32>> {
        match self.index_size() {
            2 => Ok(self.widened(&self.0.buffer.contents::<u16>()?)),
            _ => self.0.buffer.contents(),
        }
    }

    /// The number of indices.
    pub fn count(&self) -> u32 {
        self.0.buffer.size() as u32 / self.index_size()
    }

    /// The largest index since the contents were last replaced, unless the buffer is empty.
    pub fn largest_index(&self) -> Option<u32> {
        self.0.largest.get()
    }

    /// The largest of the first `count` indices. After a change, this reads them back once.
    pub(super) fn largest_before(&self, count: u32) -> Result<Option<u32>> {
        let mut so_far = self.0.largest_so_far.borrow_mut();
        if so_far.is_empty() {
            let mut largest = 0;
            for index in self.read()? {
                largest = if self.is_restart(index) { largest } else { largest.max(index) };
                so_far.push(largest);
            }
        }
        Ok(so_far[..count as usize].last().copied())
    }

    /// The size of one index in bytes: 2 or 4.
    pub fn index_size(&self) -> u32 {
        self.0.index_size.get()
    }

    pub(super) fn buffer(&self) -> &Buffer {
        &self.0.buffer
    }

    pub(super) fn restart_index(&self) -> Option<u32> {
        self.0.restarts.then(|| all_ones(self.index_size() as usize))
    }

    fn is_restart<I: Index>(&self, index: I) -> bool {
        self.0.restarts && index.into() == all_ones(size_of::<I>())
    }

    fn largest_of<I: Index>(&self, indices: &[I]) -> Option<u32> {
        let indices = indices.iter().copied();
        let largest = match self.0.restarts {
            true => indices.filter(|&index| !self.is_restart(index)).reduce(I::max),
            false => indices.reduce(I::max),
        };
        largest.map(Into::into)
    }

    /// Whether 16-bit indices must be stored in 32 bits. WebGL always takes a 16-bit 65535 for a
    /// restart, and we treat all of OpenGL ES alike.
    fn must_widen<I: Index>(&self, largest: Option<u32>) -> bool {
        size_of::<I>() == 2 && largest == Some(0xffff) && self.0.buffer.object.context.version().es
    }

    fn widened<I: Index>(&self, indices: &[I]) -> Vec<u32> {
        let widen = |&index: &I| if self.is_restart(index) { u32::MAX } else { index.into() };
        indices.iter().map(widen).collect()
    }
}

fn all_ones(bytes: usize) -> u32 {
    u32::MAX >> (32 - 8 * bytes)
}
