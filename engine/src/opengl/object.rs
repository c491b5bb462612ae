//! Ownership of one GL object: it is labelled and counted when made, and deleted when dropped.

use super::gl::Gl;
use super::{Context, GlError, Result};

/// GL's handle to an object of one kind, which GL calls its name.
pub(super) trait Name: Copy {
    /// The kind of object, as `glObjectLabel` takes it.
    const KIND: u32;
    fn number(self) -> u32;
    fn delete(self, gl: &Gl);
}

macro_rules! names {
    ($($native:ident, $web:ident, $kind:ident, $delete:ident;)*) => {$(
        #[cfg(not(target_family = "wasm"))]
        names!(@one $native, $kind, $delete);
        #[cfg(target_family = "wasm")]
        names!(@one $web, $kind, $delete);
    )*};
    (@one $type:ident, $kind:ident, $delete:ident) => {
        impl Name for glow::$type {
            const KIND: u32 = glow::$kind;

            fn number(self) -> u32 {
                #[cfg(not(target_family = "wasm"))]
                return self.0.get();
                // WebGL's objects have no numbers, so use the object's key in glow's table.
                #[cfg(target_family = "wasm")]
                return slotmap::Key::data(&self).as_ffi() as u32;
            }

            fn delete(self, gl: &Gl) {
                gl.$delete(self);
            }
        }
    };
}

names! {
    NativeBuffer, WebBufferKey, BUFFER, delete_buffer;
    NativeVertexArray, WebVertexArrayKey, VERTEX_ARRAY, delete_vertex_array;
    NativeShader, WebShaderKey, SHADER, delete_shader;
    NativeProgram, WebProgramKey, PROGRAM, delete_program;
    NativeTexture, WebTextureKey, TEXTURE, delete_texture;
    NativeFramebuffer, WebFramebufferKey, FRAMEBUFFER, delete_framebuffer;
    NativeRenderbuffer, WebRenderbufferKey, RENDERBUFFER, delete_renderbuffer;
    NativeQuery, WebQueryKey, QUERY, delete_query;
}

/// The number of a uniform's location. In WebGL a location is an object with no number, and this is
/// 0.
pub(super) fn location_number(_location: &glow::UniformLocation) -> u32 {
    #[cfg(not(target_family = "wasm"))]
    return _location.0;
    #[cfg(target_family = "wasm")]
    return 0;
}

/// Owns one GL object, and keeps its context alive.
pub(super) struct Object<N: Name> {
    pub context: Context,
    pub name: N,
}

impl<N: Name> Object<N> {
    /// Takes ownership of the object that a `create_*` call returned.
    pub fn new(context: &Context, created: std::result::Result<N, String>) -> Result<Self> {
        context.gl().platform.check_not_lost()?;
        let name = created.map_err(|_| GlError::OutOfMemory { what: "another object" })?;
        context.count(|counters| counters.live_objects += 1);
        context.gl().trace.note(name.number());
        // GL hands the names of deleted objects out again.
        context.gl().trace.set_label(name, "");
        Ok(Self { context: context.clone(), name })
    }

    /// Names the object in traces and debuggers. GL requires that it has been bound once.
    pub fn set_label(&self, label: &str) {
        self.context.gl().trace.set_label(self.name, label);
        if let Some(label) = self.context.debug_label(label) {
            self.context.gl().object_label(N::KIND, self.name.number(), Some(label));
        }
    }
}

impl<N: Name> Drop for Object<N> {
    fn drop(&mut self) {
        self.name.delete(self.context.gl());
        self.context.count(|counters| counters.live_objects -= 1);
        // Deleting unbinds, and the next object may get the same name.
        self.context.state().forget_bindings();
    }
}
