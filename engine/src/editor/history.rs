//! Undo and redo. A step holds what it changed as that was before, and undoing it swaps that with
//! what is there now. So no kind of edit needs code of its own to be undone.

use rustc_hash::FxHashMap;

use crate::prelude::*;
use crate::scene::Project;

#[derive(Default)]
pub struct History {
    done: Vec<Step>,
    undone: Vec<Step>,
    open: Step,
    steps_ever: u64,
}

#[derive(Default)]
struct Step {
    number: u64,
    /// `None` is an entity that does not exist.
    entities: FxHashMap<EntityId, Option<Snapshot>>,
    /// With the scene's name.
    settings: Option<(String, SceneSettings)>,
    project: Option<Project>,
}

impl History {
    /// Call before changing or deleting an entity.
    pub fn remember(&mut self, scene: &Scene, entity: EntityId) {
        self.open.entities.entry(entity).or_insert_with(|| scene.snapshot(entity));
    }

    /// Call after creating an entity.
    pub fn remember_absence(&mut self, entity: EntityId) {
        self.open.entities.entry(entity).or_default();
    }

    pub fn remember_settings(&mut self, scene: &Scene) {
        self.open.settings.get_or_insert_with(|| (scene.name.clone(), scene.settings.clone()));
    }

    /// Call when the project has changed, with what it was.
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

    /// A number that stands for the state of the scene: undoing a step brings the last one back.
    pub fn place(&self) -> u64 {
        self.done.last().map_or(0, |step| step.number)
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
        // All go first, since they may have to trade places in the order.
        before.keys().for_each(|entity| scene.restore(*entity, None));
        before.iter().for_each(|(entity, snapshot)| scene.restore(*entity, snapshot.as_ref()));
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
