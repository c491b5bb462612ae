//! The backend: OpenGL 3.3 core, OpenGL ES 3.0 or WebGL 2, one file for each kind of object.
//!
//! Objects free themselves when dropped, keep their [`Context`] alive, and stay on its thread.
//! Whatever the types cannot prevent is checked before the first GL call and comes back as a
//! [`GlError`], so safe code can neither cause a GL error nor make GL read outside a buffer. The
//! one thing that cannot be checked is an index that a shader computes for itself.

#![expect(unsafe_code, reason = "this is the one module that calls the driver")]

mod atomic_counter_buffer;
mod buffer;
pub mod capture;
mod context;
mod draw;
mod error;
mod features;
mod format;
mod format_properties;
mod framebuffer;
mod gl;
mod index_buffer;
mod layout_checks;
mod limits;
mod object;
mod pixel;
mod platform;
mod query;
mod raw;
pub(crate) mod readback;
mod render_command;
mod shader;
mod state;
mod storage_buffer;
mod texture;
mod timer;
mod trace;
mod uniform_buffer;
mod vertex_array;
mod vertex_buffer;

pub use atomic_counter_buffer::AtomicCounterBuffer;
pub use context::{Context, Counters, DebugGroup};
pub use draw::{IndirectBuffer, IndirectDraw};
pub use error::GlError;
pub use features::{Feature, Features, Version};
pub use format_properties::FormatKind;
pub use framebuffer::{Attachment, Blit, Framebuffer, PendingPixel};
pub use index_buffer::{Index, IndexBuffer};
pub use limits::Limits;
pub use pixel::Pixel;
pub use platform::HostContext;
pub(crate) use platform::Window;
pub use query::{Query, QueryKind};
pub use render_command::RenderCommand;
pub(crate) use shader::PendingShader;
pub use shader::{Shader, ShaderAttribute, ShaderLibrary};
pub use storage_buffer::{AsStorage, StorageBuffer};
pub use texture::Texture;
pub(crate) use texture::Upload;
pub(crate) use timer::GpuTimer;
pub use uniform_buffer::UniformBuffer;
pub use vertex_array::VertexArray;
pub use vertex_buffer::VertexBuffer;

/// WebGL 2 is OpenGL ES 3.0 with a few more rules.
const IS_WEBGL: bool = cfg!(target_family = "wasm");

type Result<T> = std::result::Result<T, GlError>;
