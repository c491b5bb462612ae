//! The commands that have a key. Menus show the same table.

use filbert::egui::{Button, Key, KeyboardShortcut, Modifiers, Ui};

use super::Action;
use super::viewport::Tool;

pub struct Command {
    pub label: &'static str,
    pub shortcut: KeyboardShortcut,
    action: fn() -> Action,
}

const fn command(
    label: &'static str,
    held: Modifiers,
    key: Key,
    action: fn() -> Action,
) -> Command {
    Command { label, shortcut: KeyboardShortcut::new(held, key), action }
}

const PLAIN: Modifiers = Modifiers::NONE;
/// Cmd on macOS.
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

pub const NEW: Command = command("New", CTRL, Key::N, || Action::New);
pub const OPEN: Command = command("Open…", CTRL, Key::O, || Action::Open);
pub const SAVE: Command = command("Save", CTRL, Key::S, || Action::Save);
pub const SAVE_AS: Command = command("Save as…", CTRL_SHIFT, Key::S, || Action::SaveAs);
pub const QUIT: Command = command("Quit", CTRL, Key::Q, || Action::Quit);
pub const UNDO: Command = command("Undo", CTRL, Key::Z, || Action::Undo);
pub const REDO: Command = command("Redo", CTRL, Key::Y, || Action::Redo);
pub const DUPLICATE: Command = command("Duplicate", CTRL, Key::D, || Action::Duplicate);
pub const RENAME: Command = command("Rename", PLAIN, Key::F2, || Action::Rename);
pub const DELETE: Command = command("Delete", PLAIN, Key::Delete, || Action::Delete);
pub const FRAME: Command = command("Frame", PLAIN, Key::F, || Action::Frame);
pub const STOP_DEMO: Command =
    command("Back to the scene", PLAIN, Key::Escape, || Action::StopDemo);

/// A shortcut also matches with Shift held, so those that need Shift come first.
const WHILE_EDITING: [Command; 17] = [
    SAVE_AS,
    command("Redo", CTRL_SHIFT, Key::Z, || Action::Redo),
    NEW,
    OPEN,
    SAVE,
    QUIT,
    UNDO,
    REDO,
    DUPLICATE,
    RENAME,
    DELETE,
    FRAME,
    command("Deselect", PLAIN, Key::Escape, || Action::Deselect),
    command("Select", PLAIN, Key::Q, || Action::Use(Tool::Select)),
    command("Move", PLAIN, Key::W, || Action::Use(Tool::Move)),
    command("Rotate", PLAIN, Key::E, || Action::Use(Tool::Rotate)),
    command("Scale", PLAIN, Key::R, || Action::Use(Tool::Scale)),
];

/// A text field or a demo gets nearly all of the keys for itself.
pub fn pressed(ui: &Ui, demo_is_running: bool) -> Vec<Action> {
    let commands: &[Command] = match (ui.egui_wants_keyboard_input(), demo_is_running) {
        (true, _) => &[SAVE_AS, SAVE],
        (false, true) => &[STOP_DEMO, SAVE_AS, SAVE, QUIT],
        (false, false) => &WHILE_EDITING,
    };
    let is_pressed =
        |command: &&Command| ui.input_mut(|keys| keys.consume_shortcut(&command.shortcut));
    commands.iter().filter(is_pressed).map(|command| (command.action)()).collect()
}

impl Command {
    /// Its entry in a menu.
    pub fn button(&self, ui: &mut Ui, enabled: bool) -> Option<Action> {
        let button = Button::new(self.label).shortcut_text(ui.format_shortcut(&self.shortcut));
        ui.add_enabled(enabled, button).clicked().then(self.action)
    }
}
