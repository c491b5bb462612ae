//! The Rhai engine, and all that its functions can reach.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use rhai::{Dynamic, Engine, ImmutableString};
use rustc_hash::FxHashMap;

use super::AssetFolders;
use super::instance::State;
use super::limits::Usage;
use super::values::{self, Outcome};
use super::{api, limits};
use crate::runtime::World;
use crate::scene::{ComponentKind, EntityId, Scene, ScriptValue};

pub(crate) struct Host {
    pub(super) engine: Engine,
    pub(super) reach: Shared,
    pub(super) usage: Rc<Usage>,
    /// To deliver messages to.
    pub(super) instances: RefCell<FxHashMap<EntityId, Weak<RefCell<State>>>>,
    /// What all instances hold.
    pub(super) bytes: Cell<usize>,
}

pub(super) type Shared = Rc<RefCell<Reach>>;

/// Rhai's functions cannot borrow. So for each call the world is swapped in here, and then out again.
pub(super) struct Reach {
    pub world: World,
    pub folders: AssetFolders,
    pub found: FxHashMap<ImmutableString, PathBuf>,
    pub kinds: Vec<ComponentKind>,
    pub prefabs: FxHashMap<PathBuf, Scene>,
    pub max_entities: usize,
    /// To whom, the function's name, and its argument.
    pub messages: VecDeque<(EntityId, ImmutableString, Option<ScriptValue>)>,
    pub messages_left: usize,
    pub lines_left: usize,
    pub shared_values: FxHashMap<ImmutableString, ScriptValue>,
}

impl Host {
    pub fn new() -> Rc<Self> {
        let reach = Rc::new(RefCell::new(Reach {
            world: World::new(Scene::default()),
            folders: AssetFolders::default(),
            found: FxHashMap::default(),
            kinds: Vec::new(),
            prefabs: FxHashMap::default(),
            max_entities: 0,
            messages: VecDeque::new(),
            messages_left: limits::MAX_MESSAGES_IN_A_STEP,
            lines_left: limits::MAX_LINES_IN_A_STEP,
            shared_values: FxHashMap::default(),
        }));
        let (mut engine, usage) = (Engine::new(), Rc::new(Usage::new()));
        engine.set_fail_on_invalid_map_property(true);
        limits::apply(&mut engine, &usage);
        api::register(&mut engine, &reach);
        Rc::new(Self { engine, reach, usage, instances: RefCell::default(), bytes: Cell::new(0) })
    }

    pub(super) fn enter(&self, folders: &AssetFolders, kinds: &[ComponentKind], scene: &Scene) {
        let mut reach = self.reach.borrow_mut();
        reach.folders = folders.clone();
        reach.kinds = kinds.into();
        reach.max_entities = scene.entities().len() + limits::MAX_SPAWNED;
        reach.found.clear();
        reach.prefabs.clear();
        reach.messages.clear();
    }

    pub(super) fn begin_step(&self) {
        let mut reach = self.reach.borrow_mut();
        reach.messages_left = limits::MAX_MESSAGES_IN_A_STEP;
        reach.lines_left = limits::MAX_LINES_IN_A_STEP;
    }

    /// Runs some script, within its limits. Not even a panic in Rhai gets past this.
    pub(super) fn limited<T>(
        &self,
        runaways: u32,
        run: impl FnOnce(&Engine) -> Outcome<T>,
    ) -> Outcome<T> {
        self.usage.begin_call(runaways);
        let result = panic::catch_unwind(AssertUnwindSafe(|| run(&self.engine)));
        result.unwrap_or_else(|_| Err("Rhai failed on this call".into()))
    }

    /// Runs some script [within its limits](Self::limited), with the world in reach.
    pub(super) fn in_world(
        &self,
        world: &mut World,
        runaways: u32,
        run: impl FnOnce(&Engine) -> Outcome<Dynamic>,
    ) -> Outcome<()> {
        std::mem::swap(world, &mut self.reach.borrow_mut().world);
        let result = self.limited(runaways, run);
        std::mem::swap(world, &mut self.reach.borrow_mut().world);
        result.map(drop)
    }
}

impl Reach {
    /// A file that a script names.
    pub fn file(&mut self, name: &ImmutableString) -> Outcome<PathBuf> {
        if let Some(path) = self.found.get(name) {
            return Ok(path.clone());
        }
        let missing =
            || format!("there is no `{name}` beside the scene or in its project's asset folder");
        let path = self.folders.find(values::text(name)?).ok_or_else(missing)?;
        // One file has endless spellings.
        if self.found.len() < limits::MAX_SHARED_VALUES {
            self.found.insert(name.clone(), path.clone());
        }
        Ok(path)
    }
}
