//! Keys by name, for scripts and the command line.

use super::Key;

macro_rules! named {
    ($($key:ident)*) => { &[$((stringify!($key), Key::$key)),*] };
}

const KEYS: &[(&str, Key)] = named! {
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS
    KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7
    Digit8 Digit9 ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter Escape Tab Backspace Delete
    Insert Home End PageUp PageDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Minus Equal Comma Period Slash Backslash Semicolon Quote
    Backquote BracketLeft BracketRight Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6
    Numpad7 Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadEnter
};

const ALIASES: [(&str, Key); 6] = [
    ("Return", Key::Enter),
    ("Esc", Key::Escape),
    ("Shift", Key::ShiftLeft),
    ("Ctrl", Key::ControlLeft),
    ("Control", Key::ControlLeft),
    ("Alt", Key::AltLeft),
];

/// Looks up a key by a name such as `W`, `1`, `Left`, `Space` or `F5`, ignoring case. The names of
/// [`Key`]'s variants work too.
pub fn key_named(name: &str) -> Option<Key> {
    let matches = |variant: &str| {
        let short =
            ["Key", "Digit", "Arrow"].iter().find_map(|prefix| variant.strip_prefix(prefix));
        variant.eq_ignore_ascii_case(name)
            || short.is_some_and(|variant| variant.eq_ignore_ascii_case(name))
    };
    KEYS.iter().chain(&ALIASES).find(|(variant, _)| matches(variant)).map(|(_, key)| *key)
}

/// The name of a key's variant, such as `KeyW`. Rare keys have none here.
#[cfg(feature = "egui")]
pub(super) fn name_of(key: Key) -> Option<&'static str> {
    KEYS.iter().find(|(_, known)| *known == key).map(|(name, _)| *name)
}
