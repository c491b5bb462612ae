//! What can go wrong, in words that say what to look at.

use std::path::PathBuf;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("no window can be opened: {0}")]
    Window(String),
    #[error("there is no OpenGL 3.3 context to be had: {0}")]
    Context(#[from] glutin::error::Error),
    #[error("OpenGL refused: {0}")]
    Gl(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
}

impl Error {
    pub fn window(cause: impl ToString) -> Self {
        Self::Window(cause.to_string())
    }

    pub fn file(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }
}
