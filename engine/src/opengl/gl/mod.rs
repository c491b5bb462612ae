//! The one handle that every GL call passes through, to be counted, traced and checked.
//!
//! glow marks every call `unsafe`. Most need no more than a current context, which this handle
//! sees to, so they are safe here. Only the calls that make the driver follow a pointer or an
//! offset stay `unsafe`, and each of their callers says why it stays in bounds.

mod calls;
mod missing;

use std::cell::Cell;
use std::collections::HashSet;

use glow::HasContext;
use missing::ResetStatus;

use super::platform::Platform;
use super::trace::{Enum, Trace};
use super::{Feature, Features, GlError, Result, Version};

pub(super) struct Gl {
    glow: glow::Context,
    extensions: HashSet<String>,
    reset_status: ResetStatus,
    pub platform: Platform,
    pub version: Version,
    pub features: Cell<Features>,
    /// The features that the driver really has, even after `features` is lowered.
    pub real_features: Features,
    pub calls: Cell<u64>,
    pub trace: Trace,
    /// The first error that has not been reported yet, and the call that raised it.
    error: Cell<Option<(&'static str, u32)>>,
}

impl Gl {
    /// Wraps a glow context. The platform's context must be current.
    pub fn new(platform: Platform, glow: glow::Context, extensions: HashSet<String>) -> Self {
        let version = match *glow.version() {
            _ if super::IS_WEBGL => Version { es: true, number: [3, 0] },
            glow::Version { major, minor, is_embedded, .. } => {
                Version { es: is_embedded, number: [major, minor] }
            }
        };
        let has_extension = |name: &str| extensions.contains(name);
        let real_features = Features::query(version, has_extension);
        Self {
            reset_status: ResetStatus::load(&platform, version, has_extension),
            features: Cell::new(real_features),
            real_features,
            glow,
            extensions,
            platform,
            version,
            calls: Cell::new(0),
            trace: Trace::default(),
            error: Cell::new(None),
        }
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(name)
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.get().has(feature)
    }

    /// Binds a framebuffer to `target`. `None` is the window.
    pub fn bind_target(&self, target: u32, framebuffer: Option<glow::Framebuffer>) {
        // On iOS the window is a framebuffer like any other.
        #[cfg(not(target_family = "wasm"))]
        let framebuffer = framebuffer.or_else(|| {
            Some(glow::NativeFramebuffer(self.platform.host.window_framebuffer()?.try_into().ok()?))
        });
        self.bind_framebuffer(target, framebuffer);
    }

    /// Fails if the context has been lost, asking the driver whether the GPU was reset.
    pub fn check_not_lost(&self) -> Result<()> {
        // SAFETY: the context is current.
        if self.platform.make_current() && unsafe { self.reset_status.was_reset() } {
            self.platform.mark_lost("the GPU was reset");
        }
        if self.platform.host.is_lost() {
            self.platform.mark_lost("the system took it away");
        }
        self.platform.check_not_lost()
    }

    /// Fails if any call since the last check raised a GL error.
    pub fn check_errors(&self) -> Result<()> {
        self.collect_error("an earlier call");
        self.check_not_lost()?;
        match self.error.take() {
            Some((call, code)) => Err(GlError::Driver { call, code: Enum(code).to_string() }),
            None => Ok(()),
        }
    }

    /// Fails if the driver could not find the memory that it was just asked for.
    pub fn check_memory(&self, what: &'static str) -> Result<()> {
        self.collect_error("an earlier call");
        self.platform.check_not_lost()?;
        if let Some((_, glow::OUT_OF_MEMORY)) = self.error.get() {
            self.error.set(None);
            return Err(GlError::OutOfMemory { what });
        }
        Ok(())
    }

    /// Runs calls that the driver may rightly refuse, and returns its error code. Any other GL
    /// error is kept, to be reported as a bug.
    pub fn catch_error(&self, calls: impl FnOnce()) -> Option<u32> {
        self.collect_error("an earlier call");
        let earlier = self.error.take();
        calls();
        self.collect_error("an attempt");
        self.error.replace(earlier).map(|(_, code)| code)
    }

    /// Counts a call and makes the context current. Returns false if the context is lost, and then
    /// the call must not be made.
    #[inline]
    fn begin_call(&self) -> bool {
        self.calls.set(self.calls.get() + 1);
        self.platform.make_current()
    }

    #[inline]
    fn end_call(&self, name: &'static str) {
        // `glGetError` stalls some drivers, so only debug builds check after every call.
        if cfg!(debug_assertions) {
            self.collect_error(name);
        }
    }

    fn collect_error(&self, call: &'static str) {
        if !self.platform.make_current() {
            return;
        }
        // SAFETY: the context is current.
        match unsafe { self.glow.get_error() } {
            glow::NO_ERROR => {}
            glow::CONTEXT_LOST => self.platform.mark_lost("the GPU was reset"),
            glow::OUT_OF_MEMORY => self.error.set(Some((call, glow::OUT_OF_MEMORY))),
            code => self.error.set(self.error.get().or(Some((call, code)))),
        }
    }
}
