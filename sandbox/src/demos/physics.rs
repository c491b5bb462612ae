//! A ball that bounces and a crate that slides, with their colliders' numbers on sliders.

use filbert::prelude::*;
use filbert::scene::{BoxCollider2DComponent, CircleCollider2DComponent, Rigidbody2DComponent};

use super::Slider;
use super::common::Replay;

pub fn create(context: &Context, settings: RenderSettings) -> Result<Replay<4>> {
    let sliders = [
        Slider::new("restitution", 0.7, 0.0..=1.0),
        Slider::new("friction", 0.2, 0.0..=1.0),
        Slider::new("gravity-scale", 1.0, 0.0..=3.0),
        Slider::new("collider-size", 0.5, 0.1..=1.0),
    ];
    Replay::new(context, settings, sliders, scene)
}

fn scene(sliders: [Slider; 4]) -> Result<Scene> {
    let [restitution, friction, gravity_scale, size] = sliders.map(|slider| slider.value);
    let mut scene = Scene::load("filbert:/assets/scenes/ramp.hazel")?;
    for (_, body) in scene.query::<&mut Rigidbody2DComponent>() {
        body.gravity_scale = Some(gravity_scale);
    }
    for (_, ball) in scene.query::<&mut CircleCollider2DComponent>() {
        ball.material.restitution = restitution;
    }
    for (_, (collider, tag)) in scene.query::<(&mut BoxCollider2DComponent, &Tag)>() {
        collider.material.friction = friction;
        if tag.0 == "Crate" {
            collider.size = Vec2::repeat(size);
        }
    }
    Ok(scene)
}
