//! The components that give an entity a behaviour: a script file, or a type in Rust.

use super::ANY;
use crate::scene::{Component, EntityId, Field, Fields, ListItem};

/// Runs a Rhai script for its entity. Hazel runs C# here.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ScriptComponent {
    /// The script's name. `Player` and `Game.Player` both mean the file `Scripts/Player.rhai`.
    pub class_name: String,
    /// Values that override the script's defaults. While the scene plays, all of the script's
    /// fields are here and up to date.
    pub fields: Vec<ScriptField>,
}

impl ScriptComponent {
    /// The value of the field with this name, if there is one.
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
    /// The variable's name in the script.
    pub name: String,
    /// The variable's type and value.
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

/// The value of a script field: one of Hazel's `ScriptFieldType`s, or a string.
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
    /// A type that we do not have, such as `Double`: its name, and its data as the file has it.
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

    /// The zero value of the type with this name.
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

    /// Passes the value's data to `fields` under `key`.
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
                // Hazel requires the key, and writes 0 for no entity.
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
    /// The name under which the behaviour is registered with
    /// [`Game::behaviour`](crate::runtime::Game::behaviour).
    pub class_name: String,
}

impl Component for NativeScriptComponent {
    const KEY: &'static str = "NativeScriptComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("ClassName", Field::Text(&mut self.class_name));
    }
}
