//! A mesh's material: the values that it has before any override, and sharing it by name.

use egui::{ComboBox, Ui};

use super::fields::{Inherited, drafted};
use crate::editor::Document;
use crate::prelude::*;

/// The material of an entity's first mesh, before its component overrides anything.
fn base_material(scene: &mut Scene, entity: EntityId) -> Option<Material> {
    let mesh = scene.entities.get::<MeshComponent>(entity)?;
    let Some(named) = scene.assets.model(&mesh) else { return Some(mesh.plain_material()) };
    let part = &named.model.parts[*named.parts(&mesh)?.first()?];
    let variant = scene.assets.variant(&named.model, &mesh.variant);
    Some(named.model.material(part.material_in(variant)).clone())
}

/// What each of a mesh's fields gives while it is not set.
pub fn inherited(scene: &mut Scene, entity: EntityId) -> Vec<(&'static str, Inherited)> {
    let Some(base) = base_material(scene, entity) else { return Vec::new() };
    let Some(mesh) = scene.get::<MeshComponent>(entity) else { return Vec::new() };
    // A map of the component's own starts from the full value.
    let number =
        |value: f32, map: &Option<_>| Inherited::Number(if map.is_some() { 1.0 } else { value });
    let color = |value: Color, map: &Option<_>| {
        Inherited::Color(if map.is_some() { Color::WHITE } else { value })
    };
    let mut all = vec![
        ("Material/Color", color(base.base_color, &mesh.texture)),
        ("Material/Metallic", number(base.metallic, &mesh.maps.metallic)),
        ("Material/Roughness", number(base.roughness, &mesh.maps.roughness)),
        (
            "Material/Transmission",
            Inherited::Number(
                base.layers.transmission.as_ref().map_or(0.0, |layer| layer.strength),
            ),
        ),
        ("Material/Emissive", color(base.emissive, &mesh.maps.emissive)),
        ("Material/EmissiveStrength", Inherited::Number(base.emissive_strength)),
    ];
    let maps = [
        ("Material/TexturePath", base.base_color_map),
        ("Material/NormalMap", base.normal_map),
        ("Material/MetallicMap", base.metallic_map),
        ("Material/RoughnessMap", base.roughness_map),
        ("Material/OcclusionMap", base.occlusion_map),
        ("Material/EmissiveMap", base.emissive_map),
        ("Material/SpecularMap", base.specular_map),
        ("Material/OpacityMap", base.opacity_map),
    ];
    all.extend(
        maps.into_iter().filter_map(|(key, map)| Some((key, Inherited::Map(map?.image.size())))),
    );
    all
}

/// What the user has asked for. It changes other entities, so it waits until the scene is back.
pub enum Sharing {
    /// With one of the meshes that have that material.
    Join(EntityId),
    /// The selection gets the last one's material under this name. An empty one shares nothing.
    Start(String),
    /// With all of the meshes that have it.
    Rename(String, Vec<EntityId>),
}

pub fn show_sharing(ui: &mut Ui, own: &str, all: &[(String, Vec<EntityId>)]) -> Option<Sharing> {
    let is_free = |name: &String| !name.is_empty() && all.iter().all(|(taken, _)| taken != name);
    let (wearers, mut asked) = (all.iter().find(|(name, _)| name == own), None);
    if let Some((_, wearers)) = wearers {
        let (_, typed) = drafted(ui, [own, own], "", ui.available_width() - 100.0);
        asked = typed.filter(is_free).map(|name| Sharing::Rename(name, wearers.clone()));
    }
    let shown = wearers.map_or("Its own".into(), |(_, wearers)| format!("on {}", wearers.len()));
    ComboBox::from_id_salt("shared").selected_text(shown).width(80.0).show_ui(ui, |ui| {
        if ui.selectable_label(wearers.is_none(), "Its own").clicked() {
            asked = Some(Sharing::Start(String::new()));
        }
        if ui.selectable_label(false, "Share as a new material").clicked() {
            asked =
                (1..).map(|number| format!("Material {number}")).find(is_free).map(Sharing::Start);
        }
        for (name, wearers) in all {
            if ui.selectable_label(name == own, name).clicked() {
                asked = wearers.first().copied().map(Sharing::Join);
            }
        }
    });
    asked
}

impl Sharing {
    pub fn apply(self, document: &mut Document) {
        let selected = document.selected().to_vec();
        let (name, wearers) = match self {
            Self::Join(wearer) => return document.copy_material(wearer, &selected),
            Self::Rename(name, wearers) => (name, wearers),
            Self::Start(name) => (name, selected.clone()),
        };
        for entity in wearers {
            if let Some(mesh) = document.edit(entity).get_mut::<MeshComponent>(entity) {
                mesh.material_name.clone_from(&name);
            }
        }
        selected.last().into_iter().for_each(|last| document.share_material(*last));
    }
}
