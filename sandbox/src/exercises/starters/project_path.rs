//! This should show the level of the platformer's project, from any working folder and wherever the
//! project is moved to. It finds no such file.
//!
//! `cargo run -- check project-path`

use filbert::prelude::*;
use filbert::scene::Project;

use crate::demos::{PLATFORMER, Viewer};

pub fn create(context: &Context) -> Result<Viewer> {
    let project = Project::load(PLATFORMER)?;
    log::info!("opened the project {}", project.name);
    let scene = Scene::load("Scenes/Level.hazel")?;
    Viewer::new(context, RenderSettings::low(), scene)
}
