//! What keeps a stranger's script harmless.
//!
//! Rhai is built without modules, clocks and its optimiser, which would work constants out before any
//! limit applies. It has no files, processes or network of its own. So all that is left to bound is
//! time, memory and the stack. The only files that a script can name are scenes, sounds and images in
//! its project: see `AssetFolders`.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult};
use web_time::{Duration, Instant};

use super::memory::{self, Meter};

/// For one call. This is what stops a loop, and it does so alike on every machine.
const MAX_OPERATIONS: u64 = 30_000_000;
/// For one call whose operations are few, but each slow.
const MAX_TIME: Duration = Duration::from_secs(10);
/// A main thread on Windows has twice this.
const MAX_STACK_BYTES: usize = 512 << 10;
const OPERATIONS_BETWEEN_CHECKS: u64 = 16;
/// For text that a script hands to the engine, such as a label or a tag.
pub(super) const MAX_TEXT_BYTES: usize = 16_384;
/// More than the scene had at its start.
pub(super) const MAX_SPAWNED: usize = 20_000;
pub(super) const MAX_MESSAGES_IN_A_STEP: usize = 10_000;
pub(super) const MAX_LINES_IN_A_STEP: usize = 20;
pub(super) const MAX_SHARED_VALUES: usize = 1000;

/// Why a call was cut short.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Excess {
    Time,
    Stack,
    Memory,
}

impl Excess {
    pub fn of(error: &EvalAltResult) -> Option<Self> {
        match error.unwrap_inner() {
            EvalAltResult::ErrorTerminated(token, _) => token.clone().try_cast(),
            EvalAltResult::ErrorStackOverflow(_) => Some(Self::Stack),
            _ => None,
        }
    }

    /// A script cannot `catch` this error.
    pub fn error(self) -> Box<EvalAltResult> {
        EvalAltResult::ErrorTerminated(Dynamic::from(self), rhai::Position::NONE).into()
    }

    pub fn describe(self) -> String {
        match self {
            Self::Time => "this ran for too long: is the loop endless?".into(),
            Self::Stack => "stack overflow: does a function call itself without end?".into(),
            Self::Memory => memory::describe_limits(),
        }
    }
}

/// What the call that is running has used.
pub(super) struct Usage {
    pub memory: Meter,
    operations: Cell<u64>,
    started: Cell<Instant>,
    stack_start: Cell<usize>,
    /// The call gets one such share of the operations and of the time.
    shares: Cell<u32>,
}

impl Usage {
    pub fn new() -> Self {
        Self {
            memory: Meter::default(),
            operations: Cell::new(0),
            started: Cell::new(Instant::now()),
            stack_start: Cell::new(0),
            shares: Cell::new(1),
        }
    }

    /// `runaways` is how many entities of the same class have run away in this step. Each halves
    /// what the next may take, so that a thousand are stopped about as soon as a few.
    pub fn begin_call(&self, runaways: u32) {
        self.memory.reset();
        self.operations.set(0);
        self.started.set(Instant::now());
        self.stack_start.set(stack_position());
        self.shares.set(1 << runaways.min(10));
    }

    fn count_operation(&self) -> Result<(), Excess> {
        self.operations.update(|count| count + 1);
        let (operations, shares) = (self.operations.get(), self.shares.get());
        if stack_position().abs_diff(self.stack_start.get()) > MAX_STACK_BYTES {
            return Err(Excess::Stack);
        }
        if !operations.is_multiple_of(OPERATIONS_BETWEEN_CHECKS) {
            return Ok(());
        }
        if operations * u64::from(shares) > MAX_OPERATIONS
            || self.started.get().elapsed() > MAX_TIME / shares.min(32)
        {
            return Err(Excess::Time);
        }
        // Each of them may have added a number to an array.
        self.memory.add(OPERATIONS_BETWEEN_CHECKS as usize * size_of::<Dynamic>())
    }
}

fn stack_position() -> usize {
    let on_the_stack = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&on_the_stack)).addr()
}

pub(super) fn apply(engine: &mut Engine, usage: &Rc<Usage>) {
    engine
        .set_max_variables(1000)
        // The stack's size is what limits calls.
        .set_max_call_levels(usize::MAX)
        // Left alone, these differ between debug and release builds.
        .set_max_expr_depths(64, 48);
    let own = usage.clone();
    engine.on_progress(move |_| own.count_operation().err().map(Dynamic::from));
    memory::register(engine, usage);
    // What is curried into a function pointer counts against no limit.
    engine.disable_symbol("eval").disable_symbol("curry");
    let refuse =
        || Err::<(), Box<EvalAltResult>>("a script cannot sleep: count time in `on_update`".into());
    engine
        .register_fn("sleep", move |_: i64| refuse())
        .register_fn("sleep", move |_: f64| refuse());
}
