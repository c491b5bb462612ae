//! Keeps typing in order when frames are slow.
//!
//! A field gets all of a frame's letters or none. So in one frame, a letter before a shortcut would
//! be lost, and a letter after Tab would go to the field that was left.

use egui::{Event, Key};

#[derive(PartialEq)]
enum EventKind {
    ChangesText,
    MayMoveFocus,
}

/// Takes the events that must wait for the next frame out of `events`. Those that stay either
/// change the text or move the focus, whichever came first.
pub(super) fn hold_back(events: &mut Vec<Event>) -> Vec<Event> {
    let first = events.iter().find_map(kind_of);
    let must_wait = |event| kind_of(event).is_some_and(|kind| Some(kind) != first);
    let first_held = events.iter().position(must_wait);
    events.split_off(first_held.unwrap_or(events.len()))
}

fn kind_of(event: &Event) -> Option<EventKind> {
    match *event {
        Event::Text(_) | Event::Paste(_) | Event::Cut | Event::Ime(_) => {
            Some(EventKind::ChangesText)
        }
        Event::PointerButton { pressed: true, .. } => Some(EventKind::MayMoveFocus),
        Event::Key { key, pressed: true, modifiers, .. } => match key {
            Key::Backspace | Key::Delete => Some(EventKind::ChangesText),
            Key::Tab => Some(EventKind::MayMoveFocus),
            _ if modifiers.command || (Key::F1..=Key::F35).contains(&key) => {
                Some(EventKind::MayMoveFocus)
            }
            _ => None,
        },
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use egui::{Modifiers, RawInput};

    use super::*;

    fn press(key: Key, modifiers: Modifiers) -> Event {
        Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
    }

    #[test]
    fn letters_and_a_tab_in_one_frame_fill_two_fields() {
        let (egui, mut texts) = (egui::Context::default(), [String::new(), String::new()]);
        let mut frame = |events| {
            let _ = egui.run_ui(RawInput { events, ..RawInput::default() }, |ui| {
                texts.iter_mut().for_each(|text| _ = ui.text_edit_singleline(text));
            });
        };
        let tab = press(Key::Tab, Modifiers::NONE);
        [vec![], vec![tab.clone()], vec![]].into_iter().for_each(&mut frame);

        let mut events = vec![Event::Text("a".into()), tab, Event::Text("b".into())];
        while !events.is_empty() {
            let held = hold_back(&mut events);
            frame(std::mem::replace(&mut events, held));
        }
        assert_eq!(texts, ["a", "b"]);
    }

    #[test]
    fn a_shortcut_waits_for_the_letters_before_it_and_letters_never_wait_for_each_other() {
        let (letter, save) = (Event::Text("y".into()), press(Key::S, Modifiers::COMMAND));
        assert_eq!(hold_back(&mut vec![letter.clone(), letter.clone()]), []);
        assert_eq!(hold_back(&mut vec![letter, save.clone()]), [save]);
    }
}
