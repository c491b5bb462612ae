//! The open scene, with its file, its selection and its history. Every edit goes through here, so
//! that every edit can be undone.

use std::path::{Path, PathBuf};

use filbert::prelude::*;

use super::history::History;

pub struct Document {
    scene: Scene,
    pub path: Option<PathBuf>,
    /// The file that was opened. If that was a model, saving must not replace it.
    source: Option<PathBuf>,
    pub selection: Option<EntityId>,
    history: History,
    /// The place in the history that the file on disk has, if any has.
    saved_at: Option<u64>,
    revision: u64,
}

impl Document {
    pub fn new(scene: Scene) -> Self {
        let (path, history) = (scene.path().map(Into::into), History::default());
        Self {
            scene,
            path,
            source: None,
            selection: None,
            saved_at: Some(history.place()),
            history,
            revision: 0,
        }
    }

    pub fn opened(scene: Scene, source: PathBuf) -> Self {
        Self { source: Some(source), ..Self::new(scene) }
    }

    /// An autosave, whose own file was at `path`.
    pub fn recovered(scene: Scene, path: Option<PathBuf>) -> Self {
        Self { path, saved_at: None, ..Self::new(scene) }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// For the calls that change no more than the scene's caches, such as `submit` and `bounds`.
    pub fn scene_to_draw(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// It goes up with every change, so panels can keep what they have worked out until then.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn name(&self) -> String {
        let file = self.path.as_deref().and_then(Path::file_name);
        file.map_or_else(|| self.scene.name.clone(), |file| file.to_string_lossy().into())
    }

    /// Where its file is, or else the working folder.
    pub fn folder(&self) -> PathBuf {
        let file = self.path.as_deref().or(self.source.as_deref());
        let file = std::path::absolute(file.unwrap_or("untitled".as_ref()));
        file.ok().and_then(|file| file.parent().map(Into::into)).unwrap_or_default()
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        self.scene.take_warnings()
    }

    /// The scene, in order to change this entity and no other.
    pub fn edit(&mut self, entity: EntityId) -> &mut Scene {
        self.history.remember(&self.scene, entity);
        self.revision += 1;
        &mut self.scene
    }

    /// Lends the scene to widgets that may change this entity, or with none the scene's name and
    /// settings. They say whether they did.
    pub fn lend(&mut self, entity: Option<EntityId>, change: impl FnOnce(&mut Scene) -> bool) {
        match entity {
            Some(entity) => self.history.remember(&self.scene, entity),
            None => self.history.remember_settings(&self.scene),
        }
        self.revision += u64::from(change(&mut self.scene));
    }

    /// Adds an entity, perhaps with children, and selects it.
    pub fn create(&mut self, spawn: impl FnOnce(&mut Scene) -> Option<EntityId>) {
        let Some(root) = spawn(&mut self.scene) else { return };
        self.scene.tree(Some(root)).iter().for_each(|(new, _)| self.history.remember_absence(*new));
        self.selection = Some(root);
        self.revision += 1;
    }

    pub fn duplicate_selection(&mut self) {
        if let Some(original) = self.selection {
            self.create(|scene| scene.duplicate(original));
        }
    }

    pub fn delete_selection(&mut self) {
        if let Some(root) = self.selection.take() {
            for (entity, _) in self.scene.tree(Some(root)) {
                self.history.remember(&self.scene, entity);
            }
            self.edit(root).despawn(root);
        }
    }

    pub fn selection_is_primary_camera(&self) -> bool {
        let camera = self.selection.and_then(|entity| self.scene.get::<CameraComponent>(entity));
        camera.is_some_and(|camera| camera.primary)
    }

    /// Only the first primary camera counts, so a new one must be the only one.
    pub fn demote_other_cameras(&mut self) {
        let others = self.scene.entities().filter(|entity| Some(*entity) != self.selection);
        let cameras: Vec<_> =
            others.filter(|it| self.scene.get::<CameraComponent>(*it).is_some()).collect();
        for entity in cameras {
            self.edit(entity)
                .get_mut::<CameraComponent>(entity)
                .into_iter()
                .for_each(|it| it.primary = false);
        }
    }

    /// What has been changed since the last call becomes one step.
    pub fn finish_step(&mut self) {
        self.history.finish_step(&self.scene);
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, step: fn(&mut History, &mut Scene)) {
        self.finish_step();
        step(&mut self.history, &mut self.scene);
        self.selection.take_if(|entity| !self.scene.contains(*entity));
        self.revision += 1;
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.saved_at != Some(self.history.place()) || self.history.is_mid_step(&self.scene)
    }

    pub fn save_as(&mut self, path: PathBuf) -> Result<()> {
        self.finish_step();
        self.scene.save(&path)?;
        (self.path, self.saved_at) = (Some(path), Some(self.history.place()));
        Ok(())
    }
}

#[cfg(test)]
mod tests;
