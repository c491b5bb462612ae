//! Reads the file of a prefab, once, and again when it is saved.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::asset::{AssetError, Handle, Progress, Watch, files};
use crate::scene::entities::log::Revision;
use crate::scene::*;

const CONTAINS_ITSELF: &str = "a prefab cannot contain itself";
const MAX_NESTING: usize = 16;
/// Prefabs within prefabs multiply, so a few small files could otherwise fill the memory.
pub(super) const MAX_ENTITIES: usize = 1_000_000;

/// One version of a prefab's file, with the prefabs in it turned into ordinary entities.
pub(crate) struct Prefab {
    pub scene: Scene,
    /// The one entity at the top level.
    pub root: EntityId,
    /// Whether `root` was added, since the file has several entities at its top level.
    pub has_added_root: bool,
}

/// The prefabs that a scene has read.
#[derive(Clone, Default)]
pub(crate) struct Prefabs {
    files: FxHashMap<PathBuf, Entry>,
    /// The files that are being read, each for the one before it.
    opening: Vec<PathBuf>,
    /// The scene's revision when its instances were last checked.
    pub(super) seen: Revision,
}

#[derive(Clone)]
struct Entry {
    /// The latest version that could be read, or else why none could.
    prefab: std::result::Result<Handle<Prefab>, String>,
    /// The prefab's own file and those of the prefabs in it.
    read_from: Vec<PathBuf>,
    watch: Watch,
    is_stale: bool,
}

impl Prefabs {
    /// Marks the prefabs whose files have been saved, and returns whether there are any.
    pub(super) fn forget_saved(&mut self) -> bool {
        let mut any = false;
        for entry in self.files.values_mut() {
            let was_saved = entry.watch.take_saved();
            entry.is_stale |= was_saved;
            any |= was_saved;
        }
        any
    }

    /// Notes the file that the scene is being read from, which none of its prefabs may contain.
    pub(in crate::scene) fn begin_opening(&mut self, path: &Path) {
        self.opening.push(files::real(path));
    }

    pub(in crate::scene) fn end_opening(&mut self) {
        self.opening.pop();
    }
}

impl Scene {
    /// The latest version of a prefab. After a failure, such as from a half-written file, that is
    /// the one before.
    pub(crate) fn prefab(&mut self, path: &Path) -> Result<Handle<Prefab>> {
        if self.path().is_some_and(|own| files::real(own) == files::real(path)) {
            return Err(AssetError::invalid(path, CONTAINS_ITSELF));
        }
        self.prefab_to_copy(path)
    }

    /// The latest version of a file that is to be copied and not followed, so it may be the scene's
    /// own.
    pub(crate) fn prefab_to_copy(&mut self, path: &Path) -> Result<Handle<Prefab>> {
        let opening = &self.prefabs.opening;
        if opening.contains(&files::real(path)) {
            return Err(AssetError::invalid(path, CONTAINS_ITSELF));
        }
        if opening.len() > MAX_NESTING {
            return Err(AssetError::invalid(path, format!("prefabs go up to {MAX_NESTING} deep")));
        }
        if self.prefabs.files.get(path).is_none_or(|entry| entry.is_stale) {
            let entry = self.read_prefab(path);
            self.prefabs.files.insert(path.into(), entry);
        }
        self.prefabs.files[path].prefab.clone().map_err(|message| AssetError::Prefab { message })
    }

    fn read_prefab(&mut self, path: &Path) -> Entry {
        let mut scene = Self::with(&self.registry.registered, self.assets.store.for_next_scene());
        // The scene that is being read borrows the cache, so that no file is read twice.
        scene.prefabs = std::mem::take(&mut self.prefabs);
        let watch = Watch::default().with(&[path.into()]);
        let mut result = scene.read_file(path, &Progress::default());
        let mut read_from = scene.file.other_files.clone();
        for (_, instance) in scene.entities.world.query_mut::<(&Tag, &PrefabComponent)>() {
            let entry = instance.path.as_ref().and_then(|path| scene.prefabs.files.get(path));
            read_from.extend(entry.iter().flat_map(|entry| entry.read_from.iter().cloned()));
            // With some of its parts missing, a save would drop the overrides of those.
            if let Some(Err(cause)) = entry.map(|entry| &entry.prefab) {
                result = result.and(Err(AssetError::invalid(path, cause)));
            }
        }
        read_from.sort_unstable();
        read_from.dedup();
        let watch = watch.with(&read_from);
        read_from.push(path.into());
        self.prefabs = std::mem::take(&mut scene.prefabs);

        let last_good = self.prefabs.files.get(path).and_then(|entry| entry.prefab.clone().ok());
        let prefab = match result {
            Ok(()) => {
                for warning in scene.take_warnings() {
                    self.warn(warning);
                }
                Ok(Handle::new(Prefab::new(scene, path)))
            }
            Err(error) => {
                last_good.inspect(|_| self.warn(error.to_string())).ok_or(error.to_string())
            }
        };
        Entry { prefab, read_from, watch, is_stale: false }
    }

    /// Whether an entity is only there to see or to light its scene, as the editor's new scenes
    /// have one.
    fn is_stage_furniture(&self, entity: EntityId) -> bool {
        let furniture =
            [CameraComponent::KEY, DirectionalLightComponent::KEY, AudioListenerComponent::KEY];
        let has =
            self.registry.kinds().filter(|kind| !kind.is_required() && kind.is_on(self, entity));
        let mut has = has.peekable();
        has.peek().is_some()
            && has.all(|kind| furniture.contains(&kind.key()))
            && self.children(entity).next().is_none()
    }
}

impl Prefab {
    fn new(mut scene: Scene, path: &Path) -> Self {
        for entity in scene.entities_with::<&super::Link>() {
            scene.forget_prefab_of(entity);
        }
        let tops = scene.entities().filter(|entity| scene.parent(*entity).is_none());
        let (furniture, mut tops): (Vec<_>, Vec<_>) =
            tops.partition(|top| scene.is_stage_furniture(*top));
        if tops.is_empty() {
            tops = furniture;
        } else {
            for entity in furniture {
                scene.despawn(entity);
            }
        }
        // A map gains and loses layers, and its instances must keep the same root through that.
        let is_map = crate::asset::FileKind::of(path) == Some(crate::asset::FileKind::Map);
        if let ([root], false) = (&tops[..], is_map) {
            scene.entities.link(*root, None);
            return Self { root: *root, scene, has_added_root: false };
        }
        let root = (0..).map(|below| EntityId(u64::MAX - below)).find(|id| !scene.contains(*id));
        let (root, order) =
            (root.expect("a scene has fewer entities than ids"), scene.entities.next_order());
        let tag = Tag(path.file_stem().unwrap_or_default().to_string_lossy().into());
        scene.entities.add(
            (root, order),
            None,
            hecs::EntityBuilder::new().add(tag).add(Transform::default()),
        );
        for top in tops {
            scene.entities.link(top, Some(root));
        }
        Self { scene, root, has_added_root: true }
    }
}
