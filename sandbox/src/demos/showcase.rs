//! The scene that the editor opens with: a model, paint, metal and glass, a sun, a sky and bloom.

use std::f32::consts::FRAC_PI_2;

use filbert::prelude::*;

use super::Viewer;
use super::model::FILBERT;

const EYE: [f32; 3] = [1.9, 2.5, 6.9];
const FOCUS: [f32; 3] = [0.0, 1.2, 0.0];

pub fn create(context: &Context, settings: RenderSettings) -> Result<Viewer> {
    Ok(Viewer::new(context, settings, scene())?.orbiting(EYE, FOCUS).animated(turn_filbert))
}

pub fn scene() -> Scene {
    let mut scene = Scene::new();
    scene.name = "Showcase".into();
    scene.settings.sky = SkyMode::Visible;
    scene.settings.sky_intensity = 0.9;
    scene.settings.look.bloom = 0.25;

    let camera = scene.spawn("Camera", Transform::at(EYE).looking_at(FOCUS));
    scene.add::<CameraComponent>(camera, |camera| camera.perspective_near = 0.1);
    let sun = scene.spawn("Sun", Transform::at([-3.6, 3.8, 3.2]).looking_at([0.0; 3]));
    scene.add::<DirectionalLightComponent>(sun, |sun| {
        (sun.color, sun.intensity) = (Color::hex(0xfff0d8), 4.6)
    });

    let filbert = scene.spawn("Filbert", Transform::at([0.0, 0.5, 0.0]).scale([2.0; 3]));
    scene.add::<MeshComponent>(filbert, |mesh| mesh.model = Some(FILBERT.into()));

    let mut place = |tag: &str, shape, transform, finish: &dyn Fn(&mut MeshComponent)| {
        let entity = scene.spawn(tag, transform);
        scene.add::<MeshComponent>(entity, |mesh| {
            mesh.shape = shape;
            finish(mesh);
        });
    };
    let ball = |x, z, size: f32| Transform::at([x, size / 2.0, z]).scale([size; 3]);
    let floor = Transform::at([0.0, -0.15, 0.0]).scale([30.0, 0.3, 30.0]);
    let plinth = Transform::at([0.0, 0.25, 0.0]).scale([3.8, 0.5, 3.8]);
    let ring = Transform::at([-3.1, 0.85, -2.8]).rotation([FRAC_PI_2, -0.3, 0.0]).scale([1.7; 3]);

    place("Floor", Shape::Cube, floor, &|mesh| {
        (mesh.texture, mesh.tiling_factor) =
            (Some("filbert:/assets/textures/tiles.png".into()), 10.0);
        (mesh.color, mesh.roughness) = (Some(Color::hex(0xfff0d8)), Some(0.4));
    });
    place("Plinth", Shape::Cylinder, plinth, &finish(0xe8e2d8, 0.0, 0.3));
    place("Gold", Shape::Sphere, ball(2.8, 0.7, 1.3), &finish(0xffcf70, 1.0, 0.22));
    place("Chrome", Shape::Sphere, ball(-2.2, 1.6, 1.0), &finish(0xf2f4f7, 1.0, 0.05));
    place("Lacquer", Shape::Sphere, ball(-0.9, 2.4, 0.55), &finish(0xd42a2a, 0.0, 0.15));
    place(
        "Cone",
        Shape::Cone,
        Transform::at([3.6, 1.0, -1.8]).scale([1.4, 2.0, 1.4]),
        &finish(0x1f9c9c, 0.0, 0.35),
    );
    place("Copper", Shape::Torus, ring, &finish(0xfab998, 1.0, 0.18));
    place("Glass", Shape::Sphere, ball(1.9, 2.1, 0.7), &|mesh| {
        (mesh.color, mesh.roughness) = (Some(Color::hex(0x4aa0ff).with_alpha(0.45)), Some(0.05));
    });
    place("Glow", Shape::Sphere, ball(0.9, 2.3, 0.28), &|mesh| {
        (mesh.emissive, mesh.emissive_strength) = (Some(Color::hex(0xff9a3c)), Some(14.0));
    });
    for (x, y, z, size, turn) in
        [(-3.9, 0.7, -0.9, 1.4, 0.5), (-3.8, 1.85, -0.9, 0.9, 0.1), (-4.3, 0.4, 0.7, 0.8, 1.0)]
    {
        let transform = Transform::at([x, y, z]).rotation([0.0, turn, 0.0]).scale([size; 3]);
        place("Crate", Shape::Cube, transform, &|mesh| {
            (mesh.texture, mesh.roughness) =
                (Some("filbert:/assets/textures/crate.png".into()), Some(0.75));
        });
    }
    scene
}

fn finish(color: u32, metallic: f32, roughness: f32) -> impl Fn(&mut MeshComponent) {
    move |mesh| {
        mesh.color = Some(Color::hex(color));
        (mesh.metallic, mesh.roughness) = (Some(metallic), Some(roughness));
    }
}

fn turn_filbert(scene: &mut Scene, time: f32) {
    if let Some(transform) = scene.find("Filbert").and_then(|nut| scene.get_mut::<Transform>(nut)) {
        transform.rotation.y = 0.3 * time;
    }
}
