//! The project that the open scene lies in. It is saved with the scene, and undone like it.

use std::path::Path;

use super::Document;
use crate::asset::naming::is_remote;
use crate::prelude::*;
use crate::scene::Project;

/// The project of a scene's file: one to edit, and one to compare that with.
pub(super) fn around(scene: Option<&Path>) -> Option<[Project; 2]> {
    Project::around(scene?).map(|project| [project.clone(), project])
}

impl Document {
    /// The project that the scene's file lies in.
    pub fn project(&self) -> Option<&Project> {
        self.project.as_ref().map(|[project, _]| project)
    }

    /// The project, if it differs from its file.
    pub(crate) fn edited_project(&self) -> Option<&Project> {
        self.project.as_ref().filter(|[now, saved]| now != saved).map(|[now, _]| now)
    }

    /// Stop does not take this back, since a game does not play on a copy of its project.
    pub(crate) fn edit_project(&mut self, edit: impl FnOnce(&mut Project)) {
        let Some([project, _]) = &mut self.project else { return };
        let before = project.clone();
        edit(project);
        if *project != before {
            self.history.remember_project(before);
            self.revision += 1;
            self.authored_revision_in_play += 1;
        }
    }

    /// The start scene stays the file that it is. An error says why a folder will not do.
    pub(crate) fn set_asset_directory(&mut self, typed: &str) -> Result<(), String> {
        let Some((old, scene)) = self.project().zip(self.path.as_deref()) else { return Ok(()) };
        let (mut new, own) = (old.clone(), files::whole(files::folder_of(old.path())));
        let folder = files::whole(&own.join(typed.trim().replace('\\', "/")));
        let inside = folder.strip_prefix(&own).ok().filter(|_| !is_remote(typed.trim()));
        let inside = inside.ok_or_else(|| format!("`{typed}` is outside the project's folder"))?;
        if !files::is_folder(&folder) {
            return Err(format!("the project has no folder `{typed}`"));
        }
        new.asset_directory = match inside.to_string_lossy().replace('\\', "/") {
            name if name.is_empty() => ".".into(),
            name => name,
        };
        if !files::real(scene).starts_with(files::real(&folder)) {
            return Err(format!("the open scene is not in `{typed}`"));
        }
        if old.find_start_scene().is_ok_and(|start| !new.set_start_scene(start)) {
            return Err(format!("the start scene is not in `{typed}`"));
        }
        self.edit_project(|project| *project = new);
        Ok(())
    }

    /// An error says why a file will not do.
    pub(crate) fn set_start_scene(&mut self, typed: &str) -> Result<(), String> {
        let Some(mut new) = self.project().cloned() else { return Ok(()) };
        new.start_scene = typed.trim().replace('\\', "/");
        let found = new.find_start_scene().ok().filter(|file| files::extension(file) == "hazel");
        if !found.is_some_and(|file| new.set_start_scene(file)) {
            return Err(format!("the asset folder has no scene `{typed}`"));
        }
        self.edit_project(|project| *project = new);
        Ok(())
    }
}
