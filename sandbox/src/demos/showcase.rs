//! The scene that the editor opens with: a courtyard at dusk, with all of the indirect light.

use filbert::prelude::*;

use super::Viewer;

pub fn create(context: &Context, settings: RenderSettings) -> Result<Viewer> {
    let scene = scene()?;
    let camera = scene.primary_camera().unwrap_or_default();
    let focus = camera.position() + 6.0 * camera.forward();
    Ok(Viewer::new(context, settings, scene)?.orbiting(camera.position().into(), focus.into()))
}

/// It has no file of its own, so saving it asks for one.
pub fn scene() -> Result<Scene> {
    let (built_in, mut scene) =
        (Scene::load("filbert:/assets/scenes/showcase.hazel")?, Scene::new());
    scene.add_copy_of(&built_in);
    (scene.name, scene.settings) = (built_in.name, built_in.settings);
    Ok(scene)
}
