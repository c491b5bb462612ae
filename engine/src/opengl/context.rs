//! The GL context that every other object belongs to.

use std::cell::Cell;
use std::rc::Rc;

use super::gl::Gl;

use super::state::State;
use super::texture::ShownTextures;
use super::{Feature, Features, GlError, Limits, Result, Version};

/// An OpenGL context, with a window or without. Cloning it gives another handle to it.
///
/// It is OpenGL 3.3 core or later. It is OpenGL ES 3.0 or later if there is no such driver, or if
/// the environment has `FILBERT_GL=es`. In a browser it is WebGL 2.
///
/// A thread may have several: each makes itself current when it is used.
#[derive(Clone)]
#[doc(alias("GraphicsContext", "OpenGLContext"))]
pub struct Context(Rc<Shared>);

struct Shared {
    gl: Gl,
    state: State,
    limits: Cell<Limits>,
    counters: Cell<Counters>,
    /// A fence that the GPU reaches once it has run the calls that were flushed last.
    flushed: Cell<Option<glow::Fence>>,
    shown_textures: ShownTextures,
    capture: Cell<Option<super::capture::CapturedFrame>>,
    renderer: String,
    software: bool,
    robust: bool,
}

/// Running totals of a context's work. Subtract two readings to measure a frame.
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
    /// Creates a context that needs no display. It draws to off-screen framebuffers only.
    pub fn headless() -> Result<Self> {
        super::platform::headless()
    }

    pub(super) fn new(gl: Gl) -> Result<Self> {
        // For plain `GL_RENDERER`, a browser gives its own name and not the GPU's.
        const UNMASKED_RENDERER: u32 = 0x9246;
        let is_masked = gl.has_extension("WEBGL_debug_renderer_info");
        let renderer =
            gl.get_parameter_string(if is_masked { UNMASKED_RENDERER } else { glow::RENDERER });
        if gl.version.number < if gl.version.es { [3, 0] } else { [3, 3] } {
            return Err(GlError::NoDriver { cause: format!("{renderer} has {}", gl.version) });
        }
        let software = ["llvmpipe", "softpipe", "SwiftShader", "Basic Render", "Software Renderer"]
            .iter()
            .any(|name| renderer.contains(name));
        let limits = Limits::query(&gl, software);
        let state = State::new(&gl, limits.combined_texture_units);
        let has_flags = gl.version.number >= [3, 2];
        let flags = if has_flags { gl.get_parameter_i32(glow::CONTEXT_FLAGS) } else { 0 };
        let robust = flags.cast_unsigned() & glow::CONTEXT_FLAG_ROBUST_ACCESS_BIT != 0;
        Ok(Self(Rc::new(Shared {
            capture: Cell::default(),
            gl,
            state,
            limits: Cell::new(limits),
            counters: Cell::default(),
            flushed: Cell::new(None),
            shown_textures: ShownTextures::default(),
            renderer,
            software,
            robust,
        })))
    }

    /// The driver's name for the GPU.
    pub fn renderer(&self) -> &str {
        &self.0.renderer
    }

    /// Whether the CPU does the drawing, as it does in most virtual machines.
    pub fn is_software(&self) -> bool {
        self.0.software
    }

    /// The context's version, and whether it is desktop OpenGL or OpenGL ES.
    pub fn version(&self) -> Version {
        self.gl().version
    }

    /// The optional features that this driver has.
    pub fn features(&self) -> Features {
        self.gl().features.get()
    }

    /// Pretends that the driver lacks some features, to try a program as it would run on a phone.
    /// None can be added.
    pub fn lower_features(&self, lower: impl FnOnce(&mut Features)) {
        let mut lowered = self.features();
        lower(&mut lowered);
        self.gl().features.set(self.features().intersection(lowered));
    }

    /// Fails, naming the feature and the versions that have it, unless the driver has it.
    pub fn require(&self, feature: Feature) -> Result<()> {
        if self.gl().has(feature) {
            return Ok(());
        }
        Err(GlError::Unsupported { feature, version: self.version() })
    }

    /// The driver's limits, such as its largest texture.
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

    /// The running totals of calls, draws, uploads and objects.
    pub fn counters(&self) -> Counters {
        Counters { calls: self.gl().calls.get(), ..self.0.counters.get() }
    }

    /// Waits until the GPU has done everything that it was asked to.
    pub fn finish(&self) {
        let gl = self.gl();
        gl.finish();
        // Zink's glFinish waits only for the work since the last flush, and returns at once if
        // there is none. So we wait for what was flushed too.
        if let Some(fence) = self.0.flushed.take() {
            // SAFETY: the fence was ours alone, and this is its only deletion.
            unsafe {
                while gl.client_wait_sync(fence, 0, i32::MAX) == glow::TIMEOUT_EXPIRED {}
                gl.delete_sync(fence);
            }
        }
    }

    /// Sends all queued calls to the GPU, without waiting for them to finish.
    pub(super) fn flush(&self) {
        let gl = self.gl();
        // WebGL cannot block on a fence, so `finish` has no use for one there.
        let fence = (!super::IS_WEBGL).then(|| gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0));
        let fence = fence.and_then(|created| created.ok());
        if let Some(earlier) = self.0.flushed.replace(fence) {
            // SAFETY: the fence was ours alone, and this is its only deletion.
            unsafe { gl.delete_sync(earlier) };
        }
        gl.flush();
    }

    /// Fails if GL has raised an error since the last check. A debug build names the call.
    pub fn check_errors(&self) -> Result<()> {
        self.gl().check_errors()
    }

    /// Fails if the GPU has been reset, or the system has taken the context away. All of its
    /// objects are then useless, and safe to drop. A window checks this after each frame.
    pub fn check_not_lost(&self) -> Result<()> {
        self.gl().check_not_lost()
    }

    /// Starts recording every GL call.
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

    /// The label to give KHR_debug, cut to the length that every driver takes. `None` if the label
    /// is empty or the driver lacks the extension.
    pub(super) fn debug_label<'a>(&self, label: &'a str) -> Option<&'a str> {
        let wanted = self.limits().debug_labels && !label.is_empty();
        wanted.then(|| &label[..label.floor_char_boundary(255)])
    }

    /// Whether the driver promises that reading past the end of a buffer does no harm.
    pub(super) fn is_robust(&self) -> bool {
        self.0.robust
    }

    pub(super) fn gl(&self) -> &Gl {
        &self.0.gl
    }

    pub(super) fn state(&self) -> &State {
        &self.0.state
    }

    pub(super) fn capture(&self) -> &Cell<Option<super::capture::CapturedFrame>> {
        &self.0.capture
    }

    pub(super) fn shown_textures(&self) -> &ShownTextures {
        &self.0.shown_textures
    }

    pub(super) fn count(&self, change: impl FnOnce(&mut Counters)) {
        let mut counters = self.0.counters.get();
        change(&mut counters);
        self.0.counters.set(counters);
    }

    /// Fails unless `owner` is this context. In another context, an object's GL name would mean a
    /// different object.
    pub(super) fn check_owns(&self, what: &'static str, owner: &Self) -> Result<()> {
        if Rc::ptr_eq(&self.0, &owner.0) { Ok(()) } else { Err(GlError::ForeignObject { what }) }
    }
}

debug_as!(Context, |context| { renderer: context.renderer(), version: context.version() });

/// An open group of calls: see [`Context::debug_group`].
#[derive(Debug)]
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
