//! The components of a prefab that is placed in a scene. `scene/prefabs/` keeps it in step with its
//! file.

use std::path::PathBuf;

use crate::scene::{Component, EntityId, Field, Fields};

/// Makes its entity an instance of another file: a scene, or a map from Tiled or LDtk. See
/// [`Scene::place_prefab`](crate::Scene::place_prefab).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PrefabComponent {
    /// The file that the instance follows.
    pub path: Option<PathBuf>,
    /// The id, in that file, of the entity that this one stands for. If the file gets another root,
    /// the overrides stay with that entity.
    pub root: Option<u64>,
}

impl Component for PrefabComponent {
    const KEY: &'static str = "PrefabComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Root";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Path", Field::Path(&mut self.path));
        let mut digits = self.root.map(|id| id.to_string()).unwrap_or_default();
        fields("Root", Field::Text(&mut digits));
        self.root = digits.parse().ok();
    }
}

/// Marks an entity that an instance has brought with it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PrefabPartComponent {
    /// The entity that has the [`PrefabComponent`].
    pub instance: Option<EntityId>,
    /// The id that this entity has in the prefab's file.
    pub source: u64,
}

impl Component for PrefabPartComponent {
    const KEY: &'static str = "PrefabPartComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Instance", Field::Entity(&mut self.instance));
        // This is no `Field::Entity`, since it must not change when the entity is copied.
        let mut digits = self.source.to_string();
        fields("Source", Field::Text(&mut digits));
        self.source = digits.parse().unwrap_or(self.source);
    }
}
