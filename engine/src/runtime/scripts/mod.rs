//! Rhai scripts. Each file is a class, and each entity that names it gets an instance, which is a
//! [`Behaviour`]. `docs/scripting.md` is their manual.

mod api;
mod class;
mod host;
mod instance;
mod limits;
mod memory;
mod metering;
mod values;

use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) use class::Class;
pub(crate) use host::Host;
use instance::Script;
use rustc_hash::FxHashMap;

use super::{Behaviour, World};
use crate::asset::Watcher;
use crate::scene::{AssetFolders, ComponentKind, Scene};

/// The classes of one run.
#[derive(Default)]
pub(super) struct Scripts {
    /// It is made for the first script, and keeps what scripts share from scene to scene.
    host: OnceCell<Rc<Host>>,
    folders: AssetFolders,
    kinds: Vec<ComponentKind>,
    /// `None` is a class that has no file.
    classes: FxHashMap<String, Option<Rc<Class>>>,
    watcher: Watcher,
}

impl Scripts {
    pub fn enter(&mut self, scene: &Scene, kinds: &[ComponentKind]) {
        self.folders = AssetFolders::of(scene.path());
        self.kinds = kinds.into();
        self.classes.clear();
        if let Some(host) = self.host.get() {
            host.enter(&self.folders, &self.kinds, scene);
        }
    }

    pub fn instantiate(
        &mut self,
        class_name: &str,
        scene: &mut Scene,
    ) -> Option<Box<dyn Behaviour>> {
        let host = self.host.get_or_init(|| {
            let host = Host::new();
            host.enter(&self.folders, &self.kinds, scene);
            host
        });
        if !self.classes.contains_key(class_name) {
            let class = Class::find(&self.folders, class_name).map_err(|cause| scene.warn(cause));
            let class = class.ok().map(|path| Class::new(path, &mut self.watcher));
            if let Some(Err(error)) = class.as_ref().map(|class| class.compile(host)) {
                scene.warn(error);
            }
            self.classes.insert(class_name.into(), class.map(Rc::new));
        }
        let class = self.classes.get(class_name)?.clone()?;
        Some(Box::new(Script::new(host.clone(), class)))
    }

    /// Reloads the files that have been saved. One that does not compile keeps its last good code.
    pub fn begin_step(&mut self, scene: &mut Scene) {
        let Some(host) = self.host.get() else { return };
        host.begin_step();
        self.classes.values().flatten().for_each(|class| class.runaways.set(0));
        for class in self.classes.values().flatten().filter(|class| class.was_saved()) {
            match class.compile(host) {
                Ok(()) => log::info!("reloaded {}", class.path.display()),
                Err(error) => scene.warn(error),
            }
        }
    }

    pub fn deliver_messages(&mut self, world: &mut World) {
        if let Some(host) = self.host.get() {
            instance::deliver_messages(host, world);
        }
    }
}
