//! A document's scene file and its project's.

use std::path::{Path, PathBuf};

use super::{Document, OnDisk};
use crate::prelude::*;
use crate::runtime::Game;
use crate::scene::Project;

pub(super) fn project_around(scene: Option<&Path>) -> Option<[Project; 2]> {
    Project::around(scene?).map(|project| [project.clone(), project])
}

/// In a browser, a file that has been saved is only in memory until it is downloaded.
fn hand_over(_file: &Path) -> Result<()> {
    #[cfg(target_family = "wasm")]
    {
        let name = _file.file_name().unwrap_or_default().to_string_lossy();
        crate::web::page::download(&name, &files::read(_file, u64::MAX)?);
    }
    Ok(())
}

impl Document {
    pub(crate) fn opened(scene: Scene, source: PathBuf) -> Self {
        let mut document = Self { source: Some(source), ..Self::new(scene) };
        // Only a model has no scene file.
        document.preview.is_running = document.path.is_none();
        document
    }

    /// An autosave, whose own file was at `path`. It is stale if that has been saved since.
    pub(crate) fn recovered(scene: Scene, path: Option<PathBuf>, is_stale: bool) -> Self {
        let file = path.as_deref();
        let on_disk = if is_stale { OnDisk::theirs(file) } else { OnDisk::ours(file) };
        Self { project: project_around(file), path, saved_at: None, on_disk, ..Self::new(scene) }
    }

    pub(crate) fn name(&self) -> String {
        let file = self.path.as_deref().and_then(Path::file_name);
        file.map_or_else(|| self.authored.name.clone(), |file| file.to_string_lossy().into())
    }

    /// Where its file is, or else the working folder.
    pub(crate) fn folder(&self) -> PathBuf {
        let file = self.path.as_deref().or(self.source.as_deref());
        let file = files::absolute(file.unwrap_or("untitled".as_ref()));
        file.ok().and_then(|file| file.parent().map(Into::into)).unwrap_or_default()
    }

    /// Its project's, or else its own folder.
    pub(crate) fn asset_folder(&self) -> PathBuf {
        let saved = self.project.as_ref().map(|[_, saved]| saved.asset_folder());
        let whole = saved.and_then(|folder| files::absolute(folder).ok());
        whole.map_or_else(|| self.folder(), |folder| files::tidy(&folder))
    }

    /// The project that the scene's file lies in.
    pub fn project(&self) -> Option<&Project> {
        self.project.as_ref().map(|[project, _]| project)
    }

    /// It is saved with the scene.
    pub(crate) fn project_mut(&mut self) -> Option<&mut Project> {
        self.project.as_mut().map(|[project, _]| project)
    }

    /// Whether it holds anything that its files do not.
    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.is_edited() || self.on_disk.has_lost_ours()
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.saved_at != Some(self.history.place())
            || self.history.is_mid_step(&self.authored)
            || self.project.as_ref().is_some_and(|[now, saved]| now != saved)
    }

    /// The scene to autosave, and a number that changes when that does.
    pub(crate) fn authored(&self) -> (&Scene, u64) {
        (&self.authored, if self.is_playing() { self.revision_at_play } else { self.revision })
    }

    pub(crate) fn save_as(&mut self, path: PathBuf) -> Result<()> {
        self.finish_step();
        if let Some([project, _]) = self.project.as_ref().filter(|[now, saved]| now != saved) {
            project.save()?;
            hand_over(project.path())?;
        }
        self.authored.save(&path)?;
        hand_over(&path)?;
        self.on_disk = OnDisk::ours(Some(&path));
        self.project = project_around(Some(&path));
        (self.path, self.saved_at) = (Some(path), Some(self.history.place()));
        Ok(())
    }

    /// Whether its file has changed since [`look_at_file`](Self::look_at_file). News waits for Stop.
    pub(crate) fn file_has_news(&self) -> bool {
        !self.is_playing() && self.on_disk.has_news(self.path.as_deref())
    }

    /// Returns whether the file is there.
    pub(crate) fn look_at_file(&mut self) -> bool {
        self.on_disk.look(self.path.as_deref())
    }

    pub(crate) fn would_overwrite_other_work(&self) -> bool {
        self.on_disk.is_theirs(self.path.as_deref())
    }

    /// Reads its file again. If that fails, nothing changes.
    pub(crate) fn reload(&mut self, game: &Game) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let (on_disk, selection) = (OnDisk::ours(Some(path)), self.selected().to_vec());
        *self = Self { on_disk, revision: self.revision + 1, ..Self::new(game.load(path)?) };
        self.select_all(selection);
        Ok(())
    }
}
