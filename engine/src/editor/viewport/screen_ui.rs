//! Selects and drags the elements of the screen UI, which the handles of the world cannot reach.

use egui::{Painter, PointerButton, Pos2, Response, StrokeKind, Ui};

use super::Placement;
use crate::editor::{Document, theme};
use crate::prelude::*;
use crate::runtime::UiRect;
use crate::scene::{UiElementComponent, UiImageComponent, UiLabelComponent, UiSliderComponent};

#[derive(Default)]
pub struct ScreenUi {
    /// Each element that is being dragged, with its offset and its scale when that began.
    dragged: Vec<(EntityId, Vec2, Vec2)>,
}

fn in_points(rectangle: &UiRect, placement: Placement) -> egui::Rect {
    let center = egui::vec2(rectangle.center.x, placement.size[1] as f32 - rectangle.center.y);
    let size = egui::vec2(rectangle.size.x, rectangle.size.y);
    egui::Rect::from_center_size(
        placement.area.min + center / placement.pixels_per_point,
        size / placement.pixels_per_point,
    )
}

impl ScreenUi {
    /// Returns whether the mouse is on an element, and so is not for the world behind it.
    pub fn update(
        &mut self,
        ui: &Ui,
        (response, placement): (&Response, Placement),
        document: &mut Document,
    ) -> bool {
        let (scene, all) = (document.scene(), document.scene().ui_layout(placement.size));
        type IsDrawn<'a> =
            hecs::Or<&'a UiImageComponent, hecs::Or<&'a UiLabelComponent, &'a UiSliderComponent>>;
        let element_at = |point: Pos2| {
            let is_there = |element: &&UiRect| {
                scene.entities.has::<IsDrawn>(element.entity)
                    && in_points(element, placement).contains(point)
            };
            all.iter().rfind(is_there).map(|element| element.entity)
        };
        let (held, origin) = ui.input(|input| (input.modifiers, input.pointer.press_origin()));
        let (hovered, pressed) =
            (response.hover_pos().and_then(element_at), origin.and_then(element_at));

        if response.clicked() && hovered.is_some() {
            document.click(hovered, held);
        } else if let Some(pressed) =
            pressed.filter(|_| response.drag_started_by(PointerButton::Primary) && !held.alt)
        {
            if !document.scene().lineage(pressed).any(|above| document.is_selected(above)) {
                document.select(Some(pressed));
            }
            let (roots, scene) = (document.selected_roots(), document.scene());
            let start = |element: &UiRect| {
                (
                    element.entity,
                    scene.read::<UiElementComponent>(element.entity).unwrap_or_default().offset,
                    element.scale,
                )
            };
            self.dragged =
                all.iter().filter(|element| roots.contains(&element.entity)).map(start).collect();
        }
        if !response.dragged_by(PointerButton::Primary) {
            self.dragged.clear();
        }
        let moved = origin
            .zip(response.interact_pointer_pos())
            .map_or(egui::Vec2::ZERO, |(from, to)| (to - from) * placement.pixels_per_point);
        for &(entity, offset, scale) in &self.dragged {
            let (scene, step) = (document.edit(entity), if held.command { 10.0 } else { 1.0 });
            let offset = (offset + vec2(moved.x, -moved.y).component_div(&scale))
                .map(|pixels| (pixels / step).round() * step + 0.0);
            scene.insert(
                entity,
                UiElementComponent { offset, ..scene.read(entity).unwrap_or_default() },
            );
        }
        hovered.is_some() || !self.dragged.is_empty()
    }

    pub fn release(&mut self) {
        self.dragged.clear();
    }

    pub fn outline_selection(painter: &Painter, placement: Placement, document: &Document) {
        for element in document
            .scene()
            .ui_layout(placement.size)
            .iter()
            .filter(|element| document.is_selected(element.entity))
        {
            painter.rect_stroke(
                in_points(element, placement),
                0.0,
                (1.5, theme::ACCENT),
                StrokeKind::Inside,
            );
        }
    }
}
