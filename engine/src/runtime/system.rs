//! What a game does in every step.

use super::World;
use crate::app::{Error, Result};

/// Something that happens in every step. A function or a closure that takes a [`World`] is one, and
/// may return a [`Result`].
pub trait System {
    /// Moves the world on by [`STEP`](super::STEP). It runs after scripts, and before physics.
    fn step(&mut self, world: &mut World);
}

impl<F: FnMut(&mut World) -> Output, Output: SystemOutput> System for F {
    fn step(&mut self, world: &mut World) {
        world.failure = self(world).into_error();
    }
}

/// What a system may return. Its first error is a warning that names it, and the game goes on.
pub trait SystemOutput {
    /// The error, if it is one.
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
