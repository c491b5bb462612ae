//! The row of buttons above the viewport.

use egui::{DragValue, Grid, Ui};

use super::{Tool, Viewport, collider_handles};
use crate::editor::{Action, Document, shortcuts};
use crate::scene::TileMapComponent;

impl Viewport {
    pub(super) fn show_toolbar(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        actions: &mut Vec<Action>,
    ) {
        if let Some(debugger) = &mut self.debugger {
            return debugger.show_toolbar(ui, actions);
        }
        if let Some(demo) = &self.demo {
            actions.extend(
                [shortcuts::STOP_DEMO, shortcuts::CAPTURE]
                    .iter()
                    .filter_map(|command| command.button(ui, true)),
            );
            ui.add(
                egui::Label::new(format!("{}: {}", demo.entry.name, demo.entry.shows)).truncate(),
            );
            return;
        }
        let has_map = document
            .selection()
            .is_some_and(|entity| document.scene().get::<TileMapComponent>(entity).is_some());
        let tools = [
            (Tool::Select, "Q"),
            (Tool::Move, "W"),
            (Tool::Rotate, "E"),
            (Tool::Scale, "R"),
            (Tool::Paint, "T"),
        ];
        for (tool, key) in tools.into_iter().filter(|(tool, _)| has_map || *tool != Tool::Paint) {
            ui.selectable_value(&mut self.tool, tool, format!("{tool:?}")).on_hover_text(key);
        }
        ui.separator();
        ui.toggle_value(&mut self.gizmo.local, "Local")
            .on_hover_text("The handles follow the entity's own axes");
        ui.toggle_value(&mut self.gizmo.snap.is_on, "Snap").on_hover_text("Ctrl does the opposite");
        ui.toggle_value(&mut self.shows_grid, "Grid");
        let sizes = egui::containers::menu::MenuConfig::new()
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        egui::containers::menu::MenuButton::new("Sizes")
            .config(sizes)
            .ui(ui, |ui| self.show_sizes(ui));
        ui.separator();
        actions.extend(shortcuts::VIEW_2D.tool(ui, self.is_2d()));
        ui.toggle_value(&mut self.colliders.show_all, "Colliders");
        ui.toggle_value(&mut self.shows_ui, "UI")
            .on_hover_text("Show the screen UI over the world");
        let has_camera = document.scene().primary_camera().is_some();
        let through = ui.add_enabled(
            has_camera,
            egui::Button::selectable(self.through_primary, "Primary camera"),
        );
        self.through_primary ^= through.clicked();
        if collider_handles::has_any(document) {
            ui.selectable_value(&mut self.tool, Tool::Collider, "Edit collider").on_hover_text("C");
        }
    }

    fn show_sizes(&mut self, ui: &mut Ui) {
        let snap = &mut self.gizmo.snap;
        let rows = [
            ("Grid", &mut self.grid_side, 0.01, ""),
            ("Move by", &mut snap.distance, 0.01, ""),
            ("Rotate by", &mut snap.degrees, 0.5, "°"),
            ("Scale by", &mut snap.scale, 0.01, ""),
        ];
        Grid::new("sizes").show(ui, |ui| {
            for (name, value, speed, unit) in rows {
                ui.label(name);
                ui.add(DragValue::new(value).speed(speed).range(0.001..=1000.0).suffix(unit));
                ui.end_row();
            }
        });
    }
}
