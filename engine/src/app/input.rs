//! Input polling: the current state of the keyboard, the mouse, fingers and gamepads.

use nalgebra_glm::Vec2;

use super::touch::Touches;
use super::{Event, Gamepad, Key, MouseButton, Touch};

const MAX_GAMEPADS: usize = 4;

/// A press and a release less than this many pixels apart are a click, not a drag.
const CLICK_SLOP: f32 = 4.0;

/// The state of all input in one frame. It is plain data, so it can be sent to a simulation thread.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    keys: [ButtonState; 256],
    buttons: [ButtonState; 5],
    position: Option<Vec2>,
    movement: Vec2,
    scroll: Vec2,
    /// How far the mouse has travelled since a button last went down, in pixels.
    dragged: f32,
    clicked: Option<Vec2>,
    raw_movement: Vec2,
    touches: Touches,
    gamepads: [Gamepad; MAX_GAMEPADS],
}

#[derive(Clone, Copy, Debug, Default)]
struct ButtonState {
    down: bool,
    /// Whether it went down since the last frame. This catches a tap that falls between two frames.
    pressed: bool,
    /// Whether it came up since the last frame.
    released: bool,
    /// Whether it was down when the last frame ended.
    was_down: bool,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            keys: [ButtonState::default(); 256],
            buttons: std::array::from_fn(|_| ButtonState::default()),
            position: None,
            movement: Vec2::zeros(),
            scroll: Vec2::zeros(),
            dragged: 0.0,
            clicked: None,
            raw_movement: Vec2::zeros(),
            touches: Touches::NONE,
            gamepads: [Gamepad::default(); MAX_GAMEPADS],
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

    /// Whether a key came up since the last frame.
    pub fn was_key_released(&self, key: Key) -> bool {
        self.keys.get(key as usize).is_some_and(|key| key.released)
    }

    /// Whether either Shift key is held.
    pub fn is_shift_down(&self) -> bool {
        self.is_key_down(Key::ShiftLeft) || self.is_key_down(Key::ShiftRight)
    }

    /// Returns 1 while only `positive` is held, -1 while only `negative` is, and otherwise 0.
    pub fn axis(&self, negative: Key, positive: Key) -> f32 {
        f32::from(self.is_key_down(positive)) - f32::from(self.is_key_down(negative))
    }

    /// Whether a mouse button is held.
    pub fn is_button_down(&self, button: MouseButton) -> bool {
        self.buttons.get(button_index(button)).is_some_and(|button| button.down)
    }

    /// Whether a mouse button went down since the last frame.
    pub fn was_button_pressed(&self, button: MouseButton) -> bool {
        self.buttons.get(button_index(button)).is_some_and(|button| button.pressed)
    }

    /// Whether a mouse button came up since the last frame.
    pub fn was_button_released(&self, button: MouseButton) -> bool {
        self.buttons.get(button_index(button)).is_some_and(|button| button.released)
    }

    /// The mouse position in pixels from the top left, or `None` if the mouse is outside the
    /// window.
    pub fn mouse_position(&self) -> Option<Vec2> {
        self.position
    }

    /// The pixel under the mouse, for picking.
    pub fn mouse_pixel(&self) -> Option<[u32; 2]> {
        self.position.and_then(pixel)
    }

    /// The pixel that the left button clicked since the last frame. A drag does not count as a
    /// click.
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

    /// The raw mouse movement since the last frame, while the cursor is
    /// [grabbed](super::Tick::grab_cursor). Neither the screen's edge nor pointer acceleration
    /// affects it.
    pub fn raw_mouse_movement(&self) -> Vec2 {
        self.raw_movement
    }

    /// The fingers that are down.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        self.touches.all()
    }

    /// The factor by which the distance between two fingers has grown since the last frame. It is 1
    /// with no pinch.
    pub fn pinch(&self) -> f32 {
        self.touches.pinch
    }

    /// The gamepad with this number, from 0 to 3.
    pub fn gamepad(&self, number: usize) -> Gamepad {
        self.gamepads.get(number).copied().unwrap_or_default()
    }

    /// The connected gamepad with the lowest number, which suits a single-player game.
    pub fn first_gamepad(&self) -> Gamepad {
        self.gamepads.into_iter().find(Gamepad::is_connected).unwrap_or_default()
    }

    fn apply_touch(&mut self, event: &Event) {
        let (press, release) = (Event::MousePressed, Event::MouseReleased);
        match *event {
            Event::TouchStarted(touch) => {
                self.touches.start(touch);
                if self.touches.is_alone(touch) {
                    self.position = Some(touch.position);
                    self.apply(&press(MouseButton::Left), false);
                } else {
                    // With a second finger it is a pinch, and no longer a drag or a click.
                    self.dragged = CLICK_SLOP;
                    self.apply(&release(MouseButton::Left), false);
                }
            }
            Event::TouchMoved(touch) => {
                self.touches.move_to(touch);
                if self.touches.is_alone(touch) {
                    self.apply(&Event::MouseMoved(touch.position), false);
                }
            }
            Event::TouchEnded(touch) => {
                self.touches.end(touch);
                self.apply(&release(MouseButton::Left), false);
            }
            _ => {}
        }
    }

    /// Updates the state from an event. A consumed event presses nothing, but still releases, so
    /// that no key sticks.
    pub(crate) fn apply(&mut self, event: &Event, consumed: bool) {
        let set = |state: Option<&mut ButtonState>, down: bool| {
            if let Some(state) = state {
                *state = ButtonState {
                    down,
                    pressed: state.pressed || down,
                    released: state.released || state.down && !down,
                    ..*state
                };
            }
        };
        match *event {
            Event::KeyPressed(key) if !consumed => set(self.keys.get_mut(key as usize), true),
            Event::KeyReleased(key) => set(self.keys.get_mut(key as usize), false),
            Event::MousePressed(button) if !consumed => {
                set(self.buttons.get_mut(button_index(button)), true);
                self.dragged = 0.0;
                self.movement = Vec2::zeros();
            }
            Event::MouseReleased(button) => {
                if button == MouseButton::Left
                    && self.is_button_down(button)
                    && self.dragged < CLICK_SLOP
                {
                    self.clicked = self.position;
                }
                set(self.buttons.get_mut(button_index(button)), false);
            }
            Event::MouseMoved(position) => {
                let step = position - self.position.replace(position).unwrap_or(position);
                self.movement += step;
                self.dragged += step.norm();
            }
            Event::MouseLeft => self.position = None,
            Event::Scrolled(notches) if !consumed => self.scroll += notches,
            Event::RawMouseMoved(step) if !consumed => self.raw_movement += step,
            Event::TouchStarted(_) if consumed => {}
            Event::TouchStarted(_) | Event::TouchMoved(_) | Event::TouchEnded(_) => {
                self.apply_touch(event);
            }
            Event::Gamepad(number, event) if number < MAX_GAMEPADS => {
                self.gamepads[number].apply(event, consumed);
            }
            Event::FocusLost => {
                for state in self.keys.iter_mut().chain(&mut self.buttons) {
                    *state = ButtonState {
                        down: false,
                        pressed: false,
                        released: state.released || state.down,
                        ..*state
                    };
                }
                let Self { keys, buttons, position, gamepads, .. } = *self;
                *self = Self { keys, buttons, position, gamepads, ..Self::default() };
            }
            _ => {}
        }
    }

    pub(crate) fn end_frame(&mut self) {
        for state in self.keys.iter_mut().chain(&mut self.buttons) {
            state.was_down = state.down;
        }
        self.gamepads.iter_mut().for_each(Gamepad::remember_down);
        self.skip_frame();
    }

    /// Forgets a frame that a paused game has not seen. A key that the game last saw held, and that
    /// is up now, still counts as released.
    pub(crate) fn skip_frame(&mut self) {
        for state in self.keys.iter_mut().chain(&mut self.buttons) {
            (state.pressed, state.released) = (false, state.was_down && !state.down);
        }
        self.movement = Vec2::zeros();
        self.scroll = Vec2::zeros();
        self.clicked = None;
        self.raw_movement = Vec2::zeros();
        self.touches.pinch = 1.0;
        self.gamepads.iter_mut().for_each(Gamepad::skip_frame);
    }
}

fn button_index(button: MouseButton) -> usize {
    use MouseButton::{Back, Forward, Left, Middle, Right};
    [Left, Right, Middle, Back, Forward]
        .iter()
        .position(|known| *known == button)
        .unwrap_or(usize::MAX)
}

fn pixel(position: Vec2) -> Option<[u32; 2]> {
    (position.min() >= 0.0).then_some([position.x as u32, position.y as u32])
}
