//! Finds the fields that have no effect given the others' values, so that Properties can hide them.

use crate::prelude::*;
use crate::scene::{
    BodyType, FlipbookComponent, Joint2DComponent, JointComponent, JointType, Rigidbody2DComponent,
    RigidbodyComponent, Stretch, UiElementComponent, UiImageComponent,
};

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
        let (mode, is_sheet) = (
            sprite.texture.as_ref().map(|_| sprite.mode),
            sprite.cell_size != [0; 2] || sprite.texture.as_deref().is_some_and(is_from_aseprite),
        );
        unless(mode.is_some(), &["Mode", "CellSize", "PixelArt", "ColorKey"]);
        unless(mode.is_some() && !is_sheet, &["Region"]);
        unless(mode.is_some() && is_sheet, &["Cell", "Spacing", "Margin", "PartialCells"]);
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
    let body_2d = of_kind::<Rigidbody2DComponent>(scene, entity, component);
    let body_3d = of_kind::<RigidbodyComponent>(scene, entity, component);
    if let Some(kind) = body_2d.map(|body| body.body_type).or(body_3d.map(|body| body.body_type)) {
        unless(
            kind == BodyType::Dynamic,
            &["FixedRotation", "Mass", "GravityScale", "LinearDamping", "AngularDamping"],
        );
        unless(kind != BodyType::Static, &["Velocity", "AngularVelocity"]);
    }
    if let Some(animation) = of_kind::<FlipbookComponent>(scene, entity, component) {
        unless(
            animation.clip.is_empty() && animation.frames.is_empty(),
            &["FirstCell", "CellCount", "FramesPerSecond"],
        );
        unless(animation.clip.is_empty(), &["Frames"]);
    }
    let joint_2d = of_kind::<Joint2DComponent>(scene, entity, component).map(|it| it.joint_type);
    let joint_3d = of_kind::<JointComponent>(scene, entity, component).map(|it| it.joint_type);
    if let Some(kind) = joint_2d.or(joint_3d) {
        use JointType::*;
        unless(matches!(kind, Hinge | Slider | Ball), &["Limits"]);
        unless(matches!(kind, Hinge | Slider), &["MotorSpeed", "MotorForce"]);
        unless(matches!(kind, Distance | Rope | Spring), &["OtherAnchor", "Length"]);
        unless(kind == Slider || joint_3d == Some(Hinge), &["Axis"]);
        unless(kind == Spring, &["Stiffness", "Damping"]);
    }
    if let Some(element) = of_kind::<UiElementComponent>(scene, entity, component) {
        unless(element.stretch != Stretch::Both, &["Anchor", "Size"]);
        unless(element.stretch != Stretch::None, &["Margin"]);
    }
    if let Some(image) = of_kind::<UiImageComponent>(scene, entity, component) {
        unless(
            image.texture.is_some(),
            &["Borders", "BorderScale", "CellSize", "Cell", "PixelArt"],
        );
    }
    unless(component != Transform::KEY || !scene.is_ui(entity), &["Translation", "Rotation"]);
    unused
}

fn is_from_aseprite(texture: &std::path::Path) -> bool {
    ["json", "aseprite", "ase"].contains(&&files::extension(texture)[..])
}

pub fn unused_settings(settings: &SceneSettings) -> Vec<&'static str> {
    let sky = ["SkyPath", "SkyIntensity"].into_iter().filter(|_| settings.sky == SkyMode::Off);
    sky.chain((settings.look.fog == 0.0).then_some("FogColor")).collect()
}

fn of_kind<C: Component>(scene: &Scene, entity: EntityId, key: &str) -> Option<C> {
    scene.get::<C>(entity).filter(|_| key == C::KEY).map(|component| component.clone())
}
