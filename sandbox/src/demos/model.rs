//! An OBJ file with its materials. Each of its objects becomes an entity that can be picked.

use filbert::prelude::*;

use super::Viewer;

pub const FILBERT: &str = "filbert:/assets/models/filbert.obj";

pub fn create(context: &Context, settings: RenderSettings) -> Result<Viewer> {
    let mut scene = Scene::new();
    scene.spawn_model(FILBERT, Model::load(FILBERT)?);

    let table = scene.spawn("Table", Transform::at([0.0, -0.05, 0.0]).scale([2.8, 0.1, 2.8]));
    scene.add::<MeshComponent>(table, |mesh| mesh.shape = Shape::Cylinder);

    let sun = scene.spawn("Sun", Transform::at([-3.0, 4.0, 2.5]).looking_at([0.0; 3]));
    scene.insert(sun, DirectionalLightComponent::default());

    Ok(Viewer::new(context, settings, scene)?.orbiting([0.9, 1.7, 2.7], [0.0, 0.3, 0.0]))
}
