//! The one handle that every GL call passes through, to be counted, traced and checked.
//!
//! glow marks every call `unsafe`. Most need no more than a current context, which this handle
//! sees to, so they are safe here. Only the calls that make the driver follow a pointer or an
//! offset stay `unsafe`, and each of their callers says why it stays in bounds.

use std::cell::{Cell, RefCell};

use glow::{
    ActiveAttribute, ActiveUniform, Buffer, Fence, Framebuffer, HasContext, PixelPackData,
    PixelUnpackData, Program, Query, Renderbuffer, Shader, Texture, UniformLocation, VertexArray,
};

use super::platform::Platform;
use super::trace::{Bits, Enum, Factor, Mode, Trace};
use super::{GlError, Result};

pub(super) struct Gl {
    glow: glow::Context,
    pub platform: Platform,
    pub calls: Cell<u64>,
    pub trace: Trace,
    /// The first error that has not been reported yet, and the call that raised it.
    error: RefCell<Option<(&'static str, u32)>>,
}

impl Gl {
    pub fn new(platform: Platform) -> Self {
        platform.make_current();
        // SAFETY: the context is current, and the addresses come from its own display.
        let glow = unsafe { glow::Context::from_loader_function_cstr(|f| platform.address_of(f)) };
        let (calls, trace, error) = Default::default();
        Self { glow, platform, calls, trace, error }
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.glow.supported_extensions().contains(name)
    }

    /// Fails if any call since the last check raised a GL error.
    pub fn check_errors(&self) -> Result<()> {
        self.collect_error("an earlier call");
        match self.error.take() {
            Some((call, code)) => Err(GlError::Driver { call, code: Enum(code).to_string() }),
            None => Ok(()),
        }
    }

    /// Fails if the driver could not find the memory that it was just asked for.
    pub fn check_memory(&self, what: &'static str) -> Result<()> {
        self.collect_error("an earlier call");
        match self.error.borrow_mut().take_if(|(_, code)| *code == glow::OUT_OF_MEMORY) {
            Some(_) => Err(GlError::OutOfMemory { what }),
            None => Ok(()),
        }
    }

    fn collect_error(&self, call: &'static str) {
        self.platform.make_current();
        // SAFETY: the context is current.
        let code = unsafe { self.glow.get_error() };
        let mut first = self.error.borrow_mut();
        if code == glow::OUT_OF_MEMORY || (code != glow::NO_ERROR && first.is_none()) {
            *first = Some((call, code));
        }
    }
}

/// Defines methods of [`Gl`] that forward to glow's methods of the same names. `as` says how an
/// argument is shown in a trace.
macro_rules! calls {
    ($safety:tt $($name:ident = $method:ident $parameters:tt $(-> $result:ty)?;)*) => {
        impl Gl {$( calls!(@one $safety $name $method $parameters $($result)?); )*}
    };
    (@one [$($unsafe:ident)?] $name:ident $method:ident
        ($($argument:ident: $type:ty $(as $shown:ident)?),* $(,)?) $($result:ty)?
    ) => {
        #[allow(clippy::too_many_arguments, reason = "these are GL's own signatures")]
        pub $($unsafe)? fn $method(&self, $($argument: $type),*) $(-> $result)? {
            self.platform.make_current();
            self.calls.set(self.calls.get() + 1);
            if self.trace.is_on() {
                self.trace.call(stringify!($name), &[$(&$($shown)?($argument)),*]);
            }
            // SAFETY: the context is current. Slices carry their own lengths; where that is not
            // enough, the method is `unsafe` and its caller answers for the rest.
            let result = unsafe { self.glow.$method($($argument),*) };
            // Asking stalls some drivers, so only debug builds learn which call it was.
            if cfg!(debug_assertions) {
                self.collect_error(stringify!($name));
            }
            result
        }
    };
}

type Created<T> = std::result::Result<T, String>;
type Location<'a> = Option<&'a UniformLocation>;

calls! { []
    // Queries and state
    glGetIntegerv = get_parameter_i32(name: u32 as Enum) -> i32;
    glGetFloatv = get_parameter_f32(name: u32 as Enum) -> f32;
    glGetString = get_parameter_string(name: u32 as Enum) -> String;
    glEnable = enable(capability: u32 as Enum);
    glDisable = disable(capability: u32 as Enum);
    glViewport = viewport(x: i32, y: i32, width: i32, height: i32);
    glBlendFuncSeparate = blend_func_separate(
        source: u32 as Factor, target: u32 as Factor,
        source_alpha: u32 as Factor, target_alpha: u32 as Factor,
    );
    glDepthFunc = depth_func(comparison: u32 as Enum);
    glColorMask = color_mask(red: bool, green: bool, blue: bool, alpha: bool);
    glDepthMask = depth_mask(write: bool);
    glCullFace = cull_face(face: u32 as Enum);
    glFrontFace = front_face(winding: u32 as Enum);
    glPolygonOffset = polygon_offset(factor: f32, units: f32);
    glPixelStorei = pixel_store_i32(name: u32 as Enum, value: i32);
    glFlush = flush();
    glFinish = finish();

    // Buffers and vertex arrays
    glGenBuffers = create_buffer() -> Created<Buffer>;
    glDeleteBuffers = delete_buffer(buffer: Buffer);
    glBindBuffer = bind_buffer(target: u32 as Enum, buffer: Option<Buffer>);
    glBindBufferBase = bind_buffer_base(target: u32 as Enum, index: u32, buffer: Option<Buffer>);
    glBufferData = buffer_data_u8_slice(target: u32 as Enum, data: &[u8], usage: u32 as Enum);
    glBufferSubData = buffer_sub_data_u8_slice(target: u32 as Enum, offset: i32, data: &[u8]);
    glGetBufferSubData = get_buffer_sub_data(target: u32 as Enum, offset: i32, data: &mut [u8]);
    glGenVertexArrays = create_vertex_array() -> Created<VertexArray>;
    glDeleteVertexArrays = delete_vertex_array(vertex_array: VertexArray);
    glBindVertexArray = bind_vertex_array(vertex_array: Option<VertexArray>);
    glEnableVertexAttribArray = enable_vertex_attrib_array(location: u32);
    glVertexAttribPointer = vertex_attrib_pointer_f32(
        location: u32, size: i32, scalar: u32 as Enum, normalized: bool, stride: i32, offset: i32,
    );
    glVertexAttribIPointer = vertex_attrib_pointer_i32(
        location: u32, size: i32, scalar: u32 as Enum, stride: i32, offset: i32,
    );
    glVertexAttribDivisor = vertex_attrib_divisor(location: u32, divisor: u32);

    // Shaders
    glCreateShader = create_shader(stage: u32 as Enum) -> Created<Shader>;
    glDeleteShader = delete_shader(shader: Shader);
    glShaderSource = shader_source(shader: Shader, source: &str);
    glCompileShader = compile_shader(shader: Shader);
    glGetShaderiv = get_shader_compile_status(shader: Shader) -> bool;
    glGetShaderInfoLog = get_shader_info_log(shader: Shader) -> String;
    glCreateProgram = create_program() -> Created<Program>;
    glDeleteProgram = delete_program(program: Program);
    glAttachShader = attach_shader(program: Program, shader: Shader);
    glLinkProgram = link_program(program: Program);
    glGetProgramiv = get_program_parameter_i32(program: Program, name: u32 as Enum) -> i32;
    glGetProgramInfoLog = get_program_info_log(program: Program) -> String;
    glUseProgram = use_program(program: Option<Program>);
    glGetActiveAttrib = get_active_attribute(program: Program, i: u32) -> Option<ActiveAttribute>;
    glGetAttribLocation = get_attrib_location(program: Program, name: &str) -> Option<u32>;
    glGetActiveUniform = get_active_uniform(program: Program, i: u32) -> Option<ActiveUniform>;
    glGetUniformLocation = get_uniform_location(
        program: Program, name: &str,
    ) -> Option<UniformLocation>;
    glGetActiveUniformBlockName = get_active_uniform_block_name(program: Program, i: u32) -> String;
    glGetActiveUniformBlockiv = get_active_uniform_block_parameter_i32(
        program: Program, block: u32, name: u32 as Enum,
    ) -> i32;
    glUniformBlockBinding = uniform_block_binding(program: Program, block: u32, binding: u32);
    glUniform1i = uniform_1_i32(at: Location, value: i32);
    glUniform1ui = uniform_1_u32(at: Location, value: u32);
    glUniform1f = uniform_1_f32(at: Location, value: f32);
    glUniform2iv = uniform_2_i32_slice(at: Location, value: &[i32]);
    glUniform2fv = uniform_2_f32_slice(at: Location, value: &[f32]);
    glUniform3fv = uniform_3_f32_slice(at: Location, value: &[f32]);
    glUniform4fv = uniform_4_f32_slice(at: Location, value: &[f32]);
    glUniformMatrix3fv = uniform_matrix_3_f32_slice(at: Location, transpose: bool, value: &[f32]);
    glUniformMatrix4fv = uniform_matrix_4_f32_slice(at: Location, transpose: bool, value: &[f32]);

    // Textures
    glGenTextures = create_texture() -> Created<Texture>;
    glDeleteTextures = delete_texture(texture: Texture);
    glActiveTexture = active_texture(unit: u32 as Enum);
    glBindTexture = bind_texture(target: u32 as Enum, texture: Option<Texture>);
    glTexParameteri = tex_parameter_i32(target: u32 as Enum, name: u32 as Enum, value: i32 as Enum);
    glTexParameterf = tex_parameter_f32(target: u32 as Enum, name: u32 as Enum, value: f32);
    glGenerateMipmap = generate_mipmap(target: u32 as Enum);
    glCopyTexSubImage2D = copy_tex_sub_image_2d(
        target: u32 as Enum, level: i32, to_x: i32, to_y: i32, x: i32, y: i32, w: i32, h: i32,
    );

    // Framebuffers
    glGenFramebuffers = create_framebuffer() -> Created<Framebuffer>;
    glDeleteFramebuffers = delete_framebuffer(framebuffer: Framebuffer);
    glBindFramebuffer = bind_framebuffer(target: u32 as Enum, framebuffer: Option<Framebuffer>);
    glGenRenderbuffers = create_renderbuffer() -> Created<Renderbuffer>;
    glDeleteRenderbuffers = delete_renderbuffer(renderbuffer: Renderbuffer);
    glBindRenderbuffer = bind_renderbuffer(target: u32 as Enum, renderbuffer: Option<Renderbuffer>);
    glRenderbufferStorageMultisample = renderbuffer_storage_multisample(
        target: u32 as Enum, samples: i32, format: u32 as Enum, width: i32, height: i32,
    );
    glFramebufferRenderbuffer = framebuffer_renderbuffer(
        target: u32 as Enum, point: u32 as Enum, kind: u32 as Enum, buffer: Option<Renderbuffer>,
    );
    glFramebufferTexture2D = framebuffer_texture_2d(
        target: u32 as Enum, point: u32 as Enum, face: u32 as Enum, texture: Option<Texture>,
        level: i32,
    );
    glFramebufferTextureLayer = framebuffer_texture_layer(
        target: u32 as Enum, point: u32 as Enum, texture: Option<Texture>, level: i32, layer: i32,
    );
    glDrawBuffers = draw_buffers(points: &[u32]);
    glDrawBuffer = draw_buffer(point: u32 as Enum);
    glReadBuffer = read_buffer(point: u32 as Enum);
    glCheckFramebufferStatus = check_framebuffer_status(target: u32 as Enum) -> u32;
    glClearBufferfv = clear_buffer_f32_slice(buffer: u32 as Enum, index: u32, value: &[f32; 4]);
    glClearBufferiv = clear_buffer_i32_slice(buffer: u32 as Enum, index: u32, value: &[i32; 4]);
    glClearBufferuiv = clear_buffer_u32_slice(buffer: u32 as Enum, index: u32, value: &[u32; 4]);
    glClearBufferfi = clear_buffer_depth_stencil(
        buffer: u32 as Enum, index: u32, depth: f32, stencil: i32,
    );
    glBlitFramebuffer = blit_framebuffer(
        x0: i32, y0: i32, x1: i32, y1: i32, to_x0: i32, to_y0: i32, to_x1: i32, to_y1: i32,
        mask: u32 as Bits, filter: u32 as Enum,
    );

    // Fences and timers
    glFenceSync = fence_sync(condition: u32 as Enum, flags: u32) -> Created<Fence>;
    glGenQueries = create_query() -> Created<Query>;
    glDeleteQueries = delete_query(query: Query);
    glBeginQuery = begin_query(target: u32 as Enum, query: Query);
    glEndQuery = end_query(target: u32 as Enum);
    glGetQueryObjectuiv = get_query_parameter_u32(query: Query, name: u32 as Enum) -> u32;

    // KHR_debug: only after `Limits::debug_labels` has been checked
    glObjectLabel = object_label(kind: u32 as Enum, name: u32, label: Option<&str>);
    glPushDebugGroup = push_debug_group(source: u32 as Enum, id: u32, label: &str);
    glPopDebugGroup = pop_debug_group();
}

calls! { [unsafe]
    // The pixels must be as long as the size, format and type say.
    glTexImage2D = tex_image_2d(
        target: u32 as Enum, level: i32, internal: i32 as Enum, width: i32, height: i32,
        border: i32, format: u32 as Enum, scalar: u32 as Enum, pixels: PixelUnpackData,
    );
    glTexImage3D = tex_image_3d(
        target: u32 as Enum, level: i32, internal: i32 as Enum, width: i32, height: i32,
        depth: i32, border: i32, format: u32 as Enum, scalar: u32 as Enum, pixels: PixelUnpackData,
    );
    glTexSubImage2D = tex_sub_image_2d(
        target: u32 as Enum, level: i32, x: i32, y: i32, width: i32, height: i32,
        format: u32 as Enum, scalar: u32 as Enum, pixels: PixelUnpackData,
    );
    glTexSubImage3D = tex_sub_image_3d(
        target: u32 as Enum, level: i32, x: i32, y: i32, z: i32, width: i32, height: i32,
        depth: i32, format: u32 as Enum, scalar: u32 as Enum, pixels: PixelUnpackData,
    );
    glGetTexImage = get_tex_image(
        target: u32 as Enum, level: i32, format: u32 as Enum, scalar: u32 as Enum,
        pixels: PixelPackData,
    );
    glReadPixels = read_pixels(
        x: i32, y: i32, width: i32, height: i32, format: u32 as Enum, scalar: u32 as Enum,
        pixels: PixelPackData,
    );

    // Every index, vertex, instance and uniform block must lie inside its buffer.
    glDrawArraysInstanced = draw_arrays_instanced(
        mode: u32 as Mode, first: i32, count: i32, instances: i32,
    );
    glDrawElementsInstanced = draw_elements_instanced(
        mode: u32 as Mode, count: i32, index: u32 as Enum, offset: i32, instances: i32,
    );

    // A fence is a pointer, and must not have been deleted.
    glGetSynciv = get_sync_status(fence: Fence) -> u32;
    glDeleteSync = delete_sync(fence: Fence);
}
