//! Makes new folders, scripts and scenes. None of these ever replaces a file.

use std::path::Path;

use crate::asset::{AssetError, files};
use crate::editor::presets;
use crate::scene::Scene;

fn make_room_for(path: &Path) -> Result<(), AssetError> {
    if files::is_taken(path) {
        return Err(files::name_is_taken(path));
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
    create_scene(path, presets::new_2d_scene())
}

pub fn create_3d_scene(path: &Path) -> Result<(), AssetError> {
    create_scene(path, presets::new_scene())
}

fn create_scene(path: &Path, mut scene: Scene) -> Result<(), AssetError> {
    make_room_for(path)?;
    scene.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    scene.save(path)
}
