//! A copy of the GL state that we set, so that setting the same thing twice costs one call.

use std::cell::Cell;

use super::gl::Gl;
use crate::spec::{Blend, Comparison, Cull, RenderState, Winding};

/// The last value that GL was given for one piece of state, if we know it.
struct Known<T>(Cell<Option<T>>);

impl<T> Default for Known<T> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T: Copy + PartialEq> Known<T> {
    /// Remembers `value`, and says whether GL needs to be told.
    fn changes_to(&self, value: T) -> bool {
        self.0.replace(Some(value)) != Some(value)
    }

    fn forget(&self) {
        self.0.set(None);
    }
}

#[derive(Default)]
pub(super) struct State {
    program: Known<glow::Program>,
    vertex_array: Known<glow::VertexArray>,
    array_buffer: Known<glow::Buffer>,
    uniform_buffers: Vec<Known<glow::Buffer>>,
    /// `None` is the window.
    draw_framebuffer: Known<Option<glow::Framebuffer>>,
    read_framebuffer: Known<Option<glow::Framebuffer>>,
    active_unit: Known<u32>,
    textures: Vec<Known<glow::Texture>>,

    viewport: Known<[i32; 4]>,
    blend: Known<Blend>,
    color_write: Known<bool>,
    depth_enabled: Known<bool>,
    depth_test: Known<Comparison>,
    depth_write: Known<bool>,
    depth_bias: Known<f32>,
    cull: Known<Cull>,
    front_face: Known<Winding>,
    encode_srgb: Known<bool>,
}

impl State {
    /// Sets the state that never changes.
    pub fn new(gl: &Gl, texture_units: u32) -> Self {
        // Rows are packed tightly. GL's default pads each to four bytes, which skews odd widths.
        gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
        gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
        gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        let binding_points = gl.get_parameter_i32(glow::MAX_UNIFORM_BUFFER_BINDINGS);
        Self {
            textures: (0..texture_units).map(|_| Known::default()).collect(),
            uniform_buffers: (0..binding_points).map(|_| Known::default()).collect(),
            ..Self::default()
        }
    }

    pub fn forget_bindings(&self) {
        self.program.forget();
        self.vertex_array.forget();
        self.array_buffer.forget();
        self.uniform_buffers.iter().for_each(Known::forget);
        self.draw_framebuffer.forget();
        self.read_framebuffer.forget();
        self.textures.iter().for_each(Known::forget);
    }

    pub fn use_program(&self, gl: &Gl, program: glow::Program) {
        if self.program.changes_to(program) {
            gl.use_program(Some(program));
        }
    }

    pub fn bind_vertex_array(&self, gl: &Gl, vertex_array: glow::VertexArray) {
        if self.vertex_array.changes_to(vertex_array) {
            gl.bind_vertex_array(Some(vertex_array));
        }
    }

    pub fn bind_buffer(&self, gl: &Gl, target: u32, buffer: glow::Buffer) {
        if target != glow::ARRAY_BUFFER || self.array_buffer.changes_to(buffer) {
            gl.bind_buffer(target, Some(buffer));
        }
    }

    pub fn bind_uniform_buffer(&self, gl: &Gl, binding_point: u32, buffer: glow::Buffer) {
        if self.uniform_buffers[binding_point as usize].changes_to(buffer) {
            gl.bind_buffer_base(glow::UNIFORM_BUFFER, binding_point, Some(buffer));
        }
    }

    pub fn draw_to(&self, gl: &Gl, framebuffer: Option<glow::Framebuffer>) {
        if self.draw_framebuffer.changes_to(framebuffer) {
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, framebuffer);
        }
    }

    pub fn read_from(&self, gl: &Gl, framebuffer: Option<glow::Framebuffer>) {
        if self.read_framebuffer.changes_to(framebuffer) {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, framebuffer);
        }
    }

    /// Binds a framebuffer for both drawing and reading, in order to change it.
    pub fn edit_framebuffer(&self, gl: &Gl, framebuffer: glow::Framebuffer) {
        let name = Some(framebuffer);
        if self.draw_framebuffer.changes_to(name) | self.read_framebuffer.changes_to(name) {
            gl.bind_framebuffer(glow::FRAMEBUFFER, name);
        }
    }

    pub fn bind_texture(&self, gl: &Gl, unit: u32, target: u32, texture: glow::Texture) {
        if self.textures[unit as usize].changes_to(texture) {
            self.activate(gl, unit);
            gl.bind_texture(target, Some(texture));
        }
    }

    /// Makes `unit` the one that `glTex*` calls act on.
    pub fn activate(&self, gl: &Gl, unit: u32) {
        if self.active_unit.changes_to(unit) {
            gl.active_texture(glow::TEXTURE0 + unit);
        }
    }

    pub fn set_viewport(&self, gl: &Gl, [x, y, width, height]: [i32; 4]) {
        if self.viewport.changes_to([x, y, width, height]) {
            gl.viewport(x, y, width, height);
        }
    }

    pub fn set_color_write(&self, gl: &Gl, write: bool) {
        if self.color_write.changes_to(write) {
            gl.color_mask(write, write, write, write);
        }
    }

    pub fn set_depth_write(&self, gl: &Gl, write: bool) {
        if self.depth_write.changes_to(write) {
            gl.depth_mask(write);
        }
    }

    pub fn set_encode_srgb(&self, gl: &Gl, encode: bool) {
        if self.encode_srgb.changes_to(encode) {
            switch(gl, glow::FRAMEBUFFER_SRGB, encode);
        }
    }

    pub fn set_render_state(&self, gl: &Gl, state: &RenderState) {
        if self.blend.changes_to(state.blend) {
            set_blend(gl, state.blend);
        }
        self.set_color_write(gl, state.color_write);
        // With the test disabled GL does not write depth either.
        let uses_depth = state.depth_write || state.depth_test != Comparison::Always;
        if self.depth_enabled.changes_to(uses_depth) {
            switch(gl, glow::DEPTH_TEST, uses_depth);
        }
        if uses_depth {
            if self.depth_test.changes_to(state.depth_test) {
                gl.depth_func(gl_comparison(state.depth_test));
            }
            self.set_depth_write(gl, state.depth_write);
        }
        if self.depth_bias.changes_to(state.depth_bias) {
            switch(gl, glow::POLYGON_OFFSET_FILL, state.depth_bias != 0.0);
            gl.polygon_offset(state.depth_bias, state.depth_bias);
        }
        if self.cull.changes_to(state.cull) {
            switch(gl, glow::CULL_FACE, state.cull != Cull::None);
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
        self.set_encode_srgb(gl, state.encode_srgb);
    }
}

fn switch(gl: &Gl, capability: u32, on: bool) {
    if on { gl.enable(capability) } else { gl.disable(capability) }
}

/// Alpha has factors of its own, so that a target's alpha ends up as its coverage.
fn set_blend(gl: &Gl, blend: Blend) {
    use glow::{ONE, ONE_MINUS_SRC_ALPHA as REST, SRC_ALPHA, ZERO};
    switch(gl, glow::BLEND, blend != Blend::Off);
    match blend {
        Blend::Off => {}
        Blend::Alpha => gl.blend_func_separate(SRC_ALPHA, REST, ONE, REST),
        Blend::Premultiplied => gl.blend_func_separate(ONE, REST, ONE, REST),
        Blend::Additive => gl.blend_func_separate(SRC_ALPHA, ONE, ZERO, ONE),
    }
}

pub(super) fn gl_comparison(comparison: Comparison) -> u32 {
    match comparison {
        Comparison::Never => glow::NEVER,
        Comparison::Less => glow::LESS,
        Comparison::LessOrEqual => glow::LEQUAL,
        Comparison::Equal => glow::EQUAL,
        Comparison::NotEqual => glow::NOTEQUAL,
        Comparison::GreaterOrEqual => glow::GEQUAL,
        Comparison::Greater => glow::GREATER,
        Comparison::Always => glow::ALWAYS,
    }
}
