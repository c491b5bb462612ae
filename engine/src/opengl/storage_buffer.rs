//! Memory that shaders can write to.

use std::rc::Rc;

use bytemuck::Pod;

use super::buffer::Buffer;
use super::{AtomicCounterBuffer, Context, Feature, IndirectBuffer, Result, VertexBuffer};

/// The contents of a `layout(std430) buffer` block. Give it to a shader with
/// [`Shader::set_storage_buffer`](crate::Shader::set_storage_buffer).
///
/// std430 packs arrays tightly, but still aligns a `vec3` to 16 bytes.
#[derive(Debug)]
#[doc(alias = "SSBO")]
pub struct StorageBuffer {
    pub(super) buffer: Rc<Buffer>,
}

impl StorageBuffer {
    /// Creates a buffer that holds `data`.
    pub fn new<T: Pod>(context: &Context, data: &[T]) -> Result<Self> {
        context.require(Feature::StorageBuffers)?;
        let buffer = Buffer::new(context, glow::SHADER_STORAGE_BUFFER, glow::DYNAMIC_COPY)?;
        buffer.set_data(bytemuck::cast_slice(data))?;
        Ok(Self { buffer: Rc::new(buffer) })
    }

    /// Replaces the contents with data of any length.
    pub fn set_data<T: Pod>(&self, data: &[T]) -> Result<()> {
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
}

/// A buffer that shaders can use as plain memory: a [`StorageBuffer`], a [`VertexBuffer`] whose
/// vertices a shader moves, an [`IndirectBuffer`] whose draws it decides, or an
/// [`AtomicCounterBuffer`].
pub trait AsStorage: Sealed {}

/// Keeps [`AsStorage`] to our own buffers.
pub trait Sealed {
    fn buffer(&self) -> &Rc<Buffer>;
}

macro_rules! as_storage {
    ($($type:ty),*) => {$(
        impl AsStorage for $type {}
        impl Sealed for $type {
            fn buffer(&self) -> &Rc<Buffer> {
                &self.buffer
            }
        }
    )*};
}

as_storage!(StorageBuffer, VertexBuffer, IndirectBuffer, AtomicCounterBuffer);
