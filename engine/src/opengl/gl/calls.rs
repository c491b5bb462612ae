//! Every GL function that the backend calls, with the name that a trace gives it.

use glow::{
    ActiveAttribute, ActiveTransformFeedback, ActiveUniform, Buffer, CompressedPixelUnpackData,
    Fence, Framebuffer, HasContext, PixelPackData, PixelUnpackData, Program, Query, Renderbuffer,
    Shader, Texture, UniformLocation, VertexArray,
};

use super::Gl;
use crate::opengl::trace::{Access, Bits, Enum, Factor, Mode, Operation};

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
            if !self.begin_call() {
                return ReturnValue::WHEN_LOST;
            }
            if self.trace.is_on() {
                self.trace.call(stringify!($name), &[$(&$($shown)?($argument)),*]);
            }
            // SAFETY: the context is current. Slices carry their own lengths; where that is not
            // enough, the method is `unsafe` and its caller guarantees the rest.
            let result = unsafe { self.glow.$method($($argument),*) };
            self.end_call(stringify!($name));
            result
        }
    };
}

/// A type that a GL call can return.
trait ReturnValue {
    /// The value to return when the context is lost, and the call is not made.
    const WHEN_LOST: Self;
}

macro_rules! return_values {
    ($($type:ty = $value:expr),*) => {$(
        impl ReturnValue for $type {
            const WHEN_LOST: Self = $value;
        }
    )*};
}

return_values!(() = (), bool = false, i32 = 0, u32 = 0, f32 = 0.0, String = String::new());
return_values!(u64 = 0, *mut u8 = std::ptr::null_mut());

impl<T> ReturnValue for Option<T> {
    const WHEN_LOST: Self = None;
}

impl<T> ReturnValue for Created<T> {
    const WHEN_LOST: Self = Err(String::new());
}

type Created<T> = std::result::Result<T, String>;
type Location<'a> = Option<&'a UniformLocation>;

calls! { []
    // Queries and state
    glGetIntegerv = get_parameter_i32(name: u32 as Enum) -> i32;
    glGetIntegeri_v = get_parameter_indexed_i32(name: u32 as Enum, index: u32) -> i32;
    glGetFloatv = get_parameter_f32(name: u32 as Enum) -> f32;
    glGetString = get_parameter_string(name: u32 as Enum) -> String;
    glEnable = enable(capability: u32 as Enum);
    glDisable = disable(capability: u32 as Enum);
    glViewport = viewport(x: i32, y: i32, width: i32, height: i32);
    glBlendFuncSeparate = blend_func_separate(
        source: u32 as Factor, target: u32 as Factor,
        source_alpha: u32 as Factor, target_alpha: u32 as Factor,
    );
    glBlendEquationSeparate = blend_equation_separate(color: u32 as Enum, alpha: u32 as Enum);
    glBlendColor = blend_color(red: f32, green: f32, blue: f32, alpha: f32);
    glScissor = scissor(x: i32, y: i32, width: i32, height: i32);
    glStencilFuncSeparate = stencil_func_separate(
        face: u32 as Enum, comparison: u32 as Enum, reference: i32, mask: u32,
    );
    glStencilOpSeparate = stencil_op_separate(
        face: u32 as Enum, fail: u32 as Operation, depth_fail: u32 as Operation,
        pass: u32 as Operation,
    );
    glStencilMaskSeparate = stencil_mask_separate(face: u32 as Enum, mask: u32);
    glPolygonMode = polygon_mode(face: u32 as Enum, mode: u32 as Enum);
    glPatchParameteri = patch_parameter_i32(name: u32 as Enum, value: i32);
    glMemoryBarrier = memory_barrier(barriers: u32 as Bits);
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
    glMapBufferRange = map_buffer_range(
        target: u32 as Enum, offset: i32, length: i32, access: u32 as Access,
    ) -> *mut u8;
    glUnmapBuffer = unmap_buffer(target: u32 as Enum);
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
    glGetProgramiv = get_program_link_status(program: Program) -> bool;
    glGetProgramiv = get_program_completion_status(program: Program) -> bool;
    glGetProgramInfoLog = get_program_info_log(program: Program) -> String;
    glUseProgram = use_program(program: Option<Program>);
    glGetActiveAttrib = get_active_attribute(program: Program, i: u32) -> Option<ActiveAttribute>;
    glGetAttribLocation = get_attrib_location(program: Program, name: &str) -> Option<u32>;
    glGetFragDataLocation = get_frag_data_location(program: Program, name: &str) -> i32;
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
    glUniform1iv = uniform_1_i32_slice(at: Location, value: &[i32]);
    glUniform2iv = uniform_2_i32_slice(at: Location, value: &[i32]);
    glUniform3iv = uniform_3_i32_slice(at: Location, value: &[i32]);
    glUniform4iv = uniform_4_i32_slice(at: Location, value: &[i32]);
    glUniform1uiv = uniform_1_u32_slice(at: Location, value: &[u32]);
    glUniform2uiv = uniform_2_u32_slice(at: Location, value: &[u32]);
    glUniform3uiv = uniform_3_u32_slice(at: Location, value: &[u32]);
    glUniform4uiv = uniform_4_u32_slice(at: Location, value: &[u32]);
    glUniform1fv = uniform_1_f32_slice(at: Location, value: &[f32]);
    glUniform2fv = uniform_2_f32_slice(at: Location, value: &[f32]);
    glUniform3fv = uniform_3_f32_slice(at: Location, value: &[f32]);
    glUniform4fv = uniform_4_f32_slice(at: Location, value: &[f32]);
    glUniformMatrix2fv = uniform_matrix_2_f32_slice(at: Location, transpose: bool, value: &[f32]);
    glUniformMatrix3fv = uniform_matrix_3_f32_slice(at: Location, transpose: bool, value: &[f32]);
    glUniformMatrix4fv = uniform_matrix_4_f32_slice(at: Location, transpose: bool, value: &[f32]);
    glUniformMatrix2x3fv = uniform_matrix_2x3_f32_slice(at: Location, transpose: bool, v: &[f32]);
    glUniformMatrix2x4fv = uniform_matrix_2x4_f32_slice(at: Location, transpose: bool, v: &[f32]);
    glUniformMatrix3x2fv = uniform_matrix_3x2_f32_slice(at: Location, transpose: bool, v: &[f32]);
    glUniformMatrix3x4fv = uniform_matrix_3x4_f32_slice(at: Location, transpose: bool, v: &[f32]);
    glUniformMatrix4x2fv = uniform_matrix_4x2_f32_slice(at: Location, transpose: bool, v: &[f32]);
    glUniformMatrix4x3fv = uniform_matrix_4x3_f32_slice(at: Location, transpose: bool, v: &[f32]);
    glShaderStorageBlockBinding = shader_storage_block_binding(
        program: Program, block: u32, binding: u32,
    );
    glDispatchCompute = dispatch_compute(x: u32, y: u32, z: u32);

    // Transform feedback
    glTransformFeedbackVaryings = transform_feedback_varyings(
        program: Program, names: &[&str], mode: u32 as Enum,
    );
    glGetTransformFeedbackVarying = get_transform_feedback_varying(
        program: Program, index: u32,
    ) -> Option<ActiveTransformFeedback>;
    glBeginTransformFeedback = begin_transform_feedback(mode: u32 as Mode);
    glEndTransformFeedback = end_transform_feedback();

    // Textures
    glGenTextures = create_texture() -> Created<Texture>;
    glDeleteTextures = delete_texture(texture: Texture);
    glActiveTexture = active_texture(unit: u32 as Enum);
    glBindTexture = bind_texture(target: u32 as Enum, texture: Option<Texture>);
    glTexParameteri = tex_parameter_i32(target: u32 as Enum, name: u32 as Enum, value: i32 as Enum);
    glTexParameterf = tex_parameter_f32(target: u32 as Enum, name: u32 as Enum, value: f32);
    glGenerateMipmap = generate_mipmap(target: u32 as Enum);
    glTexParameterfv = tex_parameter_f32_slice(
        target: u32 as Enum, name: u32 as Enum, value: &[f32; 4],
    );
    glTexStorage1D = tex_storage_1d(
        target: u32 as Enum, levels: i32, internal: u32 as Enum, width: i32,
    );
    glTexImage2DMultisample = tex_image_2d_multisample(
        target: u32 as Enum, samples: i32, internal: i32 as Enum, width: i32, height: i32,
        fixed_locations: bool,
    );
    glTexStorage2DMultisample = tex_storage_2d_multisample(
        target: u32 as Enum, samples: i32, internal: u32 as Enum, width: i32, height: i32,
        fixed_locations: bool,
    );
    glTexBuffer = tex_buffer(target: u32 as Enum, internal: u32 as Enum, buffer: Option<Buffer>);
    glTexStorage2D = tex_storage_2d(
        target: u32 as Enum, levels: i32, internal: u32 as Enum, width: i32, height: i32,
    );
    glTexStorage3D = tex_storage_3d(
        target: u32 as Enum, levels: i32, internal: u32 as Enum, width: i32, height: i32,
        depth: i32,
    );
    glCompressedTexSubImage2D = compressed_tex_sub_image_2d(
        target: u32 as Enum, level: i32, x: i32, y: i32, width: i32, height: i32,
        format: u32 as Enum, blocks: CompressedPixelUnpackData,
    );
    glCompressedTexSubImage3D = compressed_tex_sub_image_3d(
        target: u32 as Enum, level: i32, x: i32, y: i32, z: i32, width: i32, height: i32,
        depth: i32, format: u32 as Enum, blocks: CompressedPixelUnpackData,
    );
    glBindImageTexture = bind_image_texture(
        unit: u32, texture: Option<Texture>, level: i32, layered: bool, layer: i32,
        access: u32 as Enum, format: u32 as Enum,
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
    glFramebufferTexture = framebuffer_texture(
        target: u32 as Enum, point: u32 as Enum, texture: Option<Texture>, level: i32,
    );
    glFramebufferTexture2D = framebuffer_texture_2d(
        target: u32 as Enum, point: u32 as Enum, face: u32 as Enum, texture: Option<Texture>,
        level: i32,
    );
    glFramebufferTextureLayer = framebuffer_texture_layer(
        target: u32 as Enum, point: u32 as Enum, texture: Option<Texture>, level: i32, layer: i32,
    );
    glDrawBuffers = draw_buffers(points: &[u32] as Enum);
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

    // Fences and queries
    glFenceSync = fence_sync(condition: u32 as Enum, flags: u32) -> Created<Fence>;
    glGenQueries = create_query() -> Created<Query>;
    glDeleteQueries = delete_query(query: Query);
    glBeginQuery = begin_query(target: u32 as Enum, query: Query);
    glEndQuery = end_query(target: u32 as Enum);
    glGetQueryObjectuiv = get_query_parameter_u32(query: Query, name: u32 as Enum) -> u32;
    glGetQueryObjectui64v = get_query_parameter_u64(query: Query, name: u32 as Enum) -> u64;

    // KHR_debug: only after `Limits::debug_labels` has been checked
    glObjectLabel = object_label(kind: u32 as Enum, name: u32, label: Option<&str>);
    glPushDebugGroup = push_debug_group(source: u32 as Enum, id: u32, label: &str);
    glPopDebugGroup = pop_debug_group();
}

calls! { [unsafe]
    // The pixels must be as long as the size, format and type say.
    glTexImage1D = tex_image_1d(
        target: u32 as Enum, level: i32, internal: i32 as Enum, width: i32, border: i32,
        format: u32 as Enum, scalar: u32 as Enum, pixels: PixelUnpackData,
    );
    glTexImage2D = tex_image_2d(
        target: u32 as Enum, level: i32, internal: i32 as Enum, width: i32, height: i32,
        border: i32, format: u32 as Enum, scalar: u32 as Enum, pixels: PixelUnpackData,
    );
    glTexImage3D = tex_image_3d(
        target: u32 as Enum, level: i32, internal: i32 as Enum, width: i32, height: i32,
        depth: i32, border: i32, format: u32 as Enum, scalar: u32 as Enum, pixels: PixelUnpackData,
    );
    glCompressedTexImage2D = compressed_tex_image_2d(
        target: u32 as Enum, level: i32, internal: i32 as Enum, width: i32, height: i32,
        border: i32, size: i32, blocks: &[u8],
    );
    glCompressedTexImage3D = compressed_tex_image_3d(
        target: u32 as Enum, level: i32, internal: i32 as Enum, width: i32, height: i32,
        depth: i32, border: i32, size: i32, blocks: &[u8],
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
    glDrawArraysIndirect = draw_arrays_indirect_offset(mode: u32 as Mode, offset: i32);
    glDrawElementsIndirect = draw_elements_indirect_offset(
        mode: u32 as Mode, index: u32 as Enum, offset: i32,
    );

    // The three counts at the offset must be within the driver's limit.
    glDispatchComputeIndirect = dispatch_compute_indirect(offset: i32);

    // There must be room for the whole uniform.
    glGetUniformiv = get_uniform_i32(program: Program, at: &UniformLocation, value: &mut [i32]);

    // A fence is a pointer, and must not have been deleted.
    glClientWaitSync = client_wait_sync(fence: Fence, flags: u32, nanoseconds: i32) -> u32;
    glDeleteSync = delete_sync(fence: Fence);
}
