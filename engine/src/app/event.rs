//! Things that happen to a window.

use std::path::PathBuf;

use nalgebra_glm::{Vec2, vec2};
pub use winit::event::MouseButton;
use winit::event::{KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
/// A key by its place on the keyboard: `KeyW` is where a US keyboard has W.
pub use winit::keyboard::KeyCode as Key;
use winit::keyboard::PhysicalKey;

use super::{GamepadEvent, Touch};

/// A touchpad scrolls in pixels. This many count as one notch of a wheel.
const PIXELS_IN_A_NOTCH: f32 = 40.0;

/// Something that happened, given to each layer from the top down until one consumes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// The target has this new size, which is never 0.
    Resized([u32; 2]),
    /// The user asked to close the window. Consume it to keep the window open.
    CloseRequested,
    /// Another window has the keyboard. All keys and buttons count as released.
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
    /// A button went down.
    MousePressed(MouseButton),
    /// A button came up.
    MouseReleased(MouseButton),
    /// The wheel turned this many notches. Up is positive y.
    Scrolled(Vec2),
    /// A file was dropped on the window. In a browser, it has been [mounted](crate::files::mount).
    FileDropped(PathBuf),
    /// While the cursor is [grabbed](super::Tick::grab_cursor): the mouse itself moved this far, in
    /// its own counts with y down.
    RawMouseMoved(Vec2),
    /// A finger came down. To [`Input`](super::Input), one finger alone is the mouse too.
    TouchStarted(Touch),
    /// A finger moved.
    TouchMoved(Touch),
    /// A finger was lifted.
    TouchEnded(Touch),
    /// A phone's app has gone to the background, or a browser's tab is hidden. No frame comes until
    /// [`Resumed`](Self::Resumed), and the program may be ended meanwhile, so save now.
    Suspended,
    /// It is back. All of its GL objects are as they were.
    Resumed,
    /// Something happened to the gamepad with this number.
    Gamepad(usize, GamepadEvent),
}

/// Gives `emit` our events for one of winit's. Positions stay in physical pixels.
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
            let typed = text.iter().flat_map(|text| text.chars());
            typed
                .filter(|typed| state.is_pressed() && !typed.is_control())
                .map(Event::Typed)
                .for_each(emit);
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
