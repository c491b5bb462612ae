//! Entities and their components, the files that they are saved in, and how they fill a frame.

mod assets;
mod component;
mod components;
mod entities;
mod file;
mod hierarchy;
mod settings;
mod snapshot;
mod submit;
mod transform;
mod values;
mod yaml;

pub use component::{Component, ComponentKind, Field, Fields};
pub use components::{
    CameraComponent, CircleComponent, DirectionalLightComponent, MeshComponent,
    PointLightComponent, SpotLightComponent, SpriteComponent, SpriteMode, Tag, TextComponent,
};
pub use entities::{EntityId, Scene};
pub use hierarchy::ParentLoop;
pub use settings::{SceneSettings, SkyMode};
pub use snapshot::Snapshot;
pub use transform::Transform;

type Result<T> = std::result::Result<T, crate::asset::AssetError>;
