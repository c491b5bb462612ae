//! Makes new folders, scripts and scenes. None of these ever replaces a file.

use std::path::Path;

use crate::asset::{AssetError, files};
use crate::editor::presets;

fn make_room_for(path: &Path) -> Result<(), AssetError> {
    if files::exists(path) || files::is_folder(path) {
        return Err(AssetError::Write {
            path: path.into(),
            cause: std::io::ErrorKind::AlreadyExists.into(),
        });
    }
    files::create_folder(files::folder_of(path))
}

pub fn create_folder(path: &Path) -> Result<(), AssetError> {
    make_room_for(path)?;
    // In a browser, a folder is there only while a file is in it.
    if cfg!(target_family = "wasm") {
        files::write(&path.join(".keep"), b"")
    } else {
        files::create_folder(path)
    }
}

pub fn create_script(path: &Path) -> Result<(), AssetError> {
    make_room_for(path)?;
    files::write(path, include_bytes!("new_script.rhai"))
}

pub fn create_2d_scene(path: &Path) -> Result<(), AssetError> {
    make_room_for(path)?;
    presets::new_2d_scene().save(path)
}

pub fn create_3d_scene(path: &Path) -> Result<(), AssetError> {
    make_room_for(path)?;
    presets::new_scene().save(path)
}
