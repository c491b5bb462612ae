//! Edits the project that contains the open scene. The project is saved and undone along with the
//! scene.

use std::path::Path;

use super::Document;
use crate::asset::naming::is_remote;
use crate::prelude::*;
use crate::scene::Project;

/// Loads the project that contains a scene's file, twice: one copy to edit, and one to compare it
/// with.
pub(super) fn around(scene: Option<&Path>) -> Option<[Project; 2]> {
    Project::around(scene?).map(|project| [project.clone(), project])
}

impl Document {
    /// The project that contains the scene's file, if there is one.
    pub fn project(&self) -> Option<&Project> {
        self.project.as_ref().map(|[project, _]| project)
    }

    /// The project, if it differs from its file.
    pub(crate) fn edited_project(&self) -> Option<&Project> {
        self.project.as_ref().filter(|[now, saved]| now != saved).map(|[now, _]| now)
    }

    /// Edits the project. Stop does not undo this, because play mode copies only the scene.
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

    /// Sets the asset directory, keeping the same file as the start scene. The error says why a
    /// folder is refused.
    pub(crate) fn set_asset_directory(&mut self, typed: &str) -> Result<(), String> {
        let Some((old, scene)) = self.project().zip(self.path.as_deref()) else { return Ok(()) };
        let (mut new, project_folder) = (old.clone(), files::whole(files::folder_of(old.path())));
        let folder = files::whole(&project_folder.join(typed.trim().replace('\\', "/")));
        let inside = folder.strip_prefix(&project_folder).ok().filter(|_| !is_remote(typed.trim()));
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

    /// Sets the start scene. The error says why a file is refused.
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
