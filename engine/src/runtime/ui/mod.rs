//! The screen UI: labels, images, buttons and sliders that are placed by anchors.
//!
//! `layout` turns the entities into rectangles, `draw` paints those onto the frame's HUD, and
//! `input` works the widgets. Nothing is kept between frames but the focus and what is being
//! pressed.

mod draw;
mod input;
mod layout;
mod navigation;

pub(super) use input::Ui;
pub use layout::UiRect;

use super::World;
use crate::scene::EntityId;

/// Something that the player has done to a widget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UiEvent {
    /// A button was clicked, tapped, or pressed by a key or a gamepad.
    Clicked(EntityId),
    /// A slider was moved.
    Changed(EntityId),
}

impl UiEvent {
    /// The button or the slider.
    pub fn widget(self) -> EntityId {
        let (Self::Clicked(widget) | Self::Changed(widget)) = self;
        widget
    }
}

impl World {
    /// What the player has done to the widgets in this tick. A system that must not miss any, in a
    /// pause or in slow motion, should be a [`realtime_system`](super::Game::realtime_system).
    pub fn ui_events(&self) -> &[UiEvent] {
        &self.ui.events
    }

    /// Whether the mouse, a finger or a key is holding a widget down, as for a control on a touch
    /// screen.
    pub fn is_held(&self, widget: EntityId) -> bool {
        self.ui.is_held(widget)
    }

    /// Gives a widget the focus, so that keys and gamepads work it.
    pub fn focus(&mut self, widget: EntityId) {
        self.ui.focus = Some(widget);
        if self.ui.hud.contains(&widget) {
            self.ui.hud.clear();
        }
    }

    /// The widget that has the focus, if any does.
    pub fn focused(&self) -> Option<EntityId> {
        self.ui.focus
    }
}
