//! The commands that have keyboard shortcuts. The menus are built from the same table.

use egui::os::OperatingSystem;
use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, Ui};

use super::Action;
use super::viewport::{Side, Tool};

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
/// Ctrl, or Cmd on macOS.
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

pub const NEW: Command = command("New", CTRL, Key::N, || Action::New);
pub const NEW_2D: Command = command("New 2D scene", CTRL_SHIFT, Key::N, || Action::New2D);
pub const OPEN: Command = command("Open…", CTRL, Key::O, || Action::Open);
pub const SAVE: Command = command("Save", CTRL, Key::S, || Action::Save);
pub const SAVE_AS: Command = command("Save as…", CTRL_SHIFT, Key::S, || Action::SaveAs);
pub const QUIT: Command = command("Quit", CTRL, Key::Q, || Action::Quit);
pub const UNDO: Command = command("Undo", CTRL, Key::Z, || Action::Undo);
pub const REDO: Command = command("Redo", CTRL, Key::Y, || Action::Redo);
pub const CUT: Command = command("Cut", CTRL, Key::X, || Action::Cut);
pub const COPY: Command = command("Copy", CTRL, Key::C, || Action::Copy);
pub const PASTE: Command = command("Paste", CTRL, Key::V, || Action::Paste(None));
pub const SELECT_ALL: Command = command("Select all", CTRL, Key::A, || Action::SelectAll);
pub const HIDE: Command = command("Hide or show", PLAIN, Key::H, || Action::Hide);
pub const DUPLICATE: Command = command("Duplicate", CTRL, Key::D, || Action::Duplicate);
pub const RENAME: Command = command("Rename", PLAIN, Key::F2, || Action::Rename);
pub const DELETE: Command = command("Delete", PLAIN, Key::Delete, || Action::Delete);
/// The key that a Mac's keyboard calls delete.
const MAC_DELETE: Command = command("Delete", PLAIN, Key::Backspace, || Action::Delete);
pub const FRAME: Command = command("Frame", PLAIN, Key::F, || Action::Frame);
pub const ALIGN: Command = command("Align to the view", CTRL_SHIFT, Key::F, || Action::AlignToView);
#[cfg(feature = "physics3d")]
pub const LOWER: Command = command("Lower onto the surface", PLAIN, Key::G, || Action::Lower);
pub const VIEW_2D: Command = command("2D", PLAIN, Key::Num2, || Action::Toggle2D);
pub const VIEWS: &[Command] = &[
    command("From the back", CTRL, Key::Num1, || Action::LookFrom(Side::Back)),
    command("From the front", PLAIN, Key::Num1, || Action::LookFrom(Side::Front)),
    command("From the left", CTRL, Key::Num3, || Action::LookFrom(Side::Left)),
    command("From the right", PLAIN, Key::Num3, || Action::LookFrom(Side::Right)),
    command("From below", CTRL, Key::Num7, || Action::LookFrom(Side::Bottom)),
    command("From above", PLAIN, Key::Num7, || Action::LookFrom(Side::Top)),
    command("Perspective or not", PLAIN, Key::Num5, || Action::ToggleOrthographic),
    VIEW_2D,
];
pub const CAPTURE: Command = command("Capture a frame", PLAIN, Key::F9, || Action::CaptureFrame);
pub const RESUME: Command = command("Resume", PLAIN, Key::Escape, || Action::Resume);
pub const STOP_DEMO: Command =
    command("Back to the scene", PLAIN, Key::Escape, || Action::StopDemo);

pub const PLAY: Command = command("▶ Play", CTRL, Key::P, || Action::Play);
pub const SIMULATE: Command = command("Simulate", CTRL_SHIFT, Key::P, || Action::Simulate);
pub const STOP: Command = command("⏹ Stop", CTRL, Key::P, || Action::Stop);
pub const PAUSE: Command = command("⏸ Pause", PLAIN, Key::F6, || Action::Pause);
pub const STEP: Command = command("⏭ Step", PLAIN, Key::F10, || Action::Step);

/// Which part of the editor gets the keys that are pressed without Ctrl.
#[derive(Clone, Copy, PartialEq)]
pub enum Keyboard {
    Editor,
    /// The scene plays, but is seen through the editor's camera or is paused.
    EditorWhilePlaying,
    Game,
    Demo,
    /// The right mouse button is down, and the keys fly the camera.
    Flying,
    Debugger,
}

/// The commands of edit mode. A shortcut also matches with Shift held, so those that need Shift
/// come first.
const WHILE_EDITING: &[Command] = &[
    SAVE_AS,
    command("Redo", CTRL_SHIFT, Key::Z, || Action::Redo),
    NEW_2D,
    ALIGN,
    NEW,
    OPEN,
    SELECT_ALL,
    HIDE,
    SAVE,
    QUIT,
    UNDO,
    REDO,
    DUPLICATE,
    RENAME,
    DELETE,
    FRAME,
    #[cfg(feature = "physics3d")]
    LOWER,
    command("Deselect", PLAIN, Key::Escape, || Action::Deselect),
    command("Select", PLAIN, Key::Q, || Action::Use(Tool::Select)),
    command("Move", PLAIN, Key::W, || Action::Use(Tool::Move)),
    command("Rotate", PLAIN, Key::E, || Action::Use(Tool::Rotate)),
    command("Scale", PLAIN, Key::R, || Action::Use(Tool::Scale)),
    command("Paint", PLAIN, Key::T, || Action::Use(Tool::Paint)),
    command("Edit collider", PLAIN, Key::C, || Action::Use(Tool::Collider)),
];

/// Returns the actions whose shortcuts were pressed. A text field, a game or a demo keeps nearly
/// all keys for itself.
pub fn pressed(ui: &Ui, keyboard: Keyboard) -> Vec<Action> {
    let mode: &[Command] = match keyboard {
        Keyboard::Editor => &[SIMULATE, PLAY, CAPTURE],
        Keyboard::EditorWhilePlaying | Keyboard::Game => &[STOP, PAUSE, STEP, CAPTURE],
        Keyboard::Demo => &[STOP_DEMO, CAPTURE],
        Keyboard::Flying => &[],
        Keyboard::Debugger => &[RESUME],
    };
    let is_taken = ui.egui_wants_keyboard_input()
        || !matches!(keyboard, Keyboard::Editor | Keyboard::EditorWhilePlaying);
    let commands: [&[Command]; 4] = match is_taken {
        true => [mode, &[SAVE_AS, SAVE, QUIT], &[], &[]],
        false if ui.os() == OperatingSystem::Mac => [mode, WHILE_EDITING, VIEWS, &[MAC_DELETE]],
        false => [mode, WHILE_EDITING, VIEWS, &[]],
    };
    let is_pressed =
        |command: &&Command| ui.input_mut(|keys| keys.consume_shortcut(&command.shortcut));
    let mut actions: Vec<_> = commands
        .into_iter()
        .flatten()
        .filter(is_pressed)
        .map(|command| (command.action)())
        .collect();
    if !is_taken {
        ui.input(|input| actions.extend(input.events.iter().filter_map(clipboard_action)));
    }
    actions
}

/// egui reports Ctrl+X, Ctrl+C and Ctrl+V as events of their own, rather than as keys.
fn clipboard_action(event: &Event) -> Option<Action> {
    match event {
        Event::Cut => Some(Action::Cut),
        Event::Copy => Some(Action::Copy),
        Event::Paste(text) => Some(Action::Paste(Some(text.clone()))),
        _ => None,
    }
}

impl Command {
    /// Shows the command as a menu entry, and returns its action if clicked.
    pub fn button(&self, ui: &mut Ui, enabled: bool) -> Option<Action> {
        let button = Button::new(self.label).shortcut_text(ui.format_shortcut(&self.shortcut));
        ui.add_enabled(enabled, button).clicked().then(self.action)
    }

    /// Shows the command as a toolbar button, and returns its action if clicked.
    pub fn tool(&self, ui: &mut Ui, is_lit: bool) -> Option<Action> {
        let (button, key) =
            (Button::new(self.label).selected(is_lit), ui.format_shortcut(&self.shortcut));
        ui.add(button).on_hover_text(key).clicked().then(self.action)
    }
}

#[cfg(test)]
mod tests {
    use egui::{Context, RawInput};

    use super::*;

    #[test]
    fn backspace_deletes_on_a_mac_only() {
        for (system, deletes) in [(OperatingSystem::Mac, true), (OperatingSystem::Windows, false)] {
            let (egui, mut actions) = (Context::default(), Vec::new());
            egui.set_os(system);
            let key = Event::Key {
                key: Key::Backspace,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers: PLAIN,
            };
            let input = RawInput { events: vec![key], ..RawInput::default() };
            let _ = egui.run_ui(input, |ui| actions = pressed(ui, Keyboard::Editor));
            assert_eq!(matches!(actions[..], [Action::Delete]), deletes);
        }
    }
}
