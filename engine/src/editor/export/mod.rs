//! Exports a project as a folder that runs by itself: a player, the game's files, and their
//! licences.

mod contents;
mod folder;
mod players;
mod web;
mod windows;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use folder::{Entry, Source};
pub use players::Platform;

use crate::asset::{AssetError, Image, files};
use crate::runtime::Game;
use crate::scene::file::paths::with_slashes;
use crate::scene::{ComponentKind, Project};

/// The licences of Filbert, and of the crates and fonts in a player. `sandbox/licenses` writes
/// this.
const LICENSES: &str = include_str!("licenses.txt");
const DEFAULT_ICON: &str = "filbert:/assets/textures/icon.png";

/// Why a game could not be exported.
#[derive(thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum ExportError {
    #[error(transparent)]
    Asset(#[from] AssetError),
    #[error("the game is not whole, so nothing was exported:\n  {}", problems.join("\n  "))]
    Incomplete { problems: Vec<String> },
    #[error("{} is there already, and is not from an export: choose a new folder, or an empty one", path.display())]
    NotOurs { path: PathBuf },
    #[error("there is no player at {}. {remedy}", path.display())]
    NoPlayer { path: PathBuf, remedy: String },
    #[error(
        "this game has Rust code, which the plain player lacks: name a program of your own with `player`"
    )]
    NeedsOwnPlayer,
}

debug_as_display!(ExportError);

impl From<ExportError> for crate::Error {
    fn from(error: ExportError) -> Self {
        Self::Other(error.into())
    }
}

type FindPlayer = Arc<dyn Fn(Platform) -> Result<PathBuf, ExportError> + Send + Sync>;

/// Exports projects. The [editor](super::Editor::exporter) has one for File > Export.
#[derive(Clone)]
pub struct Exporter {
    kinds: Vec<ComponentKind>,
    find_player: Option<FindPlayer>,
    needs_own_player: bool,
}

debug_as!(Exporter);

/// What an export has made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    /// The file that starts the game: its program, or its `index.html`.
    pub program: PathBuf,
    /// How many files the export has.
    pub files: usize,
    /// The size of all of them together.
    pub bytes: u64,
    /// The likely mistakes in the game, which do not stop it from running.
    pub warnings: Vec<String>,
}

impl Exporter {
    /// Creates an exporter that knows a game's components, and uses the [plain
    /// players](Platform::plain_player).
    pub fn new(game: &Game) -> Self {
        Self { kinds: game.kinds.clone(), find_player: None, needs_own_player: game.has_own_code() }
    }

    /// Sets how the player for a platform is found: a program or, for the web, the folder that
    /// wasm-bindgen has written. A player of your own plays [`Project::beside_program`].
    #[must_use]
    pub fn player(
        self,
        find: impl Fn(Platform) -> Result<PathBuf, ExportError> + Send + Sync + 'static,
    ) -> Self {
        Self { find_player: Some(Arc::new(find)), ..self }
    }

    /// Exports a project, as its files are saved, to a folder that is new, empty or from an earlier
    /// export.
    pub fn export(
        &self,
        project: impl AsRef<Path>,
        platform: Platform,
        folder: impl AsRef<Path>,
    ) -> Result<Exported, ExportError> {
        let (project, folder) =
            (Project::load(files::real_or_builtin(project.as_ref()))?, folder.as_ref());
        let earlier = folder::earlier_export(folder)?;
        let contents = contents::gather(&project, &self.kinds)?;
        let player = match &self.find_player {
            Some(find) => find(platform)?,
            None if self.needs_own_player => return Err(ExportError::NeedsOwnPlayer),
            None => platform.plain_player()?,
        };
        let icon = Image::load(project.icon_path().unwrap_or(DEFAULT_ICON.into()))?;

        let mut entries = match platform {
            Platform::Web => {
                web::entries(&project, contents.entries, &contents.project, (&player, &icon))?
            }
            Platform::Desktop | Platform::Windows => {
                let mut entries = vec![program(&project, platform, &player, &icon)?];
                let data = Path::new(Project::EXPORTED_FOLDER);
                entries.push(Entry::new(
                    data.join(Project::EXPORTED_POINTER),
                    Source::Bytes(with_slashes(&contents.project).into()),
                ));
                entries.extend(
                    contents
                        .entries
                        .into_iter()
                        .map(|entry| Entry { name: data.join(entry.name), ..entry }),
                );
                entries
            }
        };
        entries
            .push(Entry::new("Licenses.txt", Source::Bytes((contents.licenses + LICENSES).into())));
        let bytes = folder::write(folder, &earlier, &entries)?;
        Ok(Exported {
            program: folder.join(&entries[0].name),
            files: entries.len(),
            bytes,
            warnings: contents.warnings,
        })
    }
}

/// The player, under the game's name and with its icon.
fn program(
    project: &Project,
    platform: Platform,
    player: &Path,
    icon: &Image,
) -> Result<Entry, ExportError> {
    let mut name = file_name_for(&project.name);
    let source = if platform == Platform::Windows || cfg!(windows) {
        name += ".exe";
        Source::Bytes(windows::with_icon(player, icon)?)
    } else {
        Source::File(player.into())
    };
    Ok(Entry { is_program: true, ..Entry::new(name, source) })
}

/// A game's name, without what any system forbids in a file's name.
pub(super) fn file_name_for(name: &str) -> String {
    let allowed =
        name.chars().filter(|letter| !letter.is_control() && !r#"/\:*?"<>|"#.contains(*letter));
    let name = String::from_iter(allowed.take(60)).trim_matches([' ', '.', '-']).to_owned();
    // Windows keeps these names for its devices.
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_lowercase();
    match ["", "con", "prn", "aux", "nul", "com", "lpt", "data", "licenses.txt"]
        .contains(&&stem[..])
    {
        true => format!("{name} Game").trim_start().into(),
        false => name,
    }
}

fn png(image: &Image) -> Vec<u8> {
    use image::ImageEncoder;
    let ([width, height], mut bytes) = (image.size(), Vec::new());
    let encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    encoder
        .write_image(&image.pixels(), width, height, image::ExtendedColorType::Rgba8)
        .expect("memory takes any image");
    bytes
}
