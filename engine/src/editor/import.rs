//! Adds a dropped file to the open scene, and decides where new entities go.

use std::path::Path;

use crate::prelude::*;

use super::Document;
use super::storage::Loaded;
use crate::scene::{AudioSourceComponent, ScriptComponent};

/// Where in the scene a new entity goes.
#[derive(Clone, Copy)]
pub struct SpawnPoint {
    pub position: Vec3,
    /// The entity under the pointer.
    pub onto: Option<EntityId>,
    pub fit: Fit,
}

#[derive(Clone, Copy)]
pub enum Fit {
    /// The entity's centre goes at the position.
    Centred,
    /// The bottom of the entity's bounds goes at the position.
    Standing,
    /// The user gave no position, so the entity is moved along this direction until it is clear of
    /// the others. It stays within `reach`, which is where the view ends.
    Beside { direction: Vec3, reach: f32 },
}

impl SpawnPoint {
    /// The point for a file that is dropped on an entity's row.
    pub fn on(scene: &Scene, entity: EntityId) -> Self {
        Self {
            position: scene.world_transform(entity).column(3).xyz(),
            onto: Some(entity),
            fit: Fit::Centred,
        }
    }

    /// Adds an entity at this point, and gives it a unique name.
    pub fn create(self, document: &mut Document, spawn: impl FnOnce(&mut Scene, Vec3) -> EntityId) {
        document.create(|scene| {
            let entity = spawn(scene, self.position);
            let shift = self.shift_for(scene, entity).map(|part| (part * 100.0).round() / 100.0);
            scene.get_mut::<Transform>(entity)?.translation += shift;
            Some(entity)
        });
        document.make_names_unique();
    }

    fn shift_for(self, scene: &mut Scene, entity: EntityId) -> Vec3 {
        let bounds = Some(scene.bounds(Some(entity))).filter(|bounds| bounds.radius().is_normal());
        match self.fit {
            Fit::Centred => Vec3::zeros(),
            Fit::Standing => {
                Vec3::y() * bounds.map_or(0.0, |bounds| self.position.y - bounds.min.y)
            }
            Fit::Beside { direction, reach } => {
                let half_width =
                    bounds.map_or(0.0, |bounds| bounds.half_size().dot(&direction.abs()));
                let step = (2.5 * half_width).max(1.0);
                let origin = scene.world_transform(entity).column(3).xyz();
                let others = scene.query::<&Transform>().filter(|(other, _)| *other != entity);
                let offsets =
                    others.map(|(other, transform)| (other, transform.translation - origin));
                let mut near: Vec<_> =
                    offsets.filter(|(_, offset)| offset.norm() < 8.0 * step).collect();
                // What is not seen in the world is in nobody's way.
                near.retain(|(other, _)| {
                    scene.parent(*other).is_none()
                        && !scene.is_ui(*other)
                        && !scene.entities.has::<&CameraComponent>(*other)
                });
                // Try right and left in turn, so that the entity stays in view.
                let tries = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0, -4.0, 5.0, -5.0]
                    .map(|steps| direction * step * steps);
                let is_free = |shift: &Vec3| {
                    near.iter().all(|(_, offset)| offset.metric_distance(shift) > 0.7 * step)
                };
                tries
                    .into_iter()
                    .filter(|shift| shift.norm() + half_width <= reach)
                    .find(is_free)
                    .unwrap_or_default()
            }
        }
    }
}

/// Adds a loaded file to the document. A scene that is not to be placed as a prefab is returned, to
/// be opened instead.
pub fn add(
    document: &mut Document,
    path: &Path,
    loaded: Loaded,
    spawn_point: SpawnPoint,
) -> Option<Scene> {
    let (name, file) = (path.file_stem().unwrap_or_default().to_string_lossy(), Some(path.into()));
    document.preview.is_running |=
        matches!(&loaded, Loaded::Model(model) if !model.clips().is_empty());
    let (scene, onto) = (document.scene(), spawn_point.onto);
    match loaded {
        Loaded::Scene(scene) => return Some(*scene),
        Loaded::Model(model) => spawn_point.create(document, |scene, position| {
            let root = scene.import_model(path, *model);
            scene.insert(root, Transform::at(position));
            root
        }),
        Loaded::Prefab => document
            .create(|scene| super::ok_or_log(scene.place_prefab(path, spawn_point.position))),
        Loaded::Sky => document.lend(None, |scene| {
            (scene.settings.sky, scene.settings.sky_path) = (SkyMode::Visible, file);
            true
        }),
        Loaded::Sound => spawn_point.create(document, |scene, position| {
            let entity = scene.spawn(name, Transform::at(position));
            scene.add::<AudioSourceComponent>(entity, |source| source.sound = file);
            entity
        }),
        Loaded::Script => {
            let class_name = super::ok_or_log(document.gather_script(path))?;
            let script = ScriptComponent { class_name, fields: Vec::new() };
            match onto {
                Some(entity)
                    if scene
                        .get::<ScriptComponent>(entity)
                        .is_some_and(|old| old.class_name == script.class_name) => {}
                Some(entity) => document.edit(entity).insert(entity, script),
                None => spawn_point.create(document, |scene, position| {
                    let entity = scene.spawn(name, Transform::at(position));
                    scene.insert(entity, script);
                    entity
                }),
            }
        }
        Loaded::Font => match onto.filter(|entity| scene.get::<TextComponent>(*entity).is_some()) {
            Some(entity) => document.edit(entity).get_mut::<TextComponent>(entity)?.font = file,
            None => spawn_point.create(document, |scene, position| {
                let entity = scene.spawn("Text", Transform::at(position));
                scene.add::<TextComponent>(entity, |text| {
                    (text.text, text.font) = (name.into(), file)
                });
                entity
            }),
        },
        Loaded::Image { .. } if onto.is_some_and(|entity| set_texture(document, entity, path)) => {}
        Loaded::Image { aspect_ratio } => spawn_point.create(document, |scene, position| {
            let entity = scene.spawn(name, Transform::at(position).scale([aspect_ratio, 1.0, 1.0]));
            scene.add::<SpriteComponent>(entity, |sprite| sprite.texture = file);
            entity
        }),
    }
    None
}

/// Sets the texture of the first of an entity's components that has one. Returns false if none has.
fn set_texture(document: &mut Document, entity: EntityId, path: &Path) -> bool {
    let scene = document.edit(entity);
    let mut is_set = false;
    for kind in scene.kinds() {
        kind.edit(scene, entity, &mut |key, field| {
            if let (false, "TexturePath" | "Material/TexturePath", Field::Path(texture)) =
                (is_set, key, field)
            {
                (*texture, is_set) = (Some(path.into()), true);
            }
        });
    }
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
        let [standing, beside] = [Fit::Standing, Fit::Beside { direction: Vec3::x(), reach: 8.0 }];
        let places = [beside, beside, beside, standing].map(|fit| {
            let spawn_point = SpawnPoint { position: vec3(0.0, 2.0, 0.0), onto: None, fit };
            spawn_point.create(&mut document, |scene, position| {
                Preset::Mesh(Shape::Cube).spawn(scene, position, false)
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

    #[test]
    fn nothing_is_created_out_of_view_and_a_script_replaces_the_one_that_it_lands_on() {
        let mut document = Document::new(crate::editor::presets::new_2d_scene());
        let in_view = SpawnPoint {
            position: Vec3::zeros(),
            onto: None,
            fit: Fit::Beside { direction: Vec3::x(), reach: 8.0 },
        };
        for preset in [[Preset::Box; 12], [Preset::Ground; 12]].concat() {
            in_view.create(&mut document, |scene, position| preset.spawn(scene, position, true));
        }
        let bounds = document.scene_to_draw().bounds(None);
        assert!(bounds.min.x >= -8.0 && bounds.max.x <= 8.0, "{bounds:?}");

        let (entity, count) = (document.selection().unwrap(), document.scene().entities().len());
        for script in ["Old.rhai", "New.rhai"] {
            let row = SpawnPoint::on(document.scene(), entity);
            add(&mut document, script.as_ref(), Loaded::Script, row);
        }
        assert_eq!(document.scene().get::<ScriptComponent>(entity).unwrap().class_name, "New");
        assert_eq!(document.scene().entities().len(), count);
    }

    #[test]
    fn a_falling_box_is_created_above_the_ground() {
        let mut document = Document::new(Scene::new());
        let [_, ground, falling] = [Preset::Empty, Preset::Ground, Preset::Box].map(|preset| {
            SpawnPoint {
                position: Vec3::zeros(),
                onto: None,
                fit: Fit::Beside { direction: Vec3::x(), reach: 8.0 },
            }
            .create(&mut document, |scene, position| preset.spawn(scene, position, true));
            document.scene().get::<Transform>(document.selection().unwrap()).unwrap().translation
        });
        assert_eq!([ground.xy(), falling.xy()], [vec2(0.0, -2.0), vec2(1.25, 0.0)]);
    }
}
