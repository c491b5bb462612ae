//! What a file does to the open scene when it is dropped on it, and where new things stand.

use std::path::Path;

use crate::prelude::*;

use super::Document;
use super::storage::Loaded;
use crate::scene::{AudioSourceComponent, ScriptComponent};

/// A place in the scene for something new.
#[derive(Clone, Copy)]
pub struct Spot {
    pub place: Vec3,
    /// What the pointer was on.
    pub onto: Option<EntityId>,
    pub fit: Fit,
}

#[derive(Clone, Copy)]
pub enum Fit {
    /// Its middle goes on the place.
    Centred,
    /// Its foot does.
    Standing,
    /// The user has not pointed, so it moves by these steps until it is clear of the others.
    Beside(Vec3),
}

impl Spot {
    /// Adds an entity here, with a name of its own.
    pub fn create(self, document: &mut Document, spawn: impl FnOnce(&mut Scene, Vec3) -> EntityId) {
        document.create(|scene| {
            let entity = spawn(scene, self.place);
            let shift = self.shift_for(scene, entity).map(|part| (part * 100.0).round() / 100.0);
            scene.get_mut::<Transform>(entity)?.translation += shift;
            Some(entity)
        });
        document.number_namesakes();
    }

    fn shift_for(self, scene: &mut Scene, entity: EntityId) -> Vec3 {
        let bounds = Some(scene.bounds(Some(entity))).filter(|bounds| bounds.radius().is_normal());
        match self.fit {
            Fit::Centred => Vec3::zeros(),
            Fit::Standing => Vec3::y() * bounds.map_or(0.0, |bounds| self.place.y - bounds.min.y),
            Fit::Beside(way) => {
                let step = bounds
                    .map_or(1.0, |bounds| (2.5 * bounds.half_size().dot(&way.abs())).max(1.0));
                let own = scene.world_transform(entity).column(3).xyz();
                let others = scene.query::<&Transform>().filter(|(other, _)| *other != entity);
                let offsets = others.map(|(other, transform)| (other, transform.translation - own));
                let mut near: Vec<_> =
                    offsets.filter(|(_, offset)| offset.norm() < 8.0 * step).collect();
                near.retain(|(other, _)| scene.parent(*other).is_none());
                // To the right and to the left in turn, so that it stays in view.
                let tries = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0, 5.0, -5.0]
                    .map(|steps| way * step * steps);
                let is_free = |shift: &Vec3| {
                    near.iter().all(|(_, offset)| offset.metric_distance(shift) > 0.7 * step)
                };
                tries.into_iter().find(is_free).unwrap_or_default()
            }
        }
    }
}

/// A scene cannot be added to another, so that is given back to be opened.
pub fn add(document: &mut Document, path: &Path, loaded: Loaded, spot: Spot) -> Option<Scene> {
    let (name, file) = (path.file_stem().unwrap_or_default().to_string_lossy(), Some(path.into()));
    document.preview.is_running |=
        matches!(&loaded, Loaded::Model(model) if !model.clips().is_empty());
    let (scene, onto) = (document.scene(), spot.onto);
    match loaded {
        Loaded::Scene(scene) => return Some(*scene),
        Loaded::Model(model) => spot.create(document, |scene, place| {
            let root = scene.import_model(path, *model);
            scene.insert(root, Transform::at(place));
            root
        }),
        Loaded::Sky => document.lend(None, |scene| {
            (scene.settings.sky, scene.settings.sky_path) = (SkyMode::Visible, file);
            true
        }),
        Loaded::Sound => spot.create(document, |scene, place| {
            let entity = scene.spawn(name, Transform::at(place));
            scene.add::<AudioSourceComponent>(entity, |source| source.sound = file);
            entity
        }),
        Loaded::Script => {
            let class_name = super::reported(document.gather_script(path))?;
            let script = ScriptComponent { class_name, fields: Vec::new() };
            match onto.filter(|entity| scene.get::<ScriptComponent>(*entity).is_none()) {
                Some(entity) => document.edit(entity).insert(entity, script),
                None => spot.create(document, |scene, place| {
                    let entity = scene.spawn(name, Transform::at(place));
                    scene.insert(entity, script);
                    entity
                }),
            }
        }
        Loaded::Font => match onto.filter(|entity| scene.get::<TextComponent>(*entity).is_some()) {
            Some(entity) => document.edit(entity).get_mut::<TextComponent>(entity)?.font = file,
            None => spot.create(document, |scene, place| {
                let entity = scene.spawn("Text", Transform::at(place));
                scene.add::<TextComponent>(entity, |text| {
                    (text.text, text.font) = (name.into(), file)
                });
                entity
            }),
        },
        Loaded::Image { .. } if onto.is_some_and(|entity| set_texture(document, entity, path)) => {}
        Loaded::Image { aspect_ratio } => spot.create(document, |scene, place| {
            let entity = scene.spawn(name, Transform::at(place).scale([aspect_ratio, 1.0, 1.0]));
            scene.add::<SpriteComponent>(entity, |sprite| sprite.texture = file);
            entity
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
    let is_set = texture.map(|texture| *texture = Some(path.into())).is_some();
    document.share_material(entity);
    is_set
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::presets::Preset;

    #[test]
    fn a_dropped_cube_stands_on_its_spot_and_created_ones_stand_side_by_side() {
        let mut document = Document::new(Scene::new());
        let [standing, beside] = [Fit::Standing, Fit::Beside(Vec3::x())];
        let places = [beside, beside, beside, standing].map(|fit| {
            let spot = Spot { place: vec3(0.0, 2.0, 0.0), onto: None, fit };
            spot.create(&mut document, |scene, place| {
                Preset::Mesh(Shape::Cube).spawn(scene, place, false)
            });
            document
                .scene()
                .get::<Transform>(document.selection().unwrap())
                .unwrap()
                .translation
                .xy()
        });
        assert_eq!(places, [vec2(0.0, 2.0), vec2(1.25, 2.0), vec2(-1.25, 2.0), vec2(0.0, 2.5)]);
    }
}
