//! The files of an export for the web.

use std::path::Path;

use super::folder::{Entry, Source};
use super::{ExportError, png};
use crate::asset::Image;
use crate::editor::project_files::all_in;
use crate::scene::Project;
use crate::scene::file::paths::with_slashes;

/// Returns the page first. The game's files go into one, since a host may refuse a name that it
/// does not know, and one download is quicker than hundreds.
pub(super) fn entries(
    project: &Project,
    game: Vec<Entry>,
    start: &Path,
    (player, icon): (&Path, &Image),
) -> Result<Vec<Entry>, ExportError> {
    let (mut packed, mut list) = (Vec::new(), Vec::new());
    for entry in &game {
        let bytes = entry.bytes()?;
        list.push((with_slashes(&entry.name), bytes.len()));
        packed.extend_from_slice(&bytes);
    }
    let program_bytes = player.join("player_bg.wasm").metadata().map_or(0, |file| file.len());
    let (start, bytes) = (with_slashes(start), packed.len() as u64 + program_bytes);
    let index = serde_json::json!({ "project": start, "files": list, "bytes": bytes });
    let title = project.name.replace('&', "&amp;").replace('<', "&lt;");

    let mut entries = vec![
        Entry::new(
            "index.html",
            Source::Bytes(include_str!("../../web/game.html").replace("{title}", &title).into()),
        ),
        Entry::new("game.js", Source::Bytes(include_bytes!("../../web/game.js").into())),
        Entry::new("game.json", Source::Bytes(index.to_string().into())),
        Entry::new("game.bin", Source::Bytes(packed)),
        Entry::new("icon.png", Source::Bytes(png(&icon.fitted_to(256)))),
    ];
    for file in all_in(player) {
        entries.push(Entry::new(
            file.strip_prefix(player).unwrap_or(&file),
            Source::File(file.clone()),
        ));
    }
    Ok(entries)
}
