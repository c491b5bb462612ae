//! Decides when an edit ends. A drag, or all that is typed into one field, is a single step to undo
//! or cancel.

use egui::{Context, Id, Key, SurrenderFocusOn, Ui};

/// The field that had the keyboard when the last frame ended.
#[derive(Default)]
pub struct Typing(Option<Id>);

impl Typing {
    pub fn is_typing(&self) -> bool {
        self.0.is_some()
    }

    /// Whether Escape has cancelled an edit. This uses the last frame's focus, because egui has
    /// already taken it from the field.
    pub fn is_cancelled(&self, ui: &Ui) -> bool {
        let is_editing = self.0.is_some() || ui.input(|input| input.pointer.primary_down());
        is_editing && ui.input(|input| input.key_pressed(Key::Escape))
    }

    /// Whether the current undo step has ended. Call this once a frame, after the panels have
    /// drawn.
    pub fn ends_step(&mut self, ui: &Ui) -> bool {
        let field = ui.memory(|memory| memory.focused()).filter(|_| ui.text_edit_focused());
        let has_moved_on = std::mem::replace(&mut self.0, field) != field;
        has_moved_on || (field.is_none() && !ui.input(|input| input.pointer.any_down()))
    }
}

/// Makes a field lose the focus as soon as the mouse goes down elsewhere, so that it commits before
/// the click can hide it.
pub fn set_up(egui: &Context) {
    egui.options_mut(|options| {
        options.input_options.surrender_focus_on = SurrenderFocusOn::Presses
    });
}

/// Ends the typing as Enter would, so that what was typed is in the scene once the panels have drawn.
pub fn commit(ui: &Ui) {
    ui.memory_mut(|memory| memory.stop_text_input());
}
