//! Finds the files that a game needs, and checks that all of them are there.
//!
//! A script may work a file's name out as it runs, so every asset in the asset folder goes, used or
//! not. Other files, such as notes and layered paintings, stay behind.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::ExportError;
use super::folder::{Entry, Source};
use crate::asset::{AssetStore, FileKind, Finder, Image, Model, Progress, files};
use crate::editor::document::parts_of;
use crate::editor::project_files::{all_in, is_part, quoted_parts};
use crate::scene::file::paths::with_slashes;
use crate::scene::*;

/// A text file whose name starts with one of these is passed on to the player.
const NOTICES: &[&str] = &["licen", "copying", "credits", "notice", "ofl", "attribution"];

pub(super) struct Contents {
    pub entries: Vec<Entry>,
    /// The name of the project's file among the entries.
    pub project: PathBuf,
    /// The text of the project's own licences and credits.
    pub licenses: String,
    pub warnings: Vec<String>,
}

struct Gatherer<'a> {
    project: &'a Project,
    assets: PathBuf,
    needed: BTreeSet<PathBuf>,
    /// The scenes that name a file by its whole path, which would mean nothing on another machine.
    to_rewrite: Vec<(PathBuf, Scene)>,
    problems: BTreeSet<String>,
    warnings: BTreeSet<String>,
}

pub(super) fn gather(project: &Project, kinds: &[ComponentKind]) -> Result<Contents, ExportError> {
    let (start, assets) = (project.find_start_scene()?, files::tidy(&project.asset_folder()));
    let everything = all_in(&assets);
    let is_asset = |path: &&PathBuf| {
        let target = files::real_or_builtin(path);
        let extension = files::extension(&target);
        extension != "hproj" && (FileKind::of(&target).is_some() || is_part(&target))
    };
    let mut needed: BTreeSet<_> = everything.iter().filter(is_asset).cloned().collect();
    needed.extend([project.path().to_owned(), files::tidy(&start)]);
    let (problems, warnings, to_rewrite) = Default::default();
    let mut gatherer = Gatherer { project, assets, needed, to_rewrite, problems, warnings };
    let home = files::real_or_builtin(files::folder_of(project.path()));
    let is_inside = files::real_or_builtin(&gatherer.assets).starts_with(home);
    if Path::new(&project.asset_directory).has_root() || !is_inside {
        let problem = "the project's AssetDirectory must be a relative path into its own folder";
        gatherer.problems.insert(problem.into());
    }
    if let Some(icon) = project.icon_path() {
        gatherer.need(&icon, project.path());
    }

    // Scripts name files from the folder of whichever scene is playing, which is no prefab.
    let is_level = |path: &&PathBuf| {
        matches!(FileKind::of(path), Some(FileKind::Scene | FileKind::Map))
            && *path != project.path()
    };
    let scene_folders: BTreeSet<_> = gatherer
        .needed
        .iter()
        .filter(is_level)
        .map(|path| files::folder_of(path).to_owned())
        .filter(|folder| !folder.ends_with("Prefabs") || start.starts_with(folder))
        .collect();
    let (mut checked, mut store) = (BTreeSet::new(), AssetStore::default());
    while let Some(path) = gatherer.needed.difference(&checked).next().cloned() {
        match FileKind::of(&path) {
            _ if is_level(&&path) => {
                match Scene::open(&path, kinds, store.for_next_scene(), &Progress::default()) {
                    Ok(scene) => {
                        store = scene.assets.store.clone();
                        gatherer.check_scene(&path, scene, &scene_folders);
                    }
                    Err(error) => _ = gatherer.problems.insert(error.to_string()),
                }
            }
            Some(FileKind::Script) => gatherer.check_script(&path, &scene_folders)?,
            _ => {
                for part in parts_of(&path) {
                    gatherer.need(&part, &path);
                }
            }
        }
        checked.insert(path);
    }
    let near = files::children(files::folder_of(project.path()));
    gatherer.finish(near.into_iter().chain(everything).collect())
}

impl Gatherer<'_> {
    fn name_of(&self, path: &Path) -> String {
        let path = files::tidy(path);
        with_slashes(path.strip_prefix(files::folder_of(self.project.path())).unwrap_or(&path))
    }

    fn need(&mut self, file: &Path, user: &Path) {
        if !files::exists(file) {
            self.problems.insert(format!(
                "{} is missing, and {} needs it",
                self.name_of(file),
                self.name_of(user)
            ));
        } else if !files::is_builtin(file) {
            self.needed.insert(files::whole(file));
        }
    }

    fn check_scene(&mut self, path: &Path, mut scene: Scene, scene_folders: &BTreeSet<PathBuf>) {
        let (mut named, mut texts, kinds) =
            (BTreeSet::from_iter(scene.file.other_files.clone()), BTreeSet::new(), scene.kinds());
        let mut note =
            |_, field: Field| field.for_each_path(&mut |file| _ = named.insert(file.clone()));
        scene.settings.clone().fields(&mut note);
        for entity in scene.entities() {
            for kind in &kinds {
                kind.show(&scene, entity, &mut note);
            }
            let Some(script) = scene.get::<ScriptComponent>(entity) else { continue };
            self.check_class(&script.class_name, path, scene_folders);
            texts.extend(script.fields.iter().filter_map(|field| {
                if let ScriptValue::String(text) = &field.value { Some(text.clone()) } else { None }
            }));
        }
        for file in named {
            self.need(&file, path);
            // A model that does not open cannot say which other files it needs.
            if files::exists(&file) && FileKind::of(&file) == Some(FileKind::Model) {
                self.problems.extend(Model::load(&file).err().map(|error| error.to_string()));
            }
            // A scene can name any file, and a stranger's scene must not be able to publish a
            // secret.
            let is_picture = || Image::load(&file).is_ok();
            if files::exists(&file)
                && FileKind::of(&file).is_none()
                && !is_part(&file)
                && !is_picture()
            {
                self.problems.insert(format!(
                    "{} is no asset, though {} names it",
                    file.display(),
                    self.name_of(path)
                ));
            }
        }
        texts.retain(|text| !self.may_lack_its_folder(text));
        for text in texts {
            self.check_name(&text, path, scene_folders);
        }
        self.warnings.extend(scene.take_warnings());
        let is_whole = |name: &String| {
            !files::is_builtin(name.as_ref())
                && (name.starts_with(['/', '\\']) || name.contains(':'))
        };
        if scene.file.names.values().any(is_whole) {
            self.to_rewrite.push((path.into(), scene));
        }
    }

    #[cfg_attr(
        not(feature = "scripts"),
        expect(unused_variables, reason = "no script can be looked for")
    )]
    fn check_class(&mut self, class_name: &str, scene: &Path, scene_folders: &BTreeSet<PathBuf>) {
        #[cfg(feature = "scripts")]
        {
            use crate::runtime::scripts::{AssetFolders, Class};
            let folders =
                AssetFolders(scene_folders.iter().chain([&self.assets]).cloned().collect());
            if let Some(cause) =
                Class::find(&folders, class_name).err().filter(|_| !class_name.is_empty())
            {
                self.problems.insert(format!("{}: {cause}", self.name_of(scene)));
            }
        }
    }

    fn check_script(
        &mut self,
        path: &Path,
        scene_folders: &BTreeSet<PathBuf>,
    ) -> Result<(), ExportError> {
        #[cfg(feature = "scripts")]
        {
            use crate::runtime::scripts::{AssetFolders, Class, Host};
            let host = Host::new();
            host.enter(
                &AssetFolders(scene_folders.iter().chain([&self.assets]).cloned().collect()),
                &Scene::new(),
            );
            match Class::new(path.into()).compile(&host) {
                Ok(warnings) => self.warnings.extend(warnings),
                Err(error) => _ = self.problems.insert(error),
            }
        }
        let text = files::read_text(path, u64::MAX)?;
        for part in quoted_parts(&text) {
            // A part of a name that is put together, as in `"Level" + n + "b.hazel"`, says nothing.
            // Nor does a text that is only shown.
            let before = text[..part.start - 1].trim_end();
            let is_no_name = ["+", "+=", "print(", ".text ="].iter().any(|it| before.ends_with(it));
            let name = &text[part];
            if is_no_name || name.contains("${") {
                continue;
            }
            if before.ends_with("import") {
                let file = format!("{}.rhai", name.trim_end_matches(".rhai"));
                if !self.can_find(&format!("Scripts/{file}"), path, scene_folders) {
                    self.check_name(&file, path, scene_folders);
                }
            } else if before.ends_with('(') || !self.may_lack_its_folder(name) {
                self.check_name(name, path, scene_folders);
            }
        }
        Ok(())
    }

    /// Checks a script's text, if it is the name of an asset.
    fn check_name(&mut self, name: &str, user: &Path, scene_folders: &BTreeSet<PathBuf>) {
        if FileKind::of(name.as_ref()).is_some() && !self.can_find(name, user, scene_folders) {
            self.problems.insert(format!("{name} is missing, and {} needs it", self.name_of(user)));
        }
    }

    fn can_find(&self, name: &str, user: &Path, scene_folders: &BTreeSet<PathBuf>) -> bool {
        let others = [&self.assets, files::folder_of(user)];
        let mut folders = scene_folders.iter().map(PathBuf::as_path).chain(others);
        folders.any(|folder| Finder::default().find_whole(folder, name).is_some())
    }

    /// Whether a text is the end of an asset's path, to which a script may add the rest.
    fn may_lack_its_folder(&self, name: &str) -> bool {
        self.needed.iter().any(|file| file.ends_with(name))
    }

    /// Lays the files out as they lie here, under the nearest folder that has them all.
    fn finish(self, mut nearby: BTreeSet<PathBuf>) -> Result<Contents, ExportError> {
        let holds_all = |folder: &&Path| self.needed.iter().all(|file| file.starts_with(folder));
        let root = self.project.path().ancestors().skip(1).find(holds_all);
        let mut problems = Vec::from_iter(self.problems.iter().cloned());
        problems.extend(
            root.is_none()
                .then(|| "its files are on several drives: open its scenes and save them".into()),
        );
        let Some(root) = root.filter(|_| problems.is_empty()) else {
            return Err(ExportError::Incomplete { problems });
        };

        nearby.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            let is_text = ["", "txt", "md"].contains(&&files::extension(path)[..])
                && !path.is_symlink()
                && files::exists(path);
            is_text && NOTICES.iter().any(|start| name.starts_with(start))
        });
        let mut licenses = String::new();
        for path in nearby {
            licenses += &format!(
                "==== {}\n\n{}\n\n",
                self.name_of(&path),
                files::read_text(&path, u64::MAX)?.trim()
            );
        }

        let name_in_root = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let mut entries = Vec::from_iter(
            self.needed
                .iter()
                .map(|file| Entry::new(name_in_root(file), Source::File(file.clone()))),
        );
        for (path, mut scene) in self.to_rewrite {
            // With no names to keep, each file gets a relative one.
            scene.file.names.clear();
            if let Some(entry) = entries.iter_mut().find(|entry| entry.name == name_in_root(&path))
            {
                entry.source = Source::Bytes(scene.to_yaml(&path).into());
            }
        }
        Ok(Contents {
            entries,
            project: name_in_root(self.project.path()),
            licenses,
            warnings: self.warnings.into_iter().collect(),
        })
    }
}
