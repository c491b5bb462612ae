//! The widgets for fields that name an entity, and for lists.

use egui::{CollapsingHeader, ComboBox, Ui};

use super::fields::{Around, widget, words};
use crate::scene::{ComponentKind, EntityId, Field, List, Scene};

/// A menu longer than this is of no use. Any entity can be dragged from the hierarchy.
const MAX_OFFERED: usize = 500;

/// The entities that an entity's fields may show: those that they name, and then the scene's first.
pub fn nameable(scene: &Scene, entity: EntityId) -> Vec<(EntityId, String)> {
    let mut entities = Vec::new();
    let mut note = |kind: ComponentKind| {
        kind.show(scene, entity, &mut |_, field: Field| {
            field.for_each_entity(&mut |named| entities.push(*named))
        });
    };
    scene.kinds().into_iter().for_each(&mut note);
    let offered: Vec<_> = scene.entities().take(MAX_OFFERED).collect();
    entities.retain(|named| scene.contains(*named) && !offered.contains(named));
    offered.into_iter().chain(entities).map(|entity| (entity, scene.tag(entity))).collect()
}

pub fn entity(ui: &mut Ui, named: &mut Option<EntityId>, around: &Around) -> bool {
    let old = *named;
    let shown = match old.filter(|entity| entity.0 != 0) {
        None => "None",
        Some(named) => around
            .entities
            .iter()
            .find(|entry| entry.0 == named)
            .map_or("Missing", |entry| &entry.1),
    };
    let menu = ComboBox::from_id_salt("entity").selected_text(shown).truncate().show_ui(ui, |ui| {
        ui.selectable_value(named, None, "None");
        for (entity, tag) in &around.entities {
            ui.selectable_value(named, Some(*entity), tag);
        }
    });
    if let Some(dropped) = menu.response.dnd_release_payload::<EntityId>() {
        *named = Some(*dropped);
    }
    *named != old
}

pub fn list(ui: &mut Ui, list: &mut dyn List, around: &Around) -> bool {
    let (mut changed, mut removed) = (false, None);
    let header = CollapsingHeader::new(format!("{} items", list.count())).id_salt("list");
    header.default_open(list.count() <= 4).show_unindented(ui, |ui| {
        for index in 0..list.count() {
            ui.push_id(index, |ui| {
                ui.horizontal_top(|ui| {
                    if ui.small_button("×").on_hover_text("Remove").clicked() {
                        removed = Some(index);
                    }
                    ui.vertical(|ui| {
                        list.item(index, &mut |key, field| changed |= row(ui, key, field, around))
                    });
                });
            });
        }
        if ui.button("Add").clicked() {
            list.add();
            changed = true;
        }
    });
    removed.into_iter().for_each(|index| list.remove(index));
    changed || removed.is_some()
}

fn row(ui: &mut Ui, key: &str, field: Field, around: &Around) -> bool {
    let row = |ui: &mut Ui| {
        if !key.is_empty() {
            ui.weak(words(key));
        }
        widget(ui, key, field, around)
    };
    ui.push_id(key, |ui| ui.horizontal(row).inner).inner
}
