//! A captured frame's passes, and the draws in each.

use std::ops::Range;

use egui::{Button, CollapsingHeader, Ui};

use super::FrameDebugger;
use crate::opengl::capture::CapturedDraw;

impl FrameDebugger {
    pub fn show_tree(&mut self, ui: &mut Ui) {
        if self.draws.is_empty() {
            ui.weak("This frame has no draws.");
        }
        let scroll_to_chosen = std::mem::take(&mut self.scroll_to_chosen);
        self.show_level(ui, 0..self.draws.len(), 0, scroll_to_chosen);
    }

    /// Shows one level of the tree. `draws` all share the same debug groups down to `depth`.
    fn show_level(
        &mut self,
        ui: &mut Ui,
        mut draws: Range<usize>,
        depth: usize,
        scroll_to_chosen: bool,
    ) {
        while !draws.is_empty() {
            let first = draws.start;
            let Some(group) = self.draws[first].groups.get(depth).cloned() else {
                let is_chosen = first == self.chosen;
                let row = Button::selectable(
                    is_chosen,
                    format!("{}  {}", first + 1, summary(&self.draws[first])),
                );
                let row = ui.add(row.truncate());
                if row.clicked() {
                    self.chosen = first;
                    ui.request_repaint();
                }
                if is_chosen && scroll_to_chosen {
                    row.scroll_to_me(None);
                }
                draws.start += 1;
                continue;
            };
            let count = self.draws[draws.clone()]
                .iter()
                .take_while(|draw| draw.groups.get(depth) == Some(&group))
                .count();
            let inside = first..first + count;
            let header =
                CollapsingHeader::new(format!("{group} ({count})")).id_salt((&group, first));
            let is_to_open = scroll_to_chosen && inside.contains(&self.chosen);
            header
                .open(is_to_open.then_some(true))
                .show(ui, |ui| self.show_level(ui, inside, depth + 1, scroll_to_chosen));
            draws.start += count;
        }
    }
}

pub(super) fn summary(draw: &CapturedDraw) -> String {
    let shader = draw.shader.rsplit(['/', '\\']).next().unwrap_or_default();
    match &draw.ranges {
        Some([elements, instances]) if instances.len() > 1 => {
            format!("{shader}: {} vertices × {}", elements.len(), instances.len())
        }
        Some([elements, _]) => format!("{shader}: {} vertices", elements.len()),
        None => format!("{shader}: indirect"),
    }
}
