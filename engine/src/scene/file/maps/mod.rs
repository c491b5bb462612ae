//! Opens a map from Tiled or LDtk as a scene. `docs/maps.md` says what becomes of each of their
//! parts.
//!
//! Both programs measure in pixels with y down. A [`Level`] takes that, and makes entities in which
//! one tile is one unit wide.

mod ldtk;
mod level;
mod objects;
mod tiled;
mod tiles;

use std::path::Path;

use level::Level;

use crate::asset::{AssetError, files};
use crate::scene::{Result, Scene};

const MAX_FILE_BYTES: u64 = 256 * files::MIB;

pub(super) fn read(scene: &mut Scene, path: &Path) -> Result<()> {
    scene.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    scene.file.path = Some(path.into());
    let whole = if files::is_builtin(path) { path.into() } else { files::whole(path) };
    let mut level = Level::new(scene, &whole);
    let read = if files::extension(path) == "tmx" { tiled::read } else { ldtk::read };
    read(&mut level).map_err(|cause| AssetError::invalid(path, cause))?;
    level.finish();
    Ok(())
}

/// Whether a name, such as that of a layer, says that its things collide.
fn sounds_solid(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with("collision")
        || ["solid", "solids", "collider", "colliders"].contains(&&name[..])
}
