//! Finds the fields that have no effect given the others' values, so that Properties can hide them.

use crate::prelude::*;
use crate::scene::{BodyType, Rigidbody2DComponent};

/// Returns the keys of a component's fields that currently have no effect.
pub fn unused_fields(scene: &Scene, entity: EntityId, component: &str) -> Vec<&'static str> {
    let mut unused = Vec::new();
    let mut unless =
        |applies: bool, keys: &[&'static str]| unused.extend(keys.iter().filter(|_| !applies));
    if let Some(camera) = of_kind::<CameraComponent>(scene, entity, component) {
        unless(
            !camera.orthographic,
            &["Camera/PerspectiveFOV", "Camera/PerspectiveNear", "Camera/PerspectiveFar"],
        );
        unless(
            camera.orthographic,
            &["Camera/OrthographicSize", "Camera/OrthographicNear", "Camera/OrthographicFar"],
        );
    }
    if let Some(sprite) = of_kind::<SpriteComponent>(scene, entity, component) {
        let (mode, is_sheet) =
            (sprite.texture.as_ref().map(|_| sprite.mode), sprite.cell_size != [0; 2]);
        unless(mode.is_some(), &["Mode", "CellSize", "PixelArt"]);
        unless(mode.is_some() && is_sheet, &["Cell", "Spacing", "Margin"]);
        unless(mode == Some(SpriteMode::Simple) && !is_sheet, &["TilingFactor"]);
        unless(mode == Some(SpriteMode::Tiled), &["TileSize"]);
        unless(mode == Some(SpriteMode::NineSlice), &["Borders", "PixelSize"]);
    }
    if let Some(mesh) = of_kind::<MeshComponent>(scene, entity, component) {
        let is_gltf = mesh.model.as_ref().is_some_and(|path| files::extension(path) != "obj");
        unless(mesh.model.is_none(), &["Shape"]);
        unless(mesh.model.is_some(), &["PartName", "Part"]);
        unless(is_gltf, &["Scene", "Variant"]);
        unless(
            mesh.texture.is_some() || mesh.maps != Default::default(),
            &["Material/TilingFactor"],
        );
        unless(mesh.shader.is_some(), &["Material/Parameters"]);
    }
    if let Some(body) = of_kind::<Rigidbody2DComponent>(scene, entity, component) {
        unless(body.body_type == BodyType::Dynamic, &["FixedRotation", "GravityScale"]);
        unless(body.body_type != BodyType::Static, &["Velocity", "AngularVelocity"]);
    }
    unused
}

pub fn unused_settings(settings: &SceneSettings) -> Vec<&'static str> {
    let sky = ["SkyPath", "SkyIntensity"].into_iter().filter(|_| settings.sky == SkyMode::Off);
    sky.chain((settings.look.fog == 0.0).then_some("FogColor")).collect()
}

fn of_kind<C: Component>(scene: &Scene, entity: EntityId, key: &str) -> Option<C> {
    scene.get::<C>(entity).filter(|_| key == C::KEY).map(|component| component.clone())
}
