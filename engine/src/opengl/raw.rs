//! Calling GL yourself, for anything that Filbert does not wrap.

use std::ffi::{CStr, c_void};

use super::object::Name;
use super::{
    AtomicCounterBuffer, Context, Framebuffer, IndexBuffer, IndirectBuffer, Query, Shader,
    StorageBuffer, Texture, UniformBuffer, VertexArray, VertexBuffer,
};

impl Context {
    /// Makes this context current and returns the address of a GL function, for your own loader. A
    /// driver may give an address for any name, so check its version or
    /// [extensions](Self::has_extension) first.
    ///
    /// After your calls, and before the next of ours, call [`forget_state`](Self::forget_state).
    #[doc(alias = "get_proc_address")]
    pub fn function_address(&self, name: &CStr) -> *const c_void {
        let platform = &self.gl().platform;
        if platform.make_current() {
            platform.host.function_address(name)
        } else {
            std::ptr::null()
        }
    }

    /// Whether the driver lists an extension, such as `"GL_ARB_clip_control"`.
    pub fn has_extension(&self, name: &str) -> bool {
        self.gl().has_extension(name)
    }

    /// Makes this the context that your own GL calls go to, if the thread has several.
    pub fn make_current(&self) -> super::Result<()> {
        if self.gl().platform.make_current() { Ok(()) } else { self.check_not_lost() }
    }

    /// Forgets what is bound, what is switched on and what uniforms hold, so that all is set again
    /// when it is next needed.
    ///
    /// State that Filbert never sets, such as `GL_DEPTH_CLAMP`, stays as you left it. Do not resize
    /// or delete our objects, or change what a vertex array or a framebuffer refers to: our checks
    /// rely on those.
    pub fn forget_state(&self) {
        use glow::*;
        super::platform::Platform::forget_current();
        let gl = self.gl();
        // With any of these, GL would read or write outside the pixels that we give it.
        gl.bind_buffer(PIXEL_PACK_BUFFER, None);
        gl.bind_buffer(PIXEL_UNPACK_BUFFER, None);
        let pack = [PACK_ROW_LENGTH, PACK_SKIP_ROWS, PACK_SKIP_PIXELS];
        let unpack = [UNPACK_ROW_LENGTH, UNPACK_SKIP_ROWS, UNPACK_SKIP_PIXELS];
        for name in [&pack[..], &unpack, &[UNPACK_IMAGE_HEIGHT, UNPACK_SKIP_IMAGES]].concat() {
            gl.pixel_store_i32(name, 0);
        }
        if !gl.version.es {
            gl.pixel_store_i32(PACK_IMAGE_HEIGHT, 0);
            gl.pixel_store_i32(PACK_SKIP_IMAGES, 0);
        }
        self.state().forget_everything(gl);
    }
}

macro_rules! gl_names {
    ($($type:ty => |$owner:ident| $object:expr;)*) => {$(
        impl $type {
            /// The number by which GL knows this object, for
            /// [your own calls](Context::function_address).
            #[doc(alias = "GetRendererID")]
            pub fn gl_name(&self) -> u32 {
                let $owner = self;
                $object.name.number()
            }
        }
    )*};
}

gl_names! {
    VertexBuffer => |vertices| vertices.buffer.object;
    IndexBuffer => |indices| indices.buffer().object;
    UniformBuffer => |uniforms| uniforms.buffer.object;
    StorageBuffer => |storage| storage.buffer.object;
    IndirectBuffer => |draws| draws.buffer.object;
    AtomicCounterBuffer => |counters| counters.buffer.object;
    VertexArray => |array| array.object;
    Shader => |shader| shader.program;
    Texture => |texture| texture.0.object;
    Query => |query| query.object;
}

impl Framebuffer {
    /// Binds the framebuffer for [your own draws](Context::function_address), and returns the
    /// number by which GL knows it: 0 for the window. Call this before each use, so that what you
    /// draw gets resolved.
    #[doc(alias = "GetRendererID")]
    pub fn gl_name(&self) -> u32 {
        let window = || self.context().gl().platform.host.window_framebuffer().unwrap_or(0);
        self.bind_for_drawing().map_or_else(window, Name::number)
    }
}
