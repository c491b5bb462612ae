//! Saves a scene file, and never replaces a good file with a worse one.

use std::io;
use std::path::Path;

use super::load::{LAST_CAMERA_WINS, MAX_BYTES, VERSION};
use super::paths::Paths;
use super::yaml::{self, Node};
use super::{entity, values};
use crate::asset::{AssetError, Progress, files};
use crate::scene::{CameraComponent, EntityId, MeshComponent, Result, Scene, SceneSettings};

impl Scene {
    /// Saves the scene atomically: after a failure, the old file is still whole. Comments and keys
    /// that we do not know are written back, and the same scene always gives the same bytes.
    ///
    /// It is an error, and the file is left alone, if the result would not open as the same scene,
    /// or would put `�` over the letters of a file that is not UTF-8.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let paths = &mut Paths::beside(path);
        let text = self.emit(paths, MAX_BYTES as usize);
        let refused =
            |cause: String| AssetError::Write { path: path.into(), cause: io::Error::other(cause) };

        if text.len() as u64 > MAX_BYTES {
            let limit = MAX_BYTES >> 20;
            return Err(refused(format!(
                "the scene would pass {limit} MiB, and so not open again"
            )));
        }
        self.check_reads_back(&text, paths).map_err(|cause| {
            refused(format!("the scene would not open again as it is now: {cause}"))
        })?;
        if text.contains(char::REPLACEMENT_CHARACTER)
            && files::read_text_noting_loss(path, MAX_BYTES).is_ok_and(|(_, lost)| lost)
        {
            return Err(refused(
                "it is not UTF-8, and saving would put � in place of its letters: convert it to \
                 UTF-8 and open it again, or save under another name"
                    .into(),
            ));
        }
        self.warn_of_unsaved_meshes(path);
        files::write(path, text.as_bytes())
    }

    fn warn_of_unsaved_meshes(&self, path: &Path) {
        let has_own_mesh = |entity: &EntityId| {
            self.get::<MeshComponent>(*entity).is_some_and(|component| component.mesh.is_some())
        };
        if let Some(entity) = self.entities().find(has_own_mesh) {
            let (path, tag) = (path.display(), self.tag(entity));
            log::warn!(
                "{path}: a scene file cannot hold a mesh that was built in code, such as that of `{tag}`: set it again after loading"
            );
        }
    }

    /// The text that [`save`](Self::save) would write to `path`.
    pub fn to_yaml(&self, path: impl AsRef<Path>) -> String {
        self.emit(&mut Paths::beside(path.as_ref()), usize::MAX)
    }

    fn emit(&self, paths: &mut Paths, max_bytes: usize) -> String {
        let root = self.root_node(paths);
        let members = self.members();
        let entities =
            self.entities().filter_map(|entity| self.node_to_save(entity, &members, paths));
        yaml::emit(&root, "Entities", entities, max_bytes)
    }

    /// The YAML of the whole file except its entities.
    fn root_node(&self, paths: &mut Paths) -> Node {
        let name_of = &mut |path: &Path| paths.name(path, &self.file.names);
        let (mut unread_yaml, only_if_set) =
            (self.file.unread_yaml.clone(), SceneSettings::SAVED_ONLY_IF_SET);
        let mut settings =
            values::write_all(only_if_set, name_of, |fields| self.settings.clone().fields(fields));
        if let Some(kept) = unread_yaml.get_mut("Settings") {
            let mut as_read = self.file.settings_as_read.clone();
            entity::use_kept_values(&mut settings, kept, only_if_set, |fields| {
                as_read.fields(fields)
            });
        }
        let usual =
            values::write_all("", name_of, |fields| SceneSettings::default().fields(fields));
        if settings.get("Gravity") == usual.get("Gravity") {
            settings.remove("Gravity");
        }

        let mut root = Node::default();
        root.set("Scene", Node::quoted(&self.name));
        root.set("Version", Node::plain(VERSION));
        let mut cameras = self.entities.world.query::<&CameraComponent>();
        if self.file.last_camera_wins && cameras.iter().filter(|camera| camera.primary).count() > 1
        {
            root.set(LAST_CAMERA_WINS, Node::plain(true));
        }
        root.set("Settings", settings);
        root.set("Entities", Node::list(Vec::new()));
        root.merge(unread_yaml);
        root
    }

    /// Parses `text`, and fails unless it gives the YAML that it was written from.
    fn check_reads_back(&self, text: &str, paths: &mut Paths) -> std::result::Result<(), String> {
        if let Some(parent_loop) = self.find_parent_loop() {
            return Err(parent_loop.to_string());
        }
        let (members, mut changed) = (self.members(), None);
        let mut entities = self
            .entities()
            .filter_map(|entity| Some((entity, self.node_to_save(entity, &members, paths)?)));
        let root = yaml::parse(text, &Progress::default(), "Entities", |read| {
            changed = changed.or(entities
                .next()
                .filter(|(_, written)| *written != read)
                .map(|(entity, _)| entity));
        });
        let root = root.map_err(|(line, cause)| format!("line {line}: {cause}"))?;
        match changed.or(entities.next().map(|(entity, _)| entity)) {
            Some(entity) => Err(format!("entity {entity} has YAML that we cannot write")),
            None if root != self.root_node(paths) => Err("it has YAML that we cannot write".into()),
            None => Ok(()),
        }
    }
}
