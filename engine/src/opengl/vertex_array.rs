//! Vertex arrays: where a buffer layout becomes `glVertexAttribPointer` calls.

use std::cell::Cell;

use super::layout_checks::CheckedShaders;
use super::object::Object;
use super::{Context, IndexBuffer, Result, VertexBuffer};

/// The vertex buffers, and perhaps the index buffer, that one draw reads.
///
/// Elements take attribute locations in order, from one buffer on into the next. A matrix takes
/// one location for each column.
///
/// ```
/// use filbert::ShaderDataType::{Float3, Float4};
/// use filbert::prelude::*;
///
/// let context = Context::headless()?;
/// let vertices: [[f32; 7]; 3] = [
///     [-1.0, -1.0, 0.0, 1.0, 0.0, 0.0, 1.0],
///     [1.0, -1.0, 0.0, 1.0, 0.0, 0.0, 1.0],
///     [0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 1.0],
/// ];
/// let mut buffer = VertexBuffer::new(&context, &vertices)?;
/// buffer.set_layout([(Float3, "a_Position"), (Float4, "a_Color")]);
///
/// let mut vertex_array = VertexArray::new(&context)?;
/// vertex_array.add_vertex_buffer(&buffer)?;
/// vertex_array.set_index_buffer(&IndexBuffer::new(&context, &[0_u16, 1, 2])?)?;
///
/// let shader = Shader::load(&context, "filbert:/shaders/demos/triangle.glsl")?;
/// let specification = FramebufferSpecification::new(8, 8, [TextureFormat::Rgba8]);
/// let target = Framebuffer::new(&context, specification)?;
/// RenderCommand::new(&target).draw(&shader, &vertex_array)?;
/// assert_eq!(target.read_pixel::<[u8; 4]>(0, 4, 4)?, [255, 0, 0, 255]);
/// # Ok::<(), GlError>(())
/// ```
pub struct VertexArray {
    pub(super) object: Object<glow::VertexArray>,
    /// Each vertex buffer, with the attribute location of its first element.
    pub(super) vertex_buffers: Vec<(VertexBuffer, u32)>,
    index_buffer: Option<IndexBuffer>,
    /// The instance that the per-instance attributes point at now.
    first_instance: Cell<u32>,
    pub(super) checked_shaders: CheckedShaders,
    /// Whether a likely mistake in drawing this array has been logged already.
    pub(super) has_warned: Cell<bool>,
}

debug_as!(VertexArray, |array| {
    vertex_buffers: array.vertex_buffers().collect::<Vec<_>>(),
    index_buffer: array.index_buffer,
});

impl VertexArray {
    /// Creates an empty vertex array. Even an empty one can draw vertices that a shader makes from
    /// `gl_VertexID`.
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            object: Object::new(context, context.gl().create_vertex_array())?,
            vertex_buffers: Vec::new(),
            index_buffer: None,
            first_instance: Cell::new(0),
            checked_shaders: CheckedShaders::default(),
            has_warned: Cell::new(false),
        })
    }

    /// Adds a buffer, whose elements take the next free locations.
    pub fn add_vertex_buffer(&mut self, buffer: &VertexBuffer) -> Result<()> {
        self.add_vertex_buffer_at(self.next_free_location(), buffer)
    }

    /// Adds a buffer, whose elements take the locations from `first_location` on.
    pub fn add_vertex_buffer_at(
        &mut self,
        first_location: u32,
        buffer: &VertexBuffer,
    ) -> Result<()> {
        self.check_new_buffer(first_location, buffer)?;
        self.bind(0);
        self.set_attribute_pointers(buffer, first_location, 0);
        self.vertex_buffers.push((buffer.clone(), first_location));
        Ok(())
    }

    /// The loop of the episode "Vertex Buffer Layouts": tells GL where each element lies in the
    /// buffer, after `skipped` whole vertices or instances.
    fn set_attribute_pointers(&self, buffer: &VertexBuffer, mut location: u32, skipped: u32) {
        let gl = self.object.context.gl();
        let layout = buffer.layout();
        let stride = layout.stride() as i32;

        buffer.buffer.bind();
        for element in layout {
            let (scalar, rows, columns) = element.data_type().shape();
            let (size, gl_type, normalized) = (rows as i32, scalar.gl(), element.normalized());
            // An attribute is at most a vec4, so a matrix goes in column by column.
            for column in 0..columns {
                let offset = element.offset() + column * element.size() / columns;
                let offset = (skipped * layout.stride() + offset) as i32;

                gl.enable_vertex_attrib_array(location);
                if element.reads_as_integer() {
                    // This is glVertexAttribIPointer. Without the I, integers become floats.
                    gl.vertex_attrib_pointer_i32(location, size, gl_type, stride, offset);
                } else {
                    gl.vertex_attrib_pointer_f32(
                        location, size, gl_type, normalized, stride, offset,
                    );
                }
                gl.trace.note(element.name());
                if layout.is_per_instance() {
                    gl.vertex_attrib_divisor(location, 1);
                }
                location += 1;
            }
        }
    }

    /// Makes draws take their vertices in the order of these indices.
    pub fn set_index_buffer(&mut self, index_buffer: &IndexBuffer) -> Result<()> {
        let (context, object) = (&self.object.context, &index_buffer.buffer().object);
        context.check_owns("index buffer", &object.context)?;
        self.bind(0);
        context.gl().bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(object.name));
        self.index_buffer = Some(index_buffer.clone());
        Ok(())
    }

    /// The vertex buffers, in the order that they were added.
    pub fn vertex_buffers(&self) -> impl Iterator<Item = &VertexBuffer> {
        self.vertex_buffers.iter().map(|(buffer, _)| buffer)
    }

    /// The index buffer, if one was set.
    pub fn index_buffer(&self) -> Option<&IndexBuffer> {
        self.index_buffer.as_ref()
    }

    /// Binds the vertex array, with its per-instance attributes starting at `first_instance`.
    /// OpenGL 3.3 has no base instance in its draw calls, so the pointers move instead.
    pub(super) fn bind(&self, first_instance: u32) {
        let context = &self.object.context;
        context.state().bind_vertex_array(context.gl(), self.object.name);
        if self.first_instance.replace(first_instance) != first_instance {
            for (buffer, first_location) in &self.vertex_buffers {
                if buffer.layout().is_per_instance() {
                    self.set_attribute_pointers(buffer, *first_location, first_instance);
                }
            }
        }
    }
}
