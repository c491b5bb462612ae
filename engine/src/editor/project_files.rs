//! Lists the files of a project, and finds the names of other files in them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::asset::files;

/// The file in an exported game that lists what the export has written.
pub const EXPORT_LIST: &str = ".filbert-export";
/// No name of a file is longer than this. Embedded data may well be.
const MAX_NAME_BYTES: usize = 1024;

/// Whether a file or a folder is no part of its project: it is hidden, a tool's cache, or an
/// exported game.
pub fn is_ignored(path: &Path) -> bool {
    let is_hidden = path.file_name().is_none_or(|name| name.as_encoded_bytes().starts_with(b"."));
    is_hidden || ["CACHEDIR.TAG", EXPORT_LIST].iter().any(|mark| path.join(mark).exists())
}

/// Whether a file has no [kind](crate::asset::FileKind), but is a shader or a part of a model or a
/// map.
pub fn is_part(path: &Path) -> bool {
    ["glsl", "mtl", "bin", "tsx", "tx", "ldtkl"].contains(&&files::extension(path)[..])
}

/// Every file in a folder and below it.
pub fn all_in(folder: &Path) -> Vec<PathBuf> {
    let (mut found, mut pending) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = pending.pop() {
        // A symbolic link may lead back to a folder above.
        let real = files::real_or_builtin(&folder);
        if folder.is_symlink() && folder.ancestors().skip(1).any(|above| files::real(above) == real)
        {
            continue;
        }
        for path in files::children(&folder).into_iter().filter(|path| !is_ignored(path)) {
            if files::is_folder(&path) { pending.push(path) } else { found.push(path) }
        }
    }
    found.sort_unstable();
    found
}

/// Where a text has something between double quotes or backticks, on one line. Rhai, GLSL, JSON and
/// XML all name files so. Comments are passed over.
pub fn quoted_parts(text: &str) -> Vec<Range<usize>> {
    let (mut parts, mut at) = (Vec::new(), 0);
    while let Some(start) = text[at..].find(['"', '`', '/']).map(|offset| at + offset) {
        let (mark, rest) = (char::from(text.as_bytes()[start]), &text[start + 1..]);
        let mut is_escaped = false;
        let ends = |letter: char| {
            let was_escaped = std::mem::replace(&mut is_escaped, false);
            is_escaped = letter == '\\' && !was_escaped;
            letter == '\n' || letter == mark && !was_escaped
        };
        let length = match mark {
            '/' if rest.starts_with('/') => rest.find('\n'),
            '/' if rest.starts_with('*') && rest.contains("*/") => rest.find("*/").map(|at| at + 1),
            '/' => {
                at = start + 1;
                continue;
            }
            _ => rest.find(ends),
        };
        let Some(end) = length.map(|length| start + 1 + length) else { break };
        parts.extend(
            (mark != '/' && text[end..].starts_with(mark) && end - start <= MAX_NAME_BYTES)
                .then_some(start + 1..end),
        );
        at = end + 1;
    }
    parts
}
