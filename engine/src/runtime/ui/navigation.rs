//! Works the widgets with keys and gamepads: a direction moves the focus or a slider, and a key
//! presses the button that has the focus.

use nalgebra_glm::Vec2;

use super::UiRect;
use super::input::{Pointer, usable, widget_of};
use super::{Ui, UiEvent};
use crate::app::{Event, GamepadAxis, GamepadButton, GamepadEvent, Key};
use crate::scene::*;

/// A direction that is held moves again after this many ticks, and then once in every few.
const REPEAT_DELAY: u32 = 24;
const REPEAT_INTERVAL: u32 = 5;
/// How far a stick must be pushed to count as a direction.
const STICK_THRESHOLD: f32 = 0.6;
/// How many presses take a slider with no step from end to end.
const SLIDER_PRESSES: f32 = 20.0;

#[derive(Default)]
pub(super) struct Navigation {
    /// The direction that is held, and for how many ticks it has been.
    held: Option<(Vec2, u32)>,
    /// The way that the left stick is pushed along each axis: -1, 0 or 1.
    stick: [f32; 2],
    is_shift_down: bool,
}

enum Command {
    Move(Vec2),
    Next,
    Press,
}

fn key_command(key: Key) -> Option<Command> {
    Some(match key {
        Key::ArrowUp | Key::KeyW => Command::Move(Vec2::y()),
        Key::ArrowDown | Key::KeyS => Command::Move(-Vec2::y()),
        Key::ArrowLeft | Key::KeyA => Command::Move(-Vec2::x()),
        Key::ArrowRight | Key::KeyD => Command::Move(Vec2::x()),
        Key::Tab => Command::Next,
        Key::Enter | Key::NumpadEnter | Key::Space => Command::Press,
        _ => return None,
    })
}

fn button_command(button: GamepadButton) -> Option<Command> {
    key_command(match button {
        GamepadButton::Up => Key::ArrowUp,
        GamepadButton::Down => Key::ArrowDown,
        GamepadButton::Left => Key::ArrowLeft,
        GamepadButton::Right => Key::ArrowRight,
        GamepadButton::South => Key::Enter,
        _ => return None,
    })
}

impl Navigation {
    /// The command that an event starts or ends, and whether it starts it.
    fn command(&mut self, event: &Event) -> Option<(Command, bool)> {
        match *event {
            Event::KeyPressed(Key::ShiftLeft | Key::ShiftRight)
            | Event::KeyReleased(Key::ShiftLeft | Key::ShiftRight) => {
                self.is_shift_down = matches!(event, Event::KeyPressed(_));
                None
            }
            Event::KeyPressed(key) => Some((key_command(key)?, true)),
            Event::KeyReleased(key) => Some((key_command(key)?, false)),
            Event::Gamepad(_, GamepadEvent::Pressed(button)) => {
                Some((button_command(button)?, true))
            }
            Event::Gamepad(_, GamepadEvent::Released(button)) => {
                Some((button_command(button)?, false))
            }
            Event::Gamepad(
                _,
                GamepadEvent::Moved(axis @ (GamepadAxis::LeftX | GamepadAxis::LeftY), value),
            ) => {
                let axis = usize::from(axis == GamepadAxis::LeftY);
                let way = if value.abs() > STICK_THRESHOLD { value.signum() } else { 0.0 };
                let before = std::mem::replace(&mut self.stick[axis], way);
                (way != before).then(|| {
                    (
                        Command::Move(Vec2::ith(axis, if way == 0.0 { before } else { way })),
                        way != 0.0,
                    )
                })
            }
            _ => None,
        }
    }
}

impl Ui {
    /// Handles a key or a gamepad's event. Returns whether it pressed a button.
    pub(super) fn navigate(&mut self, event: &Event, scene: &mut Scene, size: [u32; 2]) -> bool {
        let Some((command, starts)) = self.navigation.command(event) else { return false };
        let reachable = self.settle_focus(scene, &scene.ui_layout(size));
        let current = reachable.iter().position(|placed| Some(placed.entity) == self.focus);
        match (command, current) {
            (Command::Move(direction), _) if !starts => {
                _ = self.navigation.held.take_if(|(held, _)| *held == direction)
            }
            (Command::Press, _) if !starts => {
                self.held.retain(|(holder, _)| *holder != Pointer::Key)
            }
            (Command::Move(direction), Some(_)) => {
                self.navigation.held = Some((direction, 0));
                self.go(direction, scene, &reachable);
            }
            (Command::Next, Some(index)) if starts => {
                let step = if self.navigation.is_shift_down { reachable.len() - 1 } else { 1 };
                self.focus = Some(reachable[(index + step) % reachable.len()].entity);
            }
            (Command::Press, Some(index))
                if scene.entities.has::<&UiButtonComponent>(reachable[index].entity) =>
            {
                self.held.push((Pointer::Key, reachable[index].entity));
                self.coming.push(UiEvent::Clicked(reachable[index].entity));
                return true;
            }
            _ => {}
        }
        false
    }

    pub(super) fn repeat_direction(&mut self, scene: &mut Scene, all: &[UiRect]) {
        let reachable = self.settle_focus(scene, all);
        let Some((direction, ticks)) = &mut self.navigation.held else { return };
        *ticks += 1;
        if let (direction, Some(0)) =
            (*direction, ticks.checked_sub(REPEAT_DELAY).map(|late| late % REPEAT_INTERVAL))
        {
            self.go(direction, scene, &reachable);
        }
    }

    /// Call this once a scene has started. If it has bodies or characters to play with, the widgets
    /// that show already are its HUD, and must not take Space or WASD from the game.
    pub fn find_hud(&mut self, scene: &mut Scene, size: [u32; 2]) {
        let bodies = scene.entities_with::<hecs::Or<&Rigidbody2DComponent, &RigidbodyComponent>>();
        let is_played = bodies.iter().any(|body| scene.body_type(*body) != Some(BodyType::Static))
            || scene.query::<&CharacterControllerComponent>().next().is_some();
        if is_played && self.focus.is_none() {
            let shown = usable(scene, &scene.ui_layout(size), |placed| placed.center);
            self.hud = shown.iter().map(|placed| placed.entity).collect();
        }
    }

    pub(super) fn can_focus(&self, scene: &Scene, entity: EntityId) -> bool {
        widget_of(scene, entity).is_some_and(|widget| widget.focusable)
            && !self.hud.contains(&entity)
    }

    /// Returns the widgets that keys can reach. If the focus is on none of them, the first takes
    /// it.
    fn settle_focus(&mut self, scene: &Scene, all: &[UiRect]) -> Vec<UiRect> {
        let mut reachable = usable(scene, all, |placed| placed.center);
        reachable.retain(|placed| self.can_focus(scene, placed.entity));
        if !reachable.iter().any(|placed| Some(placed.entity) == self.focus) {
            self.focus = reachable.first().map(|placed| placed.entity);
        }
        reachable
    }

    /// Moves the focused slider, or else moves the focus to the nearest widget in a direction.
    fn go(&mut self, direction: Vec2, scene: &mut Scene, reachable: &[UiRect]) -> Option<()> {
        let from = reachable.iter().find(|placed| Some(placed.entity) == self.focus)?;
        let one_press = |slider: &UiSliderComponent| {
            let range = slider.max - slider.min;
            slider.value
                + direction.x
                    * if slider.step > 0.0 {
                        slider.step.copysign(range)
                    } else {
                        range / SLIDER_PRESSES
                    }
        };
        if direction.x != 0.0 && self.slide(scene, from.entity, one_press).is_some() {
            return None;
        }
        // Only the gap beside two widgets counts against them, so a column may be ragged.
        let distance = |to: &UiRect| {
            let (offset, across) = (to.center - from.center, direction.yx().abs());
            let gap = offset.dot(&across).abs() - (to.size + from.size).dot(&across) / 2.0;
            offset.dot(&direction) + 3.0 * gap.max(0.0)
        };
        let ahead = reachable.iter().filter(|to| (to.center - from.center).dot(&direction) > 1.0);
        self.focus = Some(ahead.min_by(|a, b| distance(a).total_cmp(&distance(b)))?.entity);
        Some(())
    }
}
