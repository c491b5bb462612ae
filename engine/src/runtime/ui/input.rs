//! Works the widgets with the mouse and with fingers, and keeps the focus on one that can be
//! reached.

use nalgebra_glm::{Vec2, vec2};

use super::UiEvent;
use super::UiRect;
use super::draw::slider_track;
use super::navigation::Navigation;
use crate::app::{Event, MouseButton, Propagation};
use crate::scene::{EntityId, Scene, UiButtonComponent, UiImageComponent, UiSliderComponent};

/// What holds a widget down.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pointer {
    Mouse,
    Finger(u64),
    Key,
}

#[derive(Default)]
pub(in crate::runtime) struct Ui {
    pub focus: Option<EntityId>,
    /// The widgets that show during play. Keys and gamepads leave them alone.
    pub hud: Vec<EntityId>,
    /// The events that this tick sees, and those that have come for the next.
    pub events: Vec<UiEvent>,
    pub(super) coming: Vec<UiEvent>,
    pub(super) held: Vec<(Pointer, EntityId)>,
    pub(super) navigation: Navigation,
    hovered: Option<EntityId>,
    mouse: Option<Vec2>,
}

/// An entity's button, or the part of its slider that is like one.
pub(super) fn widget_of(scene: &Scene, entity: EntityId) -> Option<UiButtonComponent> {
    let slider = || scene.get::<UiSliderComponent>(entity).map(|slider| slider.widget);
    scene.get::<UiButtonComponent>(entity).as_deref().copied().or_else(slider)
}

/// Whether an element keeps the player from a widget behind it. A widget's own icons do not.
fn covers(scene: &Scene, front: &UiRect, widget: EntityId, point: Vec2) -> bool {
    let is_solid = || {
        scene.entities.has::<&UiImageComponent>(front.entity)
            || widget_of(scene, front.entity).is_some()
    };
    front.contains(point)
        && front.opacity > 0.0
        && is_solid()
        && scene.lineage(front.entity).all(|above| above != widget)
}

/// The widgets that can be used at the point that `point_on` gives for each, in the order of
/// drawing.
pub(super) fn usable(
    scene: &Scene,
    all: &[UiRect],
    point_on: impl Fn(&UiRect) -> Vec2,
) -> Vec<UiRect> {
    let can_be_used = |(index, placed): &(usize, &UiRect)| {
        let point = point_on(placed);
        placed.contains(point)
            && placed.opacity > 0.0
            && widget_of(scene, placed.entity).is_some_and(|widget| widget.interactable)
            && !all[index + 1..].iter().any(|front| covers(scene, front, placed.entity, point))
    };
    all.iter().enumerate().filter(can_be_used).map(|(_, placed)| *placed).collect()
}

impl Ui {
    /// The state for the next scene, which keeps only where the mouse is.
    pub fn for_next_scene(&self) -> Self {
        Self { mouse: self.mouse, ..Self::default() }
    }

    pub fn is_held(&self, widget: EntityId) -> bool {
        self.held.iter().any(|(_, held)| *held == widget)
    }

    pub(super) fn is_highlighted(&self, widget: EntityId) -> bool {
        [self.focus, self.hovered].contains(&Some(widget))
    }

    pub fn begin_tick(&mut self, scene: &mut Scene, size: [u32; 2]) {
        let all = scene.ui_layout(size);
        self.held.retain(|(_, held)| all.iter().any(|placed| placed.entity == *held));
        self.hovered =
            self.hovered.filter(|hovered| all.iter().any(|placed| placed.entity == *hovered));
        self.repeat_direction(scene, &all);
        self.events.clear();
        self.events.append(&mut self.coming);
    }

    /// Gives the widgets an event, and returns whether the game should get it too.
    pub fn on_event(&mut self, event: &Event, scene: &mut Scene, size: [u32; 2]) -> Propagation {
        let upright = |pixel: Vec2| vec2(pixel.x, size[1] as f32 - pixel.y);
        let is_taken = match *event {
            Event::MouseMoved(pixel) => {
                self.mouse = Some(upright(pixel));
                self.drag(Pointer::Mouse, upright(pixel), scene, size)
            }
            Event::MouseLeft => {
                self.hovered = None;
                false
            }
            Event::MousePressed(MouseButton::Left) => {
                self.mouse.is_some_and(|at| self.press(Pointer::Mouse, at, scene, size))
            }
            Event::MouseReleased(MouseButton::Left) => {
                self.mouse.is_some_and(|at| self.release(Pointer::Mouse, at, scene, size))
            }
            Event::TouchStarted(touch) => {
                self.press(Pointer::Finger(touch.id), upright(touch.position), scene, size)
            }
            Event::TouchMoved(touch) => {
                self.drag(Pointer::Finger(touch.id), upright(touch.position), scene, size)
            }
            Event::TouchEnded(touch) => {
                self.release(Pointer::Finger(touch.id), upright(touch.position), scene, size)
            }
            Event::FocusLost => {
                (self.held, self.navigation) = Default::default();
                false
            }
            _ => self.navigate(event, scene, size),
        };
        if is_taken { Propagation::Consume } else { Propagation::Pass }
    }

    fn press(&mut self, pointer: Pointer, at: Vec2, scene: &mut Scene, size: [u32; 2]) -> bool {
        let Some(widget) = widget_at(at, scene, size) else { return false };
        self.held.push((pointer, widget));
        self.point_at(widget, scene);
        self.drag(pointer, at, scene, size);
        true
    }

    /// Moves a pointer. Returns whether it is a finger that a widget has, which the game never saw
    /// go down.
    fn drag(&mut self, pointer: Pointer, at: Vec2, scene: &mut Scene, size: [u32; 2]) -> bool {
        let Some(&(_, widget)) = self.held.iter().find(|(holder, _)| *holder == pointer) else {
            self.hovered = widget_at(at, scene, size).filter(|_| pointer == Pointer::Mouse);
            if let Some(hovered) = self.hovered {
                self.point_at(hovered, scene);
            }
            return false;
        };
        if let Some(placed) = scene.ui_layout(size).iter().find(|placed| placed.entity == widget) {
            let (left, length) = slider_track(placed);
            self.slide(scene, widget, |slider| {
                slider.min + (slider.max - slider.min) * (at.x - left) / length
            });
        }
        pointer != Pointer::Mouse
    }

    /// Lifts a pointer. A button is clicked only if the pointer is still on it.
    fn release(&mut self, pointer: Pointer, at: Vec2, scene: &Scene, size: [u32; 2]) -> bool {
        let Some((_, widget)) = self.held.extract_if(.., |(holder, _)| *holder == pointer).last()
        else {
            return false;
        };
        if scene.entities.has::<&UiButtonComponent>(widget)
            && widget_at(at, scene, size) == Some(widget)
        {
            self.coming.push(UiEvent::Clicked(widget));
        }
        true
    }

    /// The focus follows the pointer, so that only one widget is ever outlined in a menu.
    fn point_at(&mut self, widget: EntityId, scene: &Scene) {
        if self.can_focus(scene, widget) {
            (self.focus, self.hovered) = (Some(widget), None);
        }
    }

    /// Moves a slider to the nearest of its stops. Returns `None` if the entity is no slider.
    pub(super) fn slide(
        &mut self,
        scene: &mut Scene,
        entity: EntityId,
        to: impl FnOnce(&UiSliderComponent) -> f32,
    ) -> Option<()> {
        let slider = scene.get_mut::<UiSliderComponent>(entity)?;
        let mut value = to(slider);
        if slider.step > 0.0 {
            value = slider.min + ((value - slider.min) / slider.step).round() * slider.step;
        }
        value = value.max(slider.min.min(slider.max)).min(slider.max.max(slider.min));
        if std::mem::replace(&mut slider.value, value) != value
            && !self.coming.contains(&UiEvent::Changed(entity))
        {
            self.coming.push(UiEvent::Changed(entity));
        }
        Some(())
    }
}

fn widget_at(point: Vec2, scene: &Scene, size: [u32; 2]) -> Option<EntityId> {
    usable(scene, &scene.ui_layout(size), |_| point).last().map(|placed| placed.entity)
}
