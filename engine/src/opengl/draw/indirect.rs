//! Draws whose counts are in a buffer, where a compute shader can decide them.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use bytemuck::{Pod, Zeroable};

use crate::opengl::buffer::Buffer;
use crate::opengl::{Context, Feature, GlError, RenderCommand, Result, Shader, VertexArray};

/// One draw in an [`IndirectBuffer`]. In GLSL it is five `uint`s, of which the last two stay 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct IndirectDraw {
    /// The number of indices, or of vertices if there is no index buffer.
    pub count: u32,
    /// The number of instances.
    pub instances: u32,
    /// The first index, or the first vertex.
    pub first: u32,
    /// The base vertex and the base instance, which not every driver has.
    bases: [u32; 2],
}

impl IndirectDraw {
    /// Describes a draw of a range of indices or vertices, with this many instances.
    pub fn new(elements: Range<u32>, instances: u32) -> Self {
        Self { count: elements.len() as u32, instances, first: elements.start, bases: [0; 2] }
    }
}

/// A list of draws on the GPU.
#[derive(Debug)]
pub struct IndirectBuffer {
    pub(in crate::opengl) buffer: Rc<Buffer>,
    /// A copy of the buffer's contents, so that draws can be bounds-checked without reading it
    /// back.
    draws: RefCell<Vec<IndirectDraw>>,
}

impl IndirectBuffer {
    /// Creates a buffer that holds `draws`.
    pub fn new(context: &Context, draws: &[IndirectDraw]) -> Result<Self> {
        context.require(Feature::IndirectDraws)?;
        let buffer = Rc::new(Buffer::new(context, glow::DRAW_INDIRECT_BUFFER, glow::DYNAMIC_COPY)?);
        let indirect = Self { buffer, draws: RefCell::default() };
        indirect.set_data(draws).map(|()| indirect)
    }

    /// Replaces the draws.
    pub fn set_data(&self, draws: &[IndirectDraw]) -> Result<()> {
        self.draws.borrow_mut().clear();
        self.buffer.set_data(bytemuck::cast_slice(draws))?;
        self.draws.borrow_mut().extend(draws);
        Ok(())
    }

    /// Reads the draws back. This waits for the GPU.
    pub fn read(&self) -> Result<Vec<IndirectDraw>> {
        self.buffer.contents()
    }

    fn check_against(&self, vertex_array: &VertexArray) -> Result<()> {
        if self.buffer.written_by_gpu.get() {
            if self.buffer.object.context.is_robust() {
                return vertex_array.check_draw(&(0..0), &(0..0));
            }
            self.draws.replace(self.read()?);
            self.buffer.written_by_gpu.set(false);
        }
        for &IndirectDraw { count, instances, first, bases } in self.draws.borrow().iter() {
            let what = "the base vertex or instance of an indirect draw";
            GlError::check_limit(what, bases[0].max(bases[1]) as usize, 0)?;
            vertex_array.check_draw(&(first..first.saturating_add(count)), &(0..instances))?;
        }
        Ok(())
    }
}

impl RenderCommand<'_> {
    /// Issues every draw that is listed in `draws`.
    ///
    /// If a shader wrote them, and the driver does not guard against draws past the end of a
    /// buffer, they are read back and checked first, which waits for the GPU.
    pub fn draw_indirect(
        &self,
        shader: &Shader,
        vertex_array: &VertexArray,
        draws: &IndirectBuffer,
    ) -> Result<()> {
        self.target.context().check_owns("indirect buffer", &draws.buffer.object.context)?;
        draws.check_against(vertex_array)?;
        self.bind_and_draw(shader, vertex_array, None, |gl, mode| {
            draws.buffer.bind();
            for offset in (0..draws.buffer.size() as i32).step_by(size_of::<IndirectDraw>()) {
                // SAFETY: the buffer holds a whole draw at this offset. That draw was found to lie
                // inside its buffers, or else the context is robust.
                unsafe {
                    match vertex_array.index_type() {
                        None => gl.draw_arrays_indirect_offset(mode, offset),
                        Some((index, _)) => gl.draw_elements_indirect_offset(mode, index, offset),
                    }
                }
            }
        })
    }
}
