//! Runs work on a background thread, so that the window stays responsive. A browser has no threads,
//! and does the work at once.

use std::thread::{self, JoinHandle};

pub enum Job<T> {
    Running(JoinHandle<T>),
    /// The result, or `None` if no thread could be started.
    Done(Option<T>),
}

impl<T: Send + 'static> Job<T> {
    pub fn start(name: &str, work: impl FnOnce() -> T + Send + 'static) -> Self {
        if cfg!(target_family = "wasm") {
            return Self::Done(Some(work()));
        }
        let started = super::ok_or_log(thread::Builder::new().name(name.into()).spawn(work));
        started.map_or(Self::Done(None), Self::Running)
    }

    pub fn is_finished(&self) -> bool {
        !matches!(self, Self::Running(thread) if !thread.is_finished())
    }

    /// Waits for the result. Returns `None` if the thread failed.
    pub fn finish(self) -> Option<T> {
        match self {
            Self::Running(thread) => thread.join().ok(),
            Self::Done(result) => result,
        }
    }
}
