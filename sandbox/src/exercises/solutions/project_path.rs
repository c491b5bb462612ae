//! The scene's path is joined to the project's asset folder.

use filbert::prelude::*;
use filbert::scene::Project;

use crate::demos::{PLATFORMER, Viewer};

pub fn create(context: &Context) -> Result<Viewer> {
    let project = Project::load(PLATFORMER)?;
    let scene = Scene::load(project.asset_folder().join("Scenes/Level.hazel"))?;
    Viewer::new(context, RenderSettings::low(), scene)
}
