//! The one error type that a program needs.

use crate::asset::AssetError;
use crate::opengl::GlError;
use crate::scene::{ParentLoop, SceneError};

/// Any error that can stop a layer or an application.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum Error {
    #[error(transparent)]
    Gl(#[from] GlError),
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error(transparent)]
    ParentLoop(#[from] ParentLoop),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error("no window can be opened ({cause}). Start from a desktop, or render without a window")]
    NoDisplay { cause: String },
    #[error("the simulation stopped: {cause}")]
    Simulation { cause: String },
    /// An error from the program's own code.
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

debug_as_display!(Error);

/// A `Result` whose error type defaults to [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;
