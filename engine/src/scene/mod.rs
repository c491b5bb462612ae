//! Entities and their components, the files that they are saved in, and how they fill a frame.
//!
//! Every write raises a revision, and nobody clears another's cache: `entities/log.rs` has the
//! rule.

mod components;
pub(crate) mod entities;
mod error;
mod extract;
pub(crate) mod file;
mod player;
pub(crate) mod prefabs;
mod reflect;
mod solid;

pub use components::*;
pub use entities::{EntityId, ParentLoop, Query};
pub use error::SceneError;
#[cfg(feature = "physics3d")]
pub(crate) use extract::MeshSource;
pub(crate) use extract::{Assets, IndexedModel};
pub use file::{Project, ProjectSettings, Snapshot};
pub use reflect::{Component, ComponentKind, Field, Fields, List, ListItem, Parameter};

type Result<T> = std::result::Result<T, crate::asset::AssetError>;

/// Entities, their components, and the assets that those name.
///
/// ```
/// use filbert::prelude::*;
///
/// let mut scene = Scene::new();
/// let cube = scene.spawn("Cube", Transform::at([0.0, 0.5, 0.0]));
/// scene.add::<MeshComponent>(cube, |mesh| mesh.color = Some(Color::RED));
///
/// let mut frame = Frame::new();
/// scene.submit(&mut frame);
/// ```
#[derive(Default)]
pub struct Scene {
    /// The scene's name, which is the `Scene` key of its file.
    pub name: String,
    /// The scene's sky, background, exposure and bloom.
    pub settings: SceneSettings,
    /// The design size and the scaling of the scene's project. They are not saved with the scene.
    pub screen: Screen,
    prefabs: prefabs::Prefabs,
    pub(crate) entities: entities::Entities,
    pub(crate) registry: reflect::Registry,
    pub(crate) file: file::SceneFile,
    pub(crate) assets: extract::Assets,
    cache: Box<extract::ExtractCache>,
}

debug_as!(Scene, |scene| { name: scene.name, entities: scene.entities().len() });

impl Scene {
    /// Makes an empty scene.
    pub fn new() -> Self {
        Self { name: "Untitled".into(), ..Self::default() }
    }

    /// Adds a warning, unless the same one is already waiting to be taken.
    pub(crate) fn warn(&mut self, warning: String) {
        if !self.assets.store.warnings.contains(&warning) {
            self.assets.store.warnings.push(warning);
        }
    }

    /// Takes the warnings since the last call: assets that could not be loaded, and likely mistakes
    /// in the file. Placeholders are drawn for missing assets.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.assets.store.warnings)
    }
}

// Programs may rely on these auto traits, and one new field could take them away.
const _: () = {
    const fn is_plain_data<T: Send + Sync + std::panic::RefUnwindSafe>() {}
    is_plain_data::<(Scene, Snapshot, Field, crate::Frame, crate::asset::Model)>();
};
