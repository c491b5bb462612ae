//! The kinds of asset file, their extensions and their loaders.

use std::any::Any;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};

use crate::asset::{Environment, Font, Image, Model, Progress, Result, files};

/// The kind of asset that a file holds, judged by its extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum FileKind {
    Scene,
    Model,
    Sky,
    Image,
    Font,
    Sound,
    Script,
    /// A level from Tiled or LDtk.
    Map,
}

impl FileKind {
    /// The first kind that lists a file's extension, if any does. A `.json` beside a `.png` of its
    /// name is taken for a sheet from Aseprite.
    pub fn of(path: &Path) -> Option<Self> {
        let (extension, all) = (files::extension(path), <Self as strum::VariantArray>::VARIANTS);
        if extension == "json" && files::exists(&path.with_extension("png")) {
            return Some(Self::Image);
        }
        all.iter().copied().find(|kind| kind.extensions().contains(&extension.as_str()))
    }

    /// The file extensions of this kind, without the dot.
    pub const fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Scene => &["hazel", "hproj"],
            Self::Model => Model::EXTENSIONS,
            Self::Sky => &["hdr", "exr"],
            Self::Image => Image::EXTENSIONS,
            Self::Font => &["ttf", "otf", "ttc"],
            Self::Sound => &["wav", "ogg", "mp3", "flac"],
            Self::Script => &["rhai"],
            Self::Map => &["tmx", "ldtk"],
        }
    }
}

/// A type that the asset store can load. Higher modules add their own, as `runtime/audio/` does for
/// sounds.
pub(crate) trait Asset: Any + Send + Sync + RefUnwindSafe {
    /// Loads the asset from a file. For a glTF file, `scene` picks a scene other than the default.
    fn read(path: &Path, scene: Option<usize>, progress: &Progress) -> Result<Self>
    where
        Self: Sized;

    /// The files that the asset was read from, such as a model's textures, and the warnings about
    /// them.
    fn sources(&self) -> (&[PathBuf], &[String]) {
        (&[], &[])
    }
}

impl Asset for Image {
    fn read(path: &Path, _: Option<usize>, _: &Progress) -> Result<Self> {
        Self::load(path)
    }

    fn sources(&self) -> (&[PathBuf], &[String]) {
        self.animations().map_or((&[], &[]), |sheet| (&sheet.files, &sheet.warnings))
    }
}

impl Asset for Environment {
    fn read(path: &Path, _: Option<usize>, _: &Progress) -> Result<Self> {
        Self::load(path)
    }
}

impl Asset for Font {
    fn read(path: &Path, _: Option<usize>, _: &Progress) -> Result<Self> {
        Self::load(path)
    }
}

impl Asset for Model {
    fn read(path: &Path, scene: Option<usize>, progress: &Progress) -> Result<Self> {
        Self::read(path, scene, progress)
    }

    fn sources(&self) -> (&[PathBuf], &[String]) {
        (&self.files, &self.warnings)
    }
}
