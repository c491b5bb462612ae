//! Turns our [`Event`]s into egui's input, so that egui also runs where there is no window.

use egui::{Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, TouchPhase};
use nalgebra_glm::Vec2;

use super::key_names::name_of;
use super::{Event, Input, Key, MouseButton, gui_typing};

/// The events that egui has not seen yet.
pub(crate) struct GuiInput {
    /// How many pixels one of egui's points covers.
    pub pixels_per_point: f32,
    events: Vec<egui::Event>,
    /// Tracks the mouse position and the modifier keys.
    input: Input,
}

impl GuiInput {
    pub fn new() -> Self {
        Self { pixels_per_point: 1.0, events: Vec::new(), input: Input::default() }
    }

    /// The mouse position in points, unless the mouse has left the window.
    pub fn pointer(&self) -> Option<Pos2> {
        self.input.mouse_position().map(|pixel| self.to_points(pixel))
    }

    pub fn to_points(&self, pixel: Vec2) -> Pos2 {
        egui::pos2(pixel.x, pixel.y) / self.pixels_per_point
    }

    pub fn push(&mut self, event: &Event) {
        self.input.apply(event, false);
        let translated = self.translate(event);
        self.events.extend(translated);
    }

    /// Takes the input for one frame, on a target of `size` pixels. While `is_typing`, some events
    /// may stay for the next frame.
    pub fn take(&mut self, size: [u32; 2], seconds: f64, is_typing: bool) -> RawInput {
        let held = if is_typing { gui_typing::hold_back(&mut self.events) } else { Vec::new() };
        let corner = self.to_points(size.map(|side| side as f32).into());
        RawInput {
            screen_rect: Some(egui::Rect::from_min_max(Pos2::ZERO, corner)),
            time: Some(seconds),
            modifiers: self.modifiers(),
            events: std::mem::replace(&mut self.events, held),
            ..RawInput::default()
        }
    }

    fn translate(&self, event: &Event) -> Option<egui::Event> {
        match *event {
            Event::MouseMoved(pixel) => Some(egui::Event::PointerMoved(self.to_points(pixel))),
            Event::MouseLeft => Some(egui::Event::PointerGone),
            Event::MousePressed(button) => self.button_event(button, true),
            Event::MouseReleased(button) => self.button_event(button, false),
            Event::Scrolled(notches) => Some(egui::Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: egui::vec2(notches.x, notches.y),
                phase: TouchPhase::Move,
                modifiers: self.modifiers(),
            }),
            // egui works out for itself which presses are repeats.
            Event::KeyPressed(key) | Event::KeyRepeated(key) => self.key_event(key, true),
            Event::KeyReleased(key) => self.key_event(key, false),
            // Ctrl+A is a shortcut and types nothing. Ctrl+Alt is AltGr on Windows, and does type.
            Event::Typed(_) if self.modifiers().command && !self.modifiers().alt => None,
            Event::Typed(character) => Some(egui::Event::Text(character.into())),
            Event::FocusLost => Some(egui::Event::WindowFocused(false)),
            _ => None,
        }
    }

    fn button_event(&self, button: MouseButton, pressed: bool) -> Option<egui::Event> {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            _ => return None,
        };
        // A button that is released outside the window must still end its drag.
        let pos = self.pointer().unwrap_or(egui::pos2(-1.0, -1.0));
        Some(egui::Event::PointerButton { pos, button, pressed, modifiers: self.modifiers() })
    }

    fn key_event(&self, key: Key, pressed: bool) -> Option<egui::Event> {
        // egui names keys as we do, except that its `A` is our `KeyA`.
        let name = if key == Key::NumpadEnter { "Enter" } else { name_of(key)? };
        let key = egui::Key::from_name(name.trim_start_matches("Key"))?;
        let modifiers = self.modifiers();
        Some(egui::Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers })
    }

    fn modifiers(&self) -> Modifiers {
        let either = |left, right| self.input.is_key_down(left) || self.input.is_key_down(right);
        let ctrl = either(Key::ControlLeft, Key::ControlRight);
        let mac_cmd = cfg!(target_os = "macos") && either(Key::SuperLeft, Key::SuperRight);
        Modifiers {
            alt: either(Key::AltLeft, Key::AltRight),
            ctrl,
            shift: self.input.is_shift_down(),
            mac_cmd,
            command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl },
        }
    }
}
