//! A ball that is thrown at a wall of crates, with the numbers of both on sliders.

use filbert::prelude::*;
use filbert::scene::{BodyType, BoxColliderComponent, RigidbodyComponent};

use super::Slider;
use super::common::Replay;

const ROWS: u8 = 5;

pub fn create(context: &Context, settings: RenderSettings) -> Result<Replay<4>> {
    let sliders = [
        Slider::new("ball-speed", 14.0, 0.0..=200.0),
        Slider::new("ball-mass", 4.0, 0.1..=20.0),
        Slider::new("friction", 0.5, 0.0..=1.0),
        Slider::new("restitution", 0.1, 0.0..=1.0),
    ];
    Replay::new(context, settings, sliders, scene)
}

fn scene(sliders: [Slider; 4]) -> Result<Scene> {
    let [speed, mass, friction, restitution] = sliders.map(|slider| slider.value);
    let mut scene = Scene::load("filbert:/assets/scenes/skittles.hazel")?;
    for (_, ball) in scene.query::<&mut RigidbodyComponent>() {
        (ball.velocity.z, ball.mass) = (-speed, Some(mass));
    }
    for (row, column) in (0..ROWS).flat_map(|row| (row..ROWS).map(move |column| (row, column))) {
        let [x, y] = [f32::from(column) - f32::from(row + ROWS - 1) / 2.0, f32::from(row) + 0.5];
        let entity = scene.spawn("Crate", Transform::at([0.85 * x, 0.8 * y, 0.0]).scale([0.8; 3]));
        scene.add::<MeshComponent>(entity, |mesh| {
            mesh.texture = Some("filbert:/assets/textures/crate.png".into());
        });
        scene.add::<RigidbodyComponent>(entity, |body| body.body_type = BodyType::Dynamic);
        scene.add::<BoxColliderComponent>(entity, |collider| {
            (collider.material.friction, collider.material.restitution) = (friction, restitution);
        });
    }
    Ok(scene)
}
