//! Loads an opened or dropped file in the background.

use std::path::{Path, PathBuf};

use crate::asset::{AssetStore, FileKind};
use crate::editor::import::SpawnPoint;
use crate::editor::job::Job;
use crate::prelude::*;
use crate::runtime::Game;

pub enum Loaded {
    Font,
    Scene(Box<Scene>),
    /// A scene or a map that is to be placed in the open scene.
    Prefab,
    Model(Box<Model>),
    Sky,
    Sound,
    Script,
    Image {
        aspect_ratio: f32,
    },
}

pub struct Loading {
    pub path: PathBuf,
    /// Where in the viewport the file was dropped, if it was.
    pub spawn_point: Option<SpawnPoint>,
    progress: Progress,
    job: Job<Result<Loaded>>,
}

impl Loading {
    /// Reads a scene, a project or a model as a scene of its own.
    pub fn open(path: PathBuf, game: &Game) -> Self {
        Self::start(path, None, game, read_scene)
    }

    /// Loads any kind of asset, going by its extension.
    pub fn import(path: PathBuf, spawn_point: Option<SpawnPoint>, game: &Game) -> Self {
        Self::start(path, spawn_point, game, |path, kinds, progress| match FileKind::of(path) {
            Some(FileKind::Scene) => read_scene(path, kinds, progress),
            Some(FileKind::Map) => Ok(Loaded::Prefab),
            Some(FileKind::Sound) => Ok(Loaded::Sound),
            Some(FileKind::Font) => Ok(Font::load(path).map(|_| Loaded::Font)?),
            Some(FileKind::Script) => Ok(Loaded::Script),
            Some(FileKind::Model) => Ok(Loaded::Model(Model::load_watched(path, progress)?.into())),
            Some(FileKind::Sky) => Ok(Environment::load(path).map(|_| Loaded::Sky)?),
            _ => {
                let [width, height] = Image::load(path)?.size();
                Ok(Loaded::Image { aspect_ratio: width as f32 / height as f32 })
            }
        })
    }

    fn start(
        path: PathBuf,
        spawn_point: Option<SpawnPoint>,
        game: &Game,
        read: fn(&Path, &[ComponentKind], &Progress) -> Result<Loaded>,
    ) -> Self {
        let progress = Progress::default();
        let (file, kinds, watched) = (path.clone(), game.kinds.clone(), progress.clone());
        Self {
            path,
            spawn_point,
            progress,
            job: Job::start("loader", move || read(&file, &kinds, &watched)),
        }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }

    pub fn is_finished(&self) -> bool {
        self.job.is_finished()
    }

    /// Waits for the result.
    pub fn finish(self) -> Result<Loaded> {
        self.job
            .finish()
            .ok_or_else(|| AssetError::invalid(&self.path, "the thread that read it failed"))?
    }
}

fn read_scene(path: &Path, kinds: &[ComponentKind], progress: &Progress) -> Result<Loaded> {
    Ok(Loaded::Scene(Box::new(Scene::open(path, kinds, AssetStore::default(), progress)?)))
}
