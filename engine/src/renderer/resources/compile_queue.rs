//! Spreads the compiling of shaders over a window's first frames.
//!
//! Each of those frames has a budget of time. Past that a shader is only started, on the driver's own
//! threads if it has them, and what needs it is left out of the frame.

use std::time::Duration;

use web_time::Instant;

use crate::asset::ShaderSource;
use crate::opengl::{Context, Feature, GlError, PendingShader, Shader};
use crate::renderer::Result;

const BUDGET: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(in crate::renderer) struct CompileQueue {
    /// Whether the shader that is asked for next may be put off.
    pub may_put_off: bool,
    /// When this frame first compiled something.
    started: Option<Instant>,
    /// The shaders that have been put off, by their keys. With no threads, they have not been started.
    waiting: Vec<(u64, Option<PendingShader>)>,
    finished: usize,
    /// Whether this frame has had to do without a shader.
    pub has_put_off: bool,
}

impl CompileQueue {
    pub fn begin_frame(&mut self) {
        if !self.has_put_off {
            self.waiting.clear();
        }
        (self.started, self.has_put_off) = (None, false);
    }

    /// Compiles a shader, or fails with [`GlError::StillCompiling`]. `key` is the same each time for
    /// the same source.
    pub fn compile(
        &mut self,
        context: &Context,
        key: u64,
        source: impl FnOnce() -> ShaderSource,
    ) -> Result<Shader> {
        let is_late = self.started.get_or_insert_with(Instant::now).elapsed() > BUDGET;
        let place = self.waiting.iter().position(|(other, _)| *other == key);
        let is_busy = |place: usize| {
            self.waiting[place].1.as_ref().is_some_and(|pending| !pending.is_ready())
        };
        if self.may_put_off && (is_late || place.is_some_and(is_busy)) {
            if place.is_none() {
                let has_threads = context.features().has(Feature::ParallelCompile);
                let pending =
                    has_threads.then(|| PendingShader::start(context, source())).transpose()?;
                self.waiting.push((key, pending));
            }
            self.has_put_off = true;
            return Err(GlError::StillCompiling);
        }
        self.finished += 1;
        match place.and_then(|place| self.waiting.swap_remove(place).1) {
            Some(pending) => pending.finish(),
            None => Shader::new(context, &source()),
        }
    }

    /// The share of the shaders known so far that are ready.
    pub fn progress(&self) -> f32 {
        self.finished as f32
            / (self.finished + self.waiting.len() + usize::from(self.has_put_off)).max(1) as f32
    }
}
