//! Conversions between the engine's values and Rhai's.

use nalgebra_glm::{Vec2, Vec3, Vec4};
use rhai::{Dynamic, EvalAltResult};

use super::limits::MAX_TEXT_BYTES;
use crate::scene::{EntityId, ScriptValue};

pub(super) type ScriptResult<T> = Result<T, Box<EvalAltResult>>;

/// A script's reference to an entity. It may be empty, or refer to an entity that has been
/// destroyed.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entity(pub Option<EntityId>);

/// A script's vector of two, three or four numbers. The unused ones are zero, and a colour uses all
/// four.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Vector {
    pub numbers: Vec4,
    pub count: usize,
    /// Whether it came from `rgb` or `rgba`, so that the editor offers a colour picker for it.
    pub is_color: bool,
}

impl Vector {
    pub fn new(given: &[f32]) -> Self {
        let numbers = Vec4::from_fn(|axis, _| given.get(axis).copied().unwrap_or(0.0));
        Self { numbers, count: given.len().min(4), is_color: false }
    }

    /// Overwrites as many of `numbers` as this vector has. So a `vec2` moves an entity and leaves
    /// its z alone.
    pub fn write_to(self, numbers: &mut [f32]) -> ScriptResult<()> {
        if !self.numbers.iter().all(|number| number.is_finite()) {
            return Err("this vector has a number that is not finite".into());
        }
        for (number, component) in numbers.iter_mut().zip(&self.numbers.as_slice()[..self.count]) {
            *number = *component;
        }
        Ok(())
    }
}

impl From<Vec2> for Vector {
    fn from(vector: Vec2) -> Self {
        Self::new(vector.as_slice())
    }
}

impl From<Vec3> for Vector {
    fn from(vector: Vec3) -> Self {
        Self::new(vector.as_slice())
    }
}

pub(super) fn number(value: f32) -> Dynamic {
    f64::from(value).into()
}

/// Converts a script's float or integer to a finite `f32`.
pub(super) fn to_number(value: &Dynamic) -> ScriptResult<f32> {
    let found = value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64));
    match found.map(|number| number as f32) {
        Ok(number) if number.is_finite() => Ok(number),
        _ => Err(format!("a finite number is needed here, not `{value}`").into()),
    }
}

/// Checks that text is short enough for the engine to keep.
pub(super) fn text(text: &str) -> ScriptResult<&str> {
    match text.len() {
        ..=MAX_TEXT_BYTES => Ok(text),
        length => {
            Err(format!("this text has {length} bytes, but the limit is {MAX_TEXT_BYTES}").into())
        }
    }
}

/// Truncates text for use in a message.
pub(super) fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_TEXT_BYTES)]
}

pub(super) fn from_field(value: &ScriptValue) -> Dynamic {
    match value {
        ScriptValue::Float(value) => number(*value),
        ScriptValue::Int(value) => i64::from(*value).into(),
        ScriptValue::Bool(value) => (*value).into(),
        ScriptValue::Vector2(numbers) => Dynamic::from(Vector::new(numbers)),
        ScriptValue::Vector3(numbers) => Dynamic::from(Vector::new(numbers)),
        ScriptValue::Vector4(numbers) => Dynamic::from(Vector::new(numbers)),
        ScriptValue::Entity(entity) => Dynamic::from(Entity(*entity)),
        ScriptValue::String(text) => text.as_str().into(),
        ScriptValue::Other(kind, data) => {
            match (kind.as_str(), data.parse::<i64>(), data.parse::<f64>()) {
                ("Double", _, Ok(number)) => number.into(),
                ("Char", ..) | (_, Err(_), _) => data.as_str().into(),
                (_, Ok(whole), _) => whole.into(),
            }
        }
    }
}

/// Converts a script value to a field's value. Returns `None` for a type that a scene cannot hold.
pub(super) fn to_field(value: &Dynamic) -> Option<ScriptValue> {
    if let Some(vector) = value.read_lock::<Vector>() {
        let [x, y, z, w] = vector.numbers.into();
        return Some(match vector.count {
            2 => ScriptValue::Vector2([x, y]),
            3 => ScriptValue::Vector3([x, y, z]),
            _ => ScriptValue::Vector4([x, y, z, w]),
        });
    }
    if let Ok(whole) = value.as_int() {
        let long = || ScriptValue::Other("Long".into(), whole.to_string());
        return Some(i32::try_from(whole).map_or_else(|_| long(), ScriptValue::Int));
    }
    let entity = value.read_lock::<Entity>().map(|entity| ScriptValue::Entity(entity.0));
    entity
        .or(value.as_float().ok().map(|number| ScriptValue::Float(number as f32)))
        .or(value.as_bool().ok().map(ScriptValue::Bool))
        .or_else(|| {
            Some(ScriptValue::String(text(&value.as_immutable_string_ref().ok()?).ok()?.into()))
        })
}

pub(super) fn to_field_or_error(value: &Dynamic) -> ScriptResult<ScriptValue> {
    to_field(value).ok_or_else(|| {
        "this value must be a number, a boolean, text of up to 16 KiB, a vector or an entity".into()
    })
}
