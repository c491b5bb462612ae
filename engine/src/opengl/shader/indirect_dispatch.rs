//! Dispatches whose counts are in a buffer, where an earlier shader can decide them.

use super::Shader;
use crate::opengl::{AsStorage, Feature, GlError, Result};

impl Shader {
    /// Runs a compute shader on the work groups that `buffer` asks for: three `u32`s, for x, y and
    /// z, that start `offset` bytes in.
    ///
    /// If a shader wrote the counts and the context is robust, the CPU never sees them. Otherwise
    /// they are read back and checked against the driver's limit first, which waits for the GPU.
    #[doc(alias = "glDispatchComputeIndirect")]
    pub fn dispatch_indirect(&self, buffer: &impl AsStorage, offset: usize) -> Result<()> {
        let (context, buffer) = (self.context(), buffer.buffer());
        context.require(Feature::IndirectDispatch)?;
        context.check_owns("buffer", &buffer.object.context)?;
        self.check_is_compute()?;

        let (mut groups, size) = ([0_u32; 3], buffer.size());
        if !offset.is_multiple_of(4) || offset.saturating_add(size_of_val(&groups)) > size {
            return Err(GlError::DispatchOffset { offset, size });
        }
        if !(buffer.written_by_gpu.get() && context.is_robust()) {
            buffer.read(offset, bytemuck::bytes_of_mut(&mut groups));
            self.check_work_groups(groups)?;
        }

        self.bind_and_dispatch(|| {
            context.gl().bind_buffer(glow::DISPATCH_INDIRECT_BUFFER, Some(buffer.object.name));
            // SAFETY: the buffer holds three counts at this offset. They were found to be within
            // the limit, or else the context is robust.
            unsafe { context.gl().dispatch_compute_indirect(offset as i32) };
        })
    }
}
