//! The rules on which files another file may refer to. Models, shaders and projects come from
//! strangers, so every loader keeps to these:
//!
//! - No file names another machine. Windows would log in there merely to look.
//! - A scene names any local file, which must then decode as the image, model or sound that it is
//!   for.
//! - A model, a material library or a shader names any file in its own folder or below. Beyond that
//!   it names only assets, and only in its project or, outside one, within two folders above its
//!   own.
//! - A script stays in its scene's folder and its project's assets: see
//!   `runtime/scripts/folders.rs`.

use std::path::{Path, PathBuf};

use super::{Image, files};

/// How many folders above its own a file may reach. Two is enough for
/// `models/hero/../../textures/`.
const FOLDERS_ABOVE: usize = 2;
/// The extensions of the files that a model or a shader can use, besides images.
const EXTENSIONS: &[&str] = &[
    "bin", "mtl", "glsl", "vert", "frag", "geom", "comp", "vs", "fs", "vsh", "fsh", "h", "inc",
    "tsx", "tx", "ldtkl",
];

/// Whether a name is a Windows share or device, such as `//host/share` or `\\?\UNC\host`.
pub(crate) fn is_remote(name: &str) -> bool {
    matches!(name.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..])
}

/// Whether a model, a material library or a shader in `folder` may name `file`.
pub(super) fn may_name(folder: &Path, file: &Path) -> bool {
    if files::is_builtin(folder) {
        return files::is_builtin(&files::tidy(file));
    }
    let is_asset = |path: &Path| {
        let extension = files::extension(path);
        EXTENSIONS.iter().chain(Image::EXTENSIONS).any(|known| *known == extension)
    };
    let (real_folder, real_file) = (files::real(folder), files::real(file));
    if real_file.starts_with(&real_folder) {
        return true;
    }
    // A symbolic link in the tree may lead out of it, but only to an asset.
    is_asset(&real_file) && files::whole(file).starts_with(allowed_root(&files::whole(folder)))
}

/// The folder of the project that contains `folder`. Outside a project, it is `FOLDERS_ABOVE`
/// folders up.
fn allowed_root(folder: &Path) -> PathBuf {
    let is_project = |above: &&Path| {
        files::children(above).iter().any(|child| files::extension(child) == "hproj")
    };
    let nearby = || folder.ancestors().take(1 + FOLDERS_ABOVE).last();
    folder.ancestors().find(is_project).or_else(nearby).unwrap_or(folder).into()
}
