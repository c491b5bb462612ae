//! Undo and redo. A step stores the earlier state of what it changed, and undoing it swaps that
//! with the current state. So no kind of edit needs undo code of its own.

use rustc_hash::FxHashMap;

use super::document::FileMove;
use crate::prelude::*;
use crate::scene::Project;

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    /// The step that is still being recorded.
    open: Step,
    steps_ever: u64,
}

#[derive(Default)]
struct Step {
    number: u64,
    /// The stored state of each changed entity. `None` means that it does not exist.
    entities: FxHashMap<EntityId, Option<Snapshot>>,
    /// The scene's name and settings.
    settings: Option<(String, SceneSettings)>,
    project: Option<Project>,
    /// A file that was moved. Such a step has nothing else, and is no change to the scene that
    /// needs saving.
    file_move: Option<FileMove>,
}

impl History {
    /// Records an entity's state. Call this before changing or deleting it.
    pub fn remember(&mut self, scene: &Scene, entity: EntityId) {
        self.open.entities.entry(entity).or_insert_with(|| scene.snapshot(entity));
    }

    /// Records that an entity did not exist. Call this after creating it.
    pub fn remember_absence(&mut self, entity: EntityId) {
        self.open.entities.entry(entity).or_default();
    }

    pub fn remember_settings(&mut self, scene: &Scene) {
        self.open.settings.get_or_insert_with(|| (scene.name.clone(), scene.settings.clone()));
    }

    /// Records the project's earlier state. Call this when it has changed.
    pub fn remember_project(&mut self, before: Project) {
        self.open.project.get_or_insert(before);
    }

    /// Whether anything that was remembered since the last step has changed.
    pub fn is_mid_step(&self, scene: &Scene) -> bool {
        let Step { entities, settings, project, .. } = &self.open;
        project.is_some()
            || entities.iter().any(|(entity, before)| scene.snapshot(*entity) != *before)
            || settings
                .iter()
                .any(|(name, before)| (name, before) != (&scene.name, &scene.settings))
    }

    pub fn finish_step(&mut self, scene: &Scene) {
        let changed = self.is_mid_step(scene);
        let step = std::mem::take(&mut self.open);
        if changed {
            self.steps_ever += 1;
            self.done.push(Step { number: self.steps_ever, ..step });
            self.undone.clear();
        }
    }

    /// A number that identifies the scene's current state. Undoing a step brings back the previous
    /// number.
    pub fn state_id(&self) -> u64 {
        self.done.iter().rfind(|step| step.file_move.is_none()).map_or(0, |step| step.number)
    }

    /// Whether anything has been remembered since the last step, changed or not.
    pub fn has_open_step(&self) -> bool {
        !self.open.entities.is_empty()
    }

    pub fn add_file_move(&mut self, file_move: FileMove) {
        self.done.push(Step { file_move: Some(file_move), ..Step::default() });
        self.undone.clear();
    }

    /// The move that must be made before the next undo, if that is of a file.
    pub fn move_to_undo(&self) -> Option<FileMove> {
        Some(self.done.last()?.file_move.as_ref()?.reversed())
    }

    pub fn move_to_redo(&self) -> Option<FileMove> {
        self.undone.last()?.file_move.clone()
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, scene: &mut Scene, project: Option<&mut Project>) {
        if let Some(step) = self.done.pop() {
            self.undone.push(step.swapped_with(scene, project));
        }
    }

    pub fn redo(&mut self, scene: &mut Scene, project: Option<&mut Project>) {
        if let Some(step) = self.undone.pop() {
            self.done.push(step.swapped_with(scene, project));
        }
    }
}

impl Step {
    fn swapped_with(mut self, scene: &mut Scene, project: Option<&mut Project>) -> Self {
        let now = self.entities.keys().map(|&entity| (entity, scene.snapshot(entity))).collect();
        let before = std::mem::replace(&mut self.entities, now);
        // Remove all the entities first, since they may have to swap positions in the order.
        for entity in before.keys() {
            scene.restore(*entity, None);
        }
        for (entity, snapshot) in &before {
            scene.restore(*entity, snapshot.as_ref());
        }
        if let Some((name, settings)) = &mut self.settings {
            std::mem::swap(name, &mut scene.name);
            std::mem::swap(settings, &mut scene.settings);
        }
        // Save as may have taken the scene to another project.
        if let Some((kept, now)) = self.project.as_mut().zip(project)
            && files::whole(kept.path()) == files::whole(now.path())
        {
            std::mem::swap(kept, now);
        }
        self
    }
}
