//! A system or another callback of a game, whose first error becomes a warning.

use crate::app::Error;
use crate::scene::Scene;

/// One run's own copy of a callback.
pub(super) struct Callback<F: ?Sized> {
    pub name: &'static str,
    pub function: Box<F>,
    has_failed: bool,
}

impl<F: ?Sized> Callback<F> {
    pub fn new(name: &'static str, function: Box<F>) -> Self {
        Self { name, function, has_failed: false }
    }

    /// Warns of the first error only, since the same one tends to come 60 times a second. `kind` is
    /// what the message calls this callback.
    pub fn report(&mut self, kind: &str, error: Option<Error>, scene: &mut Scene) {
        if let Some(error) = error
            && !self.has_failed
        {
            self.has_failed = true;
            scene.warn(format!("the {kind} `{}` failed: {error}", self.name));
        }
    }
}
