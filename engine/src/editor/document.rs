//! The open scene, with its file, its selection and its history. Every edit goes through here, so
//! that every edit can be undone.

use std::path::PathBuf;

use crate::prelude::*;

use super::history::History;
use super::on_disk::OnDisk;
use crate::runtime::{Game, GameGui, Runtime};
use crate::scene::Project;

mod arranging;
mod assets;
mod cameras;
mod clipboard;
mod files;
mod gathering;
mod playing;
mod project;
#[cfg(test)]
mod project_tests;
mod selection;
mod spreading;

pub use selection::Selection;

/// What the editor has open, as a [panel](super::Editor::panel) gets it.
pub struct Document {
    /// As the user has made it. This is the only one that is ever saved.
    authored: Scene,
    /// It has a copy of its own.
    runtime: Option<Runtime>,
    /// The widgets of the game that is playing, if it has any.
    game_gui: Option<GameGui>,
    /// The one that the scene's file lies in: as it is now, and as its file has it.
    project: Option<[Project; 2]>,
    pub(super) path: Option<PathBuf>,
    /// The file that was opened. If that was a model, saving must not replace it.
    source: Option<PathBuf>,
    pub(super) selection: Selection,
    /// The cell that painting a tile map lays. `None` rubs out.
    pub(super) brush: Option<u32>,
    /// No other document has it.
    identity: u64,
    pub(super) preview: super::animation::Preview,
    history: History,
    /// The place in the history that the file on disk has, if any has.
    saved_at: Option<u64>,
    on_disk: OnDisk,
    revision: u64,
    /// The revision of the shown scene's assets, when that was last looked at.
    assets_seen: u64,
    /// The revision at which the copy that is playing was made.
    revision_at_play: u64,
    /// How often what is saved has changed while a copy played.
    authored_revision_in_play: u64,
}

debug_as!(Document, |document| { scene: document.scene(), selection: document.selected() });

impl Document {
    pub(super) fn new(scene: Scene) -> Self {
        let (path, history) = (scene.path().map(Into::into), History::default());
        Self {
            on_disk: OnDisk::ours(scene.path()),
            project: project::around(scene.path()),
            authored: scene,
            runtime: None,
            game_gui: None,
            path,
            source: None,
            selection: Selection::default(),
            brush: Some(0),
            identity: crate::random::unpredictable(),
            preview: Default::default(),
            saved_at: Some(history.place()),
            history,
            revision: 0,
            assets_seen: 0,
            revision_at_play: 0,
            authored_revision_in_play: 0,
        }
    }

    pub(super) fn register(&mut self, game: &Game) {
        game.kinds.iter().for_each(|kind| self.authored.register_kind(*kind));
    }

    /// The scene that is shown. While it plays, that is a copy.
    pub fn scene(&self) -> &Scene {
        self.runtime.as_ref().map_or(&self.authored, |runtime| &runtime.world().scene)
    }

    /// For the calls that change no more than the scene's caches, such as `submit` and `bounds`.
    pub(super) fn scene_to_draw(&mut self) -> &mut Scene {
        self.runtime.as_mut().map_or(&mut self.authored, |runtime| &mut runtime.world_mut().scene)
    }

    pub(super) fn identity(&self) -> u64 {
        self.identity
    }

    /// It goes up with every change, so panels can keep what they have worked out until then.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        [self.authored.take_warnings(), self.scene_to_draw().take_warnings()].concat()
    }

    /// What is changed while playing is thrown away, so it has no history.
    fn record(&mut self, remember: impl FnOnce(&mut History, &Scene)) {
        if self.runtime.is_none() {
            remember(&mut self.history, &self.authored);
        }
    }

    /// The scene, in order to change this entity and no other.
    pub fn edit(&mut self, entity: EntityId) -> &mut Scene {
        self.record(|history, scene| history.remember(scene, entity));
        self.revision += 1;
        self.scene_to_draw()
    }

    /// Lends the scene to widgets that may change this entity, or with none the scene's name and
    /// settings. They say whether they did.
    pub fn lend(&mut self, entity: Option<EntityId>, change: impl FnOnce(&mut Scene) -> bool) {
        self.record(|history, scene| match entity {
            Some(entity) => history.remember(scene, entity),
            None => history.remember_settings(scene),
        });
        let changed = change(self.scene_to_draw());
        self.revision += u64::from(changed);
    }

    /// Adds an entity, perhaps with children, and selects it.
    pub fn create(&mut self, spawn: impl FnOnce(&mut Scene) -> Option<EntityId>) {
        self.create_all(|scene| spawn(scene).into_iter().collect());
    }

    /// The same for several.
    pub(super) fn create_all(&mut self, spawn: impl FnOnce(&mut Scene) -> Vec<EntityId>) {
        let primaries = self.primary_cameras();
        let roots = spawn(self.scene_to_draw());
        if roots.is_empty() {
            return;
        }
        self.record(|history, scene| {
            scene.entities.trees(&roots).iter().for_each(|(new, _)| history.remember_absence(*new));
        });
        self.revision += 1;
        self.select_all(roots);
        self.keep_one_primary(&primaries, None);
    }

    /// Deletes an entity and all that is under it.
    pub fn delete(&mut self, root: EntityId) {
        self.delete_all(&[root]);
    }

    pub(super) fn delete_all(&mut self, roots: &[EntityId]) {
        let primaries = self.primary_cameras();
        for (entity, _) in self.scene().entities.trees(roots) {
            self.edit(entity).restore(entity, None);
        }
        self.deselect_the_lost();
        self.keep_one_primary(&primaries, None);
    }

    /// What has been changed since the last call becomes one step.
    pub(super) fn finish_step(&mut self) {
        self.history.finish_step(&self.authored);
    }

    /// Takes back what has been changed since the last step. Redo can still bring it back.
    pub(super) fn cancel_step(&mut self) {
        if self.history.is_mid_step(&self.authored) {
            self.undo();
        }
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub(super) fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, step: fn(&mut History, &mut Scene, Option<&mut Project>)) {
        if self.runtime.is_none() {
            self.finish_step();
            let project = self.project.as_mut().map(|[now, _]| now);
            step(&mut self.history, &mut self.authored, project);
            self.deselect_the_lost();
            self.revision += 1;
        }
    }
}

#[cfg(test)]
mod tests;
