//! How long the GPU spends on a stretch of calls.

use std::time::Duration;

use super::object::Object;
use super::{Context, Result};

/// A timer that never waits: its answer is a frame or two old. Only one can run at a time.
pub(crate) struct GpuTimer {
    query: Object<glow::Query>,
    in_flight: bool,
    latest: Option<Duration>,
}

impl GpuTimer {
    pub fn new(context: &Context) -> Result<Self> {
        let query = Object::new(context, context.gl().create_query())?;
        Ok(Self { query, in_flight: false, latest: None })
    }

    /// Runs `work`, and times it unless the last measurement is still on its way.
    pub fn measure<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (gl, query) = (self.query.context.gl(), self.query.name);
        if self.in_flight {
            if gl.get_query_parameter_u32(query, glow::QUERY_RESULT_AVAILABLE) == 0 {
                return work();
            }
            let nanoseconds = gl.get_query_parameter_u32(query, glow::QUERY_RESULT);
            self.latest = Some(Duration::from_nanos(nanoseconds.into()));
        }
        gl.begin_query(glow::TIME_ELAPSED, query);
        let result = work();
        gl.end_query(glow::TIME_ELAPSED);
        self.in_flight = true;
        result
    }

    pub fn latest(&self) -> Option<Duration> {
        self.latest
    }
}
