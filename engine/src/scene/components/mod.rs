//! The engine's components, and their keys in a scene file. A component that Hazel also has keeps
//! Hazel's keys.

mod animation;
mod audio;
mod camera;
mod character;
mod flipbook;
mod joint;
mod lights;
mod mesh;
mod particles;
mod physics;
mod physics_3d;
mod prefab;
mod screen;
mod script;
mod settings;
mod status;
mod tile_map;
mod transform;
mod two_d;
mod ui;

use std::ops::RangeInclusive;

pub use animation::{
    BlendClip, ClipEvent, ClipEventsComponent, JointAttachmentComponent, SpeedBlendComponent,
};
pub use audio::{AudioListenerComponent, AudioSourceComponent};
pub use camera::CameraComponent;
#[cfg(feature = "physics3d")]
pub(crate) use character::CameraArm;
pub use character::{CharacterControllerComponent, FollowCameraComponent, PlayerControlsComponent};
pub use flipbook::{FlipbookComponent, SheetFrame};
pub use joint::{Joint, Joint2DComponent, JointComponent, JointType};
pub use lights::{DirectionalLightComponent, PointLightComponent, SpotLightComponent};
pub use mesh::{MapPaths, MeshComponent};
pub use particles::ParticleEmitterComponent;
pub use physics::{
    BodyType, BoxCollider2DComponent, CircleCollider2DComponent, ColliderMaterial,
    CollisionLayerComponent, PolygonCollider2DComponent, Rigidbody2DComponent,
};
pub use physics_3d::{
    BoxColliderComponent, CapsuleColliderComponent, ConvexColliderComponent, MeshColliderComponent,
    RigidbodyComponent, SphereColliderComponent,
};
pub(crate) use physics_3d::{Has3DPhysics, HasCollider};
pub use prefab::{PrefabComponent, PrefabPartComponent};
pub use screen::{Scaling, Screen};
pub use script::{NativeScriptComponent, ScriptComponent, ScriptField, ScriptValue};
pub use settings::{SceneSettings, SkyMode};
pub use status::{GroupsComponent, PropertiesComponent, StatusComponent};
pub use tile_map::{Flips, TileKind, TileMapComponent, TileShape};
pub use transform::Transform;
pub use two_d::{
    BillboardComponent, CircleComponent, Layering, SpriteComponent, SpriteMode, TextComponent,
};
pub(crate) use ui::IsUi;
pub use ui::{
    Anchor, Stretch, UiButtonComponent, UiElementComponent, UiImageComponent, UiLabelComponent,
    UiSliderComponent,
};

use super::{Component, Field, Fields};

const FRACTION: RangeInclusive<f32> = 0.0..=1.0;
const POSITIVE: RangeInclusive<f32> = 0.0..=f32::MAX;
const ANY: RangeInclusive<f32> = f32::MIN..=f32::MAX;

/// An entity's name.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "TagComponent")]
pub struct Tag(pub String);

impl Default for Tag {
    fn default() -> Self {
        Self("Entity".into())
    }
}

impl Component for Tag {
    const KEY: &'static str = "TagComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Tag", Field::Text(&mut self.0));
    }
}

/// Stops an entity and its descendants from being drawn. Scripts and physics still run, and this is
/// not saved. For a switch that is, see [`StatusComponent`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden;

/// Marks a mesh of a character that the camera is inside. The mesh is not drawn meanwhile.
#[derive(Clone, Copy)]
pub(crate) struct AroundCamera;
