//! Reading a scene file: the series' `.hazel` YAML, with our own components and a `Version`.

use std::path::Path;

use super::paths::Paths;
use super::project::Project;
use super::values::{self, Reading};
use super::yaml::{self, Fault, Node};
use crate::asset::files::{self, MIB};
use crate::asset::naming::is_remote;
use crate::asset::{AssetError, AssetStore, FileKind, Model, Progress};
use crate::scene::{ComponentKind, EntityId, Result, Scene, SceneSettings};

/// What we write. A file with no version is the series' own.
pub(super) const VERSION: u32 = 1;
pub(super) const MAX_BYTES: u64 = 256 * MIB;
/// The key that keeps the series' choice between several primary cameras in a file of ours.
pub(super) const LAST_CAMERA_WINS: &str = "LastPrimaryCameraWins";

impl Scene {
    /// What the name of a scene or of a project ends in.
    pub const EXTENSIONS: &[&str] = FileKind::Scene.extensions();

    /// Opens a `.hazel` scene, the start scene of a `.hproj` project, or a model as a scene of its
    /// own, and loads the assets that it names. See [`take_warnings`](Self::take_warnings).
    ///
    /// A model is [imported](Self::import_model), with its clips, cameras and lights.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_watched(path, &Progress::default())
    }

    /// Loads it, telling `progress` how far it has come.
    pub fn load_watched(path: impl AsRef<Path>, progress: &Progress) -> Result<Self> {
        Self::open(path.as_ref(), &[], AssetStore::default(), progress)
    }

    /// Loads it with these kinds registered, and without reading again what `store` has.
    pub(crate) fn open(
        path: &Path,
        kinds: &[ComponentKind],
        store: AssetStore,
        progress: &Progress,
    ) -> Result<Self> {
        let _scope = crate::profile::scope("load a scene");
        let mut scene = Self::new();
        scene.assets.store = store;
        scene.assets.store.progress = progress.clone();
        for kind in kinds {
            scene.register_kind(*kind);
        }
        // The same file always opens as the same scene.
        scene.entities.repeatable_ids = true;
        match files::extension(path).as_str() {
            "hazel" => read_scene(&mut scene, path, progress)?,
            "hproj" => read_scene(&mut scene, &Project::load(path)?.find_start_scene()?, progress)?,
            extension if Model::EXTENSIONS.contains(&extension) => {
                scene.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
                scene.import_model(path, Model::load_watched(path, progress)?);
            }
            _ => {
                let cause = "the name should end in .obj, .gltf, .glb, .hazel or .hproj";
                return Err(AssetError::invalid(path, cause));
            }
        }
        (scene.entities.repeatable_ids, scene.assets.store.progress) = Default::default();
        Ok(scene)
    }
}

fn read_scene(scene: &mut Scene, path: &Path, progress: &Progress) -> Result<()> {
    let (text, lost_letters) = files::read_text_noting_loss(path, MAX_BYTES)?;
    let reading = Reading { paths: Paths::beside(path), ..Reading::default() };
    let mut reader = Reader {
        scene,
        reading,
        components: Default::default(),
        without_id: Vec::new(),
        first_fault: None,
    };
    let root = yaml::parse(&text, progress, "Entities", |entity| reader.add_entity(entity));
    let Reading { paths, mut advice, .. } = root
        .and_then(|root| reader.finish(root))
        .map_err(|(line, cause)| AssetError::at_line(path, line as usize, cause))?;
    if let Some(parent_loop) = scene.find_parent_loop() {
        return Err(AssetError::invalid(path, parent_loop));
    }
    for (_, name) in
        paths.read.iter().filter(|(file, name)| is_remote(name) && !files::exists(file))
    {
        advice
            .add(1, format!("`{name}` is on another machine, which is never asked: copy it here"));
    }
    (scene.file.path, scene.file.names) = (Some(path.into()), paths.read);

    if lost_letters && let Some(at) = text.find(char::REPLACEMENT_CHARACTER) {
        let cause = "this is not UTF-8, so saving would lose letters: save the file as UTF-8 first";
        advice.add(1 + text[..at].matches('\n').count() as u32, cause.into());
    }
    for (entity, parent) in scene.entities.orphans() {
        let cause = format!("the parent {parent} of entity {entity} is not in the scene");
        advice.add(scene.line_of(entity), cause);
    }
    scene.load_assets();
    scene.explain_a_blank_picture(&mut advice);
    scene.assets.store.warnings.splice(..0, advice.into_warnings(path));
    Ok(())
}

/// A scene that is being read.
struct Reader<'a> {
    scene: &'a mut Scene,
    reading: Reading,
    components: hecs::EntityBuilder,
    /// Early in the series, every entity was saved with the same id. These get fresh ones once all
    /// of the file's own are known. Each has its place in the order.
    without_id: Vec<(u64, Node)>,
    /// It waits until the version is known, since a newer one would be its real cause.
    first_fault: Option<Fault>,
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
            Err(fault) => _ = self.first_fault.get_or_insert(fault),
        }
    }

    fn add_with_id(&mut self, id_and_order: (EntityId, u64), entity: Node) {
        self.scene.add_from_node(id_and_order, entity, &mut self.components, &mut self.reading);
    }

    fn finish(mut self, mut root: Node) -> std::result::Result<Reading, Fault> {
        let (name, version) = (root.take("Scene"), root.take("Version"));
        let entities = root.get_mut("Entities").map(|list| list.take_items("`Entities`"));
        root.take("Entities");
        self.scene.file.last_camera_wins = version.is_none();
        self.scene.settings = first_settings(version)?;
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
            self.reading
                .read_all(settings, "Settings", |fields| self.scene.settings.fields(fields));
        }
        self.scene.file.settings_as_read = self.scene.settings.clone();
        self.reading.advice.check_top_level(&root);
        self.scene.file.leftovers = root;

        for entity in entities.transpose()?.unwrap_or_default() {
            self.add_entity(entity);
        }
        self.first_fault.take().map_or(Ok(()), Err)?;
        for (order, entity) in std::mem::take(&mut self.without_id) {
            let id = self.scene.entities.fresh_id();
            self.add_with_id((id, order), entity);
        }
        Ok(self.reading)
    }
}

fn entity_id(node: &Node) -> std::result::Result<EntityId, Fault> {
    let fault = || (node.line, format!("an entity's id is a whole number from 0 to {}", u64::MAX));
    values::parse(node).map(EntityId).ok_or_else(fault)
}

/// The settings that a file of this version starts from.
fn first_settings(version: Option<Node>) -> std::result::Result<SceneSettings, Fault> {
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
