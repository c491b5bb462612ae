//! Events, which say what has just happened, and input, which says how things are now.

use std::collections::HashSet;

use nalgebra_glm::{Vec2, vec2};
pub use winit::event::MouseButton;
use winit::event::{MouseScrollDelta, WindowEvent};
pub use winit::keyboard::KeyCode;
use winit::keyboard::PhysicalKey;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    KeyPressed(KeyCode),
    KeyReleased(KeyCode),
    MouseButtonPressed(MouseButton),
    MouseButtonReleased(MouseButton),
    /// To this pixel, counted from the window's top left.
    MouseMoved(Vec2),
    /// By so many notches of the wheel.
    MouseScrolled(f32),
}

impl Event {
    /// Translates one of winit's events, if it is of a kind that layers care about.
    pub fn from_winit(event: &WindowEvent) -> Option<Self> {
        Some(match event {
            WindowEvent::KeyboardInput { event, .. } if !event.repeat => {
                let PhysicalKey::Code(key) = event.physical_key else { return None };
                if event.state.is_pressed() {
                    Self::KeyPressed(key)
                } else {
                    Self::KeyReleased(key)
                }
            }
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => {
                Self::MouseButtonPressed(*button)
            }
            WindowEvent::MouseInput { button, .. } => Self::MouseButtonReleased(*button),
            WindowEvent::CursorMoved { position, .. } => {
                Self::MouseMoved(vec2(position.x as f32, position.y as f32))
            }
            WindowEvent::MouseWheel { delta, .. } => Self::MouseScrolled(match delta {
                MouseScrollDelta::LineDelta(_, notches) => *notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 40.0,
            }),
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Input {
    keys: HashSet<KeyCode>,
    buttons: HashSet<MouseButton>,
    pub mouse_position: Vec2,
}

impl Input {
    pub fn apply(&mut self, event: Event) {
        match event {
            Event::KeyPressed(key) => _ = self.keys.insert(key),
            Event::KeyReleased(key) => _ = self.keys.remove(&key),
            Event::MouseButtonPressed(button) => _ = self.buttons.insert(button),
            Event::MouseButtonReleased(button) => _ = self.buttons.remove(&button),
            Event::MouseMoved(position) => self.mouse_position = position,
            Event::MouseScrolled(_) => {}
        }
    }

    pub fn is_key_pressed(&self, key: KeyCode) -> bool {
        self.keys.contains(&key)
    }

    pub fn is_mouse_button_pressed(&self, button: MouseButton) -> bool {
        self.buttons.contains(&button)
    }
}
