//! Where a buffer layout becomes `glVertexAttribPointer` calls.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::format_facts::gl_scalar;
use super::object::Object;
use super::shader::{PlacedElement, ShaderIdentity, place};
use super::{Context, GlError, IndexBuffer, Result, Shader, VertexBuffer};

/// The vertex buffers, and perhaps the index buffer, that one draw reads.
///
/// Elements take attribute locations in order, from one buffer on into the next. A matrix takes
/// one for each column.
pub struct VertexArray {
    pub(super) object: Object<glow::VertexArray>,
    vertex_buffers: Vec<Bound>,
    index_buffer: Option<IndexBuffer>,
    /// Where the per-instance attributes point now.
    first_instance: Cell<u32>,
    /// The shaders that are known to match, so that each is checked once.
    matching_shaders: RefCell<Vec<ShaderIdentity>>,
    /// Whether a likely mistake in drawing it has been told of.
    pub(super) has_warned: Cell<bool>,
}

debug_as!(VertexArray, |it| {
    vertex_buffers: it.vertex_buffers().collect::<Vec<_>>(),
    index_buffer: it.index_buffer,
});

struct Bound {
    buffer: VertexBuffer,
    first_location: u32,
}

impl VertexArray {
    /// An empty vertex array. As it is, it can draw vertices that a shader makes from
    /// `gl_VertexID`.
    pub fn new(context: &Context) -> Result<Self> {
        Ok(Self {
            object: Object::new(context, context.gl().create_vertex_array())?,
            vertex_buffers: Vec::new(),
            index_buffer: None,
            first_instance: Cell::new(0),
            matching_shaders: RefCell::default(),
            has_warned: Cell::new(false),
        })
    }

    /// Adds a buffer, whose elements take the next free locations.
    pub fn add_vertex_buffer(&mut self, buffer: &VertexBuffer) -> Result<()> {
        let next_location = self.elements().map(|placed| placed.locations.end).max();
        self.add_vertex_buffer_at(next_location.unwrap_or(0), buffer)
    }

    /// Adds a buffer, whose elements take the locations from `first_location` on.
    pub fn add_vertex_buffer_at(
        &mut self,
        first_location: u32,
        buffer: &VertexBuffer,
    ) -> Result<()> {
        self.check_new_buffer(first_location, buffer)?;
        let bound = Bound { buffer: buffer.clone(), first_location };
        self.bind(0);
        self.set_attribute_pointers(&bound, 0);
        self.vertex_buffers.push(bound);
        Ok(())
    }

    /// The loop of the episode "Vertex Buffer Layouts": tells GL where each element lies, starting
    /// at vertex `first`.
    fn set_attribute_pointers(&self, Bound { buffer, first_location }: &Bound, first: u32) {
        let gl = self.object.context.gl();
        let layout = buffer.layout();
        let stride = layout.stride() as i32;
        let mut location = *first_location;

        buffer.buffer.bind();
        for element in layout {
            let (scalar, rows, columns) = element.data_type().shape();
            // An attribute is at most a vec4, so a matrix goes in column by column.
            for column in 0..columns {
                let offset = element.offset() + column * rows * scalar.size();
                let offset = (first * layout.stride() + offset) as i32;
                let (size, kind) = (rows as i32, gl_scalar(scalar));

                gl.enable_vertex_attrib_array(location);
                if element.reads_as_integer() {
                    // The other call would turn the integers into floats.
                    gl.vertex_attrib_pointer_i32(location, size, kind, stride, offset);
                } else {
                    let normalized = element.normalized();
                    gl.vertex_attrib_pointer_f32(location, size, kind, normalized, stride, offset);
                }
                gl.trace.note(element.name());
                if layout.is_per_instance() {
                    gl.vertex_attrib_divisor(location, 1);
                }
                location += 1;
            }
        }
    }

    /// Makes draws go through these indices.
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
        self.vertex_buffers.iter().map(|bound| &bound.buffer)
    }

    /// The index buffer, if one was set.
    pub fn index_buffer(&self) -> Option<&IndexBuffer> {
        self.index_buffer.as_ref()
    }

    /// Checks that the layouts give `shader` every input that it reads. Each draw does this too.
    pub fn check_against(&self, shader: &Shader) -> Result<()> {
        let mut matching = self.matching_shaders.borrow_mut();
        if !matching.iter().any(|identity| identity.is(shader)) {
            shader.check_elements(&self.elements().collect::<Vec<_>>())?;
            matching.retain(ShaderIdentity::is_alive);
            matching.push(shader.identity());
        }
        Ok(())
    }

    /// Binds it, with its per-instance attributes starting at `first_instance`. OpenGL 3.3 has no
    /// base instance in its draw calls, so the pointers move instead.
    pub(super) fn bind(&self, first_instance: u32) {
        let context = &self.object.context;
        context.state().bind_vertex_array(context.gl(), self.object.name);
        if self.first_instance.replace(first_instance) != first_instance {
            for bound in &self.vertex_buffers {
                if bound.buffer.layout().is_per_instance() {
                    self.set_attribute_pointers(bound, first_instance);
                }
            }
        }
    }

    fn elements(&self) -> impl Iterator<Item = PlacedElement<'_>> {
        self.vertex_buffers
            .iter()
            .flat_map(|bound| place(bound.buffer.layout(), bound.first_location))
    }

    fn check_new_buffer(&self, first_location: u32, buffer: &VertexBuffer) -> Result<()> {
        let (context, layout) = (&self.object.context, buffer.layout());
        context.check_owns("vertex buffer", &buffer.buffer.object.context)?;
        if layout.elements().is_empty() {
            return Err(GlError::MissingLayout);
        }
        buffer.check_whole_vertices(buffer.size())?;
        let limits = context.limits();
        GlError::check_limit("the stride", layout.stride() as usize, limits.vertex_stride)?;

        for new in place(layout, first_location) {
            let (offset, stride) = (new.element.offset(), layout.stride());
            let alignment = new.element.data_type().alignment();
            if !limits.unaligned_attributes && (offset % alignment, stride % alignment) != (0, 0) {
                let name = new.element.name().into();
                return Err(GlError::UnalignedAttribute { name, offset, stride, alignment });
            }
            let Range { start, end } = new.locations;
            let what = "the number of attribute locations";
            GlError::check_limit(what, end as usize, limits.attribute_locations)?;
            let mut taken = self.elements();
            if let Some(old) =
                taken.find(|old| old.locations.start < end && start < old.locations.end)
            {
                return Err(GlError::LocationTaken {
                    name: new.element.name().into(),
                    location: start.max(old.locations.start),
                    other: old.element.name().into(),
                });
            }
        }
        Ok(())
    }
}
