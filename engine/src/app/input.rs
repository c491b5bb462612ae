//! The keyboard and the mouse, to be asked rather than listened to.

use nalgebra_glm::Vec2;

use super::{Event, Key, MouseButton};

/// A press and a release less than this many pixels apart are a click, not a drag.
const CLICK_SLOP: f32 = 4.0;

/// The state of the keyboard and the mouse in one frame. It is a plain value that a simulation
/// thread can be sent.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    keys: [Switch; 256],
    buttons: [Switch; 5],
    position: Option<Vec2>,
    movement: Vec2,
    scroll: Vec2,
    dragged: f32,
    clicked: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Switch {
    down: bool,
    /// Since the last frame, so that a tap between two frames is not lost.
    pressed: bool,
}

impl Default for Input {
    fn default() -> Self {
        let (buttons, position, movement, scroll, dragged, clicked) = Default::default();
        Self {
            keys: [Switch::default(); 256],
            buttons,
            position,
            movement,
            scroll,
            dragged,
            clicked,
        }
    }
}

impl Input {
    /// Whether a key is held.
    pub fn is_key_down(&self, key: Key) -> bool {
        self.keys.get(key as usize).is_some_and(|key| key.down)
    }

    /// Whether a key went down since the last frame.
    pub fn was_key_pressed(&self, key: Key) -> bool {
        self.keys.get(key as usize).is_some_and(|key| key.pressed)
    }

    /// Whether either Shift key is held.
    pub fn is_shift_down(&self) -> bool {
        self.is_key_down(Key::ShiftLeft) || self.is_key_down(Key::ShiftRight)
    }

    /// 1 while only `positive` is held, -1 while only `negative` is, and otherwise 0.
    pub fn axis(&self, negative: Key, positive: Key) -> f32 {
        f32::from(self.is_key_down(positive)) - f32::from(self.is_key_down(negative))
    }

    /// Whether a mouse button is held.
    pub fn is_button_down(&self, button: MouseButton) -> bool {
        self.buttons.get(place(button)).is_some_and(|button| button.down)
    }

    /// Whether a mouse button went down since the last frame.
    pub fn was_button_pressed(&self, button: MouseButton) -> bool {
        self.buttons.get(place(button)).is_some_and(|button| button.pressed)
    }

    /// In pixels from the top left, unless the mouse is elsewhere.
    pub fn mouse_position(&self) -> Option<Vec2> {
        self.position
    }

    /// The pixel under the mouse, for picking.
    pub fn mouse_pixel(&self) -> Option<[u32; 2]> {
        self.position.and_then(pixel)
    }

    /// The pixel that the left button clicked since the last frame. A drag is no click.
    pub fn clicked_pixel(&self) -> Option<[u32; 2]> {
        self.clicked.and_then(pixel)
    }

    /// How far the mouse has moved since the last frame, in pixels with y down.
    pub fn mouse_movement(&self) -> Vec2 {
        self.movement
    }

    /// How many notches the wheel has turned since the last frame.
    pub fn scroll(&self) -> Vec2 {
        self.scroll
    }

    /// A consumed event presses nothing, but still releases, so that no key stays stuck.
    pub(super) fn apply(&mut self, event: &Event, consumed: bool) {
        let set = |switch: Option<&mut Switch>, down: bool| {
            if let Some(switch) = switch {
                *switch = Switch { down, pressed: switch.pressed || down };
            }
        };
        match *event {
            Event::KeyPressed(key) if !consumed => set(self.keys.get_mut(key as usize), true),
            Event::KeyReleased(key) => set(self.keys.get_mut(key as usize), false),
            Event::MousePressed(button) if !consumed => {
                set(self.buttons.get_mut(place(button)), true);
                (self.dragged, self.movement) = Default::default();
            }
            Event::MouseReleased(button) => {
                if button == MouseButton::Left
                    && self.is_button_down(button)
                    && self.dragged < CLICK_SLOP
                {
                    self.clicked = self.position;
                }
                set(self.buttons.get_mut(place(button)), false);
            }
            Event::MouseMoved(position) => {
                let step = position - self.position.replace(position).unwrap_or(position);
                self.movement += step;
                self.dragged += step.norm();
            }
            Event::MouseLeft => self.position = None,
            Event::Scrolled(notches) if !consumed => self.scroll += notches,
            Event::FocusLost => *self = Self { position: self.position, ..Self::default() },
            _ => {}
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.keys.iter_mut().chain(&mut self.buttons).for_each(|switch| switch.pressed = false);
        (self.movement, self.scroll, self.clicked) = Default::default();
    }
}

fn place(button: MouseButton) -> usize {
    use MouseButton::{Back, Forward, Left, Middle, Right};
    [Left, Right, Middle, Back, Forward]
        .iter()
        .position(|known| *known == button)
        .unwrap_or(usize::MAX)
}

fn pixel(position: Vec2) -> Option<[u32; 2]> {
    (position.min() >= 0.0).then_some([position.x as u32, position.y as u32])
}
