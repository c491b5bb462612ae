//! A small room in the sun, with a switch for each kind of indirect light.

use filbert::prelude::*;
use filbert::renderer::IndirectLight;

use super::{Slider, Viewer};

const SLIDERS: [Slider; 14] = [
    Slider::new("sun", 3.5, 0.0..=6.0),
    Slider::switch("ambient-occlusion", false),
    Slider::switch("light-probes", false),
    Slider::switch("reflection-probes", false),
    Slider::switch("screen-space-reflections", false),
    Slider::switch("planar-reflections", false),
    Slider::switch("contact-hardening", false),
    Slider::switch("fxaa", false),
    Slider::switch("taa", false),
    Slider::switch("auto-exposure", false),
    Slider::new("fog", 0.0, 0.0..=0.2),
    Slider::new("floor-polish", 0.0, 0.0..=1.0),
    Slider::switch("mirror-wall", false),
    Slider::whole("lamps", 0, 0..=500),
];

pub fn create(context: &Context, mut settings: RenderSettings) -> Result<Viewer> {
    // The sliders say what is on, even on a slow driver.
    settings.indirect_light = IndirectLight::AsAsked;
    // FXAA runs only where there is no multisampling.
    settings.samples = 1;
    let scene = Scene::load("filbert:/assets/scenes/room.hazel")?;
    Ok(Viewer::new(context, settings, scene)?.adjusted(&SLIDERS, adjust))
}

fn adjust(scene: &mut Scene, sliders: &[Slider]) {
    let &[
        sun,
        occlusion,
        light_probes,
        reflection_probes,
        screen_space,
        planar,
        contact,
        fxaa,
        taa,
        auto_exposure,
        fog,
        polish,
        mirror,
        lamps,
    ] = sliders
    else {
        return;
    };
    let look = &mut scene.settings.look;
    look.ambient_occlusion = occlusion.is_on();
    look.light_probes = light_probes.is_on();
    look.reflection_probes = reflection_probes.is_on();
    look.screen_space_reflections = screen_space.is_on();
    look.planar_reflections = planar.is_on();
    look.contact_hardening = contact.is_on();
    look.fxaa = fxaa.is_on();
    look.taa = taa.is_on();
    look.auto_exposure = auto_exposure.is_on();
    (look.fog, look.fog_color) = (fog.value, Some(Color::hex(0xc8d0d8)));

    for (_, light) in scene.query::<&mut DirectionalLightComponent>() {
        light.intensity = sun.value;
    }
    for (_, (mesh, tag)) in scene.query::<(&mut MeshComponent, &Tag)>() {
        let (metallic, roughness) = match &tag.0[..] {
            "Floor" => (polish.value, 0.6 - 0.5 * polish.value),
            "Back wall" => (mirror.value, 1.0 - mirror.value),
            _ => continue,
        };
        (mesh.metallic, mesh.roughness) = (Some(metallic), Some(roughness));
    }
    set_lamps(scene, lamps.count());
}

/// Small coloured lights, in a spiral over the floor.
fn set_lamps(scene: &mut Scene, count: u32) {
    while let Some(lamp) = scene.find("Lamp") {
        scene.despawn(lamp);
    }
    for index in 0..count {
        let turn = index as f32 * 0.618;
        let out = vec2(0.35 * (index as f32).sqrt(), 0.0);
        let place = glm::rotate_vec2(&out, turn * std::f32::consts::TAU);
        let lamp = scene.spawn("Lamp", Transform::at([place.x, 0.15, place.y]));
        scene.add::<PointLightComponent>(lamp, |light| {
            (light.color, light.intensity, light.range) =
                (Color::hsv(turn, 0.8, 1.0), 0.25, Some(0.8));
            light.casts_shadows = false;
        });
    }
}
