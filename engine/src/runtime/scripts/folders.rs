//! Where scripts find files by name, and no file outside those folders.

use std::path::{Path, PathBuf};

use crate::asset::Finder;
use crate::asset::files::{self, real};
use crate::scene::Project;

/// A scene's own folder, and its project's asset folder if it is in one. The widest is last.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AssetFolders(pub Vec<PathBuf>);

impl AssetFolders {
    /// A scene that has no file has no folders.
    pub fn of(scene: Option<&Path>) -> Self {
        let Some(scene) = scene else { return Self::default() };
        if files::is_builtin(scene) {
            return Self(scene.ancestors().skip(1).take(2).map(Into::into).collect());
        }
        let Ok(scene) = files::absolute(scene) else { return Self::default() };
        let own = real(files::folder_of(&scene));
        let assets = Project::around(&own).map(|project| folder_for_scripts(&project));
        Self([own].into_iter().chain(assets).collect())
    }

    /// A name is found as a scene's are, whatever its case and its slashes. One that leads out of
    /// the folders, by `..` or by a link, is not.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        // Such a name could make Windows ask another machine.
        if name.starts_with('/') || name.contains(':') {
            return None;
        }
        for folder in &self.0 {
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

/// A project's asset folder, unless that is outside the project's own. Scripts may read what is in
/// here, so the project's file cannot widen it.
fn folder_for_scripts(project: &Project) -> PathBuf {
    let (own, assets) = (real(files::folder_of(project.path())), real(&project.asset_folder()));
    if assets.starts_with(&own) { assets } else { own }
}
