//! The folders in which scripts find files by name. Scripts can reach no file outside them.

use std::path::{Path, PathBuf};

use crate::asset::Finder;
use crate::asset::files::{self, real};
use crate::scene::Project;

/// A scene's own folder, followed by its project's asset folder if it is in a project.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AssetFolders(pub Vec<PathBuf>);

impl AssetFolders {
    /// Returns the folders for a scene's file. A scene with no file has none.
    pub fn of(scene: Option<&Path>) -> Self {
        let Some(scene) = scene else { return Self::default() };
        if files::is_builtin(scene) {
            return Self(scene.ancestors().skip(1).take(2).map(Into::into).collect());
        }
        let Ok(scene) = files::absolute(scene) else { return Self::default() };
        let scene_folder = real(files::folder_of(&scene));
        let assets = Project::around(&scene_folder).map(|project| folder_for_scripts(&project));
        Self([scene_folder].into_iter().chain(assets).collect())
    }

    /// Finds a file as a scene does, ignoring case and the direction of slashes. A name that leads
    /// out of the folders, by `..` or by a link, is not found.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        self.find_from(None, name)
    }

    /// Finds a file as [`find`](Self::find) does, but looks in `first` before the folders.
    pub(super) fn find_from(&self, first: Option<&Path>, name: &str) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        // Such a name could be a network path, which would make Windows contact another machine.
        if name.starts_with('/') || name.contains(':') {
            return None;
        }
        for folder in first.into_iter().chain(self.0.iter().map(PathBuf::as_path)) {
            let found = match files::is_builtin(folder) {
                true => Some(files::tidy(&folder.join(&name))).filter(|path| files::exists(path)),
                false => Finder::default().find_whole(folder, &name).map(|path| real(&path)),
            };
            if let Some(found) =
                found.filter(|path| self.0.iter().any(|root| path.starts_with(root)))
            {
                return Some(found);
            }
        }
        None
    }
}

/// Returns a project's asset folder, or the project's own folder if the assets lie outside that.
/// Scripts may read anything in it, so the project file must not be able to widen it.
fn folder_for_scripts(project: &Project) -> PathBuf {
    let (project_folder, assets) =
        (real(files::folder_of(project.path())), real(&project.asset_folder()));
    if assets.starts_with(&project_folder) { assets } else { project_folder }
}
