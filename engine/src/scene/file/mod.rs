//! Scene and project files: YAML in and out, and the names of the files that they use.

mod blank;
mod entity;
mod import;
mod lampshades;
mod load;
#[cfg(feature = "maps")]
mod maps;
pub(crate) mod paths;
mod project;
mod project_settings;
mod save;
mod snapshot;
pub(crate) mod values;
mod warnings;
pub(crate) mod yaml;

use std::path::{Path, PathBuf};

pub(crate) use entity::UnreadYaml;
pub use project::Project;
pub use project_settings::ProjectSettings;
pub(crate) use snapshot::DetachedComponents;
pub use snapshot::Snapshot;

use super::{Scene, SceneSettings};

/// What a scene remembers about its file, so that saving changes no more than it must.
#[derive(Clone, Default)]
pub(crate) struct SceneFile {
    pub path: Option<PathBuf>,
    /// The other files that a map was read from, such as its tile sets.
    pub other_files: Vec<PathBuf>,
    pub names: paths::Names,
    /// If several cameras are primary, whether to use the last one, as Hazel does.
    pub last_camera_wins: bool,
    /// The unread YAML of the file's top level, as [`UnreadYaml`] holds for an entity.
    unread_yaml: yaml::Node,
    settings_as_read: SceneSettings,
}

impl Scene {
    /// The file that the scene was loaded from, if any.
    pub fn path(&self) -> Option<&Path> {
        self.file.path.as_deref()
    }
}
