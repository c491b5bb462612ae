//! Counters that many shader invocations can raise at once, without losing a count.

use std::rc::Rc;

use super::buffer::Buffer;
use super::{Context, Feature, Result};

/// The values of a shader's `atomic_uint` uniforms. Give it to the shader with
/// [`Shader::set_atomic_counters`](crate::Shader::set_atomic_counters).
#[derive(Debug)]
pub struct AtomicCounterBuffer {
    pub(super) buffer: Rc<Buffer>,
}

impl AtomicCounterBuffer {
    /// Creates a buffer of counters that start at these values.
    pub fn new(context: &Context, values: &[u32]) -> Result<Self> {
        context.require(Feature::AtomicCounters)?;
        let buffer = Buffer::new(context, glow::ATOMIC_COUNTER_BUFFER, glow::DYNAMIC_COPY)?;
        buffer.set_data(bytemuck::cast_slice(values))?;
        Ok(Self { buffer: Rc::new(buffer) })
    }

    /// Replaces the counters, for instance with zeros at the start of a frame.
    pub fn set_data(&self, values: &[u32]) -> Result<()> {
        self.buffer.set_data(bytemuck::cast_slice(values))
    }

    /// Reads the counters back. This waits for the GPU.
    pub fn read(&self) -> Result<Vec<u32>> {
        self.buffer.contents()
    }
}
