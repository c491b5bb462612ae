//! The GL context that every other object belongs to.

use std::cell::Cell;
use std::rc::Rc;

use super::gl::Gl;
use super::platform::Platform;
use super::state::State;
use super::{GlError, Limits, Result};

/// An OpenGL 3.3 core context, with a window or without. Cloning it gives another handle to it.
///
/// A thread may have several: each makes itself current when it is used.
#[derive(Clone)]
pub struct Context(Rc<Shared>);

struct Shared {
    gl: Gl,
    state: State,
    limits: Cell<Limits>,
    counters: Cell<Counters>,
    renderer: String,
    software: bool,
}

/// What a context has done since it was made. Subtract two readings to measure a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// GL calls of every kind.
    pub calls: u64,
    /// Draw calls.
    pub draw_calls: u64,
    /// Bytes sent to buffers and textures.
    pub uploaded_bytes: u64,
    /// GL objects that exist now.
    pub live_objects: u64,
}

impl Context {
    /// A context that needs no display. It draws to off-screen framebuffers only.
    pub fn headless() -> Result<Self> {
        Self::new(Platform::headless()?)
    }

    pub(super) fn new(platform: Platform) -> Result<Self> {
        let gl = Gl::new(platform);
        let renderer = gl.get_parameter_string(glow::RENDERER);
        let version = [glow::MAJOR_VERSION, glow::MINOR_VERSION].map(|n| gl.get_parameter_i32(n));
        if version < [3, 3] {
            let cause = format!("{renderer} has {}", gl.get_parameter_string(glow::VERSION));
            return Err(GlError::NoDriver { cause });
        }
        let software = ["llvmpipe", "softpipe", "SwiftShader", "Basic Render", "Software Renderer"]
            .iter()
            .any(|name| renderer.contains(name));
        let limits = Limits::query(&gl, software);
        let state = State::new(&gl, limits.texture_units);
        let (limits, counters) = (Cell::new(limits), Cell::default());
        Ok(Self(Rc::new(Shared { gl, state, limits, counters, renderer, software })))
    }

    /// The driver's name for the GPU.
    pub fn renderer(&self) -> &str {
        &self.0.renderer
    }

    /// Whether the CPU does the drawing, as it does in most virtual machines.
    pub fn is_software(&self) -> bool {
        self.0.software
    }

    /// What the driver can do.
    pub fn limits(&self) -> Limits {
        self.0.limits.get()
    }

    /// Pretends that the driver is weaker, to try a program as it would run on an older GPU.
    /// Raising a limit has no effect.
    pub fn lower_limits(&self, lower: impl FnOnce(&mut Limits)) {
        let mut lowered = self.limits();
        lower(&mut lowered);
        self.0.limits.set(self.limits().min(lowered));
    }

    /// The running totals.
    pub fn counters(&self) -> Counters {
        Counters { calls: self.gl().calls.get(), ..self.0.counters.get() }
    }

    /// Waits until the GPU has done everything that it was asked to.
    pub fn finish(&self) {
        self.gl().finish();
    }

    /// Fails if GL has raised an error since the last check. A debug build names the call.
    pub fn check_errors(&self) -> Result<()> {
        self.gl().check_errors()
    }

    /// Starts writing down every GL call.
    pub fn start_trace(&self) {
        self.gl().trace.start();
    }

    /// Stops the trace and returns its calls, one a line.
    pub fn finish_trace(&self) -> Vec<String> {
        self.gl().trace.finish()
    }

    /// Groups the calls that follow under `name`, in traces and in RenderDoc, until the result is
    /// dropped.
    pub fn debug_group(&self, name: &str) -> DebugGroup {
        // KHR_debug promises a stack of 64, of which the default group takes one.
        let label = self.debug_label(name).filter(|_| self.gl().trace.open_groups() < 63);
        if let Some(label) = label {
            self.gl().push_debug_group(glow::DEBUG_SOURCE_APPLICATION, 0, label);
        }
        self.gl().trace.open_group(name);
        DebugGroup { context: self.clone(), pushed: label.is_some() }
    }

    /// As much of `label` as KHR_debug is sure to take, if the driver has it.
    pub(super) fn debug_label<'a>(&self, label: &'a str) -> Option<&'a str> {
        let wanted = self.limits().debug_labels && !label.is_empty();
        wanted.then(|| &label[..label.floor_char_boundary(255)])
    }

    pub(super) fn gl(&self) -> &Gl {
        &self.0.gl
    }

    pub(super) fn state(&self) -> &State {
        &self.0.state
    }

    pub(super) fn count(&self, change: impl FnOnce(&mut Counters)) {
        let mut counters = self.0.counters.get();
        change(&mut counters);
        self.0.counters.set(counters);
    }

    /// In another context an object's name would mean a different object, of a different size.
    pub(super) fn check_owns(&self, what: &'static str, owner: &Self) -> Result<()> {
        if Rc::ptr_eq(&self.0, &owner.0) { Ok(()) } else { Err(GlError::ForeignObject { what }) }
    }
}

/// An open group of calls: see [`Context::debug_group`].
#[must_use = "the group ends when this is dropped"]
pub struct DebugGroup {
    context: Context,
    pushed: bool,
}

impl Drop for DebugGroup {
    fn drop(&mut self) {
        self.context.gl().trace.close_group();
        if self.pushed {
            self.context.gl().pop_debug_group();
        }
    }
}
