//! Buffer layouts, which say what the bytes of a vertex buffer mean: each attribute's type and
//! offset, and the stride from one vertex to the next.

use super::ShaderDataType;

/// One attribute of a vertex: its name in the shader, its type and its offset.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BufferElement {
    name: String,
    data_type: ShaderDataType,
    offset: u32,
    normalized: bool,
}

impl BufferElement {
    /// Creates an element that the shader calls `name`. A [`BufferLayout`] gives it its offset.
    pub fn new(data_type: ShaderDataType, name: impl Into<String>) -> Self {
        Self { name: name.into(), data_type, offset: 0, normalized: false }
    }

    /// Makes integers reach the shader as floats: 0 to 1 if unsigned, -1 to 1 if signed.
    #[must_use]
    pub fn normalize(mut self) -> Self {
        self.normalized = true;
        self
    }

    /// The name of the shader input that the element feeds.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The type that the element is stored as.
    pub fn data_type(&self) -> ShaderDataType {
        self.data_type
    }

    /// The size of the element in bytes.
    pub fn size(&self) -> u32 {
        self.data_type.size()
    }

    /// The number of bytes from the start of a vertex to this element.
    pub fn offset(&self) -> u32 {
        self.offset
    }

    /// Whether the element's integers are [normalized](Self::normalize) to floats.
    pub fn normalized(&self) -> bool {
        self.normalized
    }

    /// The number of components in the element: 3 for a `Float3`.
    pub fn component_count(&self) -> u32 {
        self.data_type.component_count()
    }

    /// Whether a shader sees `int` or `uint` values rather than floats.
    pub fn reads_as_integer(&self) -> bool {
        let (scalar, ..) = self.data_type.shape();
        scalar.is_integer() && !scalar.is_packed() && !self.normalized
    }
}

impl From<(ShaderDataType, &str)> for BufferElement {
    fn from((data_type, name): (ShaderDataType, &str)) -> Self {
        Self::new(data_type, name)
    }
}

/// The elements of a vertex, packed in order with no gaps.
///
/// ```
/// use filbert::{BufferLayout, ShaderDataType::*};
///
/// let layout =
///     BufferLayout::from([(Float3, "a_Position"), (Float4, "a_Color"), (Float3, "a_Normal")]);
///
/// let offsets: Vec<u32> = layout.iter().map(|element| element.offset()).collect();
/// assert_eq!(offsets, [0, 12, 28]);
/// assert_eq!(layout.stride(), 40);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BufferLayout {
    elements: Vec<BufferElement>,
    stride: u32,
    per_instance: bool,
}

impl BufferLayout {
    /// Lays the elements out, working out each offset and the stride.
    pub fn new(elements: impl IntoIterator<Item = impl Into<BufferElement>>) -> Self {
        let mut elements: Vec<BufferElement> = elements.into_iter().map(Into::into).collect();
        let mut offset = 0;
        for element in &mut elements {
            element.offset = offset;
            offset += element.size();
        }
        Self { elements, stride: offset, per_instance: false }
    }

    /// Makes the buffer advance once for each instance instead of once for each vertex.
    #[must_use]
    pub fn per_instance(mut self) -> Self {
        self.per_instance = true;
        self
    }

    /// Whether the buffer advances [once for each instance](Self::per_instance).
    pub fn is_per_instance(&self) -> bool {
        self.per_instance
    }

    /// The number of bytes from one vertex to the next.
    pub fn stride(&self) -> u32 {
        self.stride
    }

    /// The elements, in order.
    pub fn elements(&self) -> &[BufferElement] {
        &self.elements
    }

    /// Iterates over the elements.
    pub fn iter(&self) -> std::slice::Iter<'_, BufferElement> {
        self.elements.iter()
    }
}

impl<E: Into<BufferElement>, const N: usize> From<[E; N]> for BufferLayout {
    fn from(elements: [E; N]) -> Self {
        Self::new(elements)
    }
}

impl<'a> IntoIterator for &'a BufferLayout {
    type Item = &'a BufferElement;
    type IntoIter = std::slice::Iter<'a, BufferElement>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
