//! Spheres of one colour: smooth on the left and rough on the right, paint below and metal above.

use filbert::prelude::*;

use super::common::BACKGROUND;
use super::{Slider, Viewer};

pub fn create(context: &Context, settings: RenderSettings) -> Result<Viewer> {
    let mut scene = Scene::new();
    scene.settings.background = BACKGROUND;

    for (column, row) in (0..7_u8).flat_map(|column| (0..4_u8).map(move |row| (column, row))) {
        let (column, row) = (f32::from(column), f32::from(row));
        let (roughness, metallic) = (column / 6.0, row / 3.0);
        let place = Transform::at([1.2 * (column - 3.0), 1.2 * (row - 1.5), 0.0]);
        let ball = scene.spawn(format!("Roughness {roughness:.2}, metallic {metallic:.2}"), place);
        scene.add::<MeshComponent>(ball, |mesh| {
            mesh.shape = Shape::Sphere;
            mesh.color = Some(Color::hex(0xe8a25c));
            (mesh.roughness, mesh.metallic) = (Some(roughness), Some(metallic));
        });
    }

    let sun = scene.spawn("Sun", Transform::at([-2.0, 3.0, 4.0]).looking_at([0.0; 3]));
    scene.add::<DirectionalLightComponent>(sun, |sun| {
        (sun.intensity, sun.casts_shadows) = (2.0, false)
    });

    let sliders = [
        Slider::new("exposure", 1.0, 0.1..=8.0),
        Slider::new("bloom", 0.0, 0.0..=1.0),
        Slider::switch("tone-mapping", true),
    ];
    Ok(Viewer::new(context, settings, scene)?
        .orbiting([0.0, 0.0, 7.2], [0.0; 3])
        .adjusted(&sliders, set_look))
}

fn set_look(scene: &mut Scene, sliders: &[Slider]) {
    let &[exposure, bloom, tone_maps] = sliders else { return };
    let look = &mut scene.settings.look;
    (look.exposure, look.bloom) = (exposure.value, bloom.value);
    look.tone_mapping = if tone_maps.is_on() { ToneMapping::Neutral } else { ToneMapping::None };
}
