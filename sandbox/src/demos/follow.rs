//! A camera that follows a character through a low passage, and stays out of its walls.

use filbert::prelude::*;
use filbert::scene::FollowCameraComponent;

use super::Slider;
use super::common::Replay;

pub fn create(context: &Context, settings: RenderSettings) -> Result<Replay<4>> {
    let sliders = [
        Slider::new("distance", 4.0, 0.0..=8.0),
        Slider::new("height", 1.3, 0.2..=3.0),
        Slider::new("yaw", 25.0, -180.0..=180.0),
        Slider::new("pitch", -20.0, -80.0..=40.0),
    ];
    Replay::new(context, settings, sliders, scene)
}

fn scene(sliders: [Slider; 4]) -> Result<Scene> {
    let [distance, height, yaw, pitch] = sliders.map(|slider| slider.value);
    let mut scene = Scene::load("filbert:/assets/scenes/passage.hazel")?;
    for (_, (camera, transform)) in scene.query::<(&mut FollowCameraComponent, &mut Transform)>() {
        (camera.distance, camera.height) = (distance, height);
        transform.rotation = vec3(pitch.to_radians(), yaw.to_radians(), 0.0);
    }
    Ok(scene)
}
