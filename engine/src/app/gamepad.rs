//! Gamepad state and events. The types always exist, but a window reads real devices only with the
//! `gamepad` feature.

use nalgebra_glm::Vec2;
use strum::{EnumString, VariantArray};

/// A stick that is closer than this to its centre counts as centred.
const DEAD_ZONE: f32 = 0.15;

/// A gamepad button, named by its position: `South` is A on an Xbox pad and the cross on a
/// PlayStation pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantArray)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum GamepadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

/// An axis of a gamepad. Stick axes go from -1 to 1, with y up. Triggers go from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantArray)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum GamepadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

/// Something that happened to a gamepad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum GamepadEvent {
    Connected,
    Disconnected,
    Pressed(GamepadButton),
    Released(GamepadButton),
    Moved(GamepadAxis, f32),
}

/// The state of one gamepad in one frame. A disconnected gamepad has no buttons down, and all axes
/// at 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gamepad {
    is_connected: bool,
    down: [bool; GamepadButton::VARIANTS.len()],
    pressed: [bool; GamepadButton::VARIANTS.len()],
    released: [bool; GamepadButton::VARIANTS.len()],
    /// What was down when the last frame ended.
    was_down: [bool; GamepadButton::VARIANTS.len()],
    axes: [f32; GamepadAxis::VARIANTS.len()],
}

impl Gamepad {
    /// Whether the gamepad is connected.
    pub fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// Whether a button is held.
    pub fn is_down(&self, button: GamepadButton) -> bool {
        self.down[button as usize]
    }

    /// Whether a button went down since the last frame.
    pub fn was_pressed(&self, button: GamepadButton) -> bool {
        self.pressed[button as usize]
    }

    /// Whether a button came up since the last frame.
    pub fn was_released(&self, button: GamepadButton) -> bool {
        self.released[button as usize]
    }

    /// The position of a stick or a trigger. It is 0 inside the dead zone.
    pub fn axis(&self, axis: GamepadAxis) -> f32 {
        let value = self.axes[axis as usize];
        if value.abs() > DEAD_ZONE { value.clamp(-1.0, 1.0) } else { 0.0 }
    }

    /// Both axes of the left stick.
    pub fn left_stick(&self) -> Vec2 {
        Vec2::new(self.axis(GamepadAxis::LeftX), self.axis(GamepadAxis::LeftY))
    }

    /// Both axes of the right stick.
    pub fn right_stick(&self) -> Vec2 {
        Vec2::new(self.axis(GamepadAxis::RightX), self.axis(GamepadAxis::RightY))
    }

    pub(super) fn apply(&mut self, event: GamepadEvent, consumed: bool) {
        self.is_connected = true;
        match event {
            GamepadEvent::Disconnected => *self = Self::default(),
            GamepadEvent::Pressed(button) if !consumed => {
                self.down[button as usize] = true;
                self.pressed[button as usize] = true;
            }
            GamepadEvent::Released(button) => {
                self.released[button as usize] |= std::mem::take(&mut self.down[button as usize])
            }
            GamepadEvent::Moved(axis, value) => self.axes[axis as usize] = value,
            _ => {}
        }
    }

    pub(super) fn remember_down(&mut self) {
        self.was_down = self.down;
    }

    pub(super) fn skip_frame(&mut self) {
        self.pressed.fill(false);
        self.released = std::array::from_fn(|button| self.was_down[button] && !self.down[button]);
    }
}
