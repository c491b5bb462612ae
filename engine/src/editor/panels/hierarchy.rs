//! The tree of entities. Only the rows in view are laid out, however many there are.

mod keys;

use std::path::PathBuf;

use crate::scene::entities::Record;
use crate::scene::entities::log::{Revision, Topic, value};
use crate::{EntityId, Scene, Tag};
use egui::{Align2, FontId, Response, ScrollArea, Sense, StrokeKind, TextEdit, Ui};
use rustc_hash::FxHashSet;

use super::fields::label_for;
use crate::editor::import::SpawnPoint;
use crate::editor::presets::Preset;
use crate::editor::{Action, Document, icons, menu, shortcuts, theme};

const ROW_HEIGHT: f32 = 20.0;
const INDENT: f32 = 14.0;
const PREFAB: egui::Color32 = egui::Color32::from_rgb(0x80, 0xc0, 0xff);

#[derive(Default)]
pub struct Hierarchy {
    filter: String,
    collapsed: FxHashSet<EntityId>,
    rows: Vec<Row>,
    /// The scene's revision when `rows` was built. `None` forces a rebuild.
    listed: Option<Revision>,
    /// The selection that has been scrolled to.
    revealed: Option<EntityId>,
    renaming: Option<(EntityId, String)>,
    pub hovered: Option<EntityId>,
}

#[derive(Clone, Copy)]
struct Row {
    entity: EntityId,
    depth: usize,
    has_children: bool,
}

impl Hierarchy {
    pub fn rename(&mut self, document: &Document) {
        self.renaming = document.selection().map(|entity| (entity, document.scene().tag(entity)));
        self.revealed = None;
    }

    /// Shows the panel. Returns how many rows it laid out.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        has_arrow_keys: bool,
        actions: &mut Vec<Action>,
    ) -> usize {
        self.hovered = None;
        let mut show_presets = |ui: &mut Ui| {
            actions.extend(Preset::menu(ui).map(|preset| Action::Create(preset, None)))
        };
        ui.horizontal(|ui| {
            ui.menu_button("➕", &mut show_presets);
            if ui.add(TextEdit::singleline(&mut self.filter).hint_text("Search")).changed() {
                self.listed = None;
            }
        });
        if has_arrow_keys && !ui.egui_wants_keyboard_input() {
            self.follow_keys(ui, document);
        }
        let to_reveal = document.selection().filter(|_| self.revealed != document.selection());
        self.revealed = document.selection();
        for ancestor in
            to_reveal.iter().flat_map(|entity| document.scene().lineage(*entity).skip(1))
        {
            self.set_open(ancestor, true);
        }
        if self.is_stale(document.scene()) {
            self.rows = self.list(document.scene());
        }

        // The rows are on top of this area, so it gets only the clicks that miss them.
        let blank =
            ui.interact(ui.available_rect_before_wrap(), ui.id().with("blank"), Sense::click());
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().auto_shrink(false).scroll_source(NO_DRAG_TO_SCROLL);
        let shown = list.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, visible| {
            if let Some(index) =
                to_reveal.and_then(|entity| self.rows.iter().position(|row| row.entity == entity))
            {
                let down = (index as f32 - visible.start as f32) * ROW_HEIGHT;
                let corner = ui.cursor().min + egui::vec2(0.0, down);
                ui.scroll_to_rect(
                    egui::Rect::from_min_size(corner, egui::Vec2::splat(ROW_HEIGHT)),
                    None,
                );
            }
            visible.map(|index| self.show_row(ui, self.rows[index], document, actions)).count()
        });
        if blank.clicked() {
            actions.push(Action::Deselect);
        }
        blank.context_menu(|ui| {
            actions.extend(Preset::menu(ui).map(|preset| Action::Create(preset, None)))
        });
        if let Some(dropped) = blank.dnd_release_payload() {
            document.move_in_tree(&dragged_with(*dropped, document), None, None);
        }
        if let Some(path) = blank.dnd_release_payload::<PathBuf>() {
            actions.push(Action::Place(PathBuf::clone(&path), None));
        }
        shown.inner
    }

    fn is_stale(&mut self, scene: &Scene) -> bool {
        let log = &scene.entities.log;
        let Some(seen) = self.listed.replace(log.revision()) else { return true };
        // A search finds components too.
        let kinds = scene.registry.kinds().filter(|_| !self.filter.is_empty());
        let mut topics = kinds.map(|kind| Topic::Presence(kind.type_id)).chain([value::<Record>()]);
        topics
            .any(|topic| log.since(seen, topic).is_none_or(|mut changes| changes.next().is_some()))
    }

    fn set_open(&mut self, entity: EntityId, is_open: bool) {
        let has_changed =
            if is_open { self.collapsed.remove(&entity) } else { self.collapsed.insert(entity) };
        if has_changed {
            self.listed = None;
        }
    }

    fn list(&self, scene: &Scene) -> Vec<Row> {
        if !self.filter.is_empty() {
            let wanted = self.filter.to_lowercase();
            let mut kinds = scene.kinds();
            kinds.retain(|kind| {
                label_for(kind.key()).to_lowercase().split(' ').any(|word| word == wanted)
            });
            let found = scene.entities().filter(|entity| {
                scene.tag(*entity).to_lowercase().contains(&wanted)
                    || kinds.iter().any(|kind| kind.is_on(scene, *entity))
            });
            return found.map(|entity| Row { entity, depth: 0, has_children: false }).collect();
        }
        let (tree, mut rows, mut deepest_shown) = (scene.tree(None), Vec::new(), usize::MAX);
        for (index, &(entity, depth)) in tree.iter().enumerate() {
            if depth <= deepest_shown {
                let has_children = tree.get(index + 1).is_some_and(|(_, next)| *next > depth);
                deepest_shown = if self.collapsed.contains(&entity) { depth } else { usize::MAX };
                rows.push(Row { entity, depth, has_children });
            }
        }
        rows
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        row: Row,
        document: &mut Document,
        actions: &mut Vec<Action>,
    ) {
        let entity = row.entity;
        let (_, area) = ui.allocate_space(egui::vec2(ui.available_width(), ROW_HEIGHT));
        let response = ui.interact(area, ui.id().with(entity), Sense::CLICK | Sense::DRAG);
        let indent = (row.depth as f32 * INDENT).min(area.width() / 2.0);
        let (arrow, name) = area
            .with_min_x(area.left() + indent)
            .split_left_right_at_x(area.left() + indent + INDENT);
        paint_background(ui, &response, document.is_selected(entity));

        if row.has_children {
            let toggle = ui.interact(arrow, response.id.with("arrow"), Sense::CLICK);
            let is_open = !self.collapsed.contains(&entity);
            egui::collapsing_header::paint_default_icon(
                ui,
                is_open.into(),
                &toggle.clone().with_new_rect(arrow.shrink2(egui::vec2(1.0, 4.0))),
            );
            if toggle.clicked() {
                self.set_open(entity, !is_open);
            }
        }
        if self.renaming.as_ref().is_some_and(|(renamed, _)| *renamed == entity) {
            return self.show_name_field(ui, name, document);
        }
        show_name(ui, name, entity, response.contains_pointer(), document);

        let held = ui.input(|input| input.modifiers);
        if response.clicked() && held.shift {
            self.select_up_to(entity, document);
        } else if response.clicked()
            || response.secondary_clicked() && !document.is_selected(entity)
        {
            document.click(Some(entity), held);
            self.revealed = document.selection();
        }
        if response.double_clicked() && held.is_none() {
            actions.push(Action::Rename);
        }
        response.dnd_set_drag_payload(entity);
        take_drop(ui, &response, entity, document);
        self.hovered = self.hovered.or(response.contains_pointer().then_some(entity));
        if response.dnd_hover_payload::<PathBuf>().is_some() {
            ui.painter().rect_stroke(area, 3.0, (2.0, theme::ACCENT), StrokeKind::Inside);
        }
        if let Some(path) = response.dnd_release_payload::<PathBuf>() {
            actions.push(Action::Place(
                PathBuf::clone(&path),
                Some(SpawnPoint::on(document.scene(), entity)),
            ));
        }
        response.context_menu(|ui| {
            actions.extend(shortcuts::FRAME.button(ui, true));
            menu::show_selection_commands(ui, document, actions);
            if row.depth > 0 && ui.button("Move to the top level").clicked() {
                document.move_in_tree(&document.selected_roots(), None, None);
            }
        });
    }

    /// Extends the selection from the last selected row to this one.
    fn select_up_to(&self, entity: EntityId, document: &mut Document) {
        let place = |entity| self.rows.iter().position(|row| row.entity == entity);
        let Some(to) = place(entity) else { return };
        let from = document.selection().and_then(place).unwrap_or(to);
        let between = self.rows[from.min(to)..=from.max(to)].iter().map(|row| row.entity);
        let others =
            document.selected().iter().copied().chain(between).filter(|other| *other != entity);
        document.select_all(others.chain([entity]).collect::<Vec<_>>());
    }

    fn show_name_field(&mut self, ui: &mut Ui, area: egui::Rect, document: &mut Document) {
        let Some((entity, mut name)) = self.renaming.take() else { return };
        let mut field = ui.new_child(egui::UiBuilder::new().max_rect(area).id_salt("name"));
        let edit = TextEdit::singleline(&mut name).show(&mut field);
        // Write the tag on every keystroke, so that no way of leaving the field can lose it.
        if edit.response.changed() {
            document.edit(entity).insert(entity, Tag(name.clone()));
        }
        if super::fields::keep_focus(ui, edit) {
            self.renaming = Some((entity, name));
        }
    }
}

/// Shows an entity's name, its icon, and an eye button that hides it.
fn show_name(
    ui: &Ui,
    area: egui::Rect,
    entity: EntityId,
    is_hovered: bool,
    document: &mut Document,
) {
    let (scene, font) = (document.scene(), FontId::proportional(13.0));
    let is_hidden = scene.is_hidden_in_editor(entity);
    let color =
        if scene.prefab_root(entity).is_some() { PREFAB } else { ui.visuals().text_color() };
    let color = color.gamma_multiply(if !scene.is_visible(entity) { 0.4 } else { 1.0 });
    let (name, eye) =
        area.split_left_right_at_x(area.right() - if is_hidden || is_hovered { 28.0 } else { 0.0 });
    let (painter, start) = (ui.painter_at(name), name.left_center());
    icons::paint(&painter, start + egui::vec2(9.0, 0.0), scene, entity, color);
    let tag = scene.tag(entity).replace('\n', " ");
    painter.text(start + egui::vec2(22.0, 0.0), Align2::LEFT_CENTER, tag, font.clone(), color);
    if is_hidden || is_hovered {
        ui.painter().text(eye.left_center(), Align2::LEFT_CENTER, "👁", font, color);
        let toggle = ui.interact(eye, ui.id().with((entity, "eye")), Sense::CLICK);
        if toggle.on_hover_text("Hide or show, in the editor only").clicked() {
            document.toggle_hidden(&[entity]);
        }
    }
}

/// The entities that move when a row is dragged. A selected row takes the whole selection along.
fn dragged_with(entity: EntityId, document: &Document) -> Vec<EntityId> {
    if document.is_selected(entity) { document.selected_roots() } else { vec![entity] }
}

/// Handles entities that are dropped on a row. On its top they go before it, on its bottom after
/// it, and on its middle under it.
fn take_drop(ui: &Ui, row: &Response, entity: EntityId, document: &mut Document) -> Option<()> {
    let moved = Some(dragged_with(*row.dnd_hover_payload()?, document))
        .filter(|moved| !moved.contains(&entity))?;
    let (share, scene) =
        ((ui.pointer_latest_pos()?.y - row.rect.top()) / ROW_HEIGHT, document.scene());
    let (parent, stroke) = (scene.parent(entity), (2.0, theme::ACCENT));
    match share {
        ..0.25 => ui.painter().hline(row.rect.x_range(), row.rect.top(), stroke),
        0.75.. => ui.painter().hline(row.rect.x_range(), row.rect.bottom(), stroke),
        _ => ui.painter().rect_stroke(row.rect, 3.0, stroke, StrokeKind::Inside),
    };
    row.dnd_release_payload::<EntityId>()?;
    let next = scene
        .entities()
        .skip_while(|other| *other != entity)
        .skip(1)
        .find(|other| scene.parent(*other) == parent);
    match share {
        ..0.25 => document.move_in_tree(&moved, parent, Some(entity)),
        0.75.. => document.move_in_tree(&moved, parent, next),
        _ => document.move_in_tree(&moved, Some(entity), None),
    }
    Some(())
}

pub const NO_DRAG_TO_SCROLL: egui::scroll_area::ScrollSource =
    egui::scroll_area::ScrollSource { drag: false, ..egui::scroll_area::ScrollSource::ALL };

fn paint_background(ui: &Ui, row: &Response, is_selected: bool) {
    if is_selected {
        ui.painter().rect_filled(row.rect, 3.0, ui.visuals().selection.bg_fill);
    } else if row.hovered() || row.dragged() {
        ui.painter().rect_filled(row.rect, 3.0, ui.visuals().widgets.inactive.bg_fill);
    }
}

#[cfg(test)]
mod tests {
    use crate::Transform;

    use super::*;

    #[test]
    fn only_the_rows_in_view_are_laid_out() {
        let mut scene = Scene::new();
        for _ in 0..100_000 {
            scene.spawn("Entity", Transform::default());
        }
        let (mut document, mut hierarchy) = (Document::new(scene), Hierarchy::default());
        let screen =
            egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(200.0, 30.0 * ROW_HEIGHT));
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };

        let mut rows = 0;
        let _ = egui::Context::default()
            .run_ui(input, |ui| rows = hierarchy.show(ui, &mut document, true, &mut Vec::new()));
        assert_eq!(hierarchy.rows.len(), 100_000);
        assert!((25..=32).contains(&rows), "{rows} rows");
    }
}
