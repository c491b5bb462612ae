//! Descriptions of vertices, textures, framebuffers and draw state, as plain data. These are the
//! series' API-independent types, and [`opengl`](crate::opengl) turns them into GL objects and
//! calls.

mod blend;
mod buffer_layout;
mod clear_value;
mod color;
mod compressed_format;
mod framebuffer;
mod packed;
mod rect;
mod render_state;
mod sampler;
mod scalar;
mod shader_data_type;
mod stencil;
mod texture;
mod texture_format;
mod uniform;
mod vertex;

pub use blend::{Blend, BlendEquation, BlendFactor, BlendFunction};
pub use buffer_layout::{BufferElement, BufferLayout};
pub use clear_value::ClearValue;
pub use color::Color;
pub use compressed_format::CompressedFormat;
pub use framebuffer::{
    FramebufferAttachmentSpecification, FramebufferSpecification, FramebufferTextureSpecification,
};
pub use packed::{Int2101010, UInt2101010};
pub use rect::Rect;
pub use render_state::{Comparison, Cull, PolygonMode, Primitive, RenderState, Winding};
pub use sampler::{Filter, Sampler, Wrap};
pub use scalar::Scalar;
pub(crate) use scalar::Support;
pub use shader_data_type::ShaderDataType;
pub use stencil::{Stencil, StencilOp};
pub use texture::{TextureRegion, TextureShape, TextureSpecification};
/// The series' name for [`TextureFormat`]: one list serves textures and attachments alike.
pub use texture_format::TextureFormat as FramebufferTextureFormat;
pub use texture_format::TextureFormat;
pub use uniform::Uniform;
pub use vertex::{Attribute, Vertex};
