//! `sandbox` and `sandbox FILE`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use filbert::prelude::*;

use crate::demos::showcase;
use crate::editor::{Document, Editor, Loaded, Loading};
use crate::messages::print;

/// A file that takes longer than this to load gets a window with a progress bar meanwhile.
const PATIENCE: Duration = Duration::from_millis(500);

pub fn run(file: Option<PathBuf>, frames: Option<u64>) -> Result<()> {
    let Some(file) = file else {
        return match edit(Document::new(showcase::scene()), None, frames) {
            Err(error @ Error::NoDisplay { .. }) => render_showcase(&error),
            other => other,
        };
    };

    let (loading, start) = (Loading::open(file.clone()), Instant::now());
    while !loading.is_finished() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(5));
    }
    if !loading.is_finished() && frames.is_none() {
        return edit(Document::new(Scene::new()), Some(loading), None);
    }
    let Loaded::Scene(scene) = loading.finish()? else { return Ok(()) };
    edit(Document::opened(*scene, file), None, frames)
}

fn edit(document: Document, loading: Option<Loading>, frames: Option<u64>) -> Result<()> {
    Application::new("Filbert").gui().frames(frames).run(|context| {
        // The viewport is only a part of the window, so it can afford all of its pixels.
        let mut settings = super::window_settings(context);
        settings.resolution = 1.0;
        super::mention_lowered_quality(context);
        Editor::new(context, settings, document, loading)
    })
}

fn render_showcase(no_display: &Error) -> Result<()> {
    log::info!("{no_display}. Here is the showcase as a picture");
    let context = Context::headless()?;
    let mut screen = Offscreen::new(&context, [1280, 720], 1)?;
    screen.update(&mut showcase::create(&context, RenderSettings::default())?, 0.0)?;
    let path = std::env::temp_dir().join(format!("filbert-showcase-{}.png", std::process::id()));
    screen.target().read_image()?.save_png(&path)?;
    print(path.display())
}
