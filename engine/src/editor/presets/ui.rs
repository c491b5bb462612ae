//! The elements of the screen UI that the Create menu offers.

use crate::prelude::*;
use crate::scene::*;

const PANEL: &str = "filbert:/assets/textures/rounded.png";
/// The gap between a new element and the one above it, in the pixels of a design that is 720 high.
const GAP: f32 = 16.0;

#[derive(Clone, Copy, Debug)]
pub enum UiPreset {
    Label,
    Image,
    Panel,
    Button,
    Slider,
}

/// The element that a new one goes into while `selected` is selected: the nearest that is no widget
/// or label.
pub fn ui_container(scene: &Scene, selected: EntityId) -> Option<EntityId> {
    type IsLeaf<'a> =
        hecs::Or<&'a UiLabelComponent, hecs::Or<&'a UiButtonComponent, &'a UiSliderComponent>>;
    scene
        .lineage(selected)
        .find(|entity| scene.is_ui(*entity) && !scene.entities.has::<IsLeaf>(*entity))
}

impl UiPreset {
    pub const ALL: [Self; 5] = [Self::Label, Self::Image, Self::Panel, Self::Button, Self::Slider];

    /// Creates the element. Within a panel it goes below the last one there, so that a menu builds
    /// itself.
    pub fn spawn(self, scene: &mut Scene, parent: Option<EntityId>) -> EntityId {
        let last = parent
            .and_then(|parent| scene.children(parent).last())
            .and_then(|last| scene.read::<UiElementComponent>(last).ok());
        let (entity, unit) =
            (scene.spawn(format!("{self:?}"), Transform::default()), design_unit(scene));
        scene.entities.link(entity, parent);
        self.furnish(scene, entity);
        if let Some(element) =
            scene.get_mut::<UiElementComponent>(entity).filter(|_| parent.is_some())
        {
            let above = last
                .filter(|last| last.anchor == Anchor::Top)
                .map_or(-GAP * unit, |last| last.offset.y - last.size.y);
            (element.anchor, element.offset.y) = (Anchor::Top, above - GAP * unit);
        }
        entity
    }

    pub(super) fn furnish(self, scene: &mut Scene, entity: EntityId) {
        let unit = design_unit(scene);
        let size = match self {
            Self::Label | Self::Button => vec2(280.0, 64.0),
            Self::Image => vec2(96.0, 96.0),
            Self::Panel => vec2(400.0, 440.0),
            Self::Slider => vec2(280.0, 40.0),
        };
        scene.add::<UiElementComponent>(entity, |element| element.size = size * unit);
        let panel = |color| UiImageComponent {
            color,
            texture: Some(PANEL.into()),
            borders: [16.0; 4],
            border_scale: 0.75 * unit,
            ..Default::default()
        };
        let label = UiLabelComponent {
            text: format!("{self:?}"),
            font_size: 32.0 * unit,
            ..Default::default()
        };
        match self {
            Self::Label => scene.insert(entity, label),
            Self::Image => scene.insert(entity, UiImageComponent::default()),
            Self::Panel => scene.insert(entity, panel(Color::hex(0x1f2433).with_alpha(0.95))),
            Self::Slider => scene.insert(entity, UiSliderComponent::default()),
            Self::Button => {
                scene.insert(entity, panel(Color::hex(0x46608c)));
                scene.insert(entity, label);
                scene.insert(entity, UiButtonComponent::default());
            }
        }
    }
}

/// How many of the scene's design pixels one pixel of the default design is.
fn design_unit(scene: &Scene) -> f32 {
    scene.screen.design_size[1].max(1) as f32 / Screen::default().design_size[1] as f32
}
