//! Mouse picking: finds the entity under the mouse by reading the id attachment, without waiting
//! for the GPU.

use crate::prelude::*;
use egui::{Modifiers, Ui};
use rustc_hash::FxHashMap;

use super::SceneView;
use crate::editor::Document;

#[derive(Default)]
pub struct Picking {
    hover: Picker,
    /// The pixel that was last requested, and the number of the picture that it was read from.
    asked: Option<(Option<[u32; 2]>, u64)>,
    /// A click has its own picker, so that it never gets the result for an earlier pixel.
    click: Option<(Picker, Modifiers)>,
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
            let held = ui.input(|input| input.modifiers);
            self.click.insert((Picker::default(), held)).0.request(&view.renderer, pixel)?;
        }
        if let Some((click, held)) = &mut self.click {
            let id = click.entity();
            if !click.is_waiting() {
                let entity = id.and_then(|id| document.scene().picked(id));
                // A second click on a model takes the part that is under the pointer.
                let is_second = |whole| document.selected() == [whole] && held.is_none();
                let whole = entity.map(|part| whole_model(document.scene(), part));
                document.click(if whole.is_some_and(is_second) { entity } else { whole }, *held);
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

/// Returns the root of the model or the prefab that `entity` is a part of, or else `entity` itself.
fn whole_model(scene: &Scene, entity: EntityId) -> EntityId {
    if let Some(root) = scene.prefab_root(entity) {
        return root;
    }
    let is_part = scene.get::<MeshComponent>(entity).is_some_and(|mesh| mesh.part.is_some());
    scene.parent(entity).filter(|_| is_part).unwrap_or(entity)
}

/// Returns the entities whose visible pixels all lie inside this area of the picture. So a box
/// selection does not take the floor that it is drawn over.
pub fn within(view: &SceneView, scene: &Scene, area: egui::Rect) -> Result<Vec<EntityId>> {
    let Some((target, attachment)) = view.renderer.target(SceneTarget::EntityIds) else {
        return Ok(Vec::new());
    };
    let ([width, height], ids) = (target.size(), target.read_attachment::<i32>(attachment)?);
    let mut is_inside = FxHashMap::<i32, bool>::default();
    for (y, row) in ids.chunks(width as usize).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let ends = [x, x + run.len() - 1]
                .map(|x| egui::pos2(x as f32 / width as f32, y as f32 / height as f32));
            *is_inside.entry(run[0]).or_insert(true) &= ends.iter().all(|end| area.contains(*end));
            x += run.len();
        }
    }
    let mut wholes = FxHashMap::<EntityId, bool>::default();
    for (entity, is_inside) in
        is_inside.into_iter().filter_map(|(id, inside)| Some((scene.picked(id)?, inside)))
    {
        *wholes.entry(whole_model(scene, entity)).or_insert(true) &= is_inside;
    }
    let mut found: Vec<_> =
        wholes.into_iter().filter_map(|(entity, inside)| inside.then_some(entity)).collect();
    found.sort_by_cached_key(|entity| scene.pick_id(*entity));
    Ok(found)
}
