//! Reading the gamepads that are plugged in, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::{Event, GamepadAxis, GamepadButton, GamepadEvent};

pub(super) struct GamepadDevices {
    gilrs: Option<Gilrs>,
    /// Those that were there at the start, of which gilrs says nothing.
    unannounced: Vec<usize>,
}

impl GamepadDevices {
    pub fn new() -> Self {
        let gilrs =
            Gilrs::new().inspect_err(|cause| log::info!("there are no gamepads: {cause}")).ok();
        let unannounced = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| id.into()).collect();
        Self { gilrs, unannounced }
    }

    pub fn next_event(&mut self) -> Option<Event> {
        if let Some(pad) = self.unannounced.pop() {
            return Some(Event::Gamepad(pad, GamepadEvent::Connected));
        }
        loop {
            let gilrs::Event { id, event, .. } = self.gilrs.as_mut()?.next_event()?;
            if let Some(event) = translate(event) {
                return Some(Event::Gamepad(id.into(), event));
            }
        }
    }
}

fn translate(event: EventType) -> Option<GamepadEvent> {
    let moved = |axis, value| Some(GamepadEvent::Moved(axis, value));
    match event {
        EventType::Connected => Some(GamepadEvent::Connected),
        EventType::Disconnected => Some(GamepadEvent::Disconnected),
        EventType::ButtonPressed(pressed, _) => button(pressed).map(GamepadEvent::Pressed),
        EventType::ButtonReleased(released, _) => button(released).map(GamepadEvent::Released),
        EventType::ButtonChanged(Button::LeftTrigger2, to, _) => {
            moved(GamepadAxis::LeftTrigger, to)
        }
        EventType::ButtonChanged(Button::RightTrigger2, to, _) => {
            moved(GamepadAxis::RightTrigger, to)
        }
        EventType::AxisChanged(Axis::LeftStickX, to, _) => moved(GamepadAxis::LeftX, to),
        EventType::AxisChanged(Axis::LeftStickY, to, _) => moved(GamepadAxis::LeftY, to),
        EventType::AxisChanged(Axis::RightStickX, to, _) => moved(GamepadAxis::RightX, to),
        EventType::AxisChanged(Axis::RightStickY, to, _) => moved(GamepadAxis::RightY, to),
        _ => None,
    }
}

fn button(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::West => GamepadButton::West,
        Button::North => GamepadButton::North,
        Button::LeftTrigger => GamepadButton::LeftBumper,
        Button::RightTrigger => GamepadButton::RightBumper,
        Button::Select => GamepadButton::Select,
        Button::Start => GamepadButton::Start,
        Button::LeftThumb => GamepadButton::LeftStick,
        Button::RightThumb => GamepadButton::RightStick,
        Button::DPadUp => GamepadButton::Up,
        Button::DPadDown => GamepadButton::Down,
        Button::DPadLeft => GamepadButton::Left,
        Button::DPadRight => GamepadButton::Right,
        _ => return None,
    })
}
