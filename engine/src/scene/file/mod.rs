//! Scene and project files: YAML in and out, and the names of the files that they use.

mod advice;
mod blank;
mod entity;
mod import;
mod load;
pub(crate) mod paths;
mod project;
mod save;
mod snapshot;
pub(crate) mod values;
pub(crate) mod yaml;

use std::path::{Path, PathBuf};

pub(crate) use entity::Leftovers;
pub use project::Project;
pub(crate) use snapshot::Remains;
pub use snapshot::Snapshot;

use super::{Scene, SceneSettings};

/// What a scene keeps of its file, to write that back as it was.
#[derive(Clone, Default)]
pub(crate) struct SceneFile {
    pub path: Option<PathBuf>,
    pub names: paths::Names,
    /// Of several primary cameras, as in the series.
    pub last_camera_wins: bool,
    /// The [`Leftovers`] of its top level.
    leftovers: yaml::Node,
    settings_as_read: SceneSettings,
}

impl Scene {
    /// The scene file that it was loaded from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.file.path.as_deref()
    }
}
