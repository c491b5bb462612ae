//! One entity with a script. The sliders set the script's fields, as the editor does.

use filbert::prelude::*;
use filbert::scene::{ScriptComponent, ScriptValue};

use super::Slider;
use super::common::Replay;

pub fn create(context: &Context, settings: RenderSettings) -> Result<Replay<2>> {
    let sliders = [Slider::new("Speed", 2.0, -6.0..=6.0), Slider::new("Radius", 3.0, 0.0..=4.0)];
    Replay::new(context, settings, sliders, |sliders| {
        let mut scene = Scene::load("filbert:/assets/scenes/orbit.hazel")?;
        for (_, script) in scene.query::<&mut ScriptComponent>() {
            for slider in sliders {
                script.set(slider.name, ScriptValue::Float(slider.value));
            }
        }
        Ok(scene)
    })
}
