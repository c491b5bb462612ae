//! The limits that keep an untrusted script harmless.
//!
//! Rhai is built without clocks and its optimiser, which would work constants out before any
//! limit applies. It has no files, processes or network of its own. So all that is left to bound is
//! time, memory and the stack. The only files that a script can name are scripts, scenes, sounds
//! and images in its project: see `AssetFolders`.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult};
use web_time::{Duration, Instant};

use super::memory::{self, Meter};

/// The most operations in one call. This is what stops an endless loop, at the same point on every
/// machine.
const MAX_OPERATIONS: u64 = 30_000_000;
/// The longest time for one call. This stops a call whose operations are few but slow.
const MAX_TIME: Duration = Duration::from_secs(10);
/// The most stack that one call may use: five eighths of what a main thread has on Windows.
const MAX_STACK_BYTES: usize = 640 << 10;
const OPERATIONS_BETWEEN_CHECKS: u64 = 16;
/// The memory charged for numbers, which are not measured. Adding one to an array takes two
/// operations or more, so [`MAX_OPERATIONS`] bounds them too. A whole call's charge must stay under
/// its memory limit, or a loop that allocates nothing is blamed for what other threads allocate.
const BYTES_PER_OPERATION: usize = size_of::<Dynamic>() / 4;
/// The longest text that a script may hand to the engine, such as a label or a tag.
pub(super) const MAX_TEXT_BYTES: usize = 16_384;
/// The most entities that scripts may add to those that the scene started with.
pub(super) const MAX_SPAWNED: usize = 20_000;
pub(super) const MAX_MESSAGES_IN_A_STEP: usize = 10_000;
pub(super) const MAX_LINES_IN_A_STEP: usize = 20;
pub(super) const MAX_TIMERS: usize = 100_000;
/// The most that a game's saved values may take together. Browsers keep about this much for a site.
pub(super) const MAX_SAVED_BYTES: usize = 4 << 20;
pub(super) const MAX_SHARED_VALUES: usize = 1000;

/// Why a call was cut short.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LimitExceeded {
    Time,
    Stack,
    Memory,
}

impl LimitExceeded {
    pub fn of(error: &EvalAltResult) -> Option<Self> {
        match error.unwrap_inner() {
            EvalAltResult::ErrorTerminated(token, _) => token.clone().try_cast(),
            EvalAltResult::ErrorStackOverflow(_) => Some(Self::Stack),
            _ => None,
        }
    }

    /// Converts this to a Rhai error that a script cannot `catch`.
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

/// The resources that the running call has used.
pub(super) struct Usage {
    pub memory: Meter,
    operations: Cell<u64>,
    started: Cell<Instant>,
    stack_start: Cell<usize>,
    /// The call's limits on operations and time are divided by this.
    divisor: Cell<u32>,
}

impl Usage {
    pub fn new() -> Self {
        Self {
            memory: Meter::default(),
            operations: Cell::new(0),
            started: Cell::new(Instant::now()),
            stack_start: Cell::new(0),
            divisor: Cell::new(1),
        }
    }

    /// Resets the counters for a new call. `runaways` is how many entities of the same class have
    /// exceeded a limit in this step. Each one halves the next call's limits, so a thousand endless
    /// loops are stopped almost as fast as a few.
    pub fn begin_call(&self, runaways: u32) {
        self.memory.reset();
        self.operations.set(0);
        self.started.set(Instant::now());
        self.stack_start.set(stack_position());
        self.divisor.set(1 << runaways.min(10));
    }

    fn count_operation(&self) -> Result<(), LimitExceeded> {
        self.operations.update(|count| count + 1);
        let (operations, divisor) = (self.operations.get(), self.divisor.get());
        if stack_position().abs_diff(self.stack_start.get()) > MAX_STACK_BYTES {
            return Err(LimitExceeded::Stack);
        }
        if !operations.is_multiple_of(OPERATIONS_BETWEEN_CHECKS) {
            return Ok(());
        }
        if operations * u64::from(divisor) > MAX_OPERATIONS
            || self.started.get().elapsed() > MAX_TIME / divisor.min(32)
        {
            return Err(LimitExceeded::Time);
        }
        self.memory.add(OPERATIONS_BETWEEN_CHECKS as usize * BYTES_PER_OPERATION)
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
    let counter = usage.clone();
    engine.on_progress(move |_| counter.count_operation().err().map(Dynamic::from));
    memory::register(engine, usage);
    // Values that are curried into a function pointer would escape the memory limits.
    engine.disable_symbol("eval").disable_symbol("curry");
    let refuse =
        || Err::<(), Box<EvalAltResult>>("a script cannot sleep: count time in `on_update`".into());
    engine
        .register_fn("sleep", move |_: i64| refuse())
        .register_fn("sleep", move |_: f64| refuse());
}
