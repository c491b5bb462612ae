//! Warns a programmer of a likely mistake that is not worth an error.

use std::fmt::Display;
use std::io::{self, Write};

/// Logs a warning. A first program seldom has a logger, so with none it goes to standard error.
pub(crate) fn warn(message: impl Display) {
    if log::max_level() == log::LevelFilter::Off {
        // If standard error is closed, there is nowhere left to say so.
        writeln!(io::stderr(), "filbert: warning: {message}").ok();
    } else {
        log::warn!("{message}");
    }
}
