//! A character whose clips are blended by its speed, and whose footfalls raise dust.

use filbert::prelude::*;
use filbert::scene::SpeedBlendComponent;

use super::Slider;
use super::common::Replay;

pub fn create(context: &Context, settings: RenderSettings) -> Result<Replay<1>> {
    Replay::new(context, settings, [Slider::new("speed", 1.2, 0.0..=3.0)], scene)
}

fn scene([speed]: [Slider; 1]) -> Result<Scene> {
    let mut scene = Scene::load("filbert:/assets/scenes/footfalls.hazel")?;
    for (_, blend) in scene.query::<&mut SpeedBlendComponent>() {
        blend.speed = Some(speed.value);
    }
    Ok(scene)
}
