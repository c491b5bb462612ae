//! Ownership of one GL object: it is labelled and counted when made, and deleted when dropped.

use super::gl::Gl;
use super::{Context, GlError, Result};

/// The number by which GL knows an object of one kind.
pub(super) trait Name: Copy {
    /// The kind, as `glObjectLabel` spells it.
    const KIND: u32;
    fn number(self) -> u32;
    fn delete(self, gl: &Gl);
}

macro_rules! names {
    ($($type:ident, $kind:ident, $delete:ident;)*) => {$(
        impl Name for glow::$type {
            const KIND: u32 = glow::$kind;

            fn number(self) -> u32 {
                self.0.get()
            }

            fn delete(self, gl: &Gl) {
                gl.$delete(self);
            }
        }
    )*};
}

names! {
    NativeBuffer, BUFFER, delete_buffer;
    NativeVertexArray, VERTEX_ARRAY, delete_vertex_array;
    NativeShader, SHADER, delete_shader;
    NativeProgram, PROGRAM, delete_program;
    NativeTexture, TEXTURE, delete_texture;
    NativeFramebuffer, FRAMEBUFFER, delete_framebuffer;
    NativeRenderbuffer, RENDERBUFFER, delete_renderbuffer;
    NativeQuery, QUERY, delete_query;
}

pub(super) struct Object<N: Name> {
    pub context: Context,
    pub name: N,
}

impl<N: Name> Object<N> {
    /// Takes charge of what a `create_*` call returned.
    pub fn new(context: &Context, created: std::result::Result<N, String>) -> Result<Self> {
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
