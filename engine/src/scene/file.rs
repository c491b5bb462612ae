//! Scene files: the series' `.hazel` YAML, with our own components and a `Version`.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::values::{self, Paths};
use super::yaml::{self, Fault, Node};
use super::{Result, Scene, SceneSettings};
use crate::asset::files::{self, MIB};
use crate::asset::{AssetError, Model, Progress};

/// What we write. A file with no version is the series' own.
const VERSION: u32 = 1;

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

fn read_yaml<T>(
    path: &Path,
    progress: &Progress,
    convert: impl FnOnce(Node) -> std::result::Result<T, Fault>,
) -> Result<T> {
    let text = files::read_text(path, 256 * MIB)?;
    yaml::parse(&text, progress)
        .and_then(convert)
        .map_err(|(line, cause)| AssetError::at_line(path, line as usize, cause))
}

fn read_project(path: &Path, progress: &Progress) -> Result<Scene> {
    let start_scene = read_yaml(path, progress, |mut root| {
        let mut text = |key| Some(root.take_nested(key)?.text()?.to_owned());
        let scene =
            text("Project/StartScene").ok_or((1, "the project has no `StartScene`".to_owned()))?;
        Ok(format!("{}/{scene}", text("Project/AssetDirectory").unwrap_or(".".into())))
    })?;
    let missing =
        || AssetError::invalid(path, format!("its start scene `{start_scene}` was not found"));
    read_scene(&files::find(files::folder_of(path), &start_scene).ok_or_else(missing)?, progress)
}

fn read_scene(path: &Path, progress: &Progress) -> Result<Scene> {
    let mut scene =
        read_yaml(path, progress, |root| scene_from_node(root, &mut Paths::beside(path)))?;
    scene
        .assets
        .warnings
        .iter_mut()
        .for_each(|warning| *warning = format!("{}: {warning}", path.display()));
    scene.path = Some(path.into());
    match scene.find_parent_loop() {
        Some(parent_loop) => Err(AssetError::invalid(path, parent_loop)),
        None => Ok(scene),
    }
}

fn scene_from_node(mut root: Node, paths: &mut Paths) -> std::result::Result<Scene, Fault> {
    let mut scene = Scene::new();
    let (name, entities) = (root.take("Scene"), root.take("Entities"));
    if name.is_none() && entities.is_none() {
        return Err((1, "this is not a scene: it has neither `Scene` nor `Entities`".into()));
    }
    if let Some(name) = name {
        scene.name = name.text().ok_or((name.line, "`Scene` should be a name".to_owned()))?.into();
    }
    match root.take("Version").map(|version| (values::parse::<u64>(&version), version.line)) {
        None => scene.settings = SceneSettings::hazel(),
        Some((Some(version), _)) if version <= VERSION.into() => {}
        Some((Some(version), line)) => {
            return Err((
                line,
                format!(
                    "it is version {version}, but this Filbert reads up to {VERSION}: use a newer one"
                ),
            ));
        }
        Some((None, line)) => return Err((line, "`Version` should be a whole number".into())),
    }
    if let Some(mut settings) = root.take("Settings") {
        values::read_all(&mut settings, "Settings", paths, |fields| scene.settings.fields(fields))?;
        root.set("Settings", settings);
    }
    read_entities(&mut scene, entities.unwrap_or_default().into_list("`Entities`")?, paths)?;
    scene.unknown = root;
    Ok(scene)
}

fn read_entities(
    scene: &mut Scene,
    entities: Vec<Node>,
    paths: &mut Paths,
) -> std::result::Result<(), Fault> {
    let ids = entities.iter().map(|entity| entity.get("Entity").map(values::entity_id).transpose());
    let ids = ids.collect::<std::result::Result<Vec<_>, _>>()?;
    let in_file: FxHashSet<_> = ids.iter().flatten().copied().collect();

    for (entity, id) in entities.into_iter().zip(ids) {
        // Early in the series, every entity was saved with the same id.
        let id = id
            .filter(|&id| !scene.contains(id))
            .unwrap_or_else(|| scene.fresh_id_outside(&in_file));
        if let Some(parent) = entity
            .get("Parent")
            .map(values::entity_id)
            .transpose()?
            .filter(|parent| !in_file.contains(parent))
        {
            scene
                .assets
                .warnings
                .push(format!("the parent {parent} on line {} is not in the scene", entity.line));
        }
        let order = scene.take_order();
        scene.entity_from_node(entity, id, order, paths)?;
    }
    Ok(())
}
