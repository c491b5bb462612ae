//! The entities that the Create menu offers.

mod physics;
mod ui;

use egui::Ui;
pub use ui::{UiPreset, ui_container};

use crate::prelude::*;
use crate::scene::{
    AudioSourceComponent, ParticleEmitterComponent, Rigidbody2DComponent, TileMapComponent,
};

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "physics3d"), expect(dead_code, reason = "no player is offered"))]
pub enum Preset {
    Empty,
    Mesh(Shape),
    Sprite,
    Circle,
    Text,
    TileMap,
    Ground,
    Box,
    Ball,
    FirstPerson,
    ThirdPerson,
    Particles,
    Sound,
    Camera,
    Sun,
    Lamp,
    Spot,
    Ui(UiPreset),
}

/// Creates the scene of File > New. Unlike `Scene::new`, it has a sun and all kinds of indirect
/// light.
pub fn new_scene() -> Scene {
    let mut scene = Scene::new();
    scene.settings.look = scene.settings.look.with_indirect_light();
    scene.settings.look.taa = true;
    Preset::Sun.spawn(&mut scene, Vec3::zeros(), false);
    scene
}

/// Creates a 2D scene. It has no tone mapping, so colours come out as they were authored.
pub fn new_2d_scene() -> Scene {
    let mut scene = Scene::new();
    (scene.settings.sky, scene.settings.look.tone_mapping) = (SkyMode::Off, ToneMapping::None);
    Preset::Camera.spawn(&mut scene, Vec3::zeros(), true);
    scene
}

/// Creates a camera component. Its orthographic far plane is at 1000, because the series' default
/// of 1 would clip what the camera faces.
pub fn camera(orthographic: bool) -> CameraComponent {
    CameraComponent { orthographic, orthographic_far: 1000.0, ..CameraComponent::default() }
}

impl Preset {
    pub fn all() -> Vec<Self> {
        let meshes = Shape::ALL.iter().copied().map(Self::Mesh);
        let rest = [
            Self::Sprite,
            Self::Circle,
            Self::Text,
            Self::TileMap,
            Self::Ground,
            Self::Box,
            Self::Ball,
            Self::Particles,
            Self::Sound,
            Self::Camera,
            Self::Sun,
            Self::Lamp,
            Self::Spot,
        ];
        [Self::Empty].into_iter().chain(meshes).chain(rest).collect()
    }

    /// Shows the presets as menu entries, and returns the one that was clicked.
    pub fn menu(ui: &mut Ui) -> Option<Self> {
        let mut chosen = None;
        for preset in Self::all() {
            if matches!(
                preset,
                Self::Mesh(Shape::Cube) | Self::Sprite | Self::Ground | Self::Camera
            ) {
                ui.separator();
            }
            if ui.button(preset.name()).clicked() {
                chosen = Some(preset);
            }
        }
        ui.separator();
        ui.menu_button("Screen UI", |ui| {
            for preset in UiPreset::ALL
                .into_iter()
                .filter(|preset| ui.button(format!("{preset:?}")).clicked())
            {
                chosen = Some(Self::Ui(preset));
            }
        });
        #[cfg(feature = "physics3d")]
        ui.menu_button("3D player", |ui| {
            for preset in [Self::FirstPerson, Self::ThirdPerson] {
                chosen = ui.button(preset.name()).clicked().then_some(preset).or(chosen);
            }
        });
        chosen
    }

    fn name(self) -> String {
        match self {
            Self::Mesh(shape) => return format!("{shape:?}"),
            Self::Ui(preset) => return format!("{preset:?}"),
            Self::Empty => "Empty",
            Self::Sprite => "Sprite",
            Self::Circle => "Circle",
            Self::Text => "Text",
            Self::TileMap => "Tile map",
            Self::Ground => "Static ground",
            Self::Box => "Falling box",
            Self::Ball => "Falling ball",
            Self::FirstPerson => "First person",
            Self::ThirdPerson => "Third person",
            Self::Particles => "Particles",
            Self::Sound => "Sound",
            Self::Camera => "Camera",
            Self::Sun => "Directional light",
            Self::Lamp => "Point light",
            Self::Spot => "Spot light",
        }
        .into()
    }

    /// Creates the entity at `focus`. Cameras and lights are placed some way off, facing it.
    pub fn spawn(self, scene: &mut Scene, focus: Vec3, is_2d: bool) -> EntityId {
        let offset = match self {
            Self::FirstPerson => return scene.spawn_player(focus, 0.0)[0],
            Self::ThirdPerson => return physics::third_person(scene, focus),
            Self::Camera => Some(vec3(0.0, 0.0, 5.0)),
            Self::Sun | Self::Lamp | Self::Spot => Some(vec3(-1.5, 2.5, 1.5)),
            _ => None,
        };
        let facing = offset.map(|offset| Transform::at(focus + offset).looking_at(focus));
        let entity = scene.spawn(self.name(), facing.unwrap_or(Transform::at(focus)));
        match self {
            Self::Empty | Self::FirstPerson | Self::ThirdPerson => {}
            Self::Ui(preset) => preset.furnish(scene, entity),
            Self::Mesh(shape) => scene.add::<MeshComponent>(entity, |mesh| mesh.shape = shape),
            Self::Sprite => scene.insert(entity, SpriteComponent::default()),
            Self::Circle => scene.insert(entity, CircleComponent::default()),
            Self::Text => scene.add::<TextComponent>(entity, |text| text.text = "Text".into()),
            Self::TileMap => scene.add::<TileMapComponent>(entity, |map| {
                map.texture = Some("filbert:/assets/platformer/Assets/Textures/Sheet.png".into());
            }),
            Self::Ground | Self::Box | Self::Ball => {
                let has_2d_bodies = !scene.entities_with::<&Rigidbody2DComponent>().is_empty();
                match is_2d || has_2d_bodies || cfg!(not(feature = "physics3d")) {
                    true => physics::furnish_2d(self, scene, entity, focus),
                    false => physics::furnish_3d(self, scene, entity, focus),
                }
            }
            Self::Particles => scene.add::<ParticleEmitterComponent>(entity, |emitter| {
                let props = &mut emitter.props;
                props.velocity_variation_z = if is_2d { 0.0 } else { props.velocity_variation.x };
            }),
            Self::Sound => scene.insert(entity, AudioSourceComponent::default()),
            Self::Camera => scene.insert(entity, camera(is_2d)),
            Self::Sun => scene.insert(entity, DirectionalLightComponent::default()),
            Self::Lamp => {
                scene.add::<PointLightComponent>(entity, |lamp| lamp.casts_shadows = true)
            }
            Self::Spot => scene.insert(entity, SpotLightComponent::default()),
        }
        if let Self::TileMap = self {
            scene.insert(entity, Rigidbody2DComponent::default());
        }
        entity
    }
}
