//! What data looks like, in no graphics API's terms: the half of the series' abstraction that
//! [`opengl`](crate::opengl) makes concrete.

mod buffer_layout;
mod color;
mod framebuffer;
mod render_state;
mod shader_data_type;
mod texture;
mod uniform;
mod vertex;

pub use buffer_layout::{BufferElement, BufferLayout};
pub use color::Color;
pub use framebuffer::{
    ClearValue, FramebufferAttachmentSpecification, FramebufferSpecification,
    FramebufferTextureSpecification,
};
pub use render_state::{Blend, Comparison, Cull, Primitive, RenderState, Winding};
pub use shader_data_type::{Scalar, ShaderDataType};
/// The series' name for [`TextureFormat`]: one list serves textures and attachments alike.
pub use texture::TextureFormat as FramebufferTextureFormat;
pub use texture::{Filter, Rect, Sampler, TextureFormat, TextureShape, TextureSpecification, Wrap};
pub use uniform::Uniform;
pub use vertex::{Attribute, Vertex};
