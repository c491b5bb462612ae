//! The scene that a map is being turned into.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use nalgebra_glm::{Vec2, Vec3, vec2};
use rustc_hash::FxHashMap;

use crate::asset::{Finder, files};
use crate::scene::{
    CameraComponent, EntityId, Layering, Project, Scene, SceneSettings, Tag, Transform,
};
use crate::spec::{Blend, Color};

/// A layer that is no plain grid takes an entity for each of its tiles.
const MAX_ENTITIES: usize = 500_000;
const MAX_WARNINGS: usize = 100;

pub(super) struct Level<'a> {
    pub scene: &'a mut Scene,
    pub path: &'a Path,
    /// How many pixels one unit of the world is.
    pub unit: f32,
    /// The folders in which a class finds its prefab and its script, and what has been looked for
    /// in them.
    pub folders: Vec<PathBuf>,
    pub assets: FxHashMap<String, Option<PathBuf>>,
    finder: Finder,
    warnings: BTreeSet<String>,
}

/// What a layer hands down to all that is on it.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub color: Color,
    pub layering: Layering,
    /// Whether every tile and shape on the layer collides.
    pub is_solid: bool,
    /// Whether they stop only what comes from above.
    pub is_one_way: bool,
}

impl Style {
    pub const PLAIN: Self = Self {
        color: Color::WHITE,
        layering: Layering { order: 0, blend: Blend::Alpha, overlay: false },
        is_solid: false,
        is_one_way: false,
    };

    pub fn tinted(self, tint: Color) -> Self {
        let Color { r, g, b, a } = self.color;
        Self { color: Color::rgba(r * tint.r, g * tint.g, b * tint.b, a * tint.a), ..self }
    }
}

/// The id of the entity that a key names. A key comes from the map's own ids, so an entity keeps
/// its overrides when the map is edited.
pub(super) fn id_for(key: &str) -> EntityId {
    let bits =
        key.bytes().fold(1, |bits, byte| crate::random::scrambled(bits + u64::from(byte)) >> 1);
    EntityId(bits >> 10)
}

impl<'a> Level<'a> {
    pub fn new(scene: &'a mut Scene, path: &'a Path) -> Self {
        scene.settings = SceneSettings::hazel();
        (scene.settings.background, scene.settings.look.srgb_blending) = (Color::TRANSPARENT, true);
        let folder = files::folder_of(path).to_owned();
        let folders = [Some(folder), Project::around(path).map(|project| project.asset_folder())]
            .into_iter()
            .flatten()
            .collect();
        Self {
            scene,
            path,
            unit: 1.0,
            folders,
            assets: FxHashMap::default(),
            finder: Finder::default(),
            warnings: BTreeSet::new(),
        }
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.insert(format!("{}: {warning}", self.path.display()));
        }
    }

    /// Finds a file that the map names, such as a tile set. The map is read again when that is
    /// saved.
    pub fn find_part(&mut self, folder: &Path, name: &str) -> Result<PathBuf, String> {
        let found = self.finder.find_part(folder, name).map(|path| files::tidy(&path));
        self.scene.file.other_files.push(found.clone().unwrap_or_else(|_| expected(folder, name)));
        found
    }

    /// The path of an image that the map names. One that is missing is reported when it is loaded.
    pub fn find_image(&mut self, folder: &Path, name: &str) -> PathBuf {
        self.finder
            .find(folder, name)
            .map_or_else(|| expected(folder, name), |path| files::tidy(&path))
    }

    /// Converts an offset in pixels to the world's units and directions.
    pub fn to_world(&self, pixels: Vec2) -> Vec3 {
        (vec2(pixels.x, -pixels.y) / self.unit).push(0.0).add_scalar(0.0)
    }

    pub fn add(
        &mut self,
        key: &str,
        tag: &str,
        parent: Option<EntityId>,
        transform: Transform,
    ) -> Result<EntityId, String> {
        if self.scene.entities().len() >= MAX_ENTITIES {
            return Err(format!("it would take more than {MAX_ENTITIES} entities"));
        }
        let entities = &mut self.scene.entities;
        let id = Some(id_for(key))
            .filter(|id| entities.keys_of(*id).is_none())
            .unwrap_or_else(|| entities.fresh_id());
        let order = entities.next_order();
        Ok(entities.add(
            (id, order),
            parent,
            hecs::EntityBuilder::new().add(Tag(tag.into())).add(transform),
        ))
    }

    /// Adds a camera that shows exactly these pixels, in a picture of their shape.
    pub fn add_camera(&mut self, low: Vec2, high: Vec2) -> Result<(), String> {
        let camera =
            self.add("camera", "Camera", None, Transform::at(self.to_world((low + high) / 2.0)))?;
        let height = (high.y - low.y).max(1.0) / self.unit;
        self.scene.add::<CameraComponent>(camera, |camera| {
            (camera.orthographic, camera.orthographic_size) = (true, height)
        });
        Ok(())
    }

    pub fn finish(self) {
        self.scene.load_assets();
        self.scene.assets.store.warnings.splice(..0, self.warnings);
    }
}

/// Where a file that was not found should have been. No name may lead to another machine.
fn expected(folder: &Path, name: &str) -> PathBuf {
    files::tidy(&folder.join(name.replace('\\', "/").trim_start_matches('/')))
}
