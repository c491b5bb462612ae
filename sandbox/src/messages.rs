//! What the program says. Results go to standard output, and warnings and errors to the log.

use std::fmt::Display;
use std::io::{self, Write};

use filbert::Result;
use filbert::console::printable;
pub use filbert::console::warnings;

#[derive(Debug, thiserror::Error)]
#[error("standard output cannot be written: {0}")]
pub struct OutputError(pub io::Error);

pub fn warn_of(warnings: impl IntoIterator<Item: Display>) {
    for warning in warnings {
        log::warn!("{warning}");
    }
}

/// Prints a line. A reader that has stopped, as `head` does, is no failure.
pub fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{}", printable(&line.to_string())) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(filbert::Error::Other(OutputError(error).into()))
        }
        _ => Ok(()),
    }
}
