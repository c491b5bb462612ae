//! Lets one test at a time use the driver.
//!
//! Before it writes to a texture, Mesa 22.3's llvmpipe looks through the pending draws of every
//! context in the process, with no lock. If another thread is drawing, that can crash.

use std::sync::{Mutex, MutexGuard, PoisonError};

use filbert::prelude::Context;

/// Makes a headless context, once every other thread that has made one has ended. So a test
/// must make all of its contexts on one thread.
pub fn context_in_turn() -> Context {
    static DRIVER: Mutex<()> = Mutex::new(());
    thread_local! {
        static TURN: MutexGuard<'static, ()> =
            DRIVER.lock().unwrap_or_else(PoisonError::into_inner);
    }
    TURN.with(|_| Context::headless().unwrap_or_else(|error| panic!("{error}")))
}
