//! Window and input events, and their translation from winit's.

use std::path::PathBuf;

use nalgebra_glm::{Vec2, vec2};
pub use winit::event::MouseButton;
use winit::event::{KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
/// A key, named by its position on the keyboard: `KeyW` is where a US keyboard has W.
pub use winit::keyboard::KeyCode as Key;
use winit::keyboard::PhysicalKey;

use super::{GamepadEvent, Touch};

/// A touchpad scrolls in pixels. This many count as one notch of a wheel.
const PIXELS_IN_A_NOTCH: f32 = 40.0;

/// A window or input event. Layers get it from the top down, until one consumes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The target has this new size, which is never 0.
    Resized([u32; 2]),
    /// The user asked to close the window. Consume it to keep the window open.
    CloseRequested,
    /// The window lost the keyboard focus. All keys and buttons count as released.
    FocusLost,
    /// A key went down.
    KeyPressed(Key),
    /// A key that is held down repeated.
    KeyRepeated(Key),
    /// A key came up.
    KeyReleased(Key),
    /// A key press typed this character.
    Typed(char),
    /// The mouse is at this pixel, counted from the top left.
    MouseMoved(Vec2),
    /// The mouse has left the window.
    MouseLeft,
    /// A mouse button went down.
    MousePressed(MouseButton),
    /// A mouse button came up.
    MouseReleased(MouseButton),
    /// The wheel turned this many notches. Up is positive y.
    Scrolled(Vec2),
    /// A file was dropped on the window. In a browser, it has been [mounted](crate::files::mount).
    FileDropped(PathBuf),
    /// The mouse moved this far while the cursor was [grabbed](super::Tick::grab_cursor). The
    /// distance is in the device's own units, with y down.
    RawMouseMoved(Vec2),
    /// A finger touched the screen. [`Input`](super::Input) also treats a single finger as the
    /// mouse.
    TouchStarted(Touch),
    /// A finger moved.
    TouchMoved(Touch),
    /// A finger was lifted.
    TouchEnded(Touch),
    /// A phone's app has gone to the background, or a browser's tab is hidden. No frame comes until
    /// [`Resumed`](Self::Resumed), and the program may be ended meanwhile, so save now.
    Suspended,
    /// The program is back in the foreground. Its GL objects are unchanged.
    Resumed,
    /// Something happened to the gamepad with this number.
    Gamepad(usize, GamepadEvent),
}

impl Event {
    /// The event as a part of the window sees it, whose top left is at `corner`.
    pub(crate) fn measured_from(&self, corner: Vec2) -> Self {
        let local = |touch: &Touch| Touch::new(touch.id, touch.position - corner);
        match self {
            Self::MouseMoved(position) => Self::MouseMoved(position - corner),
            Self::TouchStarted(touch) => Self::TouchStarted(local(touch)),
            Self::TouchMoved(touch) => Self::TouchMoved(local(touch)),
            Self::TouchEnded(touch) => Self::TouchEnded(local(touch)),
            other => other.clone(),
        }
    }
}

/// Translates one of winit's events, and calls `emit` with each result. Positions stay in physical
/// pixels.
pub(super) fn translate(event: WindowEvent, mut emit: impl FnMut(Event)) {
    match event {
        WindowEvent::CloseRequested => emit(Event::CloseRequested),
        WindowEvent::Focused(false) => emit(Event::FocusLost),
        WindowEvent::KeyboardInput {
            event: KeyEvent { physical_key, state, repeat, text, .. },
            ..
        } => {
            if let PhysicalKey::Code(key) = physical_key {
                emit(match (state.is_pressed(), repeat) {
                    (true, false) => Event::KeyPressed(key),
                    (true, true) => Event::KeyRepeated(key),
                    (false, _) => Event::KeyReleased(key),
                });
            }
            if state.is_pressed()
                && let Some(text) = text
            {
                for character in text.chars().filter(|character| !character.is_control()) {
                    emit(Event::Typed(character));
                }
            }
        }
        WindowEvent::CursorMoved { position, .. } => {
            emit(Event::MouseMoved(vec2(position.x as f32, position.y as f32)))
        }
        WindowEvent::CursorLeft { .. } => emit(Event::MouseLeft),
        WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => {
            emit(Event::MousePressed(button))
        }
        WindowEvent::MouseInput { button, .. } => emit(Event::MouseReleased(button)),
        WindowEvent::MouseWheel { delta, .. } => emit(Event::Scrolled(match delta {
            MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
            MouseScrollDelta::PixelDelta(pixels) => {
                vec2(pixels.x as f32, pixels.y as f32) / PIXELS_IN_A_NOTCH
            }
        })),
        WindowEvent::Touch(winit::event::Touch { id, location, phase, .. }) => {
            let touch = Touch::new(id, [location.x as f32, location.y as f32]);
            emit(match phase {
                TouchPhase::Started => Event::TouchStarted(touch),
                TouchPhase::Moved => Event::TouchMoved(touch),
                TouchPhase::Ended | TouchPhase::Cancelled => Event::TouchEnded(touch),
            });
        }
        WindowEvent::DroppedFile(path) => emit(Event::FileDropped(path)),
        _ => {}
    }
}
