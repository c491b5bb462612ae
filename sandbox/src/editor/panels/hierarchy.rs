//! The tree of entities. Only the rows in view are laid out, however many there are.

use filbert::egui::{
    self, Align2, FontId, Key, Response, ScrollArea, Sense, StrokeKind, TextEdit, Ui,
};
use filbert::{
    CameraComponent, CircleComponent, DirectionalLightComponent, EntityId, MeshComponent,
    PointLightComponent, Scene, SpotLightComponent, SpriteComponent, Tag, TextComponent,
};
use rustc_hash::FxHashSet;

use crate::editor::presets::Preset;
use crate::editor::{Action, Document, shortcuts, theme};

const ROW_HEIGHT: f32 = 20.0;
const INDENT: f32 = 14.0;

#[derive(Default)]
pub struct Hierarchy {
    filter: String,
    collapsed: FxHashSet<EntityId>,
    rows: Vec<Row>,
    /// That of the document when `rows` was made. `None` makes them again.
    revision: Option<u64>,
    /// The selection that has been scrolled to.
    revealed: Option<EntityId>,
    renaming: Option<(EntityId, String)>,
}

#[derive(Clone, Copy)]
struct Row {
    entity: EntityId,
    depth: usize,
    has_children: bool,
}

impl Hierarchy {
    pub fn rename(&mut self, document: &Document) {
        self.renaming = document.selection.map(|entity| (entity, document.scene().tag(entity)));
        self.revealed = None;
    }

    /// Returns how many rows it laid out.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        actions: &mut Vec<Action>,
    ) -> usize {
        ui.horizontal(|ui| {
            ui.menu_button("➕", |ui| actions.extend(Preset::menu(ui).map(Action::Create)));
            if ui.add(TextEdit::singleline(&mut self.filter).hint_text("Filter")).changed() {
                self.revision = None;
            }
        });
        let to_reveal = document.selection.filter(|_| self.revealed != document.selection);
        self.revealed = document.selection;
        for ancestor in to_reveal.iter().flat_map(|it| document.scene().lineage(*it).skip(1)) {
            if self.collapsed.remove(&ancestor) {
                self.revision = None;
            }
        }
        if self.revision.replace(document.revision()) != Some(document.revision()) {
            self.rows = self.list(document.scene());
        }

        // The rows lie over this, so it gets only what misses them.
        let blank =
            ui.interact(ui.available_rect_before_wrap(), ui.id().with("blank"), Sense::click());
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().auto_shrink(false).scroll_source(NO_DRAG_TO_SCROLL);
        let shown = list.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, visible| {
            if let Some(index) =
                to_reveal.and_then(|it| self.rows.iter().position(|row| row.entity == it))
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
        blank.context_menu(|ui| actions.extend(Preset::menu(ui).map(Action::Create)));
        actions.extend(blank.dnd_release_payload().map(|child| Action::Reparent(*child, None)));
        shown.inner
    }

    fn list(&self, scene: &Scene) -> Vec<Row> {
        if !self.filter.is_empty() {
            let wanted = self.filter.to_lowercase();
            let found =
                scene.entities().filter(|it| scene.tag(*it).to_lowercase().contains(&wanted));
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
        let response = ui.interact(area, ui.id().with(entity), Sense::click_and_drag());
        let indent = (row.depth as f32 * INDENT).min(area.width() / 2.0);
        let (arrow, name) = area
            .with_min_x(area.left() + indent)
            .split_left_right_at_x(area.left() + indent + INDENT);
        paint_background(ui, &response, document.selection == Some(entity));

        if row.has_children {
            let toggle = ui.interact(arrow, response.id.with("arrow"), Sense::click());
            let is_open = !self.collapsed.contains(&entity);
            egui::collapsing_header::paint_default_icon(
                ui,
                is_open.into(),
                &toggle.clone().with_new_rect(arrow.shrink2(egui::vec2(1.0, 4.0))),
            );
            if toggle.clicked() {
                if is_open {
                    self.collapsed.insert(entity);
                } else {
                    self.collapsed.remove(&entity);
                }
                self.revision = None;
            }
        }
        if self.renaming.as_ref().is_some_and(|(renamed, _)| *renamed == entity) {
            return self.show_name_field(ui, name, document);
        }
        let (scene, font) = (document.scene(), FontId::proportional(13.0));
        let text = format!(" {}  {}", icon(scene, entity), scene.tag(entity).replace('\n', " "));
        ui.painter().text(
            name.left_center(),
            Align2::LEFT_CENTER,
            text,
            font,
            ui.visuals().text_color(),
        );

        if response.clicked() || response.secondary_clicked() {
            (document.selection, self.revealed) = (Some(entity), Some(entity));
        }
        if response.double_clicked() {
            actions.push(Action::Rename);
        }
        response.dnd_set_drag_payload(entity);
        let dropped = response.dnd_release_payload::<EntityId>().filter(|child| **child != entity);
        actions.extend(dropped.map(|child| Action::Reparent(*child, Some(entity))));
        response.context_menu(|ui| {
            for command in
                [shortcuts::FRAME, shortcuts::DUPLICATE, shortcuts::RENAME, shortcuts::DELETE]
            {
                actions.extend(command.button(ui, true));
            }
            if row.depth > 0 && ui.button("Move to the top level").clicked() {
                actions.push(Action::Reparent(entity, None));
            }
        });
    }

    fn show_name_field(&mut self, ui: &mut Ui, area: egui::Rect, document: &mut Document) {
        let Some((entity, mut name)) = self.renaming.take() else { return };
        let mut field = ui.new_child(egui::UiBuilder::new().max_rect(area).id_salt("name"));
        let mut edit = TextEdit::singleline(&mut name).show(&mut field);
        if !edit.response.lost_focus() {
            if !edit.response.has_focus() {
                edit.response.request_focus();
                edit.state
                    .cursor
                    .set_char_range(Some(egui::text::CCursorRange::select_all(&edit.galley)));
                edit.state.store(ui, edit.response.id);
            }
            self.renaming = Some((entity, name));
        } else if !ui.input(|input| input.key_pressed(Key::Escape)) {
            document.edit(entity).insert(entity, Tag(name));
        }
    }
}

const NO_DRAG_TO_SCROLL: egui::scroll_area::ScrollSource =
    egui::scroll_area::ScrollSource { drag: false, ..egui::scroll_area::ScrollSource::ALL };

fn paint_background(ui: &Ui, row: &Response, is_selected: bool) {
    if is_selected {
        ui.painter().rect_filled(row.rect, 3.0, ui.visuals().selection.bg_fill);
    } else if row.hovered() || row.dragged() {
        ui.painter().rect_filled(row.rect, 3.0, ui.visuals().widgets.inactive.bg_fill);
    }
    if row.dnd_hover_payload::<EntityId>().is_some() {
        ui.painter().rect_stroke(row.rect, 3.0, (1.0, theme::ACCENT), StrokeKind::Inside);
    }
}

/// A sign for what an entity mainly is.
pub fn icon(scene: &Scene, entity: EntityId) -> &'static str {
    let signs = [
        (scene.get::<CameraComponent>(entity).is_some(), "🎥"),
        (scene.get::<DirectionalLightComponent>(entity).is_some(), "☀"),
        (scene.get::<SpotLightComponent>(entity).is_some(), "🔦"),
        (scene.get::<PointLightComponent>(entity).is_some(), "💡"),
        (scene.get::<MeshComponent>(entity).is_some(), "📦"),
        (scene.get::<TextComponent>(entity).is_some(), "🔤"),
        (scene.get::<SpriteComponent>(entity).is_some(), "🖼"),
        (scene.get::<CircleComponent>(entity).is_some(), "⏺"),
    ];
    signs.into_iter().find(|(applies, _)| *applies).map_or("○", |(_, sign)| sign)
}

#[cfg(test)]
mod tests {
    use filbert::Transform;

    use super::*;

    #[test]
    fn only_the_rows_in_view_are_laid_out() {
        let mut scene = Scene::new();
        (0..100_000).for_each(|_| _ = scene.spawn("Entity", Transform::default()));
        let (mut document, mut hierarchy) = (Document::new(scene), Hierarchy::default());
        let screen =
            egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(200.0, 30.0 * ROW_HEIGHT));
        let input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };

        let mut rows = 0;
        let _ = egui::Context::default()
            .run_ui(input, |ui| rows = hierarchy.show(ui, &mut document, &mut Vec::new()));
        assert_eq!(hierarchy.rows.len(), 100_000);
        assert!((25..=32).contains(&rows), "{rows} rows");
    }
}
