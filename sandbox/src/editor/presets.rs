//! The entities that the Create menu offers.

use filbert::egui::Ui;
use filbert::prelude::*;

#[derive(Clone, Copy)]
pub enum Preset {
    Empty,
    Mesh(Shape),
    Sprite,
    Circle,
    Text,
    Camera,
    Sun,
    Lamp,
    Spot,
}

impl Preset {
    pub fn all() -> Vec<Self> {
        let meshes = Shape::ALL.iter().copied().map(Self::Mesh);
        let rest = [
            Self::Sprite,
            Self::Circle,
            Self::Text,
            Self::Camera,
            Self::Sun,
            Self::Lamp,
            Self::Spot,
        ];
        [Self::Empty].into_iter().chain(meshes).chain(rest).collect()
    }

    /// The entries of a menu, and the one that was chosen.
    pub fn menu(ui: &mut Ui) -> Option<Self> {
        let mut chosen = None;
        for preset in Self::all() {
            if matches!(preset, Self::Mesh(Shape::Cube) | Self::Sprite | Self::Camera) {
                ui.separator();
            }
            if ui.button(preset.name()).clicked() {
                chosen = Some(preset);
            }
        }
        chosen
    }

    fn name(self) -> String {
        match self {
            Self::Mesh(shape) => return format!("{shape:?}"),
            Self::Empty => "Empty",
            Self::Sprite => "Sprite",
            Self::Circle => "Circle",
            Self::Text => "Text",
            Self::Camera => "Camera",
            Self::Sun => "Directional light",
            Self::Lamp => "Point light",
            Self::Spot => "Spot light",
        }
        .into()
    }

    /// Things stand at `focus`. Cameras and lights stand back and face it.
    pub fn spawn(self, scene: &mut Scene, focus: Vec3) -> EntityId {
        let offset = match self {
            Self::Camera => Some(vec3(0.0, 0.0, 5.0)),
            Self::Sun | Self::Lamp | Self::Spot => Some(vec3(-1.5, 2.5, 1.5)),
            _ => None,
        };
        let facing = offset.map(|offset| Transform::at(focus + offset).looking_at(focus));
        let entity = scene.spawn(self.name(), facing.unwrap_or(Transform::at(focus)));
        match self {
            Self::Empty => {}
            Self::Mesh(shape) => scene.add::<MeshComponent>(entity, |mesh| mesh.shape = shape),
            Self::Sprite => scene.insert(entity, SpriteComponent::default()),
            Self::Circle => scene.insert(entity, CircleComponent::default()),
            Self::Text => scene.add::<TextComponent>(entity, |text| text.text = "Text".into()),
            Self::Camera => scene.insert(entity, CameraComponent::default()),
            Self::Sun => scene.insert(entity, DirectionalLightComponent::default()),
            Self::Lamp => scene.insert(entity, PointLightComponent::default()),
            Self::Spot => scene.insert(entity, SpotLightComponent::default()),
        }
        entity
    }
}
