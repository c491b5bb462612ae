//! Two point lights that circle among pillars, and a spot from above. All three cast shadows.

use std::f32::consts::TAU;

use filbert::prelude::*;

use super::{Slider, Viewer};

pub fn create(context: &Context, settings: RenderSettings) -> Result<Viewer> {
    let mut scene = Scene::new();
    scene.settings.background = Color::hex(0x07080d);
    scene.settings.sky_intensity = 0.04;
    scene.settings.look.bloom = 0.3;

    let mut solid = |tag: &str, shape, transform| {
        let entity = scene.spawn(tag, transform);
        scene.add::<MeshComponent>(entity, |mesh| mesh.shape = shape);
    };
    solid("Floor", Shape::Plane, Transform::default().scale([40.0; 3]));
    solid(
        "Ring",
        Shape::Torus,
        Transform::at([0.0, 1.2, 0.0]).rotation([0.5, 0.0, 0.3]).scale([1.5; 3]),
    );
    for step in 0..10_u8 {
        let (sin, cos) = (TAU * (f32::from(step) + 0.5) / 10.0).sin_cos();
        solid(
            "Pillar",
            Shape::Cylinder,
            Transform::at([3.6 * sin, 0.8, 3.6 * cos]).scale([0.4, 1.6, 0.4]),
        );
    }

    let carousel = scene.spawn("Carousel", Transform::default());
    for (tag, x, color) in [("Warm lamp", -2.2, 0xff8a3c), ("Cold lamp", 2.2, 0x4a9cff)] {
        let light = scene.spawn(tag, Transform::at([x, 1.0, 0.0]).scale([0.2; 3]));
        scene.add::<PointLightComponent>(light, |light| {
            (light.color, light.intensity, light.casts_shadows) = (Color::hex(color), 14.0, true);
        });
        // What blends casts no shadow, so this bulb does not shut its own light in.
        scene.add::<MeshComponent>(light, |bulb| {
            (bulb.shape, bulb.color) = (Shape::Sphere, Some(Color::BLACK.with_alpha(0.99)));
            (bulb.emissive, bulb.emissive_strength) = (Some(Color::hex(color)), Some(30.0));
        });
        scene.set_parent(light, Some(carousel))?;
    }

    let spot = scene.spawn("Spot", Transform::at([0.8, 6.0, 1.0]).looking_at([0.0, 0.0, 0.0]));
    scene.add::<SpotLightComponent>(spot, |spot| {
        (spot.intensity, spot.inner_angle, spot.outer_angle) = (70.0, 0.2, 0.26);
    });

    Ok(Viewer::new(context, settings, scene)?
        .orbiting([0.0, 6.5, 9.0], [0.0; 3])
        .animated(turn_carousel))
}

fn turn_carousel(scene: &mut Scene, time: f32, _: &[Slider]) {
    if let Some(carousel) = scene.find("Carousel") {
        scene.insert(carousel, Transform::default().rotation([0.0, 0.4 * time + 0.3, 0.0]));
    }
}
