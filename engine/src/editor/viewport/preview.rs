//! A small picture through the selected camera, in the viewport's corner.

use egui::{StrokeKind, Ui};

use super::Placement;
use super::scene_view::{SceneView, ViewOptions};
use crate::editor::{Document, theme};
use crate::prelude::*;
use crate::runtime::Game;

pub struct CameraPreview {
    game: Game,
    /// The preview's framebuffer and renderer, created when first needed.
    pub view: Option<SceneView>,
}

impl CameraPreview {
    pub fn new(game: &Game) -> Self {
        Self { game: game.clone(), view: None }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        tick: &mut Tick,
        (area, settings): (egui::Rect, RenderSettings),
        document: &mut Document,
    ) -> Result<()> {
        let scene = document.scene();
        let through = |entity| {
            Some(Camera::new(
                scene.world_transform(entity),
                scene.get::<CameraComponent>(entity)?.projection(),
            ))
        };
        let Some(camera) = document.selection().and_then(through) else { return Ok(()) };
        let view = match &mut self.view {
            Some(view) => view,
            none => {
                let context = tick.target.context();
                none.insert(SceneView::new(context, self.game.renderer(context, settings)?)?)
            }
        };
        view.renderer.settings = RenderSettings { entity_ids: false, ..settings };

        let room =
            egui::Align2::RIGHT_BOTTOM.align_size_within_rect(area.size() * 0.3, area.shrink(10.0));
        let placement = Placement::within(ui, room);
        view.draw(
            ui,
            document,
            ViewOptions {
                camera: Some(camera),
                grid: None,
                outlines_selection: false,
                shows_hud: false,
                size: placement.size,
            },
        )?;
        placement.paint(ui, tick.picture(view.target.color_attachment(0)?));
        ui.painter().rect_stroke(placement.area, 0.0, (1.0, theme::ACCENT), StrokeKind::Outside);
        if view.renderer.is_settling() {
            ui.request_repaint();
        }
        Ok(())
    }
}
