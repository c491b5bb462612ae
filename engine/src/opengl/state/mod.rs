//! A cache of the GL state that we have set, so that setting the same thing twice costs one call.

mod fixed_function;
mod names;

use std::cell::{Cell, Ref, RefCell};

use fixed_function::FixedFunctionState;
pub(super) use names::gl_comparison;

use super::gl::Gl;

/// The last value that GL was given for one piece of state, if we know it.
struct Cached<T>(Cell<Option<T>>);

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

impl<T: Copy + PartialEq> Cached<T> {
    /// Remembers `value`, and says whether GL needs to be told.
    fn changes_to(&self, value: T) -> bool {
        self.0.replace(Some(value)) != Some(value)
    }

    fn assume(&self, value: T) {
        self.0.set(Some(value));
    }

    fn forget(&self) {
        self.0.set(None);
    }
}

/// The cached bindings of a context, and its [`FixedFunctionState`].
#[derive(Default)]
pub(super) struct State {
    program: Cached<glow::Program>,
    vertex_array: Cached<glow::VertexArray>,
    array_buffer: Cached<glow::Buffer>,
    uniform_buffers: Vec<Cached<glow::Buffer>>,
    /// The framebuffer that is bound for drawing. `None` is the window.
    draw_framebuffer: Cached<Option<glow::Framebuffer>>,
    read_framebuffer: Cached<Option<glow::Framebuffer>>,
    active_unit: Cached<u32>,
    textures: Vec<Cached<glow::Texture>>,

    fixed_function: RefCell<FixedFunctionState>,
    /// One bit for each kind of query that is running.
    pub running_queries: Cell<u8>,
    /// The number of times that the whole cache was forgotten. A shader compares it, to know when
    /// its own cache of uniforms is stale.
    pub epoch: Cell<u32>,
}

impl State {
    pub fn new(gl: &Gl, texture_units: u32) -> Self {
        set_constant_state(gl);
        let binding_points = gl.get_parameter_i32(glow::MAX_UNIFORM_BUFFER_BINDINGS);
        Self {
            textures: (0..texture_units).map(|_| Cached::default()).collect(),
            uniform_buffers: (0..binding_points).map(|_| Cached::default()).collect(),
            fixed_function: RefCell::new(FixedFunctionState::of_a_new_context()),
            ..Self::default()
        }
    }

    pub fn fixed_function(&self) -> Ref<'_, FixedFunctionState> {
        self.fixed_function.borrow()
    }

    pub fn forget_everything(&self, gl: &Gl) {
        set_constant_state(gl);
        self.forget_bindings();
        self.active_unit.forget();
        self.fixed_function.take();
        self.epoch.update(|epoch| epoch.wrapping_add(1));
    }

    pub fn forget_bindings(&self) {
        self.program.forget();
        self.vertex_array.forget();
        self.array_buffer.forget();
        self.uniform_buffers.iter().for_each(Cached::forget);
        self.draw_framebuffer.forget();
        self.read_framebuffer.forget();
        self.textures.iter().for_each(Cached::forget);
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

    pub fn unbind_vertex_array(&self, gl: &Gl) {
        self.vertex_array.forget();
        gl.bind_vertex_array(None);
    }

    pub fn bind_buffer(&self, gl: &Gl, target: u32, buffer: glow::Buffer) {
        if target != glow::ARRAY_BUFFER || self.array_buffer.changes_to(buffer) {
            gl.bind_buffer(target, Some(buffer));
        }
    }

    pub fn unbind_array_buffer(&self, gl: &Gl) {
        self.array_buffer.forget();
        gl.bind_buffer(glow::ARRAY_BUFFER, None);
    }

    pub fn bind_uniform_buffer(&self, gl: &Gl, binding_point: u32, buffer: glow::Buffer) {
        if self.uniform_buffers[binding_point as usize].changes_to(buffer) {
            gl.bind_buffer_base(glow::UNIFORM_BUFFER, binding_point, Some(buffer));
        }
    }

    pub fn draw_to(&self, gl: &Gl, framebuffer: Option<glow::Framebuffer>) {
        if self.draw_framebuffer.changes_to(framebuffer) {
            gl.bind_target(glow::DRAW_FRAMEBUFFER, framebuffer);
        }
    }

    pub fn read_from(&self, gl: &Gl, framebuffer: Option<glow::Framebuffer>) {
        if self.read_framebuffer.changes_to(framebuffer) {
            gl.bind_target(glow::READ_FRAMEBUFFER, framebuffer);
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
}

fn set_constant_state(gl: &Gl) {
    // Rows are packed tightly. GL's default pads each to four bytes, which skews odd widths.
    gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
    gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
    // OpenGL ES has no switch for this: it always filters across a cube's edges.
    if !gl.version.es {
        gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
    }
}
