//! The material part of the Properties panel: the values that a mesh inherits, and sharing a
//! material by name.

use egui::{ComboBox, Ui};

use super::fields::{Inherited, deferred_text_field};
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

/// Returns the value that each of a mesh's material fields inherits while it is not set.
pub fn inherited(scene: &mut Scene, entity: EntityId) -> Vec<(&'static str, Inherited)> {
    let Some(base) = base_material(scene, entity) else { return Vec::new() };
    let Some(mesh) = scene.get::<MeshComponent>(entity) else { return Vec::new() };
    // If the component has its own map, the factor that multiplies it defaults to 1, or white.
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

/// A requested change to material sharing. It affects other entities, so it is applied once the
/// scene is no longer borrowed.
pub enum Sharing {
    /// The selection starts to share the material of this mesh.
    Join(EntityId),
    /// The selection shares the last selected mesh's material under this name. An empty name ends
    /// the sharing.
    Start(String),
    /// The material that these meshes share gets a new name.
    Rename(String, Vec<EntityId>),
}

pub fn show_sharing(
    ui: &mut Ui,
    current: &str,
    all: &[(String, Vec<EntityId>)],
) -> Option<Sharing> {
    let is_free = |name: &String| !name.is_empty() && all.iter().all(|(taken, _)| taken != name);
    let (users, mut asked) = (all.iter().find(|(name, _)| name == current), None);
    if let Some((_, users)) = users {
        let (_, typed) =
            deferred_text_field(ui, [current, current], "", ui.available_width() - 100.0);
        asked = typed.filter(is_free).map(|name| Sharing::Rename(name, users.clone()));
    }
    let shown = users.map_or("Its own".into(), |(_, users)| format!("on {}", users.len()));
    ComboBox::from_id_salt("shared").selected_text(shown).width(80.0).show_ui(ui, |ui| {
        if ui.selectable_label(users.is_none(), "Its own").clicked() {
            asked = Some(Sharing::Start(String::new()));
        }
        if ui.selectable_label(false, "Share as a new material").clicked() {
            asked =
                (1..).map(|number| format!("Material {number}")).find(is_free).map(Sharing::Start);
        }
        for (name, users) in all {
            if ui.selectable_label(name == current, name).clicked() {
                asked = users.first().copied().map(Sharing::Join);
            }
        }
    });
    asked
}

impl Sharing {
    pub fn apply(self, document: &mut Document) {
        let selected = document.selected().to_vec();
        let (name, users) = match self {
            Self::Join(user) => return document.copy_material(user, &selected),
            Self::Rename(name, users) => (name, users),
            Self::Start(name) => (name, selected.clone()),
        };
        for entity in users {
            if let Some(mesh) = document.edit(entity).get_mut::<MeshComponent>(entity) {
                mesh.material_name.clone_from(&name);
            }
        }
        if let Some(last) = selected.last() {
            document.share_material(*last);
        }
    }
}
