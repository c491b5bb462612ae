//! Loads a scene file: Hazel's `.hazel` YAML, with our own components and a `Version`.

use std::path::Path;

use super::paths::Paths;
use super::project::Project;
use super::values::{self, ReadContext};
use super::yaml::{self, Node, YamlError};
use crate::asset::files::{self, MIB};
use crate::asset::naming::is_remote;
use crate::asset::{AssetError, AssetStore, FileKind, Model, Progress};
use crate::scene::{ComponentKind, EntityId, Result, Scene, SceneSettings};

/// The version of the format that we write. A file with no version is Hazel's own.
pub(super) const VERSION: u32 = 1;
pub(super) const MAX_BYTES: u64 = 256 * MIB;
/// The key that makes the last primary camera win, as in Hazel, once we have saved one of Hazel's
/// scenes.
pub(super) const LAST_CAMERA_WINS: &str = "LastPrimaryCameraWins";

impl Scene {
    /// The file extensions of scenes and projects.
    pub const EXTENSIONS: &[&str] = FileKind::Scene.extensions();

    /// Opens a `.hazel` scene, the start scene of a `.hproj` project, or a model or a map as a
    /// scene of its own, and loads the assets that it names. See
    /// [`take_warnings`](Self::take_warnings).
    ///
    /// A model is [imported](Self::import_model), with its clips, cameras and lights.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_watched(path, &Progress::default())
    }

    /// Loads a scene as [`load`](Self::load) does, and reports how far it has come to `progress`.
    pub fn load_watched(path: impl AsRef<Path>, progress: &Progress) -> Result<Self> {
        Self::open(path.as_ref(), &[], AssetStore::default(), progress)
    }

    /// Loads a scene with these kinds of component registered, and reuses the assets that `store`
    /// has.
    pub(crate) fn open(
        path: &Path,
        kinds: &[ComponentKind],
        store: AssetStore,
        progress: &Progress,
    ) -> Result<Self> {
        let _scope = crate::profile::scope("load a scene");
        let mut scene = Self::with(kinds, store);
        scene.read_file(path, progress)?;
        Ok(scene)
    }

    pub(in crate::scene) fn with(kinds: &[ComponentKind], store: AssetStore) -> Self {
        let mut scene = Self::new();
        scene.assets.store = store;
        for kind in kinds {
            scene.register_kind(*kind);
        }
        scene
    }

    /// Fills an empty scene from a file of any kind.
    pub(in crate::scene) fn read_file(&mut self, path: &Path, progress: &Progress) -> Result<()> {
        self.assets.store.progress = progress.clone();
        // The same file always opens as the same scene.
        self.entities.repeatable_ids = true;
        match (files::extension(path).as_str(), FileKind::of(path)) {
            ("hproj", _) => self.read_level(&Project::load(path)?.find_start_scene()?, progress)?,
            (_, Some(FileKind::Scene | FileKind::Map)) => self.read_level(path, progress)?,
            (_, Some(FileKind::Model)) => {
                self.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
                self.import_model(path, Model::load_watched(path, progress)?);
            }
            ("tmj", _) => {
                return Err(AssetError::invalid(
                    path,
                    "save the map from Tiled as .tmx, not as JSON",
                ));
            }
            _ => {
                let cause =
                    "the name should end in .obj, .gltf, .glb, .hazel, .hproj, .tmx or .ldtk";
                return Err(AssetError::invalid(path, cause));
            }
        }
        (self.entities.repeatable_ids, self.assets.store.progress) = Default::default();
        Ok(())
    }

    /// Reads a scene file or a map.
    fn read_level(&mut self, path: &Path, progress: &Progress) -> Result<()> {
        if let Some(project) = Project::around(files::folder_of(path)) {
            self.screen = project.settings.screen;
            self.assets.store.warnings.extend(project.warnings);
        }
        self.prefabs.begin_opening(path);
        let result = match FileKind::of(path) {
            #[cfg(feature = "maps")]
            Some(FileKind::Map) => super::maps::read(self, path),
            #[cfg(not(feature = "maps"))]
            Some(FileKind::Map) => {
                Err(AssetError::invalid(path, "a map needs Filbert's cargo feature `maps`"))
            }
            _ => read_scene(self, path, progress),
        };
        self.prefabs.end_opening();
        result
    }
}

fn read_scene(scene: &mut Scene, path: &Path, progress: &Progress) -> Result<()> {
    let (text, had_invalid_bytes) = files::read_text_noting_loss(path, MAX_BYTES)?;
    let context = ReadContext { paths: Paths::beside(path), ..ReadContext::default() };
    let mut reader = Reader {
        scene,
        context,
        components: Default::default(),
        without_id: Vec::new(),
        first_error: None,
    };
    let root = yaml::parse(&text, progress, "Entities", |entity| reader.add_entity(entity));
    let ReadContext { paths, mut warnings, .. } = root
        .and_then(|root| reader.finish(root))
        .map_err(|(line, cause)| AssetError::at_line(path, line as usize, cause))?;
    scene.refresh_prefabs();
    if let Some(parent_loop) = scene.find_parent_loop() {
        return Err(AssetError::invalid(path, parent_loop));
    }
    for (_, name) in
        paths.read.iter().filter(|(file, name)| is_remote(name) && !files::exists(file))
    {
        warnings
            .add(1, format!("`{name}` is on another machine, which is never asked: copy it here"));
    }
    (scene.file.path, scene.file.names) = (Some(path.into()), paths.read);

    if had_invalid_bytes && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let cause = "this is not UTF-8, so saving would lose letters: save the file as UTF-8 first";
        warnings.add(1 + text[..at].matches('\n').count() as u32, cause.into());
    }
    for (entity, parent) in scene.entities.orphans() {
        let cause = format!("the parent {parent} of entity {entity} is not in the scene");
        warnings.add(scene.line_of(entity), cause);
    }
    scene.load_assets();
    scene.warn_if_blank(&mut warnings);
    scene.assets.store.warnings.splice(..0, warnings.into_warnings(path));
    Ok(())
}

/// A scene that is being read.
struct Reader<'a> {
    scene: &'a mut Scene,
    context: ReadContext,
    components: hecs::EntityBuilder,
    /// The entities with no id or a duplicate one, each with its position in the order. Early
    /// versions of Hazel gave every entity the same id. These get fresh ids once all of the file's
    /// own are known.
    without_id: Vec<(u64, Node)>,
    /// The first error in an entity. It is held until the version has been read, since a newer
    /// format would be its real cause.
    first_error: Option<YamlError>,
}

impl Reader<'_> {
    fn add_entity(&mut self, mut entity: Node) {
        let order = self.scene.entities.next_order();
        match entity
            .expect_map("an entity")
            .and_then(|()| entity.get("Entity").map(entity_id).transpose())
        {
            Ok(Some(id)) if !self.scene.contains(id) => self.add_with_id((id, order), entity),
            Ok(_) => self.without_id.push((order, entity)),
            Err(error) => _ = self.first_error.get_or_insert(error),
        }
    }

    fn add_with_id(&mut self, id_and_order: (EntityId, u64), entity: Node) {
        self.scene.add_from_saved_node(
            id_and_order,
            entity,
            &mut self.components,
            &mut self.context,
        );
    }

    fn finish(mut self, mut root: Node) -> std::result::Result<ReadContext, YamlError> {
        let (name, version) = (root.take("Scene"), root.take("Version"));
        let entities = root.get_mut("Entities").map(|list| list.take_items("`Entities`"));
        root.take("Entities");
        self.scene.file.last_camera_wins = version.is_none();
        self.scene.settings = initial_settings(version)?;
        if name.is_none() && entities.is_none() {
            return Err((1, "this is not a scene: it has neither `Scene` nor `Entities`".into()));
        }
        if let Some(name) = name {
            self.scene.name =
                name.text().ok_or((name.line, "`Scene` should be a name".to_owned()))?.into();
        }
        if root.get(LAST_CAMERA_WINS).and_then(values::parse) == Some(true) {
            root.take(LAST_CAMERA_WINS);
            self.scene.file.last_camera_wins = true;
        }
        if let Some(settings) = root.get_mut("Settings") {
            self.context
                .read_all(settings, "Settings", |fields| self.scene.settings.fields(fields));
        }
        self.scene.file.settings_as_read = self.scene.settings.clone();
        self.context.warnings.check_top_level(&root);
        self.scene.file.unread_yaml = root;

        for entity in entities.transpose()?.unwrap_or_default() {
            self.add_entity(entity);
        }
        self.first_error.take().map_or(Ok(()), Err)?;
        for (order, entity) in std::mem::take(&mut self.without_id) {
            let id = self.scene.entities.fresh_id();
            self.add_with_id((id, order), entity);
        }
        Ok(self.context)
    }
}

fn entity_id(node: &Node) -> std::result::Result<EntityId, YamlError> {
    let error = || (node.line, format!("an entity's id is a whole number from 0 to {}", u64::MAX));
    values::parse(node).map(EntityId).ok_or_else(error)
}

/// The settings that a file of this version starts from.
fn initial_settings(version: Option<Node>) -> std::result::Result<SceneSettings, YamlError> {
    let Some(version) = version else { return Ok(SceneSettings::hazel()) };
    let cause = match values::parse::<u64>(&version) {
        Some(number) if number <= VERSION.into() => return Ok(SceneSettings::default()),
        Some(number) => format!(
            "it is version {number}, but this Filbert reads up to {VERSION}: use a newer one"
        ),
        None => "`Version` should be a whole number".into(),
    };
    Err((version.line, cause))
}
