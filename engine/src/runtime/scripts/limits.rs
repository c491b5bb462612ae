//! What keeps a stranger's script harmless.
//!
//! Rhai is built without modules and clocks, and has no files, processes or network of its own. So
//! all that is left to bound is time and memory. The only files that a script can name are scenes,
//! sounds and images in its project: see `AssetFolders`.

use std::cell::Cell;
use std::rc::Rc;
use web_time::{Duration, Instant};

use rhai::{Array, Blob, Dynamic, Engine, EvalAltResult, ImmutableString, Map};

/// For one call. This is what stops a loop, and it does so alike on every machine.
const MAX_OPERATIONS: u64 = 1_000_000;
/// For one call whose operations are few, but each slow.
const MAX_TIME: Duration = Duration::from_secs(2);
const MAX_STRING_BYTES: usize = 16_384;
/// For one value, with all that is inside it. Rhai follows nested values by recursion, so these also
/// keep it within the stack.
const MAX_ARRAY_ITEMS: usize = 4096;
const MAX_MAP_ENTRIES: usize = 512;
/// For what an instance keeps from call to call.
const MAX_DEPTH: usize = 32;
/// For all instances together.
pub(super) const MAX_BYTES: usize = 256 << 20;
/// More than the scene had at its start.
pub(super) const MAX_SPAWNED: usize = 20_000;
pub(super) const MAX_MESSAGES_IN_A_STEP: usize = 10_000;
pub(super) const MAX_LINES_IN_A_STEP: usize = 20;
pub(super) const MAX_SHARED_VALUES: usize = 1000;

/// `started` is when the call that is running began.
pub(super) fn apply(engine: &mut Engine, started: Rc<Cell<Instant>>) {
    engine
        .set_max_operations(MAX_OPERATIONS)
        .set_max_string_size(MAX_STRING_BYTES)
        .set_max_array_size(MAX_ARRAY_ITEMS)
        .set_max_map_size(MAX_MAP_ENTRIES)
        .set_max_variables(200)
        // Left alone, these two differ between debug and release builds.
        .set_max_call_levels(24)
        .set_max_expr_depths(64, 48);
    engine.on_progress(move |operations| {
        (operations % 64 == 0 && started.get().elapsed() > MAX_TIME).then_some(Dynamic::UNIT)
    });
    // What is curried into a function pointer counts against no limit.
    engine.disable_symbol("eval").disable_symbol("curry");
    let refuse =
        || Err::<(), Box<EvalAltResult>>("a script cannot sleep: count time in `on_update`".into());
    engine
        .register_fn("sleep", move |_: i64| refuse())
        .register_fn("sleep", move |_: f64| refuse());
}

pub(super) fn is_runaway(error: &EvalAltResult) -> bool {
    use EvalAltResult::{ErrorTerminated, ErrorTooManyOperations};
    matches!(error.unwrap_inner(), ErrorTooManyOperations(_) | ErrorTerminated(..))
}

pub(super) fn too_much_data() -> String {
    format!(
        "this takes too much memory: a value holds up to {MAX_ARRAY_ITEMS} array items, \
         {MAX_MAP_ENTRIES} map entries and {MAX_STRING_BYTES} bytes of text, {MAX_DEPTH} levels deep"
    )
}

/// About how many bytes a value takes, unless it is nested too deeply.
pub(super) fn measure(value: &Dynamic) -> Result<usize, String> {
    bytes_of(value, MAX_DEPTH).ok_or_else(too_much_data)
}

fn bytes_of(value: &Dynamic, depth_left: usize) -> Option<usize> {
    let inner = |value: &Dynamic| bytes_of(value, depth_left.checked_sub(1)?);
    let contents = if let Some(array) = value.read_lock::<Array>() {
        array.iter().map(inner).sum::<Option<_>>()?
    } else if let Some(map) = value.read_lock::<Map>() {
        map.iter().map(|(key, value)| Some(key.len() + inner(value)?)).sum::<Option<_>>()?
    } else {
        let text = value.read_lock::<ImmutableString>().map(|text| text.len());
        text.or(value.read_lock::<Blob>().map(|blob| blob.len())).unwrap_or(0)
    };
    Some(size_of::<Dynamic>() + contents)
}
