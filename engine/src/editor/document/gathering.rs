//! Copies assets into the project that uses them, so that the project can be moved.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Document;
use crate::prelude::*;
use crate::scene::PrefabComponent;

/// The subfolder of the project's asset folder that copies go to.
const FOLDER: &str = "Imported";

impl Document {
    /// Copies in each file that the scene uses from outside the project that contains
    /// `destination`, and points the scene at the copy.
    pub(super) fn gather_assets(&mut self, destination: &Path) -> Result<()> {
        let Some(project) = crate::scene::Project::around(destination) else { return Ok(()) };
        let (mut named, mut copies) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        let scene = &mut self.authored;
        scene.settings.fields(&mut |_, field| {
            field.for_each_path(&mut |path| named.entry(path.clone()).or_default().push(None));
        });
        let kinds = scene.kinds();
        // What an instance has from its prefab goes with that file.
        for entity in scene
            .entities()
            .filter(|entity| scene.prefab_root(*entity).is_none_or(|root| root == *entity))
        {
            let mut note =
                |path: &mut PathBuf| named.entry(path.clone()).or_default().push(Some(entity));
            for kind in &kinds {
                kind.show(scene, entity, &mut |_, field| field.for_each_path(&mut note));
            }
        }

        let mut named: Vec<_> = named.into_iter().collect();
        named.retain(|(path, _)| is_outside(path, files::folder_of(project.path())));
        named.sort_unstable();
        for (path, _) in &named {
            copies.insert(path.clone(), copy_into(&project.asset_folder().join(FOLDER), path)?);
        }
        let mut rename = |path: &mut PathBuf| {
            if let Some(copy) = copies.get(path) {
                path.clone_from(copy);
            }
        };
        for user in named.iter().flat_map(|(_, users)| users) {
            let Some(entity) = *user else {
                self.history.remember_settings(scene);
                scene.settings.fields(&mut |_, field| field.for_each_path(&mut rename));
                continue;
            };
            self.history.remember(scene, entity);
            for kind in &kinds {
                kind.edit(scene, entity, &mut |_, field| field.for_each_path(&mut rename));
            }
        }
        self.revision += u64::from(!named.is_empty());
        Ok(())
    }

    /// Returns a file's name within the asset folder, after copying it there if it is outside.
    pub(crate) fn gather_file(&self, file: &Path) -> Result<String> {
        let assets = files::real(&self.asset_folder());
        let mut file = files::real_or_builtin(file);
        if !file.starts_with(&assets) {
            file = copy_into(&assets.join(FOLDER), &file)?;
        }
        Ok(crate::scene::file::paths::with_slashes(file.strip_prefix(&assets).unwrap_or(&file)))
    }

    /// Returns a script's class name, after copying the script into the project if it is outside.
    /// This cannot wait for a save, because a scene stores only the class name.
    pub(crate) fn gather_script(&self, script: &Path) -> Result<String> {
        let file = match self.project() {
            Some(project) if is_outside(script, files::folder_of(project.path())) => {
                copy_into(&self.asset_folder().join("Scripts"), script)?
            }
            _ => script.into(),
        };
        Ok(class_name_of(&file, &self.asset_folder()))
    }
}

/// The class name by which a script is found: `Enemies.Wasp` for `Scripts/Enemies/Wasp.rhai`.
pub(super) fn class_name_of(script: &Path, assets: &Path) -> String {
    let (script, assets) = (files::real(script).with_extension(""), files::real(assets));
    let inside = script.strip_prefix(assets.join("Scripts")).or(script.strip_prefix(&assets));
    let parts: Vec<_> = inside
        .unwrap_or(script.file_name().unwrap_or_default().as_ref())
        .iter()
        .map(|part| part.to_string_lossy())
        .collect();
    parts.join(".")
}

/// Whether a file is outside the project. The target of a symbolic link in the project counts as
/// inside.
fn is_outside(file: &Path, project: &Path) -> bool {
    let is_inside = files::whole(file).starts_with(files::whole(project))
        || files::real(file).starts_with(files::real(project));
    !is_inside && !files::is_builtin(file) && files::exists(file)
}

/// Copies a file and all files that it refers to, and returns the copy's path. It never replaces
/// another file.
fn copy_into(folder: &Path, file: &Path) -> Result<PathBuf> {
    let file =
        files::real_or_builtin(files::folder_of(file)).join(file.file_name().unwrap_or_default());
    let mut parts = parts_of(&file);
    parts.retain(|part| files::exists(part));
    let holds_all = |above: &&Path| parts.iter().all(|part| part.starts_with(above));
    let root = file.ancestors().skip(1).find(holds_all).unwrap_or(files::folder_of(&file));
    let mut contents = Vec::new();
    for part in parts.iter().chain([&file]) {
        if let Ok(name) = part.strip_prefix(root) {
            contents.push((name, files::read(part, u64::MAX)?));
        }
    }

    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let place = |number: u32, name: &Path| {
        let title = if number == 1 { stem.to_string() } else { format!("{stem}_{number}") };
        match parts.is_empty() {
            true => folder.join(title).with_added_extension(name.extension().unwrap_or_default()),
            false => folder.join(title).join(name),
        }
    };
    let is_free = |number: &u32| {
        contents.iter().all(|(name, bytes)| files::can_take(&place(*number, name), bytes))
    };
    let number = (1..).find(is_free).unwrap_or_default();
    let mut copy = PathBuf::new();
    for (name, bytes) in &contents {
        copy = place(number, name);
        if !files::exists(&copy) {
            files::create_folder(files::folder_of(&copy))?;
            files::write(&copy, bytes)?;
        }
    }
    log::info!("copied {} into the project, as {}", file.display(), copy.display());
    Ok(copy)
}

/// The other files that a model, a shader, a map or a sheet is read from, whether or not they are
/// there.
pub(in crate::editor) fn parts_of(file: &Path) -> Vec<PathBuf> {
    let mut parts = match files::extension(file).as_str() {
        "glsl" => {
            ShaderSource::load(file).map(|source| source.files().to_vec()).unwrap_or_default()
        }
        "json" => Image::load(file)
            .ok()
            .and_then(|image| Some(image.animations()?.files.clone()))
            .unwrap_or_default(),
        "tmx" | "ldtk" => {
            let Ok(mut map) = Scene::load(file) else { return Vec::new() };
            let mut parts = map.file.other_files.clone();
            map.edit_own_fields(|component, _, field| {
                if component != PrefabComponent::KEY {
                    field.for_each_path(&mut |image| parts.push(image.clone()));
                }
            });
            parts
        }
        extension if Model::EXTENSIONS.contains(&extension) => {
            let Ok(model) = Model::load(file) else { return Vec::new() };
            let scenes = (0..model.scenes.len()).filter(|_| model.scenes.len() > 1);
            let others = scenes.filter_map(|scene| Model::load_scene(file, scene).ok());
            others.flat_map(|other| other.files).chain(model.files.clone()).collect()
        }
        _ => Vec::new(),
    };
    parts.retain(|part| files::is_builtin(part) == files::is_builtin(file));
    let mut parts: Vec<_> = parts
        .iter()
        .map(|part| if files::is_builtin(part) { files::tidy(part) } else { files::whole(part) })
        .collect();
    parts.retain(|part| part != file);
    parts.sort_unstable();
    parts.dedup();
    parts
}
