//! What is under the mouse, read from the id attachment without waiting for the GPU.

use filbert::egui::Ui;
use filbert::prelude::*;

use super::SceneView;
use crate::editor::Document;

#[derive(Default)]
pub struct Picking {
    hover: Picker,
    /// The pixel that was last asked about, and in which picture.
    asked: Option<(Option<[u32; 2]>, u64)>,
    /// A click has its own, so that it never takes the answer for an earlier pixel.
    click: Option<Picker>,
}

impl Picking {
    pub fn hovered(&mut self, scene: &Scene) -> Option<EntityId> {
        scene.picked(self.hover.entity()?)
    }

    pub fn update(
        &mut self,
        ui: &Ui,
        view: &SceneView,
        pixel: Option<[u32; 2]>,
        clicked: bool,
        document: &mut Document,
    ) -> Result<()> {
        self.hover.entity();
        let question = Some((pixel, view.pictures_drawn));
        if self.asked != question && !self.hover.is_waiting() {
            self.hover.request(&view.renderer, pixel)?;
            self.asked = question;
            ui.request_repaint();
        }
        if clicked {
            self.click.insert(Picker::default()).request(&view.renderer, pixel)?;
        }
        if let Some(click) = &mut self.click {
            let id = click.entity();
            if !click.is_waiting() {
                document.selection = id.and_then(|id| document.scene().picked(id));
                self.click = None;
            }
            ui.request_repaint();
        }
        if self.hover.is_waiting() {
            ui.request_repaint();
        }
        Ok(())
    }
}
