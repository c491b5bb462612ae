//! Turning the names in a scene file into paths, and back.

use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Project;
use crate::asset::Finder;
use crate::asset::files::{self, real};
use crate::asset::naming::is_remote;

/// What a scene's file called each of its assets.
pub(crate) type Names = FxHashMap<PathBuf, String>;

/// The names of one scene file. With no folders, it changes nothing.
#[derive(Default)]
pub(crate) struct Paths {
    /// The scene's: where it really is, and where it was opened. A symbolic link makes them differ.
    folders: Option<[PathBuf; 2]>,
    /// That of the project that the scene is in. The series names every file from there.
    asset_folder: Option<PathBuf>,
    /// In place of both, for a scene that is inside the program.
    builtin: Vec<PathBuf>,
    finder: Finder,
    resolved: FxHashMap<String, PathBuf>,
    written: Names,
    pub read: Names,
}

impl Paths {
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

    /// Where a name leads. A file that is missing is expected beside the scene.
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

    /// Looks in the scene's folder and in each one above, which takes in a project's asset folder.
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
        // Only a whole path from another machine may lose folders. Any other has just a namesake.
        if found.is_none() && (name.starts_with('/') || name.get(1..3) == Some(":/")) {
            found = folders[..nearest].iter().find_map(|folder| self.finder.find(folder, &name));
        }
        // After a symbolic link, `..` does not lead back.
        found.map(|path| {
            Some(files::tidy(&path)).filter(|tidy| same_file(tidy, &path)).unwrap_or(path)
        })
    }

    /// What to call a file: what it was called before, while that still means it.
    pub fn name(&mut self, path: &Path, before: &Names) -> String {
        if self.folders.is_none() {
            return path.to_string_lossy().into();
        }
        if let Some(name) = self.written.get(path) {
            return name.clone();
        }
        let name = match before.get(path) {
            Some(name) if !files::exists(path) || self.means(name, path) => name.clone(),
            _ => self.new_name(path).unwrap_or_else(|| with_slashes(path)),
        };
        self.written.insert(path.into(), name.clone());
        name
    }

    /// The shortest way to the file, from the project's asset folder or else from the scene's.
    fn new_name(&mut self, path: &Path) -> Option<String> {
        let file = files::absolute(path).ok().filter(|file| files::exists(file))?;
        let files = [files::tidy(&file), real(files::folder_of(&file)).join(file.file_name()?)];
        let [real, opened] = self.folders.clone()?;
        // Where it was opened may lie through a link, as the file's path then does.
        let levels_in =
            |assets: &PathBuf| Some(real.strip_prefix(assets).ok()?.components().count());
        let project_levels = self.asset_folder.as_ref().and_then(levels_in);

        for up in project_levels.into_iter().chain([0]) {
            let starts = [&real, &opened].map(|folder| folder.ancestors().nth(up));
            let mut ways = Vec::new();
            for start in starts.into_iter().flatten() {
                ways.extend(files.iter().filter_map(|file| path_from(start, file)));
            }
            ways.sort_by_key(|way| way.components().count());
            let base = real.ancestors().nth(up)?;
            ways.retain(|way| same_file(&base.join(way), &file));
            let mut names = ways.iter().map(|way| with_slashes(way));
            if let Some(name) = names.find(|name| self.means(name, &file)) {
                return Some(name);
            }
        }
        None
    }

    fn means(&mut self, name: &str, file: &Path) -> bool {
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

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// The way from `folder` to `file`, unless they are on different drives.
fn path_from(folder: &Path, file: &Path) -> Option<PathBuf> {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    (shared > 0).then(|| up.chain(file.components().skip(shared)).collect())
}
