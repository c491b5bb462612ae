//! A label and a cloud of smoke that face a camera which goes around them.

use filbert::prelude::*;
use filbert::scene::{BillboardComponent, ParticleEmitterComponent};

use super::Slider;
use super::common::Replay;

pub fn create(context: &Context, settings: RenderSettings) -> Result<Replay<4>> {
    let sliders = [
        Slider::new("softness", 0.6, 0.0..=2.0),
        Slider::switch("billboard", true),
        Slider::switch("upright", false),
        Slider::new("camera-height", 3.0, 0.5..=9.0),
    ];
    Replay::new(context, settings, sliders, scene)
}

fn scene([softness, is_billboard, is_upright, height]: [Slider; 4]) -> Result<Scene> {
    let mut scene = Scene::load("filbert:/assets/scenes/smoke.hazel")?;
    for (_, emitter) in scene.query::<&mut ParticleEmitterComponent>() {
        emitter.softness = Some(softness.value);
    }
    for (_, (_, transform)) in scene.query::<(&CameraComponent, &mut Transform)>() {
        *transform = Transform::at([4.0, height.value, 3.5]).looking_at([0.0, 1.0, 0.0]);
    }
    if let Some(label) = scene.find("Label") {
        scene.add::<BillboardComponent>(label, |billboard| billboard.upright = is_upright.is_on());
        if !is_billboard.is_on() {
            scene.remove::<BillboardComponent>(label);
        }
    }
    Ok(scene)
}
