//! Where a `RenderState` becomes `glEnable`, `glBlendFunc` and the other fixed-function calls.

use super::Cached;
use super::names::{gl_comparison, gl_equation, gl_factor, gl_polygon_mode, gl_stencil_op};
use crate::opengl::Feature;
use crate::opengl::gl::Gl;
use crate::spec::{
    BlendEquation, BlendFunction, Comparison, Cull, PolygonMode, RenderState, Stencil, Winding,
};

/// The cached state of the pipeline's stages that run no shader.
#[derive(Default)]
pub(in crate::opengl) struct FixedFunctionState {
    viewport: Cached<[i32; 4]>,
    scissor: Cached<Option<[i32; 4]>>,
    blend: Cached<Option<BlendFunction>>,
    blend_equations: Cached<[BlendEquation; 2]>,
    blend_constant: Cached<[f32; 4]>,
    alpha_to_coverage: Cached<bool>,
    color_mask: Cached<[bool; 4]>,
    encode_srgb: Cached<bool>,
    depth_enabled: Cached<bool>,
    depth_test: Cached<Comparison>,
    depth_write: Cached<bool>,
    depth_bias: Cached<f32>,
    bias_outlines: Cached<bool>,
    stencil_enabled: Cached<bool>,
    stencil: Cached<[Stencil; 2]>,
    stencil_write_masks: Cached<[u8; 2]>,
    cull: Cached<Cull>,
    front_face: Cached<Winding>,
    polygon_mode: Cached<PolygonMode>,
    point_size: Cached<Option<f32>>,
    restart_index: Cached<Option<u32>>,
    patch_vertices: Cached<u32>,
}

impl FixedFunctionState {
    /// The state of a new context. Rarely used settings are assumed to be at GL's defaults, so that
    /// a trace shows them only when they are used.
    pub fn of_a_new_context() -> Self {
        let fixed_function = Self::default();
        fixed_function.scissor.assume(None);
        fixed_function.blend_equations.assume([BlendEquation::Add; 2]);
        fixed_function.blend_constant.assume([0.0; 4]);
        fixed_function.alpha_to_coverage.assume(false);
        fixed_function.bias_outlines.assume(false);
        fixed_function.stencil_enabled.assume(false);
        fixed_function.stencil_write_masks.assume([0xff; 2]);
        fixed_function.polygon_mode.assume(PolygonMode::Fill);
        fixed_function.point_size.assume(Some(1.0));
        fixed_function.restart_index.assume(None);
        fixed_function
    }

    pub fn set_render_state(&self, gl: &Gl, state: &RenderState) {
        self.set_blend(gl, state.blend.function(state.blend_function));
        self.set_color_mask(gl, state.color_mask.map(|channel| channel && state.color_write));
        self.set_depth(gl, state);
        self.set_stencil(gl, state);
        self.set_faces(gl, state);
        if self.alpha_to_coverage.changes_to(state.alpha_to_coverage) {
            set_enabled(gl, glow::SAMPLE_ALPHA_TO_COVERAGE, state.alpha_to_coverage);
        }
        self.set_encode_srgb(gl, state.encode_srgb);
    }

    fn set_blend(&self, gl: &Gl, function: Option<BlendFunction>) {
        if !self.blend.changes_to(function) {
            return;
        }
        set_enabled(gl, glow::BLEND, function.is_some());
        let Some(BlendFunction { color, alpha, constant }) = function else { return };
        let [source, destination, source_alpha, destination_alpha] =
            [color.0, color.2, alpha.0, alpha.2].map(gl_factor);
        gl.blend_func_separate(source, destination, source_alpha, destination_alpha);
        if self.blend_equations.changes_to([color.1, alpha.1]) {
            gl.blend_equation_separate(gl_equation(color.1), gl_equation(alpha.1));
        }
        if self.blend_constant.changes_to(constant.to_array()) {
            gl.blend_color(constant.r, constant.g, constant.b, constant.a);
        }
    }

    fn set_depth(&self, gl: &Gl, state: &RenderState) {
        // With the test disabled GL does not write depth either.
        let uses_depth = state.depth_write || state.depth_test != Comparison::Always;
        if self.depth_enabled.changes_to(uses_depth) {
            set_enabled(gl, glow::DEPTH_TEST, uses_depth);
        }
        if uses_depth {
            if self.depth_test.changes_to(state.depth_test) {
                gl.depth_func(gl_comparison(state.depth_test));
            }
            self.set_depth_write(gl, state.depth_write);
        }
        if self.depth_bias.changes_to(state.depth_bias) {
            set_enabled(gl, glow::POLYGON_OFFSET_FILL, state.depth_bias != 0.0);
            gl.polygon_offset(state.depth_bias, state.depth_bias);
        }
    }

    fn set_stencil(&self, gl: &Gl, state: &RenderState) {
        if self.stencil_enabled.changes_to(state.uses_stencil()) {
            set_enabled(gl, glow::STENCIL_TEST, state.uses_stencil());
        }
        if !state.uses_stencil() {
            return;
        }
        if self.stencil.changes_to(state.stencil) {
            for_each_face(state.stencil, |face, stencil| {
                let Stencil { comparison, reference, read_mask, .. } = stencil;
                let comparison = gl_comparison(comparison);
                gl.stencil_func_separate(face, comparison, reference.into(), read_mask.into());
                let [fail, depth_fail, pass] =
                    [stencil.on_fail, stencil.on_depth_fail, stencil.on_pass].map(gl_stencil_op);
                gl.stencil_op_separate(face, fail, depth_fail, pass);
            });
        }
        self.set_stencil_write_masks(gl, state.stencil.map(|stencil| stencil.write_mask));
    }

    fn set_faces(&self, gl: &Gl, state: &RenderState) {
        if self.cull.changes_to(state.cull) {
            set_enabled(gl, glow::CULL_FACE, state.cull != Cull::None);
            match state.cull {
                Cull::None => {}
                Cull::Back => gl.cull_face(glow::BACK),
                Cull::Front => gl.cull_face(glow::FRONT),
            }
        }
        if self.front_face.changes_to(state.front_face) {
            gl.front_face(match state.front_face {
                Winding::CounterClockwise => glow::CCW,
                Winding::Clockwise => glow::CW,
            });
        }
        if !gl.real_features.has(Feature::PolygonMode) {
            return;
        }
        if self.polygon_mode.changes_to(state.polygon_mode) {
            gl.polygon_mode(glow::FRONT_AND_BACK, gl_polygon_mode(state.polygon_mode));
        }
        let bias_outlines = state.depth_bias != 0.0 && state.polygon_mode != PolygonMode::Fill;
        if self.bias_outlines.changes_to(bias_outlines) {
            set_enabled(gl, glow::POLYGON_OFFSET_LINE, bias_outlines);
            set_enabled(gl, glow::POLYGON_OFFSET_POINT, bias_outlines);
        }
    }

    pub fn set_viewport(&self, gl: &Gl, [x, y, width, height]: [i32; 4]) {
        if self.viewport.changes_to([x, y, width, height]) {
            gl.viewport(x, y, width, height);
        }
    }

    /// Sets the scissor rectangle, which clears and blits obey too.
    pub fn set_scissor(&self, gl: &Gl, area: Option<[i32; 4]>) {
        if self.scissor.changes_to(area) {
            set_enabled(gl, glow::SCISSOR_TEST, area.is_some());
            if let Some([x, y, width, height]) = area {
                gl.scissor(x, y, width, height);
            }
        }
    }

    pub fn set_color_mask(&self, gl: &Gl, mask @ [red, green, blue, alpha]: [bool; 4]) {
        if self.color_mask.changes_to(mask) {
            gl.color_mask(red, green, blue, alpha);
        }
    }

    pub fn set_depth_write(&self, gl: &Gl, write: bool) {
        if self.depth_write.changes_to(write) {
            gl.depth_mask(write);
        }
    }

    pub fn set_stencil_write_masks(&self, gl: &Gl, masks: [u8; 2]) {
        if self.stencil_write_masks.changes_to(masks) {
            for_each_face(masks, |face, mask| gl.stencil_mask_separate(face, mask.into()));
        }
    }

    /// Sets whether sRGB attachments encode what is drawn. A driver that cannot turn this off
    /// always encodes.
    pub fn set_encode_srgb(&self, gl: &Gl, encode: bool) {
        let encode = encode || !gl.has(Feature::SrgbWriteControl);
        if self.encode_srgb.changes_to(encode) && gl.real_features.has(Feature::SrgbWriteControl) {
            set_enabled(gl, glow::FRAMEBUFFER_SRGB, encode);
        }
    }

    /// Sets the size of points. `None` leaves it to the shader, as OpenGL ES always does.
    pub fn set_point_size(&self, gl: &Gl, size: Option<f32>) {
        if !gl.version.es && self.point_size.changes_to(size) {
            set_enabled(gl, glow::PROGRAM_POINT_SIZE, size.is_none());
            if let Some(size) = size {
                // SAFETY: every desktop version has it.
                unsafe { gl.point_size(size) };
            }
        }
    }

    /// Sets the primitive restart index. OpenGL ES allows only the largest number that an index can
    /// hold, so we use no other.
    pub fn set_restart_index(&self, gl: &Gl, index: Option<u32>) {
        // In WebGL it is always on.
        if crate::opengl::IS_WEBGL || !self.restart_index.changes_to(index) {
            return;
        }
        if gl.version.es {
            set_enabled(gl, glow::PRIMITIVE_RESTART_FIXED_INDEX, index.is_some());
        } else {
            set_enabled(gl, glow::PRIMITIVE_RESTART, index.is_some());
            if let Some(index) = index {
                // SAFETY: it came with OpenGL 3.1.
                unsafe { gl.primitive_restart_index(index) };
            }
        }
    }

    pub fn set_patch_vertices(&self, gl: &Gl, count: u32) {
        if self.patch_vertices.changes_to(count) {
            gl.patch_parameter_i32(glow::PATCH_VERTICES, count as i32);
        }
    }
}

fn set_enabled(gl: &Gl, capability: u32, on: bool) {
    if on { gl.enable(capability) } else { gl.disable(capability) }
}

fn for_each_face<T: PartialEq>([front, back]: [T; 2], set: impl Fn(u32, T)) {
    if front == back {
        set(glow::FRONT_AND_BACK, front);
    } else {
        set(glow::FRONT, front);
        set(glow::BACK, back);
    }
}
