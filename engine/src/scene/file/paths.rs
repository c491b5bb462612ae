//! Converts the file names in a scene file to paths, and back.

use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Project;
use crate::asset::Finder;
use crate::asset::files::{self, real};
use crate::asset::naming::is_remote;

/// The name that a scene's file used for each asset, by the asset's path.
pub(crate) type Names = FxHashMap<PathBuf, String>;

/// Resolves and writes the file names of one scene file. The default has no folders, and leaves
/// names unchanged.
#[derive(Default)]
pub(crate) struct Paths {
    /// The scene's folder: where it really is, and where it was opened from. A symbolic link makes
    /// those differ.
    folders: Option<[PathBuf; 2]>,
    /// The asset folder of the scene's project. Hazel names every file from there.
    asset_folder: Option<PathBuf>,
    /// The folders to search instead, for a scene that is embedded in the program.
    builtin: Vec<PathBuf>,
    finder: Finder,
    resolved: FxHashMap<String, PathBuf>,
    written: Names,
    pub read: Names,
}

impl Paths {
    /// Makes a resolver for the scene file at this path.
    pub fn beside(scene: &Path) -> Self {
        if files::is_builtin(scene) {
            let builtin = scene.ancestors().skip(1).take(2).map(Into::into).collect();
            return Self { builtin, ..Self::default() };
        }
        let (Ok(opened), Ok(linked)) = (files::absolute(scene), files::follow_links(scene)) else {
            return Self::default();
        };
        let folders = [real(files::folder_of(&linked)), files::tidy(files::folder_of(&opened))];
        let asset_folder =
            Project::around(&folders[0]).map(|project| real(&project.asset_folder()));
        Self { folders: Some(folders), asset_folder, ..Self::default() }
    }

    /// The path that a name refers to. A file that is missing is expected beside the scene.
    pub fn resolve(&mut self, name: &str) -> PathBuf {
        if let Some(path) = self.resolved.get(name) {
            return path.clone();
        }
        let Some([folder, _]) = self.folders.clone().filter(|_| !files::is_builtin(name.as_ref()))
        else {
            let mut builtin = self.builtin.iter().map(|folder| files::tidy(&folder.join(name)));
            return builtin
                .find(|path| files::is_builtin(path) && files::exists(path))
                .unwrap_or(name.into());
        };
        let local = if is_remote(name) { name.trim_start_matches(['/', '\\']) } else { name };
        let path = self.find(name).unwrap_or_else(|| folder.join(local.replace('\\', "/")));
        self.resolved.insert(name.into(), path.clone());
        self.read.entry(path.clone()).or_insert_with(|| name.into());
        path
    }

    /// Looks for a file in the scene's folder and in each one above it, which includes a project's
    /// asset folder.
    fn find(&mut self, name: &str) -> Option<PathBuf> {
        let [real, opened] = self.folders.as_ref()?;
        let name = name.replace('\\', "/");
        let mut folders = vec![real.as_path(), opened];
        folders.extend(self.asset_folder.as_deref());
        let nearest = folders.len();
        folders.extend(real.ancestors().skip(1));
        folders.extend(opened.ancestors().skip(1).filter(|above| !real.starts_with(above)));

        let mut exact = folders.iter().map(|folder| folder.join(&name));
        let mut found = exact.find(|path| !is_remote(&name) && files::exists(path));
        if found.is_none() {
            found = folders.iter().find_map(|folder| self.finder.find_whole(folder, &name));
        }
        // Only an absolute path from another machine may drop folders. Otherwise we could find an
        // unrelated file of the same name.
        if found.is_none() && (name.starts_with('/') || name.get(1..3) == Some(":/")) {
            found = folders[..nearest].iter().find_map(|folder| self.finder.find(folder, &name));
        }
        // After a symbolic link, `..` does not lead back.
        found.map(|path| {
            Some(files::tidy(&path)).filter(|tidy| same_file(tidy, &path)).unwrap_or(path)
        })
    }

    /// The name to save for a file. The name that it had `before` is kept while that still refers
    /// to it.
    pub fn name(&mut self, path: &Path, before: &Names) -> String {
        if self.folders.is_none() {
            return path.to_string_lossy().into();
        }
        if let Some(name) = self.written.get(path) {
            return name.clone();
        }
        let name = match before.get(path) {
            Some(name) if !files::exists(path) || self.refers_to(name, path) => name.clone(),
            _ => self.new_name(path).unwrap_or_else(|| with_slashes(path)),
        };
        self.written.insert(path.into(), name.clone());
        name
    }

    /// The shortest relative path to a file, from the project's asset folder or else from the
    /// scene's folder.
    fn new_name(&mut self, path: &Path) -> Option<String> {
        let file = files::absolute(path).ok().filter(|file| files::exists(file))?;
        let files = [files::tidy(&file), real(files::folder_of(&file)).join(file.file_name()?)];
        let [real, opened] = self.folders.clone()?;
        // The scene may have been opened through a link, and the file's path may then go through it
        // too.
        let levels_in =
            |assets: &PathBuf| Some(real.strip_prefix(assets).ok()?.components().count());
        let project_levels = self.asset_folder.as_ref().and_then(levels_in);

        for up in project_levels.into_iter().chain([0]) {
            let starts = [&real, &opened].map(|folder| folder.ancestors().nth(up));
            let mut candidates = Vec::new();
            for start in starts.into_iter().flatten() {
                candidates.extend(files.iter().filter_map(|file| path_from(start, file)));
            }
            candidates.sort_by_key(|candidate| candidate.components().count());
            let base = real.ancestors().nth(up)?;
            candidates.retain(|candidate| same_file(&base.join(candidate), &file));
            let mut names = candidates.iter().map(|candidate| with_slashes(candidate));
            if let Some(name) = names.find(|name| self.refers_to(name, &file)) {
                return Some(name);
            }
        }
        None
    }

    fn refers_to(&mut self, name: &str, file: &Path) -> bool {
        self.find(name).is_some_and(|found| same_file(&found, file))
    }
}

fn same_file(a: &Path, b: &Path) -> bool {
    // A file that is mounted has no links on the way to it.
    a == b
        || match (a.canonicalize(), b.canonicalize()) {
            (Ok(a), Ok(b)) => a == b,
            (Err(_), Err(_)) => files::tidy(a) == files::tidy(b),
            _ => false,
        }
}

pub(crate) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The relative path from `folder` to `file`, unless they are on different drives.
pub(crate) fn path_from(folder: &Path, file: &Path) -> Option<PathBuf> {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    (shared > 0).then(|| up.chain(file.components().skip(shared)).collect())
}
