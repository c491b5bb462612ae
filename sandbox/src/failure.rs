//! What can go wrong in the sandbox itself, beside the engine's own errors.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{name} has no `{attachment}` attachment to show")]
    NoSuchPicture { name: String, attachment: String },
    #[error("the window was closed before the benchmark had finished")]
    BenchmarkCutShort,
    #[error("the load could not finish: {0}")]
    Loader(String),
    #[error("{}: cannot be written: {cause}", path.display())]
    Folder { path: PathBuf, cause: io::Error },
    #[error("standard output cannot be written: {0}")]
    Output(io::Error),
}

impl From<Failure> for filbert::Error {
    fn from(failure: Failure) -> Self {
        Self::Other(failure.into())
    }
}
