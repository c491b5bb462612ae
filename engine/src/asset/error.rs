//! The error type for loading, making and saving assets.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::spec::{Rect, TextureFormat};

/// Why an asset could not be loaded, made or saved.
#[derive(Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum AssetError {
    #[error("{}: cannot be read: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{}: cannot be written: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{}: is not a regular file", path.display())]
    NotAFile { path: PathBuf },
    #[error("{}: has {size} bytes, but the limit is {} MiB", path.display(), limit >> 20)]
    TooLarge { path: PathBuf, size: u64, limit: u64 },
    #[error("{}: is a Git LFS pointer, not the file itself: run `git lfs pull`", path.display())]
    LfsPointer { path: PathBuf },
    #[error("{}: is a web page, not the file itself: download the raw file", path.display())]
    WebPage { path: PathBuf },
    #[error("{}{}: {cause}", path.display(), line.map_or(String::new(), |line| format!(":{line}")))]
    Invalid { path: PathBuf, line: Option<usize>, cause: String },
    #[error("{message}")]
    #[non_exhaustive]
    Prefab { message: String },
    #[error("{given} bytes do not fill an image of {width}x{height} pixels, at least one each way")]
    PixelCount { width: u32, height: u32, given: usize },
    #[error("{count} indices do not make whole triangles")]
    PartialTriangle { count: usize },
    #[error("index {index} names a vertex that is not there: there are only {vertices}")]
    IndexPastEnd { index: u32, vertices: usize },
    #[error("{count} {what} from number {first} on go past the mesh's {length}: `set` resizes it")]
    #[non_exhaustive]
    OutsideMesh { what: &'static str, first: usize, count: usize, length: usize },
    #[error("vertex {index} holds a value that is not a finite number")]
    NotFinite { index: usize },
    #[error(
        "{}x{} pixels at {},{} are outside the {}x{} image",
        area.width, area.height, area.x, area.y, size[0], size[1]
    )]
    #[non_exhaustive]
    OutsideImage { area: Rect, size: [u32; 2] },
    #[error(
        "an image of {format:?} texels cannot be written to, since RGBA bytes cannot hold them: \
         write to its `snapshot`, or to a `Texture`"
    )]
    #[non_exhaustive]
    UnwritableImage { format: TextureFormat },
}

debug_as_display!(AssetError);

impl AssetError {
    pub(crate) fn invalid(path: &Path, cause: impl ToString) -> Self {
        Self::Invalid { path: path.into(), line: None, cause: cause.to_string() }
    }

    pub(crate) fn at_line(path: &Path, line: usize, cause: impl ToString) -> Self {
        Self::Invalid { path: path.into(), line: Some(line), cause: cause.to_string() }
    }
}
