//! What a file does to the open scene when it is dropped on it.

use std::path::Path;

use filbert::prelude::*;

use super::Document;
use super::storage::Loaded;

/// A scene cannot be added to another, so that is given back to be opened.
pub fn add(
    document: &mut Document,
    path: &Path,
    loaded: Loaded,
    onto: Option<EntityId>,
    place: Vec3,
) -> Option<Scene> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match loaded {
        Loaded::Scene(scene) => return Some(*scene),
        Loaded::Model(model) => document.create(|scene| {
            let root = scene.spawn_model(path, model);
            scene.insert(root, Transform::at(place));
            Some(root)
        }),
        Loaded::Sky => document.lend(None, |scene| {
            (scene.settings.sky, scene.settings.sky_path) = (SkyMode::Visible, Some(path.into()));
            true
        }),
        Loaded::Image { .. } if onto.is_some_and(|entity| set_texture(document, entity, path)) => {}
        Loaded::Image { aspect_ratio } => document.create(|scene| {
            let entity = scene.spawn(name, Transform::at(place).scale([aspect_ratio, 1.0, 1.0]));
            scene.add::<SpriteComponent>(entity, |sprite| sprite.texture = Some(path.into()));
            Some(entity)
        }),
    }
    None
}

/// Returns whether the entity has anything that takes a texture.
fn set_texture(document: &mut Document, entity: EntityId, path: &Path) -> bool {
    let scene = document.edit(entity);
    let texture = match scene.get_mut::<MeshComponent>(entity) {
        Some(mesh) => Some(&mut mesh.texture),
        None => scene.get_mut::<SpriteComponent>(entity).map(|sprite| &mut sprite.texture),
    };
    texture.map(|texture| *texture = Some(path.into())).is_some()
}
