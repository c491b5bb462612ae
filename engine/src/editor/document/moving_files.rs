//! Renames, moves and deletes the project's files, as steps that can be undone.

use std::path::{Path, PathBuf};

use super::references::References;
use super::{Document, OnDisk};
use crate::prelude::*;

/// Deleted files go into this hidden folder, in the project's own.
const TRASH: &str = ".trash";

#[derive(Clone)]
pub struct FileMove {
    pub from: PathBuf,
    pub to: PathBuf,
    /// Whether the files that name this one are changed too. After a delete they are not.
    pub is_followed: bool,
}

impl FileMove {
    pub fn reversed(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone(), ..*self }
    }

    /// Where a file is after the move, if it has moved.
    pub fn new_place(&self, path: &Path) -> Option<PathBuf> {
        let rest = files::whole(path).strip_prefix(&self.from).ok()?.to_owned();
        Some(if rest == Path::new("") { self.to.clone() } else { self.to.join(rest) })
    }
}

impl Document {
    /// Renames or moves a file or a folder, and changes every file of the project that names it.
    pub(crate) fn move_file(&mut self, from: &Path, to: &Path) -> Result<()> {
        let name = to.file_name().unwrap_or_default().to_string_lossy();
        // Some are refused by Windows, and the rest would need escaping in a script or a map.
        if let Some(letter) =
            name.chars().find(|letter| letter.is_control() || r#"\:*?"<>|&`$%"#.contains(*letter))
        {
            return Err(AssetError::invalid(
                to,
                format!("a file's name should not have {letter:?} in it"),
            )
            .into());
        }
        self.record_move(FileMove { from: place(from), to: place(to), is_followed: true })
    }

    /// Moves a file or a folder to the project's trash, from which Undo brings it back.
    pub(crate) fn delete_file(&mut self, path: &Path) -> Result<()> {
        let home = self
            .project()
            .map_or(files::folder_of(path), |project| files::folder_of(project.path()));
        let mut places = (1..).map(|number| {
            files::real(home)
                .join(TRASH)
                .join(number.to_string())
                .join(path.file_name().unwrap_or_default())
        });
        let to = places.find(|to| !files::is_taken(to)).unwrap_or_default();
        self.record_move(FileMove { from: place(path), to: to.clone(), is_followed: false })?;
        log::info!(
            "moved {} to {}. Undo brings it back, until another scene is opened",
            path.display(),
            files::folder_of(&to).display()
        );
        Ok(())
    }

    fn record_move(&mut self, change: FileMove) -> Result<()> {
        let holds_project = self
            .project()
            .is_some_and(|project| change.new_place(&files::real(project.path())).is_some());
        let cause = match () {
            _ if change.from == change.to => return Ok(()),
            _ if self.is_playing() => "stop the game first",
            _ if change.to.starts_with(&change.from) => "a folder cannot go into itself",
            _ if holds_project
                || self.project().is_some()
                    && change.new_place(&files::real(&self.asset_folder())).is_some() =>
            {
                "the open project's own file and its asset folder must stay"
            }
            _ => {
                self.finish_step();
                self.carry_out(&change)?;
                self.history.add_file_move(change);
                return Ok(());
            }
        };
        Err(AssetError::invalid(&change.from, cause).into())
    }

    pub(super) fn carry_out(&mut self, change: &FileMove) -> Result<()> {
        (self.revision, self.files_moved) = (self.revision + 1, self.files_moved + 1);
        if !change.is_followed {
            return Ok(files::rename(&change.from, &change.to)?);
        }
        // Names can be resolved only while the files are where they were.
        let mut references = References::find(self, change);
        let was_ours = !self.would_overwrite_other_work();
        files::rename(&change.from, &change.to)?;
        references.change_scene(&mut self.authored);
        references.write();

        for path in
            [&mut self.path, &mut self.source, &mut self.authored.file.path].into_iter().flatten()
        {
            *path = change.new_place(&place(path)).unwrap_or(path.clone());
        }
        if was_ours {
            self.on_disk = OnDisk::ours(self.path.as_deref());
        }
        if let Some([now, saved]) = &mut self.project {
            let before = saved.clone();
            references.change_project(now);
            references.change_project(saved);
            if *saved != before {
                saved.save()?;
            }
        }
        Ok(())
    }
}

/// A file's whole path, with the links to its folder followed but not the file itself if it is one.
fn place(path: &Path) -> PathBuf {
    files::real(files::folder_of(path)).join(path.file_name().unwrap_or_default())
}
