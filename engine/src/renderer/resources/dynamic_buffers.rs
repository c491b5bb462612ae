//! The GPU's copy of a `DynamicMesh`, which takes in only what has changed.

use crate::asset::SharedGeometry;
use crate::opengl::{Context, IndexBuffer, VertexBuffer};
use crate::renderer::Result;

pub(super) struct DynamicBuffers {
    pub vertices: VertexBuffer,
    pub indices: IndexBuffer,
    /// The revision of the geometry that they hold.
    revision: u64,
}

impl DynamicBuffers {
    pub fn new(context: &Context, shared: &SharedGeometry) -> Result<Self> {
        let mut vertices = VertexBuffer::new::<u8>(context, &[])?;
        vertices.set_layout((shared.layout)());
        Ok(Self { vertices, indices: IndexBuffer::new::<u32>(context, &[])?, revision: 0 })
    }

    pub fn update(&mut self, shared: &SharedGeometry) -> Result<()> {
        let geometry = shared.lock();
        if self.revision < geometry.replaced_at {
            self.vertices.set_data(&geometry.vertices)?;
            self.indices.set_data(&geometry.indices)?;
        } else if self.revision < geometry.revision {
            let stride = self.vertices.layout().stride() as usize;
            for range in geometry.changed_vertices(self.revision) {
                let bytes = range.start * stride..range.end * stride;
                self.vertices.write(bytes.start, &geometry.vertices[bytes])?;
            }
            for range in geometry.changed_indices(self.revision) {
                self.indices.write(range.start, &geometry.indices[range])?;
            }
        }
        self.revision = geometry.revision;
        Ok(())
    }
}
