//! An OBJ file with its materials. Each of its objects becomes an entity that can be picked.

use filbert::prelude::*;

use super::{Slider, Viewer};

pub const FILBERT: &str = "filbert:/assets/models/filbert.obj";
const SUN: Vec3 = Vec3::new(-3.0, 4.0, 2.5);

pub fn create(context: &Context, settings: RenderSettings) -> Result<Viewer> {
    let mut scene = Scene::new();
    scene.spawn_model(FILBERT, Model::load(FILBERT)?);

    let table = scene.spawn("Table", Transform::at([0.0, -0.05, 0.0]).scale([2.8, 0.1, 2.8]));
    scene.add::<MeshComponent>(table, |mesh| mesh.shape = Shape::Cylinder);

    let sun = scene.spawn("Sun", Transform::at(SUN).looking_at([0.0; 3]));
    scene.insert(sun, DirectionalLightComponent::default());

    let viewer = Viewer::new(context, settings, scene)?.orbiting([0.9, 1.7, 2.7], [0.0, 0.3, 0.0]);
    Ok(viewer.adjusted(&[Slider::new("sun-turn", 0.0, -180.0..=180.0)], turn_sun))
}

fn turn_sun(scene: &mut Scene, sliders: &[Slider]) {
    let place = glm::rotate_y_vec3(&SUN, sliders[0].value.to_radians());
    if let Some(sun) = scene.find("Sun") {
        scene.insert(sun, Transform::at(place).looking_at([0.0; 3]));
    }
}
