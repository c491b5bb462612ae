//! Saved data in scripts.

use rhai::{Array, Dynamic, Engine, Map};

use super::functions;
use crate::runtime::SavedValue;
use crate::runtime::saves::MAX_DEPTH;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::limits::MAX_SAVED_BYTES;
use crate::runtime::scripts::values::{ScriptResult, Vector, text};

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        call "save" |context, name: &str, value: Dynamic| context.save(text(name)?, &value)?;
        call "load" |context, name: &str, otherwise: Dynamic| {
            context.world.saves.get(name).map_or(otherwise, from_saved)
        };
        call "erase" |context, name: &str| context.world.saves.erase(name);
    }
}

impl ScriptContext {
    fn save(&mut self, name: &str, value: &Dynamic) -> ScriptResult<()> {
        let value = to_saved(value, 0)?;
        let all =
            self.world.saves.all().filter(|(other, _)| *other != name).chain([(name, &value)]);
        if all.map(|(name, value)| name.len() + size(value)).sum::<usize>() > MAX_SAVED_BYTES {
            return Err(format!("a game may save up to {} MiB", MAX_SAVED_BYTES >> 20).into());
        }
        self.world.saves.set(name, value);
        Ok(())
    }
}

/// About how many bytes a value takes in the file.
fn size(value: &SavedValue) -> usize {
    4 + match value {
        SavedValue::Text(text) => text.len(),
        SavedValue::Float(_) => 16,
        SavedValue::Vector(numbers) => 16 * numbers.len(),
        SavedValue::List(items) => items.iter().map(size).sum(),
        SavedValue::Map(map) => map.iter().map(|(key, value)| key.len() + size(value)).sum(),
        _ => 0,
    }
}

fn to_saved(value: &Dynamic, depth: usize) -> ScriptResult<SavedValue> {
    let inner = |value: &Dynamic| to_saved(value, depth + 1);
    Ok(match value {
        _ if depth > MAX_DEPTH => {
            return Err(format!("a saved value may be up to {MAX_DEPTH} levels deep").into());
        }
        _ if value.is_unit() => SavedValue::Nothing,
        _ if let Ok(truth) = value.as_bool() => truth.into(),
        _ if let Ok(whole) = value.as_int() => whole.into(),
        _ if let Some(number) = value.as_float().ok().filter(|number| number.is_finite()) => {
            number.into()
        }
        _ if value.is_string() || value.is_char() => value.to_string().into(),
        _ if let Some(vector) = value.read_lock::<Vector>() => {
            SavedValue::Vector(vector.numbers.as_slice()[..vector.count].into())
        }
        _ if let Some(items) = value.read_lock::<Array>() => {
            SavedValue::List(items.iter().map(inner).collect::<ScriptResult<_>>()?)
        }
        _ if let Some(map) = value.read_lock::<Map>() => SavedValue::Map(
            map.iter()
                .map(|(key, value)| Ok((key.to_string(), inner(value)?)))
                .collect::<ScriptResult<_>>()?,
        ),
        _ => {
            return Err(
                "only finite numbers, truth values, text, vectors, arrays and maps can be saved"
                    .into(),
            );
        }
    })
}

fn from_saved(value: SavedValue) -> Dynamic {
    match value {
        SavedValue::Nothing => Dynamic::UNIT,
        SavedValue::Bool(truth) => truth.into(),
        SavedValue::Int(whole) => whole.into(),
        SavedValue::Float(number) => number.into(),
        SavedValue::Text(text) => text.into(),
        SavedValue::Vector(numbers) => Dynamic::from(Vector::new(&numbers)),
        SavedValue::List(items) => items.into_iter().map(from_saved).collect::<Array>().into(),
        SavedValue::Map(map) => map
            .into_iter()
            .map(|(key, value)| (key.into(), from_saved(value)))
            .collect::<Map>()
            .into(),
    }
}
