//! Entities and their components, the files that they are saved in, and how they fill a frame.

mod advice;
mod animation;
mod asset_folders;
mod assets;
mod blank;
mod colliders;
mod components;
mod copy;
#[cfg(feature = "editor")]
mod editing;
mod entities;
mod field;
mod hierarchy;
mod import;
mod kind;
mod ledger;
mod list;
mod load;
mod materials;
mod motion;
mod own_components;
mod parameter;
mod paths;
mod placing;
mod project;
mod query;
mod released_keys;
#[cfg(feature = "editor")]
mod reload;
mod retained;
mod save;
mod settings;
mod snapshot;
mod submit;
mod submit_2d;
mod transform;
mod values;
mod yaml;

pub(crate) use asset_folders::AssetFolders;
pub use colliders::ColliderShape;
pub use components::*;
pub(crate) use entities::Record;
pub use entities::{EntityId, Scene};
pub use field::{Field, Fields};
pub use hierarchy::ParentLoop;
pub use kind::{Component, ComponentKind};
pub use list::{List, ListItem};
pub use parameter::Parameter;
pub use project::Project;
pub use query::Query;
pub use settings::{SceneSettings, SkyMode};
pub use snapshot::Snapshot;
pub use transform::Transform;
#[cfg(feature = "editor")]
pub(crate) use {ledger::AssetName, reload::Delivery, values::hex_color};

type Result<T> = std::result::Result<T, crate::asset::AssetError>;

// Programs may rely on these, and one new field can take them away.
const _: () = {
    const fn is_plain_data<T: Send + Sync + std::panic::RefUnwindSafe>() {}
    is_plain_data::<(Scene, Field, crate::Frame, crate::asset::Model)>();
};
