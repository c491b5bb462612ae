//! What gives an entity a behaviour: a script's file, or a type in Rust.

use super::ANY;
use crate::scene::{Component, EntityId, Field, Fields, ListItem};

/// Runs a Rhai script for its entity, where the series runs C#.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ScriptComponent {
    /// `Player` and `Game.Player` are both found as `Scripts/Player.rhai`.
    pub class_name: String,
    /// Values in place of the script's own. While it plays, they are all here and up to date.
    pub fields: Vec<ScriptField>,
}

impl ScriptComponent {
    /// The value of a field, if it has one.
    pub fn get(&self, name: &str) -> Option<&ScriptValue> {
        self.fields.iter().find(|field| field.name == name).map(|field| &field.value)
    }

    /// Gives a field a value.
    pub fn set(&mut self, name: &str, value: ScriptValue) {
        match self.fields.iter_mut().find(|field| field.name == name) {
            Some(field) => field.value = value,
            None => self.fields.push(ScriptField { name: name.into(), value }),
        }
    }
}

impl Component for ScriptComponent {
    const KEY: &'static str = "ScriptComponent";
    const SAVED_ONLY_IF_SET: &'static str = "ScriptFields";

    fn fields(&mut self, fields: &mut Fields) {
        fields("ClassName", Field::Text(&mut self.class_name));
        fields("ScriptFields", Field::List(&mut self.fields));
    }
}

/// One of a script's variables that a scene gives a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScriptField {
    /// What the script calls it.
    pub name: String,
    /// Its type and its data.
    pub value: ScriptValue,
}

impl Default for ScriptField {
    fn default() -> Self {
        Self { name: String::new(), value: ScriptValue::Float(0.0) }
    }
}

impl ListItem for ScriptField {
    fn fields(&mut self, fields: &mut Fields) {
        fields("Name", Field::Text(&mut self.name));
        let mut type_name = self.value.type_name().to_owned();
        fields("Type", Field::Text(&mut type_name));
        if type_name != self.value.type_name() {
            self.value = ScriptValue::of_type(type_name);
        }
        self.value.show(fields, "Data");
    }
}

/// A value of one of the series' `ScriptFieldType`s, or text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub enum ScriptValue {
    Float(f32),
    Int(i32),
    Bool(bool),
    Vector2([f32; 2]),
    Vector3([f32; 3]),
    Vector4([f32; 4]),
    Entity(Option<EntityId>),
    String(String),
    /// The name of another type, such as `Double`, and its data as the file has it.
    Other(String, String),
}

impl ScriptValue {
    fn type_name(&self) -> &str {
        match self {
            Self::Float(_) => "Float",
            Self::Int(_) => "Int",
            Self::Bool(_) => "Bool",
            Self::Vector2(_) => "Vector2",
            Self::Vector3(_) => "Vector3",
            Self::Vector4(_) => "Vector4",
            Self::Entity(_) => "Entity",
            Self::String(_) => "String",
            Self::Other(name, _) => name,
        }
    }

    fn of_type(name: String) -> Self {
        let blanks = [
            Self::Float(0.0),
            Self::Int(0),
            Self::Bool(false),
            Self::Vector2([0.0; 2]),
            Self::Vector3([0.0; 3]),
            Self::Vector4([0.0; 4]),
            Self::Entity(None),
            Self::String(String::new()),
        ];
        let known = blanks.into_iter().find(|blank| blank.type_name() == name);
        known.unwrap_or(Self::Other(name, String::new()))
    }

    /// Shows `fields` its data under this key.
    pub(crate) fn show(&mut self, fields: &mut Fields, key: &'static str) {
        match self {
            Self::Float(value) => fields(key, Field::Number(value, ANY)),
            Self::Int(value) => fields(key, Field::Integer(value, i32::MIN..=i32::MAX)),
            Self::Bool(value) => fields(key, Field::Bool(value)),
            Self::Vector2(values) => fields(key, Field::Numbers(values)),
            Self::Vector3(values) => fields(key, Field::Numbers(values)),
            Self::Vector4(values) => fields(key, Field::Numbers(values)),
            Self::String(text) | Self::Other(_, text) => fields(key, Field::Text(text)),
            Self::Entity(entity) => {
                // The series needs the key, and has 0 for none.
                let mut named = entity.or(Some(EntityId(0)));
                fields(key, Field::Entity(&mut named));
                *entity = named.filter(|named| named.0 != 0);
            }
        }
    }
}

/// Gives its entity a [`Behaviour`](crate::runtime::Behaviour) that is written in Rust.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NativeScriptComponent {
    /// The name that the game has for it: see [`Game::behaviour`](crate::runtime::Game::behaviour).
    pub class_name: String,
}

impl Component for NativeScriptComponent {
    const KEY: &'static str = "NativeScriptComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("ClassName", Field::Text(&mut self.class_name));
    }
}
