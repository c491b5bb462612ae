//! How far a load on another thread has come.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// A fraction that a loader raises and anyone can watch. A clone shares it.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU32>);

impl Progress {
    /// From 0 to 1, for the file that is being read now.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    pub(crate) fn set(&self, done: usize, total: usize) {
        self.0.store((done as f32 / total.max(1) as f32).to_bits(), Ordering::Relaxed);
    }
}
