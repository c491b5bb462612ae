//! Rhai scripts. Each file is a class, and each entity that names it gets an instance, which is a
//! [`Behaviour`]. `docs/scripting.md` is their manual.

mod api;
mod callbacks;
mod class;
mod folders;
mod host;
mod instance;
mod limits;
mod memory;
mod metering;
mod modules;
mod values;

use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) use class::Class;
pub(crate) use folders::AssetFolders;
pub(crate) use host::Host;
use instance::Script;
use rustc_hash::FxHashMap;

use super::{Behaviour, World};
use crate::scene::Scene;

/// The classes of one run.
#[derive(Default)]
pub(super) struct Scripts {
    /// Created for the first script. It keeps the values that scripts share from scene to scene.
    host: OnceCell<Rc<Host>>,
    folders: AssetFolders,
    /// The classes by name. A class that has no file is `None`.
    classes: FxHashMap<String, Option<Rc<Class>>>,
    /// The classes that earlier scenes compiled, kept for reuse.
    earlier: Vec<Rc<Class>>,
}

impl Scripts {
    /// Prepares for a new scene.
    pub fn enter(&mut self, scene: &Scene) {
        self.folders = AssetFolders::of(scene.path());
        self.earlier.extend(self.classes.drain().filter_map(|(_, class)| class));
        if let Some(host) = self.host.get() {
            host.enter(&self.folders, scene);
        }
    }

    pub fn instantiate(
        &mut self,
        class_name: &str,
        scene: &mut Scene,
    ) -> Option<Box<dyn Behaviour>> {
        let host = self.host.get_or_init(|| {
            let host = Host::new();
            host.enter(&self.folders, scene);
            host
        });
        if !self.classes.contains_key(class_name) {
            let class = Class::find(&self.folders, class_name).map_err(|cause| scene.warn(cause));
            let class = class.ok().map(|path| {
                let earlier = self.earlier.extract_if(.., |class| class.path == path).last();
                let is_good =
                    |class: &Rc<Class>| class.code().is_some() && !class.watch.borrow().is_stale();
                earlier.filter(is_good).unwrap_or_else(|| {
                    let class = Class::new(path);
                    for warning in class.compile(host).unwrap_or_else(|error| vec![error]) {
                        scene.warn(warning);
                    }
                    Rc::new(class)
                })
            });
            self.classes.insert(class_name.into(), class);
        }
        let class = self.classes.get(class_name)?.clone()?;
        Some(Box::new(Script::new(host.clone(), class)))
    }

    /// Reloads the files that have been saved. One that does not compile keeps its last good code.
    pub fn begin_step(&mut self, scene: &mut Scene) {
        let Some(host) = self.host.get() else { return };
        host.begin_step();
        for class in self.classes.values().flatten() {
            class.runaways.set(0);
        }
        for class in self.classes.values().flatten().filter(|class| class.was_saved()) {
            match class.compile(host) {
                Ok(warnings) => {
                    log::info!("reloaded {}", class.path.display());
                    for warning in warnings {
                        scene.warn(warning);
                    }
                }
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
