//! Turns a map's objects into entities. An object's class may name a prefab or a script.

use std::path::PathBuf;

use super::level::{Level, Style};
use crate::asset::{Finder, files};
use crate::scene::*;

/// The custom properties of an object, a layer or a tile.
#[derive(Clone, Default)]
pub(super) struct Properties(pub Vec<ScriptField>);

impl Properties {
    pub fn add(&mut self, name: &str, value: ScriptValue) {
        self.0.retain(|field| field.name != name);
        self.0.push(ScriptField { name: name.into(), value });
    }

    /// The value of a property that has one of these names, whatever its case, spaces and
    /// underscores.
    fn find(&self, names: &[&str]) -> Option<&ScriptValue> {
        let is_named = |field: &&ScriptField| {
            names.contains(&&field.name.to_lowercase().replace([' ', '_', '-'], "")[..])
        };
        self.0.iter().find(is_named).map(|field| &field.value)
    }

    fn is_on(&self, names: &[&str]) -> bool {
        matches!(self.find(names), Some(ScriptValue::Bool(true)))
            || self.find(names) == Some(&ScriptValue::String("true".into()))
    }

    pub fn is_one_way(&self) -> bool {
        self.is_on(&["oneway"])
    }

    pub fn is_solid(&self) -> bool {
        self.is_on(&["solid", "collides", "collision"]) || self.is_one_way()
    }

    pub fn order(&self) -> Option<i32> {
        if let Some(ScriptValue::Int(order)) = self.find(&["order"]) { Some(*order) } else { None }
    }
}

impl Level<'_> {
    /// Looks for a file beside the map, and in its project's asset folder.
    fn find_asset(&mut self, name: &str) -> Option<PathBuf> {
        let folders = self.folders.clone();
        let find = || folders.iter().find_map(|folder| Finder::default().find_whole(folder, name));
        self.assets
            .entry(name.into())
            .or_insert_with(|| find().map(|path| files::tidy(&path)))
            .clone()
    }

    fn find_for_class(&mut self, folder: &str, class: &str, extension: &str) -> Option<PathBuf> {
        let is_plain = !class.is_empty()
            && class.chars().all(|letter| letter.is_alphanumeric() || " _-".contains(letter));
        is_plain.then(|| self.find_asset(&format!("{folder}/{class}.{extension}")))?
    }

    /// If there is a prefab for an object's class, makes its entity an instance of that, and
    /// returns true.
    pub fn become_prefab(&mut self, entity: EntityId, class: &str) -> bool {
        let Some(path) = self.find_for_class("Prefabs", class, "hazel") else { return false };
        let (tag, placed) =
            (self.scene.tag(entity), self.scene.read::<Transform>(entity).unwrap_or_default());
        if let Err(error) = self.scene.make_instance(entity, path) {
            self.warn(error.to_string());
            return false;
        }
        self.scene.insert(entity, Tag(tag));
        if let Some(transform) = self.scene.get_mut::<Transform>(entity) {
            transform.translation = placed.translation.xy().push(transform.translation.z);
            transform.rotation.z += placed.rotation.z;
        }
        true
    }

    /// Puts an entity in the group of its class, and gives it that class's script and its
    /// properties.
    pub fn describe(&mut self, entity: EntityId, class: &str, Properties(values): Properties) {
        if !class.is_empty() {
            self.scene.add_to_group(entity, class);
        }
        if !self.scene.entities.has::<&ScriptComponent>(entity)
            && self.find_for_class("Scripts", class, "rhai").is_some()
        {
            self.scene.add::<ScriptComponent>(entity, |script| script.class_name = class.into());
        }
        if let Some(script) = self.scene.get_mut::<ScriptComponent>(entity) {
            for ScriptField { name, value } in
                values.iter().filter(|field| field.name.starts_with(char::is_uppercase))
            {
                script.set(name, value.clone());
            }
        }
        if !values.is_empty() {
            self.scene.insert(entity, PropertiesComponent { values });
        }
    }

    /// Makes an object's entity a static body, and returns the material for its collider. That is a
    /// sensor, unless the object or its layer says that it is solid.
    pub fn make_body(
        &mut self,
        entity: EntityId,
        class: &str,
        properties: &Properties,
        style: Style,
    ) -> ColliderMaterial {
        self.scene.insert(entity, Rigidbody2DComponent::default());
        let is_solid = style.is_solid || properties.is_solid() || super::sounds_solid(class);
        ColliderMaterial {
            sensor: !is_solid,
            one_way: style.is_one_way || properties.is_one_way(),
            ..ColliderMaterial::default()
        }
    }
}
