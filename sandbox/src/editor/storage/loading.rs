//! Reading a file on a thread of its own, so that the window stays alive.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use filbert::prelude::*;

use crate::failure::Failure;

pub enum Loaded {
    Scene(Box<Scene>),
    Model(Model),
    Sky,
    Image { aspect_ratio: f32 },
}

pub struct Loading {
    pub path: PathBuf,
    /// The entity that the file was dropped on.
    pub onto: Option<EntityId>,
    progress: Progress,
    thread: std::io::Result<JoinHandle<Result<Loaded>>>,
}

impl Loading {
    /// Reads a scene, a project or a model as a scene of its own.
    pub fn open(path: PathBuf) -> Self {
        Self::start(path, None, read_scene)
    }

    /// Reads any file as what it is.
    pub fn import(path: PathBuf, onto: Option<EntityId>) -> Self {
        Self::start(path, onto, |path, progress| match files::extension(path).as_str() {
            kind if Scene::EXTENSIONS.contains(&kind) => read_scene(path, progress),
            kind if Model::EXTENSIONS.contains(&kind) => {
                Ok(Loaded::Model(Model::load_watched(path, progress)?))
            }
            "hdr" => Ok(Environment::load(path).map(|_| Loaded::Sky)?),
            _ => {
                let [width, height] = Image::load(path)?.size();
                Ok(Loaded::Image { aspect_ratio: width as f32 / height as f32 })
            }
        })
    }

    fn start(
        path: PathBuf,
        onto: Option<EntityId>,
        read: fn(&Path, &Progress) -> Result<Loaded>,
    ) -> Self {
        let progress = Progress::default();
        let (file, watched) = (path.clone(), progress.clone());
        let thread =
            thread::Builder::new().name("loader".into()).spawn(move || read(&file, &watched));
        Self { path, onto, progress, thread }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().map_or(true, JoinHandle::is_finished)
    }

    /// Waits for the result.
    pub fn finish(self) -> Result<Loaded> {
        let thread = self.thread.map_err(|cause| Failure::Loader(cause.to_string()))?;
        thread.join().map_err(|_| Failure::Loader("its thread panicked".into()))?
    }
}

fn read_scene(path: &Path, progress: &Progress) -> Result<Loaded> {
    Ok(Loaded::Scene(Box::new(Scene::load_watched(path, progress)?)))
}
