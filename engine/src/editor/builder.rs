//! The builder with which a program configures and starts the editor.

use std::path::PathBuf;
use web_time::{Duration, Instant};

use super::panels::UserPanel;
use super::storage::{Loaded, Loading, Recent};
use super::{Action, DemoEntry, Document, EditorLayer, ok_or_log};
use crate::prelude::*;
use crate::runtime::Game;

/// A file that takes longer than this to load gets a window with a progress bar meanwhile.
const MAX_BLOCKING_LOAD: Duration = Duration::from_millis(500);

/// The editor for a [`Game`]. It shows and saves the game's components, draws its passes, and runs
/// its systems on Play.
#[doc(alias = "Hazelnut")]
#[must_use = "nothing happens before `run`"]
pub struct Editor {
    game: Game,
    panels: Vec<UserPanel>,
    demos: Vec<DemoEntry>,
    first_demo: Option<DemoEntry>,
    scene: Scene,
    file: Option<PathBuf>,
    frames: Option<u64>,
    #[cfg(not(target_family = "wasm"))]
    exporter: super::Exporter,
}

debug_as!(Editor, |editor| { game: editor.game, file: editor.file });

impl Editor {
    /// Creates an editor that starts with a new scene.
    pub fn new(game: Game) -> Self {
        let (panels, demos) = (Vec::new(), Vec::new());
        let scene = super::presets::new_scene();
        Self {
            #[cfg(not(target_family = "wasm"))]
            exporter: super::Exporter::new(&game),
            game,
            panels,
            demos,
            first_demo: None,
            scene,
            file: None,
            frames: None,
        }
    }

    /// Adds a panel as a tab beside Properties. Changes that it makes through the [`Document`] can
    /// be undone.
    pub fn panel(
        mut self,
        title: &'static str,
        show: impl FnMut(&mut egui::Ui, &mut Document) + 'static,
    ) -> Self {
        self.panels.push(UserPanel { title, show: Box::new(show) });
        self
    }

    /// Adds entries to the Demos menu, which run in the viewport.
    pub fn demos(mut self, demos: &[DemoEntry]) -> Self {
        self.demos.extend(demos);
        self
    }

    /// Starts with this demo running in the viewport, and adds it to the Demos menu.
    pub fn demo(self, demo: DemoEntry) -> Self {
        Self { first_demo: Some(demo), ..self.demos(&[demo]) }
    }

    /// Sets what File > Export uses, such as an exporter with a [player](super::Exporter::player)
    /// of your own.
    #[cfg(not(target_family = "wasm"))]
    pub fn exporter(self, exporter: super::Exporter) -> Self {
        Self { exporter, ..self }
    }

    /// Starts with this scene.
    pub fn scene(self, scene: Scene) -> Self {
        Self { scene, ..self }
    }

    /// Starts with a scene, a project or a model from a file.
    pub fn open(self, file: impl Into<PathBuf>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// Makes the editor draw this many frames and then close, like [`Application::frames`].
    pub fn frames(self, frames: impl Into<Option<u64>>) -> Self {
        Self { frames: frames.into(), ..self }
    }

    /// [Opens](Application::start) the editor's window, and installs
    /// [the logger](crate::console::start) that its console shows.
    pub fn run(self) -> Result<()> {
        crate::console::start();
        let Self { game, panels, demos, first_demo, scene, file, frames, .. } = self;
        let mut document = Document::new(scene);
        let mut loading = file.map(|file| Loading::open(file, &game));
        if let Some(done) = loading.take_if(|loading| frames.is_some() || finishes_soon(loading)) {
            let file = done.path.clone();
            if let Loaded::Scene(scene) = done.finish()? {
                document = Document::opened(*scene, file);
            }
        }
        let window = Application::new("Filbert").gui().frames(frames);
        #[cfg(target_family = "wasm")]
        let window = window.keep_files();
        window.start(move |context| {
            // Reopen the last file, because a page has no other way to reach what was saved in it.
            let last = || Recent::of_this_user().files().into_iter().next();
            if cfg!(target_family = "wasm")
                && document.path.is_none()
                && let Some(file) = last()
                && let Some(scene) = ok_or_log(game.load(&file))
            {
                document = Document::opened(scene, file);
            }
            let mut editor = EditorLayer::new(context, game, document, loading, panels, demos)?;
            #[cfg(not(target_family = "wasm"))]
            {
                editor.exporting = super::exporting::Exporting::new(self.exporter);
            }
            editor.actions.extend(first_demo.map(Action::RunDemo));
            Ok(editor)
        })
    }
}

fn finishes_soon(loading: &Loading) -> bool {
    let start = Instant::now();
    while !loading.is_finished() && start.elapsed() < MAX_BLOCKING_LOAD {
        std::thread::sleep(Duration::from_millis(5));
    }
    loading.is_finished()
}
