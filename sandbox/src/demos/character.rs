//! A character who walks up a stair and a slope, and pushes a crate off the top.

use filbert::prelude::*;
use filbert::scene::CharacterControllerComponent;

use super::Slider;
use super::common::Replay;

pub fn create(context: &Context, settings: RenderSettings) -> Result<Replay<4>> {
    let sliders = [
        Slider::new("speed", 1.6, 0.0..=6.0),
        Slider::new("step-height", 0.35, 0.0..=0.6),
        Slider::new("max-slope", 50.0, 0.0..=80.0),
        Slider::new("strength", 500.0, 0.0..=1000.0),
    ];
    Replay::new(context, settings, sliders, scene)
}

fn scene(sliders: [Slider; 4]) -> Result<Scene> {
    let [speed, step_height, max_slope, strength] = sliders.map(|slider| slider.value);
    let mut scene = Scene::load("filbert:/assets/scenes/obstacles.hazel")?;
    for (_, character) in scene.query::<&mut CharacterControllerComponent>() {
        (character.velocity.x, character.strength) = (speed, strength);
        (character.step_height, character.max_slope) = (step_height, max_slope.to_radians());
    }
    Ok(scene)
}
