//! Finds all that names a file which is about to move, and changes those names afterwards.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::gathering::class_name_of;
use super::{Document, FileMove};
use crate::asset::{AssetStore, Finder};
use crate::editor::ok_or_log;
use crate::editor::project_files::{all_in, quoted_parts};
use crate::prelude::*;
use crate::scene::file::paths::{path_from, with_slashes};
use crate::scene::{Project, ScriptComponent};

/// The text files that name others in quotes, from their own folder.
const QUOTING: &[&str] = &["tmx", "tsx", "tx", "ldtk", "ldtkl", "json", "gltf", "glsl"];

pub(super) struct References<'a> {
    change: &'a FileMove,
    assets: PathBuf,
    /// The folders that a script's names are counted from.
    script_folders: Vec<PathBuf>,
    /// The new form of each class name, and of each text in a script's field, that has one.
    classes: FxHashMap<String, String>,
    texts: FxHashMap<String, String>,
    /// The files to write, each under the path that it has after the move.
    scenes: Vec<(PathBuf, Scene)>,
    others: Vec<(PathBuf, String)>,
}

impl<'a> References<'a> {
    pub fn find(document: &Document, change: &'a FileMove) -> Self {
        let assets = files::real(&document.asset_folder());
        // With no project, the folder may be someone's whole home, so only the files in it are
        // looked at.
        let all =
            if document.project().is_some() { all_in(&assets) } else { files::children(&assets) };
        let scenes = all.iter().filter(|path| files::extension(path) == "hazel");
        let scene_folders: BTreeSet<_> =
            scenes.clone().map(|path| files::folder_of(path).to_owned()).collect();
        let script_folders = scene_folders.into_iter().chain([assets.clone()]).collect();
        let (classes, texts, others) = Default::default();
        let mut found =
            Self { change, assets, script_folders, classes, texts, scenes: Vec::new(), others };

        found.learn_names_in(&mut document.authored.copy());
        let (kinds, mut store) = (&document.authored.registry.registered, AssetStore::default());
        for path in scenes {
            let Some(mut scene) =
                ok_or_log(Scene::open(path, kinds, store.for_next_scene(), &Progress::default()))
            else {
                continue;
            };
            store = scene.assets.store.clone();
            found.learn_names_in(&mut scene);
            if found.change_scene(&mut scene) || change.new_place(path).is_some() {
                found.scenes.push((found.after_move(path), scene));
            }
        }
        for path in &all {
            let changed = found.changed_text(path);
            found.others.extend(changed.map(|text| (found.after_move(path), text)));
        }
        found
    }

    fn after_move(&self, path: &Path) -> PathBuf {
        self.change.new_place(path).unwrap_or(path.into())
    }

    /// The name that a file will need from `folder`, if `name` finds one from there now and will
    /// not then.
    fn new_name(&self, name: &str, folder: &Path, new_folder: &Path) -> Option<String> {
        let file = files::whole(&Finder::default().find_whole(folder, name)?);
        let [old, new] = [(folder, &file), (new_folder, &self.after_move(&file))]
            .map(|(folder, file)| path_from(folder, file));
        Some(with_slashes(&new.filter(|new| Some(new) != old.as_ref())?))
    }

    /// The name that a script will need for a file. A script cannot go up from its scene's folder.
    fn new_name_in_script(&self, name: &str) -> Option<String> {
        let folder = self
            .script_folders
            .iter()
            .find(|folder| Finder::default().find_whole(folder, name).is_some())?;
        let beside = self.new_name(name, folder, &self.after_move(folder))?;
        let file = files::tidy(&self.after_move(folder).join(&beside));
        if beside.starts_with("..") {
            Some(with_slashes(&path_from(&self.assets, &file)?))
        } else {
            Some(beside)
        }
    }

    fn learn_names_in(&mut self, scene: &mut Scene) {
        for (_, script) in scene.query::<&ScriptComponent>() {
            let (name, last) =
                (&script.class_name, script.class_name.rsplit('.').next().unwrap_or_default());
            let files = [name.replace('.', "/"), name.clone(), last.into()]
                .map(|name| [format!("Scripts/{name}.rhai"), format!("{name}.rhai")]);
            let find = |file: &String| {
                self.script_folders
                    .iter()
                    .find_map(|folder| Finder::default().find_whole(folder, file))
            };
            if let Some(moved) = files
                .as_flattened()
                .iter()
                .find_map(find)
                .and_then(|file| self.change.new_place(&file))
            {
                self.classes.insert(name.clone(), class_name_of(&moved, &self.assets));
            }
            for field in &script.fields {
                if let crate::scene::ScriptValue::String(text) = &field.value
                    && let Some(new) = self.new_name_in_script(text)
                {
                    self.texts.insert(text.clone(), new);
                }
            }
        }
    }

    /// Changes the names in a scene, and returns whether there were any to change.
    pub fn change_scene(&self, scene: &mut Scene) -> bool {
        let mut has_changed = false;
        let mut replace = |text: &mut String, table: &FxHashMap<String, String>| {
            if let Some(new) = table.get(text) {
                text.clone_from(new);
                has_changed = true;
            }
        };
        let mut has_moved = false;
        scene.edit_own_fields(|component, _, field| match (component, field) {
            (ScriptComponent::KEY, Field::Text(class_name)) => replace(class_name, &self.classes),
            (ScriptComponent::KEY, Field::List(fields)) => {
                for index in 0..fields.count() {
                    fields.item(index, &mut |key, field| {
                        if let ("Data", Field::Text(text)) = (key, field) {
                            replace(text, &self.texts);
                        }
                    });
                }
            }
            (_, field) => field.for_each_path(&mut |path| {
                if let Some(new) = self
                    .change
                    .new_place(path)
                    .or_else(|| self.change.new_place(&files::real(path)))
                {
                    (*path, has_moved) = (new, true);
                }
            }),
        });
        has_changed || has_moved
    }

    pub fn change_project(&self, project: &mut Project) {
        for name in [&mut project.start_scene, &mut project.settings.icon] {
            let moved =
                self.change.new_place(&self.assets.join(&*name)).filter(|_| !name.is_empty());
            if let Some(new) = moved.and_then(|file| path_from(&self.assets, &file)) {
                *name = with_slashes(&new);
            }
        }
    }

    /// A text file with its names changed, unless none needs to be.
    fn changed_text(&self, path: &Path) -> Option<String> {
        let (extension, folder) = (files::extension(path), files::folder_of(path));
        let find_names = match &extension[..] {
            "obj" | "mtl" => names_in_obj,
            "rhai" => quoted_parts,
            other => QUOTING.contains(&other).then_some(quoted_parts)?,
        };
        let (mut text, new_folder) = (
            String::from_utf8(files::read(path, u64::MAX).ok()?).ok()?,
            self.after_move(path).with_file_name(""),
        );
        let mut has_changed = false;
        for part in find_names(&text).into_iter().rev() {
            let name = &text[part.clone()];
            let new = match &extension[..] {
                "rhai" if text[..part.start - 1].trim_end().ends_with("import") => {
                    self.new_import(name, folder, &new_folder)
                }
                _ if !name.contains('.') || name.parse::<f64>().is_ok() => None,
                "rhai" => self.new_name_in_script(name),
                "gltf" => self
                    .new_name(&name.replace("%20", " "), folder, &new_folder)
                    .map(|new| new.replace(' ', "%20")),
                _ => self.new_name(&name.replace("\\/", "/"), folder, &new_folder),
            };
            if let Some(new) = new {
                text.replace_range(part, &new);
                has_changed = true;
            }
        }
        has_changed.then_some(text)
    }

    /// An import is looked for beside its script, and then under `Scripts`.
    fn new_import(&self, name: &str, folder: &Path, new_folder: &Path) -> Option<String> {
        let (file, scripts) =
            (format!("{}.rhai", name.trim_end_matches(".rhai")), self.assets.join("Scripts"));
        let old = [folder, &scripts]
            .into_iter()
            .find_map(|folder| Finder::default().find_whole(folder, &file))?;
        let new = self.after_move(&old);
        let still_finds_it = [new_folder, &scripts]
            .into_iter()
            .any(|folder| files::tidy(&folder.join(&file)) == files::tidy(&new));
        let has_moved = new != old || files::tidy(new_folder) != files::tidy(folder);
        (has_moved && !still_finds_it)
            .then(|| Some(with_slashes(&path_from(new_folder, &new)?.with_extension(""))))?
    }

    /// Writes the changed files. One that fails is reported, and the rest are still written.
    pub fn write(&mut self) {
        for (path, scene) in self.scenes.drain(..) {
            ok_or_log(scene.save(path));
        }
        for (path, text) in self.others.drain(..) {
            ok_or_log(files::write(&path, text.as_bytes()));
        }
    }
}

/// Where an OBJ or MTL file names another: after the keyword, or as the last word if there are
/// options.
fn names_in_obj(text: &str) -> Vec<Range<usize>> {
    let names_a_file = |keyword: &str| {
        keyword.starts_with("map_") || ["mtllib", "bump", "norm", "disp"].contains(&keyword)
    };
    let name = |line: &str| {
        let rest =
            line.trim().split_once(' ').filter(|(keyword, _)| names_a_file(keyword))?.1.trim();
        let name = if rest.starts_with('-') { rest.rsplit(' ').next()? } else { rest };
        let start = name.as_ptr().addr() - text.as_ptr().addr();
        Some(start..start + name.len())
    };
    text.lines().filter_map(name).collect()
}
