//! `sandbox` and `sandbox FILE`

use std::path::PathBuf;

use filbert::editor::Editor;
use filbert::prelude::*;
use filbert::runtime::Game;

use crate::demos::{self, showcase};
use crate::messages::print;

pub fn run(file: Option<PathBuf>, frames: Option<u64>) -> Result<()> {
    let editor = Editor::new(Game::new())
        .demos(demos::ALL)
        .exporter(super::export::exporter())
        .frames(frames);
    match file {
        Some(file) => editor.open(file).run(),
        None => match editor.scene(showcase::scene()?).run() {
            Err(error @ Error::NoDisplay { .. }) => render_showcase(&error),
            other => other,
        },
    }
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
