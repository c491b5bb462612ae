//! Entities, components and a system. Only those entities that have a `Spin` turn, and each carries
//! its children around with it.

use std::f32::consts::TAU;

use filbert::prelude::*;

use super::common::BACKGROUND;
use super::{Slider, Viewer};

/// A component is only data.
#[derive(Clone, Default, PartialEq)]
struct Spin {
    speed: f32,
}

impl Component for Spin {
    const KEY: &'static str = "SpinComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Speed", Field::Number(&mut self.speed, -5.0..=5.0));
    }
}

/// A system is a loop over all the entities that have some components.
fn spin(scene: &mut Scene, time: f32, _: &[Slider]) {
    for (_, (transform, spin)) in scene.query::<(&mut Transform, &Spin)>() {
        transform.rotation.z = spin.speed * time + 0.3;
    }
}

pub fn create(context: &Context, settings: RenderSettings) -> Result<Viewer> {
    let sliders = [
        Slider::whole("planets", 5, 0..=12),
        Slider::switch("sun-has-spin", true),
        Slider::switch("planets-have-spin", true),
        Slider::switch("planets-have-sprite", true),
    ];
    let mut scene = Scene::new();
    fill(&mut scene, &sliders);
    Ok(Viewer::new(context, settings, scene)?.adjusted(&sliders, fill).animated(spin))
}

fn fill(scene: &mut Scene, sliders: &[Slider]) {
    let &[planets, sun_spins, planets_spin, planets_show] = sliders else { return };
    *scene = Scene::new();
    scene.settings.background = BACKGROUND;
    let camera = scene.spawn("Camera", Transform::default());
    scene.add::<CameraComponent>(camera, |camera| {
        (camera.orthographic, camera.orthographic_size) = (true, 8.0);
    });

    let sun = scene.spawn("Sun", Transform::default());
    scene.add::<SpriteComponent>(sun, |sprite| sprite.color = Color::hex(0xf0b040));
    if sun_spins.is_on() {
        scene.insert(sun, Spin { speed: 0.3 });
    }
    for index in 0..planets.count() {
        let turn = index as f32 / planets.value;
        let place = glm::rotate_vec2(&vec2(2.6, 0.0), TAU * turn).push(0.0);
        let planet = child(scene, sun, "Planet", Transform::at(place).scale([0.6; 3]));
        if planets_show.is_on() {
            scene
                .add::<SpriteComponent>(planet, |sprite| sprite.color = Color::hsv(turn, 0.6, 0.9));
        }
        if planets_spin.is_on() {
            scene.insert(planet, Spin { speed: 2.0 });
        }
        let moon = child(scene, planet, "Moon", Transform::at([1.3, 0.0, 0.0]).scale([0.4; 3]));
        scene.insert(moon, CircleComponent::default());
    }
}

fn child(scene: &mut Scene, parent: EntityId, tag: &str, within_parent: Transform) -> EntityId {
    let child = scene.spawn(tag, Transform::default());
    // A new entity is nobody's parent, so this cannot make a loop.
    scene.set_parent(child, Some(parent)).ok();
    scene.insert(child, within_parent);
    child
}
