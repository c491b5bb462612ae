//! What the last frame cost.

use std::time::{Duration, Instant};

use super::{Result, Statistics2D};
use crate::opengl::{Context, GpuTimer};

/// The cost of one frame of a [`SceneRenderer`](crate::SceneRenderer).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Statistics {
    /// The passes that ran, in order.
    pub passes: Vec<PassStatistics>,
    /// The meshes that were submitted.
    pub meshes: usize,
    /// Those of them that the camera could see.
    pub visible_meshes: usize,
    /// The triangles of those.
    pub triangles: usize,
    /// The sprites' batches.
    pub sprites: Statistics2D,
}

impl Statistics {
    /// The draw calls of all passes.
    pub fn draw_calls(&self) -> u64 {
        self.passes.iter().map(|pass| pass.draw_calls).sum()
    }
}

/// The cost of one pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassStatistics {
    /// Its name here, in traces and in RenderDoc.
    pub name: &'static str,
    /// Its draw calls.
    pub draw_calls: u64,
    /// The time taken to issue its calls.
    pub cpu_time: Duration,
    /// The time taken to carry them out, a frame or two ago. `None` until the first is known.
    pub gpu_time: Option<Duration>,
}

/// Names, counts and times each pass.
pub(super) struct Profiler {
    context: Context,
    timers: Vec<(&'static str, GpuTimer)>,
    pub statistics: Statistics,
}

impl Profiler {
    pub fn new(context: &Context) -> Self {
        Self { context: context.clone(), timers: Vec::new(), statistics: Statistics::default() }
    }

    pub fn pass<T>(&mut self, name: &'static str, run: impl FnOnce() -> Result<T>) -> Result<T> {
        let _group = self.context.debug_group(name);
        let place =
            self.timers.iter().position(|(timed, _)| *timed == name).unwrap_or(self.timers.len());
        if place == self.timers.len() {
            self.timers.push((name, GpuTimer::new(&self.context)?));
        }
        let (_, timer) = &mut self.timers[place];

        let (start, draws_before) = (Instant::now(), self.context.counters().draw_calls);
        let result = timer.measure(run);
        let draw_calls = self.context.counters().draw_calls - draws_before;
        self.statistics.passes.push(PassStatistics {
            name,
            draw_calls,
            cpu_time: start.elapsed(),
            gpu_time: timer.latest(),
        });
        result
    }
}
