//! The backend: OpenGL 3.3 core, one file for each kind of object.
//!
//! Objects free themselves when dropped, keep their [`Context`] alive, and stay on its thread.
//! Whatever the types cannot prevent is checked before the first GL call and comes back as a
//! [`GlError`], so safe code can neither cause a GL error nor make GL read outside a buffer.

#![expect(unsafe_code, reason = "this is the one module that calls the driver")]

mod buffer;
mod context;
mod error;
mod format;
mod framebuffer;
mod gl;
mod index_buffer;
mod limits;
mod object;
mod platform;
mod render_command;
mod shader;
mod state;
mod texture;
mod timer;
mod trace;
mod uniform_buffer;
mod vertex_array;
mod vertex_buffer;

pub use context::{Context, Counters, DebugGroup};
pub use error::GlError;
pub use format::FormatKind;
pub use framebuffer::{Attachment, Framebuffer, PendingPixel, Pixel};
pub use index_buffer::{Index, IndexBuffer};
pub use limits::Limits;
pub(crate) use platform::Window;
pub use render_command::RenderCommand;
pub use shader::{Shader, ShaderAttribute, ShaderLibrary};
pub use texture::Texture;
pub(crate) use timer::GpuTimer;
pub use uniform_buffer::UniformBuffer;
pub use vertex_array::VertexArray;
pub use vertex_buffer::VertexBuffer;

type Result<T> = std::result::Result<T, GlError>;
