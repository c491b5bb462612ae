//! Makes, places, reverts and unpacks prefabs, as steps that can be undone.

use std::path::Path;

use super::Document;
use crate::prelude::*;

impl Document {
    /// Saves an entity and its descendants in the project's `Prefabs` folder, and puts an instance
    /// in their place.
    pub(crate) fn make_prefab(&mut self, entity: EntityId) -> Result<()> {
        let name: String = self
            .scene()
            .tag(entity)
            .chars()
            .filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter))
            .collect();
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or("Prefab");
        let path = free_path(&self.asset_folder().join("Prefabs"), name, "hazel");
        let (scene, mut prefab) = (self.scene(), Scene::new());
        (prefab.name, prefab.settings, prefab.registry) =
            (name.into(), scene.settings.clone(), scene.registry.clone());
        let tree: Vec<_> = scene.tree(Some(entity)).into_iter().map(|(part, _)| part).collect();
        for part in &tree {
            prefab.add_same_as_in(scene, *part);
        }
        prefab.entities.link(entity, None);
        prefab.write::<Transform>(entity)?.translation = Vec3::zeros();
        files::create_folder(files::folder_of(&path))?;
        prefab.save(&path)?;

        // Each entity keeps its id, so whatever refers to it still does.
        for part in &tree {
            self.edit(*part);
        }
        self.scene_to_draw().adopt_prefab(entity, &path)?;
        log::info!("saved {}", path.display());
        Ok(())
    }

    pub(crate) fn revert_prefab(&mut self, root: EntityId) {
        self.edit_instance(root, Scene::revert_prefab);
    }

    pub(crate) fn unpack_prefab(&mut self, root: EntityId) {
        self.edit_instance(root, Scene::unpack_prefab);
    }

    fn edit_instance(&mut self, root: EntityId, edit: fn(&mut Scene, EntityId)) {
        let parts = |scene: &Scene| {
            Vec::from_iter(
                scene.entities().filter(|entity| scene.prefab_root(*entity) == Some(root)),
            )
        };
        for part in parts(self.scene()) {
            self.edit(part);
        }
        edit(self.scene_to_draw(), root);
        // Any part that has not been remembered yet is one that has just come back.
        self.record(|history, scene| {
            parts(scene).into_iter().for_each(|part| history.remember_absence(part))
        });
    }
}

/// The first of `Name.ext`, `Name 2.ext` and so on that is not in a folder.
pub fn free_path(folder: &Path, name: &str, extension: &str) -> std::path::PathBuf {
    let names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
    let mut paths = names.map(|name| folder.join(name).with_added_extension(extension));
    paths.find(|path| !files::is_taken(path)).unwrap_or_default()
}
