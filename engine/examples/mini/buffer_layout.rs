//! A buffer layout says what a vertex buffer's bytes mean, and works out offsets and the stride.

use glow::HasContext;

#[derive(Clone, Copy, PartialEq)]
pub enum ShaderDataType {
    Float2,
    Float3,
    Float4,
    Int,
}

impl ShaderDataType {
    fn component_count(self) -> i32 {
        match self {
            Self::Int => 1,
            Self::Float2 => 2,
            Self::Float3 => 3,
            Self::Float4 => 4,
        }
    }

    /// In bytes. An `f32` and an `i32` both have four.
    fn size(self) -> i32 {
        4 * self.component_count()
    }
}

pub struct BufferElement {
    /// Only for people to read. OpenGL goes by the order.
    pub name: &'static str,
    pub data_type: ShaderDataType,
    /// Bytes from the start of a vertex to this element.
    pub offset: i32,
}

pub struct BufferLayout {
    pub elements: Vec<BufferElement>,
    /// Bytes from the start of one vertex to the start of the next.
    pub stride: i32,
}

impl BufferLayout {
    pub fn new(attributes: &[(ShaderDataType, &'static str)]) -> Self {
        let (mut elements, mut offset) = (Vec::new(), 0);
        for &(data_type, name) in attributes {
            elements.push(BufferElement { name, data_type, offset });
            offset += data_type.size();
        }
        Self { elements, stride: offset }
    }

    /// Tells the bound vertex array to read the bound buffer in this way, from this location on.
    pub fn set_attribute_pointers(&self, gl: &glow::Context, first_location: u32) {
        for (location, element) in (first_location..).zip(&self.elements) {
            let count = element.data_type.component_count();
            let (stride, offset) = (self.stride, element.offset);
            unsafe {
                gl.enable_vertex_attrib_array(location);
                if element.data_type == ShaderDataType::Int {
                    gl.vertex_attrib_pointer_i32(location, count, glow::INT, stride, offset);
                } else {
                    gl.vertex_attrib_pointer_f32(
                        location,
                        count,
                        glow::FLOAT,
                        false,
                        stride,
                        offset,
                    );
                }
            }
        }
    }
}
