//! Reads the connected gamepads through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::{Event, GamepadAxis, GamepadButton, GamepadEvent};

pub(super) struct GamepadDevices {
    gilrs: Option<Gilrs>,
    /// The pads that were connected before the start, for which gilrs sends no event.
    unannounced: Vec<usize>,
    numbers: PadNumbers,
}

impl GamepadDevices {
    pub fn new() -> Self {
        let gilrs =
            Gilrs::new().inspect_err(|cause| log::info!("there are no gamepads: {cause}")).ok();
        let mut unannounced: Vec<usize> =
            gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| id.into()).collect();
        unannounced.reverse();
        Self { gilrs, unannounced, numbers: PadNumbers::default() }
    }

    pub fn next_event(&mut self) -> Option<Event> {
        if let Some(id) = self.unannounced.pop() {
            return Some(self.numbers.event(id, GamepadEvent::Connected));
        }
        loop {
            let gilrs::Event { id, event, .. } = self.gilrs.as_mut()?.next_event()?;
            if let Some(event) = translate(event) {
                return Some(self.numbers.event(id.into(), event));
            }
        }
    }
}

/// Maps each gamepad number to a gilrs id. gilrs never reuses an id, but a game wants a new pad to
/// replace one that was unplugged.
#[derive(Default)]
struct PadNumbers(Vec<Option<usize>>);

impl PadNumbers {
    fn event(&mut self, id: usize, event: GamepadEvent) -> Event {
        let number_of = |wanted| self.0.iter().position(|slot| *slot == wanted);
        let number = number_of(Some(id)).or(number_of(None)).unwrap_or(self.0.len());
        self.0.resize(self.0.len().max(number + 1), None);
        self.0[number] = (event != GamepadEvent::Disconnected).then_some(id);
        Event::Gamepad(number, event)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_pad_takes_the_lowest_free_number_and_the_others_keep_theirs() {
        use GamepadEvent::{Connected, Disconnected};
        let mut numbers = PadNumbers::default();
        let events = [
            (4, Connected, 0),
            (5, Connected, 1),
            (4, Disconnected, 0),
            (6, Connected, 0),
            (5, Disconnected, 1),
        ];
        for (id, event, number) in events {
            assert_eq!(numbers.event(id, event), Event::Gamepad(number, event));
        }
    }
}
