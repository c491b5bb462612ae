//! The series' `Instrumentor`: it times named scopes, and saves them as a trace that
//! `chrome://tracing` and Perfetto open.
//!
//! The engine opens a scope for each frame, system and pass. While no session is open, a scope
//! costs one read of a flag.
//!
//! ```no_run
//! use filbert::profile;
//!
//! let session = profile::Session::begin();
//! {
//!     let _scope = profile::scope("find a path");
//! }
//! session.end("trace.json")?;
//! # Ok::<(), filbert::AssetError>(())
//! ```

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use web_time::{Duration, Instant};

use serde_json::json;

use crate::asset::{AssetError, files};

/// This many scopes make about 100 MiB of JSON, which is the most that trace viewers open.
const MAX_SCOPES: usize = 1_000_000;

// Like a logger, a profiler is reached from anywhere without being passed along.
static IS_ON: AtomicBool = AtomicBool::new(false);
static RECORDS: Mutex<Vec<Record>> = Mutex::new(Vec::new());

struct Record {
    name: &'static str,
    thread: Thread,
    start: Instant,
    duration: Duration,
}

fn records() -> MutexGuard<'static, Vec<Record>> {
    RECORDS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Measures the time from this call until the result is dropped. Scopes may nest, on any thread.
#[inline]
#[doc(alias("HZ_PROFILE_SCOPE", "HZ_PROFILE_FUNCTION"))]
pub fn scope(name: &'static str) -> Scope {
    Scope { name, start: IS_ON.load(Ordering::Relaxed).then(Instant::now) }
}

/// A running timer from [`scope`], which records its time when dropped.
#[derive(Debug)]
#[must_use = "it times until it is dropped"]
#[doc(alias = "InstrumentationTimer")]
pub struct Scope {
    name: &'static str,
    start: Option<Instant>,
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        if let Some(start) = self.start {
            record(self.name, start);
        }
    }
}

fn record(name: &'static str, start: Instant) {
    let (duration, mut records) = (start.elapsed(), records());
    if records.len() < MAX_SCOPES {
        records.push(Record { name, thread: thread::current(), start, duration });
    }
}

/// A profiling session. Scopes are recorded while it exists, and only one can be open at a time.
#[derive(Debug)]
#[doc(alias("Instrumentor", "HZ_PROFILE_BEGIN_SESSION"))]
pub struct Session {
    start: Instant,
}

impl Session {
    /// Starts recording, and forgets what any earlier session had.
    pub fn begin() -> Self {
        records().clear();
        IS_ON.store(true, Ordering::Relaxed);
        Self { start: Instant::now() }
    }

    /// Stops recording, and saves the first million scopes as a trace.
    pub fn end(self, path: impl AsRef<Path>) -> Result<(), AssetError> {
        let records = std::mem::take(&mut *records());
        if records.len() == MAX_SCOPES {
            log::warn!("the trace stops after its first {MAX_SCOPES} scopes");
        }
        let (mut threads, mut events) = (Vec::new(), Vec::new());
        for Record { name, thread, start, duration } in &records {
            if !threads.contains(&thread.id()) {
                let (tid, args) = (threads.len(), json!({ "name": thread.name().unwrap_or("") }));
                let naming =
                    json!({ "name": "thread_name", "ph": "M", "pid": 0, "tid": tid, "args": args });
                events.push(naming.to_string());
                threads.push(thread.id());
            }
            let tid = threads.iter().position(|known| *known == thread.id());
            let [ts, dur] =
                [*start - self.start, *duration].map(|time| time.as_nanos() as f64 / 1e3);
            let event =
                json!({ "name": name, "ph": "X", "pid": 0, "tid": tid, "ts": ts, "dur": dur });
            events.push(event.to_string());
        }
        let text = format!("{{\"traceEvents\":[\n{}\n]}}\n", events.join(",\n"));
        files::write(path.as_ref(), text.as_bytes())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        IS_ON.store(false, Ordering::Relaxed);
    }
}
