//! Systems: game logic that runs in every step.

use super::World;
use crate::app::{Error, Result};

/// Game logic that runs in every step. Any function or closure that takes a `&mut` [`World`] is a
/// system, and it may return a [`Result`].
pub trait System {
    /// Advances the world by [`STEP`](super::STEP) seconds. Systems run after scripts and before
    /// physics.
    fn step(&mut self, world: &mut World);
}

impl<F: FnMut(&mut World) -> Output, Output: SystemOutput> System for F {
    fn step(&mut self, world: &mut World) {
        world.failure = self(world).into_error();
    }
}

/// The return type of a system or another callback of a game: `()` or a `Result`. The first error
/// becomes a warning that names the callback, and the game goes on.
pub trait SystemOutput {
    /// Returns the error, if there is one.
    fn into_error(self) -> Option<Error>;
}

impl SystemOutput for () {
    fn into_error(self) -> Option<Error> {
        None
    }
}

impl<E: Into<Error>> SystemOutput for Result<(), E> {
    fn into_error(self) -> Option<Error> {
        self.err().map(Into::into)
    }
}
