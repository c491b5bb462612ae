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
mod moving_files;
mod multi_edit;
mod playing;
mod prefabs;
mod project;
#[cfg(test)]
mod project_tests;
mod references;
mod selection;
mod solid;

#[cfg(not(target_family = "wasm"))]
pub(super) use gathering::parts_of;
pub(super) use moving_files::FileMove;
pub(super) use prefabs::free_path;
pub use selection::Selection;

/// The scene that the editor has open, with its selection and undo history. A
/// [panel](super::Editor::panel) edits the scene through this.
pub struct Document {
    /// The scene as the user has made it. Only this one is ever saved.
    authored: Scene,
    /// The runtime in play mode, which has its own copy of the scene.
    runtime: Option<Runtime>,
    /// The widgets of the game that is playing, if it has any.
    game_gui: Option<Box<dyn GameGui>>,
    /// The viewport's latest size and the mouse's latest position, which a game must know from its
    /// start.
    window_state: [Option<Event>; 2],
    /// The project that contains the scene's file: first as edited, then as saved.
    project: Option<[Project; 2]>,
    pub(super) path: Option<PathBuf>,
    /// The file that was opened, or where a new scene belongs. If that was a model, saving must not
    /// replace it.
    source: Option<PathBuf>,
    pub(super) selection: Selection,
    pub(super) brush: super::viewport::Brush,
    /// A number that is unique to this document.
    identity: u64,
    pub(super) preview: super::animation::Preview,
    history: History,
    /// The state of the history that matches the file on disk, if any does.
    saved_at: Option<u64>,
    on_disk: OnDisk,
    revision: u64,
    /// How many times a file has been moved, by an edit or by undo.
    pub(super) files_moved: u64,
    /// The revision of the shown scene's assets when they were last checked.
    assets_seen: u64,
    /// The revision at which the copy that is playing was made.
    revision_at_play: u64,
    /// How many times the project has been edited during this play.
    authored_revision_in_play: u64,
}

debug_as!(Document, |document| { scene: document.scene(), selection: document.selected() });

impl Document {
    pub(super) fn new(scene: Scene) -> Self {
        // A map is opened as a model is: saving must not replace it.
        let path =
            scene.path().filter(|path| crate::files::extension(path) == "hazel").map(PathBuf::from);
        let history = History::default();
        Self {
            on_disk: OnDisk::ours(path.as_deref()),
            project: project::around(scene.path()),
            authored: scene,
            runtime: None,
            game_gui: None,
            window_state: [None, None],
            path,
            source: None,
            selection: Selection::default(),
            brush: Default::default(),
            identity: crate::random::unpredictable(),
            preview: Default::default(),
            saved_at: Some(history.state_id()),
            history,
            revision: 0,
            files_moved: 0,
            assets_seen: 0,
            revision_at_play: 0,
            authored_revision_in_play: 0,
        }
    }

    pub(super) fn register(&mut self, game: &Game) {
        for kind in &game.kinds {
            self.authored.register_kind(*kind);
        }
    }

    /// The scene that the editor shows. In play mode, that is the runtime's copy.
    pub fn scene(&self) -> &Scene {
        self.runtime.as_ref().map_or(&self.authored, |runtime| &runtime.world().scene)
    }

    /// The shown scene, for calls that change only its caches, such as `submit` and `bounds`.
    pub(super) fn scene_to_draw(&mut self) -> &mut Scene {
        self.runtime.as_mut().map_or(&mut self.authored, |runtime| &mut runtime.world_mut().scene)
    }

    pub(super) fn identity(&self) -> u64 {
        self.identity
    }

    /// A number that rises with every change, so that a panel can cache its results until then.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn take_warnings(&mut self) -> Vec<String> {
        [self.authored.take_warnings(), self.scene_to_draw().take_warnings()].concat()
    }

    /// Records an edit in the history. Edits in play mode are thrown away, so they are not
    /// recorded.
    fn record(&mut self, remember: impl FnOnce(&mut History, &Scene)) {
        if self.runtime.is_none() {
            remember(&mut self.history, &self.authored);
        }
    }

    /// Returns the scene so that you can change `entity`, and records that for undo. Change no
    /// other entity through it.
    pub fn edit(&mut self, entity: EntityId) -> &mut Scene {
        self.record(|history, scene| history.remember(scene, entity));
        self.revision += 1;
        self.scene_to_draw()
    }

    /// Passes the scene to widgets that may change `entity`, or with `None` the scene's name and
    /// settings. `change` returns whether it changed anything.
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

    /// Adds several entities, perhaps with children, and selects them.
    pub(super) fn create_all(&mut self, spawn: impl FnOnce(&mut Scene) -> Vec<EntityId>) {
        let primaries = self.primary_cameras();
        let roots = spawn(self.scene_to_draw());
        if roots.is_empty() {
            return;
        }
        self.record(|history, scene| {
            for (new, _) in &scene.entities.trees(&roots) {
                history.remember_absence(*new);
            }
        });
        self.revision += 1;
        self.select_all(roots);
        self.keep_one_primary(&primaries, None);
    }

    /// Deletes an entity and its descendants.
    pub fn delete(&mut self, root: EntityId) {
        self.delete_all(&[root]);
    }

    pub(super) fn delete_all(&mut self, roots: &[EntityId]) {
        let primaries = self.primary_cameras();
        for (entity, _) in self.scene().entities.trees(roots) {
            self.edit(entity).restore(entity, None);
        }
        self.deselect_deleted();
        self.keep_one_primary(&primaries, None);
    }

    /// Groups the changes since the last call into one undo step.
    pub(super) fn finish_step(&mut self) {
        self.history.finish_step(&self.authored);
    }

    /// Undoes the changes since the last finished step. Redo can still bring them back.
    pub(super) fn cancel_step(&mut self) {
        if self.history.is_mid_step(&self.authored) {
            self.undo();
        }
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    pub(super) fn undo(&mut self) {
        self.undo_or_redo(History::move_to_undo, History::undo);
    }

    pub(super) fn redo(&mut self) {
        self.undo_or_redo(History::move_to_redo, History::redo);
    }

    fn undo_or_redo(
        &mut self,
        file_move: fn(&History) -> Option<FileMove>,
        step: fn(&mut History, &mut Scene, Option<&mut Project>),
    ) {
        if self.runtime.is_none() {
            self.finish_step();
            if let Some(Err(error)) = file_move(&self.history).map(|change| self.carry_out(&change))
            {
                return log::error!("{error}");
            }
            let project = self.project.as_mut().map(|[now, _]| now);
            step(&mut self.history, &mut self.authored, project);
            self.deselect_deleted();
            self.revision += 1;
        }
    }
}

#[cfg(test)]
mod tests;
