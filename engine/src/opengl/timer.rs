//! How long the GPU spends on a stretch of calls.

use std::time::Duration;

use super::{Context, Feature, Query, QueryKind, Result};

/// A GPU timer that never waits, so its result is a frame or two old.
pub(crate) struct GpuTimer {
    /// `None` if the driver has no timers.
    query: Option<Query>,
    /// Whether a measurement has been started whose result has not been collected.
    in_flight: bool,
    latest: Option<Duration>,
}

impl GpuTimer {
    pub fn new(context: &Context) -> Result<Self> {
        let has_timers = context.features().has(Feature::TimerQueries);
        let query = has_timers.then(|| Query::new(context, QueryKind::TimeElapsed)).transpose()?;
        Ok(Self { query, in_flight: false, latest: None })
    }

    /// Runs `work`, and times it unless the last measurement is still on its way, or another timer
    /// is running.
    pub fn measure<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let Some(query) = self.query.as_ref().filter(|query| query.can_start()) else {
            return work();
        };
        if self.in_flight {
            let Some(nanoseconds) = query.poll() else { return work() };
            self.latest = Some(Duration::from_nanos(nanoseconds));
        }
        self.in_flight = true;
        query.run(work)
    }

    pub fn latest(&self) -> Option<Duration> {
        self.latest
    }
}
