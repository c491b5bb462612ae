//! The values that can be saved, and their JSON.

use std::collections::BTreeMap;

use nalgebra_glm::{Vec2, Vec3};
use serde_json::{Value, json};

/// The key that marks a JSON object as a vector. A map's own keys that start alike get a second
/// `$`.
const VECTOR: &str = "$vector";
/// JSON readers refuse much deeper values, so the file would not open again.
pub(crate) const MAX_DEPTH: usize = 64;

/// A value in a game's [`Saves`](super::Saves).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum SavedValue {
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    /// Two, three or four numbers.
    Vector(Vec<f32>),
    List(Vec<SavedValue>),
    Map(BTreeMap<String, SavedValue>),
}

impl SavedValue {
    /// Returns `None` for a value that is nested too deeply.
    pub(super) fn to_json(&self, depth: usize) -> Option<Value> {
        let inner = |value: &Self| value.to_json(depth + 1);
        Some(match self {
            _ if depth > MAX_DEPTH => return None,
            Self::Nothing => Value::Null,
            Self::Bool(value) => json!(value),
            Self::Int(value) => json!(value),
            Self::Float(value) => json!(value),
            Self::Text(text) => json!(text),
            Self::Vector(numbers) => json!({ VECTOR: numbers }),
            Self::List(items) => Value::Array(items.iter().map(inner).collect::<Option<_>>()?),
            Self::Map(map) => {
                let escaped = |key: &String| {
                    if key.starts_with('$') { format!("${key}") } else { key.clone() }
                };
                Value::Object(
                    map.iter()
                        .map(|(key, value)| Some((escaped(key), inner(value)?)))
                        .collect::<Option<_>>()?,
                )
            }
        })
    }

    pub(super) fn from_json(json: Value) -> Self {
        match json {
            Value::Null => Self::Nothing,
            Value::Bool(value) => Self::Bool(value),
            Value::Number(number) => {
                number.as_i64().map_or(Self::Float(number.as_f64().unwrap_or(0.0)), Self::Int)
            }
            Value::String(text) => Self::Text(text),
            Value::Array(items) => Self::List(items.into_iter().map(Self::from_json).collect()),
            Value::Object(ref map) if let Some(Value::Array(numbers)) = map.get(VECTOR) => {
                Self::Vector(
                    numbers.iter().map(|number| number.as_f64().unwrap_or(0.0) as f32).collect(),
                )
            }
            Value::Object(map) => {
                let plain = |key: String| key.strip_prefix('$').unwrap_or(&key).to_owned();
                Self::Map(
                    map.into_iter()
                        .map(|(key, value)| (plain(key), Self::from_json(value)))
                        .collect(),
                )
            }
        }
    }
}

/// Implements `From` and `TryFrom` for each type. The error of a conversion is the value that it
/// was given.
macro_rules! conversions {
    ($($type:ty: |$given:ident| $into:expr, $($pattern:pat => $out:expr),+;)*) => {$(
        impl From<$type> for SavedValue {
            fn from($given: $type) -> Self {
                $into
            }
        }

        impl TryFrom<SavedValue> for $type {
            type Error = SavedValue;

            fn try_from(value: SavedValue) -> Result<Self, SavedValue> {
                use SavedValue::*;
                let converted = match &value {
                    $($pattern => $out,)+
                    _ => None,
                };
                converted.ok_or(value)
            }
        }
    )*};
}

conversions! {
    bool: |value| Self::Bool(value), Bool(value) => Some(*value);
    i64: |value| Self::Int(value), Int(value) => Some(*value);
    i32: |value| Self::Int(value.into()), Int(value) => (*value).try_into().ok();
    u32: |value| Self::Int(value.into()), Int(value) => (*value).try_into().ok();
    f64: |value| Self::Float(value),
        Float(value) => Some(*value), Int(value) => Some(*value as f64);
    f32: |value| Self::Float(value.into()),
        Float(value) => Some(*value as f32), Int(value) => Some(*value as f32);
    String: |text| Self::Text(text), Text(text) => Some(text.clone());
    Vec2: |vector| Self::Vector(vector.as_slice().into()),
        Vector(all) => all.first_chunk().copied().map(Vec2::from);
    Vec3: |vector| Self::Vector(vector.as_slice().into()),
        Vector(all) => all.first_chunk().copied().map(Vec3::from);
    Vec<SavedValue>: |items| Self::List(items), List(items) => Some(items.clone());
    BTreeMap<String, SavedValue>: |map| Self::Map(map), Map(map) => Some(map.clone());
}

impl From<&str> for SavedValue {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
