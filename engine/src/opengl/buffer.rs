//! What vertex, index and uniform buffers share: bytes on the GPU, and a length that we can trust.

use std::cell::Cell;

use super::object::Object;
use super::{Context, GlError, Result};

pub(super) struct Buffer {
    pub object: Object<glow::Buffer>,
    /// Where it is bound to be filled.
    target: u32,
    usage: u32,
    size: Cell<usize>,
    largest_size: Cell<usize>,
}

impl Buffer {
    pub fn new(context: &Context, target: u32, usage: u32) -> Result<Self> {
        let object = Object::new(context, context.gl().create_buffer())?;
        let buffer = Self { object, target, usage, size: Cell::new(0), largest_size: Cell::new(0) };
        // Only the first binding turns a name into an object.
        buffer.bind();
        Ok(buffer)
    }

    pub fn size(&self) -> usize {
        self.size.get()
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

        // Asking stalls some drivers, so a buffer that is refilled asks only when it grows.
        if bytes.len() > self.largest_size.get() {
            self.size.set(0);
            context.gl().check_memory("a buffer")?;
            self.largest_size.set(bytes.len());
        }
        self.size.set(bytes.len());
        Ok(())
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
