//! The systems that a game can be exported for, and where the player for each is kept.

use std::path::{Path, PathBuf};

use super::ExportError;

const PLAYER: &str = "filbert-player";
/// The folder of the players for other systems. It lies beside the program's own folder, so that in
/// a checkout the debug and the release build share it.
const OTHERS: &str = "filbert-players";

/// What an exported game runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Platform {
    /// The system that the export is made on.
    Desktop,
    /// Windows, whatever system the export is made on.
    Windows,
    /// A browser.
    Web,
}

impl Platform {
    /// The player that runs any game which has only scripts. The one for this system is built and
    /// installed with the sandbox. The error for any other says how to build it.
    pub fn plain_player(self) -> Result<PathBuf, ExportError> {
        let program =
            std::env::current_exe().map(|program| crate::files::real(&program)).unwrap_or_default();
        let beside = program.parent().unwrap_or(Path::new(""));
        let others = std::env::var_os("FILBERT_PLAYERS")
            .map_or(beside.with_file_name(OTHERS), PathBuf::from);
        let to_build = |kind| {
            format!(
                "Build it once, in Filbert's checkout: sandbox/build-player {kind} \"{}\"",
                others.display()
            )
        };
        let (path, remedy) = match self {
            Self::Web => (others.join("web"), to_build("web")),
            Self::Windows if !cfg!(windows) => {
                (others.join(format!("{PLAYER}.exe")), to_build("windows"))
            }
            Self::Desktop | Self::Windows => (
                beside.join(format!("{PLAYER}{}", std::env::consts::EXE_SUFFIX)),
                "It is built and installed with the sandbox, and must be kept beside it".into(),
            ),
        };
        if path.exists() { Ok(path) } else { Err(ExportError::NoPlayer { path, remedy }) }
    }
}
