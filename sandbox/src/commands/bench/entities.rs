//! The workloads that draw a `Scene`, as the editor and every game do.

use filbert::prelude::*;

/// `update` is given the time, if the entities move.
pub fn layer<F: Fn(&mut Scene, f32)>(
    context: &Context,
    mut scene: Scene,
    camera: Camera,
    update: Option<F>,
) -> Result<impl Layer + use<F>> {
    let settings = &mut scene.settings;
    (settings.background, settings.sky) = (super::BACKGROUND, SkyMode::Off);
    settings.look.tone_mapping = ToneMapping::None;
    let (mut renderer, mut frame) = (super::meshes::renderer(context)?, Frame::new());
    Ok(move |tick: &mut Tick| {
        update.iter().for_each(|update| update(&mut scene, tick.time));
        frame.clear();
        scene.submit(&mut frame);
        frame.submit_camera(camera);
        Ok(renderer.render(&frame, tick.target)?)
    })
}
