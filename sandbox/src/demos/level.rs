//! A level of many rooms, with a caption that says how little of it a frame pays for.

use filbert::prelude::*;
use filbert::renderer::IndirectLight;

use super::common::dungeon::{self, ROOM};
use super::{Slider, Viewer};

const SLIDERS: [Slider; 8] = [
    Slider::whole("rooms", 100, 1..=900),
    Slider::new("walk", 0.0, 0.0..=4.0 * ROOM),
    Slider::new("turn", 0.1, -3.2..=3.2),
    Slider::new("climb", 0.0, 0.0..=80.0),
    Slider::switch("roofs", true),
    Slider::switch("moving-crate", true),
    Slider::switch("door", false),
    Slider::switch("light-probes", false),
];

pub fn create(context: &Context, mut settings: RenderSettings) -> Result<Viewer> {
    // The slider says what is on, even on a slow driver.
    settings.indirect_light = IndirectLight::AsAsked;
    let mut viewer = Viewer::new(context, settings, Scene::new())?;
    (viewer.shows_cost, viewer.previews_animation) = (true, false);
    Ok(viewer.adjusted(&SLIDERS, adjust).animated(slide_the_crate))
}

fn adjust(scene: &mut Scene, sliders: &[Slider]) {
    let &[rooms, walk, turn, climb, roofs, _, door, light_probes] = sliders else { return };
    let built = (scene.find_all("Torch").count() as u32, scene.find("Roof").is_some());
    if built != (rooms.count().isqrt().pow(2), roofs.is_on()) {
        *scene = dungeon::scene(rooms.count());
        for roof in scene.find_all("Roof").filter(|_| !roofs.is_on()).collect::<Vec<_>>() {
            scene.despawn(roof);
        }
        let door = scene.spawn("Door", Transform::default());
        scene.add::<MeshComponent>(door, |mesh| mesh.color = Some(Color::hex(0x7a4a2a)));
    }
    scene.settings.look = Look::default();
    scene.settings.look.light_probes = light_probes.is_on();

    let eye = Transform::at([0.6, 1.8 + climb.value, 4.0 - walk.value]);
    place(scene, "Camera", eye.rotation([-0.05 - (climb.value / 60.0).atan(), turn.value, 0.0]));
    // It is open when it has sunk into the floor.
    let height = if door.is_on() { 1.5 } else { -1.7 };
    place(scene, "Door", Transform::at([0.0, height, -ROOM / 2.0]).scale([4.2, 3.2, 0.3]));
}

fn slide_the_crate(scene: &mut Scene, time: f32, sliders: &[Slider]) {
    if let [.., moving, _, _] = sliders
        && moving.is_on()
    {
        place(scene, "Crate", Transform::at([time.sin() - 2.5, 0.6, 0.5]).scale([1.2; 3]));
    }
}

fn place(scene: &mut Scene, tag: &str, transform: Transform) {
    if let Some(entity) = scene.find(tag) {
        scene.insert(entity, transform);
    }
}
