//! The widgets for fields that name an entity, and for lists.

use egui::{CollapsingHeader, ComboBox, Ui};

use super::fields::{FieldContext, label_for, widget};
use crate::scene::{EntityId, Field, List, Scene};

/// The most entities that the menu lists. Any other can be dragged in from the hierarchy.
const MAX_OFFERED: usize = 500;

/// Lists the entities that an entity's fields can show: the first ones in the scene, and any others
/// that the fields already refer to.
pub fn selectable_entities(scene: &Scene, entity: EntityId) -> Vec<(EntityId, String)> {
    let mut entities = Vec::new();
    for kind in scene.kinds() {
        kind.show(scene, entity, &mut |_, field: Field| {
            field.for_each_entity(&mut |named| entities.push(*named))
        });
    }
    let offered: Vec<_> = scene.entities().take(MAX_OFFERED).collect();
    entities.retain(|named| scene.contains(*named) && !offered.contains(named));
    offered.into_iter().chain(entities).map(|entity| (entity, scene.tag(entity))).collect()
}

pub fn entity(ui: &mut Ui, named: &mut Option<EntityId>, context: &FieldContext) -> bool {
    let old = *named;
    let shown = match old.filter(|entity| entity.0 != 0) {
        None => "None",
        Some(named) => context
            .entities
            .iter()
            .find(|entry| entry.0 == named)
            .map_or("Missing", |entry| &entry.1),
    };
    let menu = ComboBox::from_id_salt("entity").selected_text(shown).truncate().show_ui(ui, |ui| {
        ui.selectable_value(named, None, "None");
        for (entity, tag) in &context.entities {
            ui.selectable_value(named, Some(*entity), tag);
        }
    });
    if let Some(dropped) = menu.response.dnd_release_payload::<EntityId>() {
        *named = Some(*dropped);
    }
    *named != old
}

pub fn list(ui: &mut Ui, list: &mut dyn List, context: &FieldContext) -> bool {
    let (mut changed, mut removed) = (false, None);
    let noun = if list.count() == 1 { "item" } else { "items" };
    let header = CollapsingHeader::new(format!("{} {noun}", list.count())).id_salt("list");
    header.default_open(list.count() <= 4).show_unindented(ui, |ui| {
        for index in 0..list.count() {
            ui.push_id(index, |ui| {
                ui.horizontal_top(|ui| {
                    if ui.small_button("×").on_hover_text("Remove").clicked() {
                        removed = Some(index);
                    }
                    ui.vertical(|ui| {
                        list.item(index, &mut |key, field| changed |= row(ui, key, field, context))
                    });
                });
            });
        }
        if ui.button("Add").clicked() {
            list.add();
            changed = true;
        }
    });
    if let Some(index) = removed {
        list.remove(index);
    }
    changed || removed.is_some()
}

fn row(ui: &mut Ui, key: &str, field: Field, context: &FieldContext) -> bool {
    let row = |ui: &mut Ui| {
        if !key.is_empty() {
            ui.weak(label_for(key));
        }
        widget(ui, key, field, context)
    };
    ui.push_id(key, |ui| ui.horizontal(row).inner).inner
}
