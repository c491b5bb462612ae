//! A shader's vertex inputs, and the check that a layout matches them. The episode "Vertex Buffer
//! Layouts" ends by wishing for this.

use std::ops::Range;

use super::Shader;
use super::glsl_type::{ValueType, unsupported};
use crate::opengl::object::Object;
use crate::opengl::{GlError, Result};
use crate::spec::{BufferElement, BufferLayout, ShaderDataType};

/// A vertex input that a linked shader really uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShaderAttribute {
    name: String,
    location: u32,
    value_type: ValueType,
}

impl ShaderAttribute {
    /// The input's name in the shader.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The input's location. A matrix takes the following ones too, one for each column.
    pub fn location(&self) -> u32 {
        self.location
    }

    /// The input's type as GLSL spells it: `vec3`.
    pub fn glsl_type(&self) -> &'static str {
        self.value_type.name
    }

    /// Whether `element` can feed this input. The number of rows may differ, since GL fills missing
    /// components from (0, 0, 0, 1) and ignores extra ones. Any other difference would be read as
    /// garbage.
    fn accepts(&self, element: &BufferElement) -> bool {
        let (given, _, columns) = element.data_type().shape();
        let read = self.value_type.scalar;
        let same_kind = match element.reads_as_integer() {
            true => !read.is_float() && read.is_signed() == given.is_signed(),
            false => read.is_float(),
        };
        same_kind && columns == self.value_type.columns
    }
}

/// An element of a layout, with the locations that it takes in a vertex array.
pub(in crate::opengl) struct PlacedElement<'a> {
    pub element: &'a BufferElement,
    pub index: usize,
    pub locations: Range<u32>,
}

/// Gives each element of a layout its attribute locations, starting at `location`.
pub(in crate::opengl) fn place(
    layout: &BufferLayout,
    mut location: u32,
) -> impl Iterator<Item = PlacedElement<'_>> {
    layout.iter().enumerate().map(move |(index, element)| {
        let (start, (.., columns)) = (location, element.data_type().shape());
        location = location.saturating_add(columns);
        PlacedElement { element, index, locations: start..location }
    })
}

/// Asks GL for the vertex inputs that a linked program uses.
pub(super) fn reflect(
    program: &Object<glow::Program>,
    shader: &str,
) -> Result<Vec<ShaderAttribute>> {
    let gl = program.context.gl();
    let count = gl.get_program_parameter_i32(program.name, glow::ACTIVE_ATTRIBUTES) as u32;
    let mut attributes = Vec::new();
    for active in (0..count).filter_map(|index| gl.get_active_attribute(program.name, index)) {
        // Built-in inputs such as gl_VertexID are listed too, but have no location.
        let Some(location) = gl.get_attrib_location(program.name, &active.name) else { continue };
        let name = active.name;
        match ValueType::from_gl(active.atype).filter(|_| active.size == 1) {
            Some(value_type) => attributes.push(ShaderAttribute { name, location, value_type }),
            None => return Err(unsupported(shader, active.atype, &name)),
        }
    }
    attributes.sort_by_key(ShaderAttribute::location);
    Ok(attributes)
}

impl Shader {
    /// The vertex inputs that the shader uses, by location. The compiler removes unused ones.
    pub fn attributes(&self) -> &[ShaderAttribute] {
        &self.attributes
    }

    /// Checks that one buffer with this layout would give the shader every input that it reads.
    pub fn check_layout(&self, layout: &BufferLayout) -> Result<()> {
        self.check_elements(&place(layout, 0).collect::<Vec<_>>())
    }

    /// Makes the layout of one interleaved buffer that holds exactly the shader's inputs.
    pub fn derive_layout(&self) -> Result<BufferLayout> {
        let mut next_location = 0;
        let mut elements = Vec::new();
        for &ShaderAttribute { ref name, location, value_type } in &self.attributes {
            let (shader, name) = (self.name.clone(), name.clone());
            if location != next_location {
                return Err(GlError::UnusedLocation {
                    shader,
                    name,
                    location,
                    unused: next_location,
                });
            }
            let ValueType { scalar, rows, columns, .. } = value_type;
            let Some(data_type) = ShaderDataType::from_shape(scalar, rows, columns) else {
                let name = format!("{} {name}", value_type.name);
                return Err(GlError::UnsupportedType { shader, name });
            };
            elements.push(BufferElement::new(data_type, name));
            next_location += columns;
        }
        Ok(BufferLayout::new(elements))
    }

    pub(in crate::opengl) fn check_elements(&self, elements: &[PlacedElement]) -> Result<()> {
        for attribute in &self.attributes {
            let (shader, name) = (self.name.clone(), attribute.name.clone());
            let Some(placed) = elements.iter().find(|placed| placed.element.name() == name) else {
                let names: Vec<&str> =
                    elements.iter().map(|placed| placed.element.name()).collect();
                return Err(GlError::MissingAttribute {
                    shader,
                    name,
                    available: names.join(", "),
                });
            };
            if !attribute.accepts(placed.element) {
                return Err(GlError::AttributeType {
                    shader,
                    name,
                    reads: attribute.glsl_type(),
                    gives: placed.element.data_type(),
                    normalized: placed.element.normalized(),
                    element: placed.index,
                    offset: placed.element.offset(),
                });
            }
            let (reads, gives) = (attribute.location, placed.locations.start);
            if reads != gives {
                return Err(GlError::AttributeLocation { shader, name, reads, gives });
            }
        }
        Ok(())
    }
}
