//! Navigates the hierarchy with the arrow keys.

use egui::{Key, Ui};

use super::Hierarchy;
use crate::editor::Document;

impl Hierarchy {
    /// Up and down go from row to row, and with Shift add to the selection. Right opens an entity,
    /// and left closes it or goes to its parent.
    pub(super) fn follow_keys(&mut self, ui: &Ui, document: &mut Document) -> Option<()> {
        let keys = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
        let key = keys.into_iter().find(|key| ui.input(|input| input.key_pressed(*key)))?;
        let index = self.rows.iter().position(|row| Some(row.entity) == document.selection());
        let Some((index, row)) = index.map(|index| (index, self.rows[index])) else {
            document.select(Some(self.rows.first()?.entity));
            return None;
        };
        let is_open = row.has_children && !self.collapsed.contains(&row.entity);
        let next = match key {
            Key::ArrowUp => self.rows[index.checked_sub(1)?].entity,
            Key::ArrowLeft if !is_open => document.scene().parent(row.entity)?,
            Key::ArrowLeft | Key::ArrowRight => {
                self.set_open(row.entity, key == Key::ArrowRight);
                return None;
            }
            _ => self.rows.get(index + 1)?.entity,
        };
        match ui.input(|input| input.modifiers.shift) {
            true => self.select_up_to(next, document),
            false => document.select(Some(next)),
        }
        Some(())
    }
}
