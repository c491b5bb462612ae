//! The Rhai engine, and the state that its functions share.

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
use super::modules::{Modules, Resolver};
use super::values::{self, ScriptResult};
use super::{api, limits};
use crate::runtime::World;
use crate::scene::{EntityId, Scene, ScriptValue};

pub(crate) struct Host {
    pub(super) engine: Engine,
    pub(super) context: SharedContext,
    pub(super) usage: Rc<Usage>,
    pub(super) modules: Rc<RefCell<Modules>>,
    /// The running script of each entity, for delivering messages.
    pub(super) instances: RefCell<FxHashMap<EntityId, Weak<RefCell<State>>>>,
    /// The total size of all instances' variables, in bytes.
    pub(super) bytes: Cell<usize>,
}

pub(super) type SharedContext = Rc<RefCell<ScriptContext>>;

/// The state that script functions work on. Rhai's functions cannot borrow, so the world is swapped
/// in here for each call, and out again afterwards.
pub(super) struct ScriptContext {
    pub world: World,
    pub folders: AssetFolders,
    /// A cache from the names that scripts use to their files.
    pub found: FxHashMap<ImmutableString, PathBuf>,
    /// The entity whose script is running.
    pub entity: Option<EntityId>,
    pub max_entities: usize,
    /// Messages that await delivery: the recipient, the function's name, and its argument.
    pub messages: VecDeque<(EntityId, ImmutableString, Option<ScriptValue>)>,
    pub messages_left: usize,
    pub lines_left: usize,
    pub shared_values: FxHashMap<ImmutableString, ScriptValue>,
}

impl Host {
    pub fn new() -> Rc<Self> {
        let context = Rc::new(RefCell::new(ScriptContext {
            world: World::new(Scene::default()),
            folders: AssetFolders::default(),
            found: FxHashMap::default(),
            entity: None,
            max_entities: 0,
            messages: VecDeque::new(),
            messages_left: limits::MAX_MESSAGES_IN_A_STEP,
            lines_left: limits::MAX_LINES_IN_A_STEP,
            shared_values: FxHashMap::default(),
        }));
        let (mut engine, usage) = (Engine::new(), Rc::new(Usage::new()));
        engine.set_fail_on_invalid_map_property(true);
        limits::apply(&mut engine, &usage);
        api::register(&mut engine, &context);
        let modules = Rc::<RefCell<Modules>>::default();
        engine.set_module_resolver(Resolver(modules.clone()));
        Rc::new(Self {
            engine,
            context,
            usage,
            modules,
            instances: RefCell::default(),
            bytes: Cell::new(0),
        })
    }

    pub(crate) fn enter(&self, folders: &AssetFolders, scene: &Scene) {
        self.modules.borrow_mut().reset(folders.clone());
        let mut context = self.context.borrow_mut();
        context.folders = folders.clone();
        context.max_entities = scene.entities().len() + limits::MAX_SPAWNED;
        context.found.clear();
        context.messages.clear();
    }

    pub(super) fn begin_step(&self) {
        let mut context = self.context.borrow_mut();
        context.messages_left = limits::MAX_MESSAGES_IN_A_STEP;
        context.lines_left = limits::MAX_LINES_IN_A_STEP;
    }

    /// Runs script code within its time and memory limits. A panic in Rhai becomes an error.
    pub(super) fn limited<T>(
        &self,
        runaways: u32,
        run: impl FnOnce(&Engine) -> ScriptResult<T>,
    ) -> ScriptResult<T> {
        self.usage.begin_call(runaways);
        let result = panic::catch_unwind(AssertUnwindSafe(|| run(&self.engine)));
        result.unwrap_or_else(|_| Err("the Rhai interpreter panicked in this call".into()))
    }

    /// Runs script code [within its limits](Self::limited), with access to the world.
    pub(super) fn in_world(
        &self,
        (entity, world): (EntityId, &mut World),
        runaways: u32,
        run: impl FnOnce(&Engine) -> ScriptResult<Dynamic>,
    ) -> ScriptResult<()> {
        self.context.borrow_mut().entity = Some(entity);
        std::mem::swap(world, &mut self.context.borrow_mut().world);
        let result = self.limited(runaways, run);
        std::mem::swap(world, &mut self.context.borrow_mut().world);
        result.map(drop)
    }
}

impl ScriptContext {
    /// Finds a file that a script names.
    pub fn file(&mut self, name: &ImmutableString) -> ScriptResult<PathBuf> {
        if let Some(path) = self.found.get(name) {
            return Ok(path.clone());
        }
        let missing =
            || format!("there is no `{name}` beside the scene or in its project's asset folder");
        let path = self.folders.find(values::text(name)?).ok_or_else(missing)?;
        // A script can spell one file in endless ways, so the cache is bounded.
        if self.found.len() < limits::MAX_SHARED_VALUES {
            self.found.insert(name.clone(), path.clone());
        }
        Ok(path)
    }
}
