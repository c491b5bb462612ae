//! Work on a thread of its own, so that the window stays alive. A browser has no threads, and does
//! it at once.

use std::thread::{self, JoinHandle};

pub enum Job<T> {
    Going(JoinHandle<T>),
    /// `None` if no thread could be started.
    Done(Option<T>),
}

impl<T: Send + 'static> Job<T> {
    pub fn start(name: &str, work: impl FnOnce() -> T + Send + 'static) -> Self {
        if cfg!(target_family = "wasm") {
            return Self::Done(Some(work()));
        }
        let started = super::reported(thread::Builder::new().name(name.into()).spawn(work));
        started.map_or(Self::Done(None), Self::Going)
    }

    pub fn is_finished(&self) -> bool {
        !matches!(self, Self::Going(thread) if !thread.is_finished())
    }

    /// Waits for the result. There is none if its thread failed.
    pub fn finish(self) -> Option<T> {
        match self {
            Self::Going(thread) => thread.join().ok(),
            Self::Done(result) => result,
        }
    }
}
