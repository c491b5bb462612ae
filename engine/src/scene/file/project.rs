//! Loads and saves Hazel's `.hproj` files, which name a project's asset folder and its start scene.

use std::path::{Path, PathBuf};

use super::ProjectSettings;
use super::values::{self, ReadContext};
use super::yaml::{self, Node};
use crate::asset::files::{self, MIB, real};
use crate::asset::naming::is_remote;
use crate::asset::{AssetError, Finder, Progress};
use crate::scene::{Result, Scene};

/// A folder of scenes, scripts and assets, and the scene that a game starts with.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias("ProjectConfig", "ProjectSerializer"))]
pub struct Project {
    /// The name of the game.
    pub name: String,
    /// The asset folder, relative to the project file's folder, with forward slashes.
    pub asset_directory: String,
    /// The start scene, relative to the asset folder. It is empty if there is none.
    pub start_scene: String,
    /// The game's window, icon and design resolution.
    pub settings: ProjectSettings,
    /// What was wrong with the settings in the file.
    pub(super) warnings: Vec<String>,
    path: PathBuf,
    /// The file's comments, and the keys that we do not know.
    unknown: Node,
}

impl Project {
    /// The folder of an exported game that has its files, and the file in that which names the
    /// project's.
    pub(crate) const EXPORTED_FOLDER: &str = "Data";
    pub(crate) const EXPORTED_POINTER: &str = "project.txt";

    /// The project of the exported game that this program is the player of, wherever it is started
    /// from.
    pub fn beside_program() -> Result<Self> {
        let program = std::env::current_exe()
            .map_err(|cause| AssetError::Read { path: "the program".into(), cause })?;
        let folder = real(&program).with_file_name(Self::EXPORTED_FOLDER);
        Self::load(folder.join(files::read_text(&folder.join(Self::EXPORTED_POINTER), MIB)?.trim()))
    }

    /// Creates a project file, and beside it `Assets/` with a folder for scripts and with `scene`
    /// as the start scene. This never replaces a file.
    pub fn create(path: impl AsRef<Path>, scene: &Scene) -> Result<Self> {
        let path = path.as_ref();
        let name: String = path.file_stem().unwrap_or_default().to_string_lossy().into();
        // Many games are called `Game`, and each must have saved data of its own.
        let id = format!("{name}-{:08x}", crate::random::unpredictable() >> 32);
        let project = Self {
            name,
            settings: ProjectSettings { id, ..ProjectSettings::default() },
            warnings: Vec::new(),
            asset_directory: "Assets".into(),
            start_scene: "Scenes/Main.hazel".into(),
            path: path.into(),
            unknown: Node::default(),
        };
        let assets = project.asset_folder();
        let start = assets.join(&project.start_scene);
        if let Some(taken) = [path, &start].into_iter().find(|file| files::exists(file)) {
            return Err(files::name_is_taken(taken));
        }
        for folder in ["Scenes", "Scripts", "Prefabs"].map(|name| assets.join(name)) {
            files::create_folder(&folder)?;
        }
        project.save()?;
        scene.save(start)?;
        Ok(project)
    }

    /// Reads a project file. [`Scene::load`] on the same path opens its start scene.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(path, &files::read_text(path, 256 * MIB)?)
    }

    /// Reads `text` as if it were the file at `path`.
    pub(crate) fn parse(path: &Path, text: &str) -> Result<Self> {
        let mut root = yaml::parse(text, &Progress::default(), "", drop)
            .map_err(|(line, cause)| AssetError::at_line(path, line as usize, cause))?;
        let (mut settings, mut context) = (ProjectSettings::default(), ReadContext::default());
        if let Some(keys) = root.get_mut("Project").filter(|keys| keys.is_map()) {
            context.read_all(keys, "Project", |fields| settings.fields(fields));
        }
        let mut text = |key| Some(root.take_nested(key)?.text()?.to_owned());
        let project = Self {
            name: text("Project/Name").unwrap_or_default(),
            start_scene: text("Project/StartScene").unwrap_or_default().replace('\\', "/"),
            asset_directory: text("Project/AssetDirectory")
                .unwrap_or(".".into())
                .replace('\\', "/"),
            settings,
            warnings: context.warnings.into_warnings(path).collect(),
            path: path.into(),
            unknown: root,
        };
        if let Some(name) = [&project.asset_directory, &project.start_scene]
            .into_iter()
            .find(|name| is_remote(name))
        {
            let cause = format!("`{name}` is on another machine, which is never asked");
            return Err(AssetError::invalid(path, cause));
        }
        Ok(project)
    }

    /// Saves the project file atomically, with its comments and the keys that we do not know. It is
    /// an error to lose the start scene by naming an asset directory that does not exist.
    pub fn save(&self) -> Result<()> {
        let is_there = !is_remote(&self.asset_directory)
            && files::is_folder(&files::whole(&self.asset_folder()));
        let had_start_scene =
            || Self::load(&self.path).is_ok_and(|old| old.find_start_scene().is_ok());
        if !is_there && self.find_start_scene().is_err() && had_start_scene() {
            let cause = format!("its asset directory `{}` is no folder", self.asset_directory);
            let (path, cause) = (self.path.clone(), std::io::Error::other(cause));
            return Err(AssetError::Write { path, cause });
        }
        files::write(&self.path, self.to_yaml().as_bytes())
    }

    pub(crate) fn to_yaml(&self) -> String {
        let mut root = Node::default();
        root.set_nested("Project/Name", Node::quoted(&self.name));
        root.set_nested("Project/StartScene", Node::quoted(&self.start_scene));
        root.set_nested("Project/AssetDirectory", Node::quoted(&self.asset_directory));
        let [settings, defaults] =
            [self.settings.clone(), ProjectSettings::default()].map(|mut settings| {
                values::write_all("", &mut |_| String::new(), |fields| settings.fields(fields))
            });
        for (key, value) in settings.pairs().filter(|(key, value)| defaults.get(key) != Some(value))
        {
            root.set_nested(&format!("Project/{key}"), value.clone());
        }
        // We have no use for this key, but Hazel cannot open a project without it.
        if self.unknown.get_nested("Project/ScriptModulePath").is_none() {
            root.set_nested("Project/ScriptModulePath", Node::quoted(""));
        }
        root.merge(self.unknown.clone());
        yaml::emit(&root, "", std::iter::empty(), usize::MAX)
    }

    /// The path of the project file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path of the project's asset folder.
    pub fn asset_folder(&self) -> PathBuf {
        files::folder_of(&self.path).join(&self.asset_directory)
    }

    /// The name that the game's saved data goes by.
    pub fn id(&self) -> &str {
        let file_name = self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
        [&self.settings.id, &self.name]
            .into_iter()
            .find(|name| !name.is_empty())
            .map_or(file_name, |name| name)
    }

    /// The icon's file, if the project names one.
    pub fn icon_path(&self) -> Option<PathBuf> {
        let (folder, name) = (self.asset_folder(), &self.settings.icon);
        let expected = || folder.join(name.trim_start_matches(['/', '\\']));
        (!name.is_empty())
            .then(|| Finder::default().find_whole(&folder, name).unwrap_or_else(expected))
    }

    /// Finds the project whose asset folder contains a file or a folder.
    pub fn around(path: impl AsRef<Path>) -> Option<Self> {
        let real = files::real_or_builtin;
        let path = real(path.as_ref());
        for above in path.ancestors() {
            let mut projects = files::children(above);
            projects.retain(|path| files::extension(path) == "hproj");

            let mut projects = projects.iter().filter_map(|path| Self::load(path).ok());
            if let Some(project) =
                projects.find(|project| path.starts_with(real(&project.asset_folder())))
            {
                return Some(project);
            }
        }
        None
    }

    /// Makes a scene file the start scene, if it is in the asset folder. Returns whether it is.
    pub fn set_start_scene(&mut self, scene: impl AsRef<Path>) -> bool {
        let [Ok(scene), Ok(assets)] = [scene.as_ref(), &self.asset_folder()].map(files::absolute)
        else {
            return false;
        };
        let scene = real(&scene);
        let Ok(name) = scene.strip_prefix(real(&assets)) else { return false };
        self.start_scene = name.to_string_lossy().replace('\\', "/");
        true
    }

    pub(crate) fn find_start_scene(&self) -> Result<PathBuf> {
        let failed = |cause: String| AssetError::invalid(&self.path, cause);
        if self.start_scene.is_empty() {
            return Err(failed("the project has no `StartScene`".into()));
        }
        let (folder, name) = (
            files::folder_of(&self.path),
            format!("{}/{}", self.asset_directory, self.start_scene),
        );
        let builtin = Some(folder.join(&name)).filter(|path| files::is_builtin(path));
        let found = builtin.or_else(|| Finder::default().find(folder, &name));
        found.ok_or_else(|| failed(format!("its start scene `{name}` was not found")))
    }
}
