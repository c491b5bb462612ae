//! Measures and limits the memory that scripts use.
//!
//! Rhai's own limits measure a whole array at every write to it, and leave out the keys of maps. So
//! they are off, and each value is measured as it is made or copied: see `metering.rs`. That takes
//! no longer than making it did.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Array, Blob, Dynamic, Engine, ImmutableString, Map};

use super::limits::{LimitExceeded, Usage};
use super::values::ScriptResult;

/// The name of the script function that measures a value and returns it unchanged.
pub(super) const MEASURE: &str = "measured";

/// The limit for one value with all of its contents, and for all of one entity's variables.
const MAX_VALUE_BYTES: usize = 64 << 20;
/// The limit for one string. Splitting a string can make it take 64 times as much.
const MAX_STRING_BYTES: usize = 1 << 20;
/// The deepest nesting of values. Rhai copies, prints and frees them by recursion, so this protects
/// the stack.
const MAX_DEPTH: usize = 256;
/// The limit for the memory that one call holds at a time.
const MAX_CALL_BYTES: usize = 128 << 20;
/// The limit for all entities' variables together.
pub(super) const MAX_KEPT_BYTES: usize = 256 << 20;
const BYTES_BETWEEN_CHECKS: usize = 16 << 20;

// The approximate overhead of each container. A map's nodes have room for eleven entries.
const LIST_BYTES: usize = 48;
const MAP_BYTES: usize = 512;
const ENTRY_BYTES: usize = 64;

/// Counts the memory that the running call allocates.
#[derive(Default)]
pub(super) struct Meter {
    /// The bytes that the call has allocated, including those that it has freed since.
    made: Cell<usize>,
    /// The size of the process at the first check.
    baseline: Cell<Option<usize>>,
}

impl Meter {
    pub fn reset(&self) {
        self.made.set(0);
        self.baseline.set(None);
    }

    pub fn made(&self) -> usize {
        self.made.get()
    }

    /// Counts an allocation. Rhai does not report when a value is dropped, so once a call has
    /// allocated more than it may hold, this asks the system whether the process has really grown
    /// by that much.
    pub fn add(&self, bytes: usize) -> Result<(), LimitExceeded> {
        let before = self.made.get();
        let made = before.saturating_add(bytes);
        self.made.set(made);
        if made / BYTES_BETWEEN_CHECKS == before / BYTES_BETWEEN_CHECKS && made < usize::MAX {
            return Ok(());
        }
        let size = process_size();
        self.baseline.update(|baseline| baseline.or(size));
        let growth = size.zip(self.baseline.get()).map(|(now, then)| now.saturating_sub(then));
        if growth.unwrap_or(made).min(made) > MAX_CALL_BYTES {
            Err(LimitExceeded::Memory)
        } else {
            Ok(())
        }
    }

    /// Counts `count` items of `each` bytes, before they are allocated. A negative count means
    /// none.
    fn reserve(&self, count: i64, each: usize) -> ScriptResult<usize> {
        let count = usize::try_from(count.max(0)).unwrap_or(usize::MAX);
        let bytes = Some(count.saturating_mul(each)).filter(|bytes| *bytes <= MAX_VALUE_BYTES);
        bytes
            .ok_or(LimitExceeded::Memory)
            .and_then(|bytes| self.add(bytes))
            .map_err(LimitExceeded::error)?;
        Ok(count)
    }
}

fn process_size() -> Option<usize> {
    #[cfg(target_arch = "wasm32")]
    return Some(core::arch::wasm32::memory_size(0) << 16);
    #[cfg(not(target_arch = "wasm32"))]
    memory_stats::memory_stats().map(|stats| stats.physical_mem)
}

pub(super) fn describe_limits() -> String {
    format!(
        "this takes too much memory: an entity's variables may take {} MiB and go {MAX_DEPTH} levels \
         deep, a string may take {} MiB, and a call may hold {} MiB more",
        MAX_VALUE_BYTES >> 20,
        MAX_STRING_BYTES >> 20,
        MAX_CALL_BYTES >> 20
    )
}

/// Returns a value's approximate size on the heap, or an error if it is too large or nested too
/// deeply.
pub(super) fn measure(value: &Dynamic) -> Result<usize, LimitExceeded> {
    heap_bytes(value, MAX_DEPTH)
        .filter(|bytes| *bytes <= MAX_VALUE_BYTES)
        .ok_or(LimitExceeded::Memory)
}

fn heap_bytes(value: &Dynamic, depth_left: usize) -> Option<usize> {
    if value.is_int() || value.is_float() {
        return Some(0);
    }
    let inner = |value: &Dynamic| heap_bytes(value, depth_left.checked_sub(1)?);
    if let Ok(array) = value.as_array_ref() {
        let start = LIST_BYTES + size_of_val(array.as_slice());
        array.iter().try_fold(start, |sum, item| sum.checked_add(inner(item)?))
    } else if let Ok(map) = value.as_map_ref() {
        let map: &Map = &map;
        map.iter().try_fold(MAP_BYTES, |sum, (key, value)| {
            sum.checked_add(ENTRY_BYTES + key.len())?.checked_add(inner(value)?)
        })
    } else if let Ok(text) = value.as_immutable_string_ref() {
        (text.len() <= MAX_STRING_BYTES).then(|| LIST_BYTES + text.len())
    } else if let Ok(blob) = value.as_blob_ref() {
        Some(LIST_BYTES + blob.len())
    } else {
        Some(if value.is_variant() { LIST_BYTES } else { 0 })
    }
}

/// Registers [`MEASURE`], and replaces the few of Rhai's functions that can make a huge value from
/// a small one. Our versions check the size before they allocate.
pub(super) fn register(engine: &mut Engine, usage: &Rc<Usage>) {
    macro_rules! metered {
        ($($name:expr => |$meter:ident, $($parameter:ident: $type:ty),*| $body:expr;)*) => {$({
            let usage = usage.clone();
            engine.register_fn($name, move |$($parameter: $type),*| -> ScriptResult<_> {
                let $meter = &usage.memory;
                Ok($body)
            });
        })*};
    }
    metered! {
        MEASURE => |meter, value: Dynamic| {
            measure(&value).and_then(|bytes| meter.add(bytes)).map_err(LimitExceeded::error)?;
            value
        };
        "blob" => |meter, length: i64| Blob::from_iter(std::iter::repeat_n(0, meter.reserve(length, 1)?));
        "blob" => |meter, length: i64, byte: i64| Blob::from_iter(std::iter::repeat_n(byte as u8, meter.reserve(length, 1)?));
        "pad" => |meter, blob: &mut Blob, length: i64, byte: i64| {
            blob.resize(meter.reserve(length, 1)?.max(blob.len()), byte as u8);
        };
        "pad" => |meter, array: &mut Array, length: i64, item: Dynamic| {
            let each = size_of::<Dynamic>() + measure(&item).map_err(LimitExceeded::error)?;
            array.resize(meter.reserve(length, each)?.max(array.len()), item);
        };
        "pad" => |meter, text: &mut ImmutableString, length: i64, letter: char| pad(meter, text, length, &letter.to_string())?;
        "pad" => |meter, text: &mut ImmutableString, length: i64, letters: &str| pad(meter, text, length, letters)?;
        "replace" => |meter, text: &mut ImmutableString, old: char, new: &str| replace(meter, text, &old.to_string(), new)?;
        "replace" => |meter, text: &mut ImmutableString, old: &str, new: &str| replace(meter, text, old, new)?;
    }
}

fn pad(meter: &Meter, text: &mut ImmutableString, length: i64, letters: &str) -> ScriptResult<()> {
    let missing = meter.reserve(length, size_of::<char>())?.saturating_sub(text.chars().count());
    text.make_mut().extend(letters.chars().cycle().take(missing));
    check_length(text)
}

fn replace(meter: &Meter, text: &mut ImmutableString, old: &str, new: &str) -> ScriptResult<()> {
    if !text.is_empty() {
        meter.add(text.len()).map_err(LimitExceeded::error)?;
        meter.reserve(text.matches(old).count() as i64, new.len())?;
        *text = text.replace(old, new).into();
    }
    check_length(text)
}

fn check_length(text: &str) -> ScriptResult<()> {
    if text.len() <= MAX_STRING_BYTES { Ok(()) } else { Err(LimitExceeded::Memory.error()) }
}
