//! The GL functions that glow does not offer, found by their addresses.

use std::ffi::{CStr, c_void};

use super::Gl;
use crate::opengl::Version;
use crate::opengl::platform::Platform;
use crate::opengl::trace::Enum;

/// Defines methods of [`Gl`], as `calls!` does. These are rare, so each call looks its function up.
/// The context's version must have it, and each pointer must have room for what GL puts there.
macro_rules! missing {
    ($(
        $name:ident = $method:ident($($argument:ident: $type:ty $(as $shown:ident)?),* $(,)?);
    )*) => {
        impl Gl {$(
            #[allow(clippy::too_many_arguments, reason = "these are GL's own signatures")]
            pub unsafe fn $method(&self, $($argument: $type),*) {
                let name = concat!(stringify!($name), "\0").as_bytes();
                if !self.begin_call() {
                    return;
                }
                if self.trace.is_on() {
                    self.trace.call(stringify!($name), &[$(&$($shown)?($argument)),*]);
                }
                let name = CStr::from_bytes_with_nul(name).unwrap_or_default();
                // SAFETY: the context is current, the row has the signature that the specification
                // gives the function, and the caller guarantees the rest.
                unsafe {
                    let address = self.platform.host.function_address(name);
                    if let Some(call) = function::<unsafe extern "system" fn($($type),*)>(address) {
                        call($($argument),*);
                    }
                }
                self.end_call(stringify!($name));
            }
        )*}
    };
}

missing! {
    glPointSize = point_size(size: f32);
    glPrimitiveRestartIndex = primitive_restart_index(index: u32);
    glBeginConditionalRender = begin_conditional_render(query: u32, mode: u32 as Enum);
    glEndConditionalRender = end_conditional_render();
    glTexSubImage1D = tex_sub_image_1d(
        target: u32 as Enum, level: i32, x: i32, width: i32, format: u32 as Enum,
        scalar: u32 as Enum, pixels: *const u8,
    );

    glGetActiveUniformsiv = get_active_uniforms(
        program: u32, count: i32, indices: *const u32, name: u32 as Enum, values: *mut i32,
    );
    glGetActiveAtomicCounterBufferiv = get_active_atomic_counter_buffer(
        program: u32, index: u32, name: u32 as Enum, value: *mut i32,
    );
    glGetProgramInterfaceiv = get_program_interface(
        program: u32, interface: u32 as Enum, name: u32 as Enum, value: *mut i32,
    );
    glGetProgramResourceName = get_program_resource_name(
        program: u32, interface: u32 as Enum, index: u32, room: i32, length: *mut i32,
        name: *mut u8,
    );
    glGetProgramResourceiv = get_program_resource(
        program: u32, interface: u32 as Enum, index: u32, count: i32, names: *const u32, room: i32,
        length: *mut i32, values: *mut i32,
    );

    glUniform1dv = uniform_1_f64(at: u32, count: i32, values: *const f64);
    glUniform2dv = uniform_2_f64(at: u32, count: i32, values: *const f64);
    glUniform3dv = uniform_3_f64(at: u32, count: i32, values: *const f64);
    glUniform4dv = uniform_4_f64(at: u32, count: i32, values: *const f64);
    glUniformMatrix2dv = uniform_2x2_f64(at: u32, count: i32, transpose: bool, values: *const f64);
    glUniformMatrix3dv = uniform_3x3_f64(at: u32, count: i32, transpose: bool, values: *const f64);
    glUniformMatrix4dv = uniform_4x4_f64(at: u32, count: i32, transpose: bool, values: *const f64);
    glUniformMatrix2x3dv = uniform_2x3_f64(at: u32, count: i32, transpose: bool, values: *const f64);
    glUniformMatrix2x4dv = uniform_2x4_f64(at: u32, count: i32, transpose: bool, values: *const f64);
    glUniformMatrix3x2dv = uniform_3x2_f64(at: u32, count: i32, transpose: bool, values: *const f64);
    glUniformMatrix3x4dv = uniform_3x4_f64(at: u32, count: i32, transpose: bool, values: *const f64);
    glUniformMatrix4x2dv = uniform_4x2_f64(at: u32, count: i32, transpose: bool, values: *const f64);
    glUniformMatrix4x3dv = uniform_4x3_f64(at: u32, count: i32, transpose: bool, values: *const f64);
}

/// The function `glGetGraphicsResetStatus`, under whichever of its three names the driver has.
pub(super) struct ResetStatus(Option<unsafe extern "system" fn() -> u32>);

impl ResetStatus {
    pub fn load(platform: &Platform, version: Version, has: impl Fn(&str) -> bool) -> Self {
        // A driver may give an address for any name, so only the version says what exists.
        let reset_status = if version.number >= if version.es { [3, 2] } else { [4, 5] } {
            Some(c"glGetGraphicsResetStatus")
        } else if has("GL_ARB_robustness") {
            Some(c"glGetGraphicsResetStatusARB")
        } else {
            has("GL_EXT_robustness").then_some(c"glGetGraphicsResetStatusEXT")
        };
        let address =
            reset_status.map_or(std::ptr::null(), |name| platform.host.function_address(name));
        // SAFETY: the field has the signature that the specification gives the function.
        Self(unsafe { function(address) })
    }

    /// Whether the GPU has been reset. The context must be current.
    pub unsafe fn was_reset(&self) -> bool {
        // SAFETY: it takes nothing, and the caller has made the context current.
        self.0.is_some_and(|status| unsafe { status() } != glow::NO_ERROR)
    }
}

/// Casts an address to a function pointer, unless it is null. `F` must have the signature of the
/// function at `address`.
unsafe fn function<F: Copy>(address: *const c_void) -> Option<F> {
    // SAFETY: a pointer to a function is an address that is not null.
    (!address.is_null()).then(|| unsafe { std::mem::transmute_copy(&address) })
}
