//! Reports how far a load on another thread has come.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// The progress of a load, which the loader sets and any thread can read. Clones share one value.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    /// How much of the current file has been read, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    pub(crate) fn set(&self, done: usize, total: usize) {
        self.0.store((done as f32 / total.max(1) as f32).to_bits(), Ordering::Relaxed);
    }
}
