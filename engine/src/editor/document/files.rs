//! Opens and saves a document's scene file, and reloads it when it changes on disk.

use std::path::{Path, PathBuf};

use super::{Document, OnDisk, project};
use crate::editor::ok_or_log;
use crate::prelude::*;
use crate::runtime::Game;
use crate::scene::Hidden;
use crate::scene::Project;

/// In a browser, offers a saved file as a download, since it is otherwise only in the site's
/// storage.
fn offer_download(_file: &Path) -> Result<()> {
    #[cfg(target_family = "wasm")]
    {
        let name = _file.file_name().unwrap_or_default().to_string_lossy();
        crate::editor::browser::download(&name, &files::read(_file, u64::MAX)?);
    }
    Ok(())
}

impl Document {
    pub(crate) fn opened(scene: Scene, source: PathBuf) -> Self {
        let mut document = Self { source: Some(source), ..Self::new(scene) };
        // Only a model or a map has no scene file.
        document.preview.is_running = document.path.is_none();
        document
    }

    /// Creates a document for a new scene, which belongs to the project of the one before it.
    pub(crate) fn new_beside(mut scene: Scene, before: &Self) -> Self {
        let start = before.project().and_then(|project| project.find_start_scene().ok());
        let Some(place) = start.or(before.location().map(Into::into)) else {
            return Self::new(scene);
        };
        scene.screen = before.authored.screen;
        let source = place.with_file_name("Untitled.hazel");
        Self { project: project::around(Some(&source)), source: Some(source), ..Self::new(scene) }
    }

    /// The scene's file, or where it belongs while it has none. Its scripts are found from there.
    pub(crate) fn location(&self) -> Option<&Path> {
        self.path.as_deref().or(self.source.as_deref())
    }

    /// Creates a document from an autosave of the scene at `path`. `is_stale` means that file has
    /// been saved since. `project_text` is the project's YAML, if that was edited too.
    pub(crate) fn recovered(
        scene: Scene,
        path: Option<PathBuf>,
        is_stale: bool,
        project_text: Option<String>,
    ) -> Self {
        let file = path.as_deref();
        let on_disk = if is_stale { OnDisk::theirs(file) } else { OnDisk::ours(file) };
        let mut project = project::around(file);
        if let Some(([now, saved], text)) = project.as_mut().zip(project_text)
            && let Some(edited) = ok_or_log(Project::parse(saved.path(), &text))
        {
            *now = edited;
        }
        Self { project, path, saved_at: None, on_disk, ..Self::new(scene) }
    }

    pub(crate) fn name(&self) -> String {
        let file = self.path.as_deref().and_then(Path::file_name);
        file.map_or_else(|| self.authored.name.clone(), |file| file.to_string_lossy().into())
    }

    /// The folder of the document's file, or else the working folder.
    pub(crate) fn folder(&self) -> PathBuf {
        let file = files::absolute(self.location().unwrap_or("untitled".as_ref()));
        file.ok().and_then(|file| file.parent().map(Into::into)).unwrap_or_default()
    }

    /// The project's asset folder, or else the document's own folder.
    pub(crate) fn asset_folder(&self) -> PathBuf {
        let saved = self.project.as_ref().map(|[_, saved]| saved.asset_folder());
        let whole = saved.and_then(|folder| files::absolute(folder).ok());
        whole.map_or_else(|| self.folder(), |folder| files::tidy(&folder))
    }

    /// Whether the document holds anything that its files do not.
    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.is_edited() || self.on_disk.has_lost_ours()
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.saved_at != Some(self.history.state_id())
            || self.history.is_mid_step(&self.authored)
            || self.edited_project().is_some()
    }

    /// The scene to autosave, and a revision that changes whenever that scene does.
    pub(crate) fn authored(&self) -> (&Scene, u64) {
        let in_play = self.revision_at_play + self.authored_revision_in_play;
        (&self.authored, if self.is_playing() { in_play } else { self.revision })
    }

    pub(crate) fn save_as(&mut self, path: PathBuf) -> Result<()> {
        self.finish_step();
        if let Some(project) = self.edited_project() {
            project.save()?;
            offer_download(project.path())?;
        }
        self.gather_assets(&path)?;
        self.finish_step();
        self.authored.save(&path)?;
        offer_download(&path)?;
        self.on_disk = OnDisk::ours(Some(&path));
        self.project = project::around(Some(&path));
        (self.path, self.saved_at) = (Some(path), Some(self.history.state_id()));
        Ok(())
    }

    /// Whether the file has changed on disk since [`check_file`](Self::check_file). In play
    /// mode this is false until Stop.
    pub(crate) fn file_has_changed(&self) -> bool {
        !self.is_playing() && self.on_disk.has_changed(self.path.as_deref())
    }

    /// Records the file's current state on disk. Returns whether the file exists.
    pub(crate) fn check_file(&mut self) -> bool {
        self.on_disk.check(self.path.as_deref())
    }

    pub(crate) fn would_overwrite_other_work(&self) -> bool {
        self.on_disk.is_theirs(self.path.as_deref())
    }

    /// Reloads the scene's file, as a step that can be undone. If that fails, nothing changes.
    pub(crate) fn reload(&mut self, game: &Game) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let (on_disk, mut scene) = (OnDisk::ours(Some(path)), game.load(path)?);
        self.finish_step();
        self.history.remember_settings(&self.authored);
        for entity in self.authored.entities() {
            if self.authored.snapshot(entity) != scene.snapshot(entity) {
                self.history.remember(&self.authored, entity);
            }
        }
        for entity in scene.entities().filter(|entity| !self.authored.contains(*entity)) {
            self.history.remember_absence(entity);
        }
        for entity in self.authored.entities_with::<&Hidden>() {
            scene.insert(entity, Hidden);
        }
        // Undo may bring back files that only the earlier text named.
        for (file, name) in &self.authored.file.names {
            scene.file.names.entry(file.clone()).or_insert_with(|| name.clone());
        }
        (self.authored, self.on_disk) = (scene, on_disk);
        self.finish_step();

        if self.edited_project().is_none() {
            self.project = project::around(self.path.as_deref());
        }
        (self.saved_at, self.identity) =
            (Some(self.history.state_id()), crate::random::unpredictable());
        self.revision += 1;
        self.deselect_deleted();
        Ok(())
    }
}
