//! The part that all kinds of buffer share: a GL buffer object, and its size for bounds checks.

use std::cell::Cell;

use bytemuck::Pod;

use super::object::Object;
use super::{Context, GlError, Result};

/// A GL buffer object. It is `pub` only because a sealed trait returns it, and cannot be named
/// outside the backend.
pub struct Buffer {
    pub(super) object: Object<glow::Buffer>,
    /// The target that the buffer is bound to when it is filled. Index buffers, and only they, use
    /// `COPY_WRITE_BUFFER`.
    target: u32,
    usage: u32,
    size: Cell<usize>,
    /// The most bytes that the buffer has ever held.
    largest_size: Cell<usize>,
    /// Whether a shader may have written to the buffer since the CPU last filled it.
    pub written_by_gpu: Cell<bool>,
}

debug_as!(Buffer, |buffer| { size: buffer.size() });

impl Buffer {
    pub fn new(context: &Context, target: u32, usage: u32) -> Result<Self> {
        let object = Object::new(context, context.gl().create_buffer())?;
        let (size, largest_size) = (Cell::new(0), Cell::new(0));
        let written_by_gpu = Cell::new(false);
        let buffer = Self { object, target, usage, size, largest_size, written_by_gpu };
        if super::IS_WEBGL && target == glow::COPY_WRITE_BUFFER {
            // WebGL keeps a buffer to the kind of data that it is first bound for.
            context.state().unbind_vertex_array(context.gl());
            context.gl().bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffer.object.name));
        }
        // Only the first binding turns a name into an object.
        buffer.bind();
        Ok(buffer)
    }

    pub fn size(&self) -> usize {
        self.size.get()
    }

    pub fn was_never_filled(&self) -> bool {
        self.largest_size.get() == 0
    }

    pub fn bind(&self) {
        let context = &self.object.context;
        context.state().bind_buffer(context.gl(), self.target, self.object.name);
    }

    /// Replaces the contents. The driver gives us fresh memory and keeps the old for the draws
    /// that still need it, so this never waits for the GPU.
    pub fn set_data(&self, bytes: &[u8]) -> Result<()> {
        GlError::check_limit("a buffer's size in bytes", bytes.len(), i32::MAX as u32)?;
        let context = &self.object.context;
        self.bind();
        context.gl().buffer_data_u8_slice(self.target, bytes, self.usage);
        context.count(|counters| counters.uploaded_bytes += bytes.len() as u64);

        // `glGetError` stalls some drivers, so a refilled buffer checks for memory only when it
        // grows.
        if bytes.len() > self.largest_size.get() {
            self.size.set(0);
            context.gl().check_memory("a buffer")?;
            self.largest_size.set(bytes.len());
        }
        self.size.set(bytes.len());
        self.written_by_gpu.set(false);
        Ok(())
    }

    /// Reads the whole buffer back. This waits for the GPU.
    pub fn contents<T: Pod>(&self) -> Result<Vec<T>> {
        let size = self.size();
        if size.checked_rem(size_of::<T>()) != Some(0) {
            return Err(GlError::BufferReadType { size, requested: std::any::type_name::<T>() });
        }
        let mut values = vec![T::zeroed(); size / size_of::<T>()];
        if size > 0 {
            self.read(0, bytemuck::cast_slice_mut(&mut values));
        }
        self.object.context.check_not_lost().map(|()| values)
    }

    /// Fills `bytes` from `offset` on. The buffer must be long enough. This waits for the GPU.
    pub fn read(&self, offset: usize, bytes: &mut [u8]) {
        let gl = self.object.context.gl();
        self.bind();
        if !gl.version.es || super::IS_WEBGL {
            return gl.get_buffer_sub_data(self.target, offset as i32, bytes);
        }
        let mapped =
            gl.map_buffer_range(self.target, offset as i32, bytes.len() as i32, glow::MAP_READ_BIT);
        if !mapped.is_null() {
            // SAFETY: the driver has mapped this many bytes, until they are unmapped.
            bytes.copy_from_slice(unsafe { std::slice::from_raw_parts(mapped, bytes.len()) });
            gl.unmap_buffer(self.target);
        }
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) -> Result<()> {
        let (length, size) = (bytes.len(), self.size());
        if offset.checked_add(length).is_none_or(|end| end > size) {
            return Err(GlError::WritePastEnd { offset, length, size });
        }
        self.bind();
        self.object.context.gl().buffer_sub_data_u8_slice(self.target, offset as i32, bytes);
        self.object.context.count(|counters| counters.uploaded_bytes += length as u64);
        Ok(())
    }
}
