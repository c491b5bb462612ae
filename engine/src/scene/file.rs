//! Scene files: the series' `.hazel` YAML, with our own components and a `Version`.

use std::path::Path;

use super::values::{self, Paths};
use super::yaml::{self, Fault, Node};
use super::{Result, Scene, SceneSettings};
use crate::asset::files::{self, MIB};
use crate::asset::{AssetError, Model, Progress};

/// What we write. A file with no version is the series' own.
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 * MIB;

impl Scene {
    /// What the name of a scene or of a project ends in.
    pub const EXTENSIONS: &[&str] = &["hazel", "hproj"];

    /// Opens a `.hazel` scene, the start scene of a `.hproj` project, or a model as a scene of its
    /// own, and loads the assets that it names. See [`take_warnings`](Self::take_warnings).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_watched(path, &Progress::default())
    }

    /// The same, telling `progress` how far it has come.
    pub fn load_watched(path: impl AsRef<Path>, progress: &Progress) -> Result<Self> {
        let path = path.as_ref();
        let mut scene = match files::extension(path).as_str() {
            "hazel" => read_scene(path, progress)?,
            "hproj" => read_project(path, progress)?,
            extension if Model::EXTENSIONS.contains(&extension) => {
                let mut scene = Self::new();
                scene.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
                scene.spawn_model(path, Model::load_watched(path, progress)?);
                scene
            }
            _ => {
                return Err(AssetError::invalid(
                    path,
                    "the name should end in .obj, .gltf, .glb, .hazel or .hproj",
                ));
            }
        };
        scene.load_assets(progress);
        Ok(scene)
    }

    /// Saves it, whole or not at all. Keys that we do not know are written back, and the same scene
    /// always gives the same bytes.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), self.to_yaml(&path).as_bytes())
    }

    /// The text of the file that it would be at `path`.
    pub fn to_yaml(&self, path: impl AsRef<Path>) -> String {
        let paths = &mut Paths::beside(path.as_ref());
        let mut settings = Node::default();
        self.settings
            .clone()
            .fields(&mut |key, field| values::write(&mut settings, key, &field, paths));

        let mut root = Node::default();
        root.set("Scene", Node::quoted(&self.name));
        root.set("Version", Node::plain(VERSION));
        root.set("Settings", settings);
        root.set(
            "Entities",
            Node::list(
                self.entities().filter_map(|entity| self.entity_to_node(entity, paths)).collect(),
            ),
        );
        root.merge(self.unknown.clone());
        yaml::emit(&root)
    }
}

fn in_file(path: &Path, (line, cause): Fault) -> AssetError {
    AssetError::at_line(path, line as usize, cause)
}

fn read_project(path: &Path, progress: &Progress) -> Result<Scene> {
    let text = files::read_text(path, MOST_BYTES)?;
    let mut root = yaml::parse(&text, progress, "", drop).map_err(|fault| in_file(path, fault))?;
    let mut text = |key| Some(root.take_nested(key)?.text()?.to_owned());
    let scene = text("Project/StartScene")
        .ok_or_else(|| AssetError::invalid(path, "the project has no `StartScene`"))?;
    let scene = format!("{}/{scene}", text("Project/AssetDirectory").unwrap_or(".".into()));
    let missing = || AssetError::invalid(path, format!("its start scene `{scene}` was not found"));
    read_scene(&files::find(files::folder_of(path), &scene).ok_or_else(missing)?, progress)
}

fn read_scene(path: &Path, progress: &Progress) -> Result<Scene> {
    let mut reader = Reader {
        scene: Scene::new(),
        paths: Paths::beside(path),
        without_id: Vec::new(),
        first_fault: None,
    };
    let text = files::read_text(path, MOST_BYTES)?;
    let root = yaml::parse(&text, progress, "Entities", |entity| reader.add_entity(entity));
    let mut scene =
        root.and_then(|root| reader.finish(root)).map_err(|fault| in_file(path, fault))?;
    if let Some(parent_loop) = scene.find_parent_loop() {
        return Err(AssetError::invalid(path, parent_loop));
    }
    let orphans = scene.orphans().map(|(entity, parent)| {
        format!("{}: the parent {parent} of entity {entity} is not in the scene", path.display())
    });
    let garbled = text.find(char::REPLACEMENT_CHARACTER).map(|at| {
        let cause = "this is not UTF-8, so saving would lose letters: save the file as UTF-8 first";
        AssetError::at_line(path, 1 + text[..at].matches('\n').count(), cause).to_string()
    });
    scene.assets.warnings = orphans.chain(garbled).collect();
    scene.path = Some(path.into());
    Ok(scene)
}

/// A scene that is being read.
struct Reader {
    scene: Scene,
    paths: Paths,
    /// Early in the series, every entity was saved with the same id. These get fresh ones once all
    /// of the file's own are known. Each has its place in the order.
    without_id: Vec<(u64, Node)>,
    /// It waits until the version is known, since a newer one would be its real cause.
    first_fault: Option<Fault>,
}

impl Reader {
    fn add_entity(&mut self, entity: Node) {
        let order = self.scene.take_order();
        let result = entity.get("Entity").map(values::entity_id).transpose().and_then(|id| {
            match id.filter(|&id| !self.scene.contains(id)) {
                Some(id) => self.scene.entity_from_node(entity, id, order, &mut self.paths)?,
                None => self.without_id.push((order, entity)),
            }
            Ok(())
        });
        self.first_fault = self.first_fault.take().or(result.err());
    }

    fn finish(mut self, mut root: Node) -> std::result::Result<Scene, Fault> {
        let (name, entities) = (root.take("Scene"), root.take("Entities"));
        self.scene.settings = first_settings(root.take("Version"))?;
        if name.is_none() && entities.is_none() {
            return Err((1, "this is not a scene: it has neither `Scene` nor `Entities`".into()));
        }
        if let Some(name) = name {
            self.scene.name =
                name.text().ok_or((name.line, "`Scene` should be a name".to_owned()))?.into();
        }
        if let Some(mut settings) = root.take("Settings") {
            values::read_all(&mut settings, "Settings", &mut self.paths, |fields| {
                self.scene.settings.fields(fields)
            })?;
            root.set("Settings", settings);
        }
        self.scene.unknown = root;

        entities
            .unwrap_or_default()
            .into_list("`Entities`")?
            .into_iter()
            .for_each(|entity| self.add_entity(entity));
        self.first_fault.map_or(Ok(()), Err)?;
        for (order, entity) in self.without_id {
            let id = self.scene.fresh_id();
            self.scene.entity_from_node(entity, id, order, &mut self.paths)?;
        }
        Ok(self.scene)
    }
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
