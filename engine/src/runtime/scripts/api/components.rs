//! Script access to components: properties for the common ones, and `get` and `set` for any, by its
//! keys in a scene file.

use rhai::{Array, Dynamic, Engine, ImmutableString};

use super::functions;
use crate::asset::animation::Animator;
use crate::renderer::Flipbook;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector, number, text, to_number};
use crate::scene::{
    AudioSourceComponent, ComponentKind, Field, FlipbookComponent, ParticleEmitterComponent,
    Rigidbody2DComponent, SpriteComponent, TextComponent, TileMapComponent,
};
use crate::spec::Color;

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        get "velocity" |context, entity: &mut Entity|
            Vector::from(context.read::<Rigidbody2DComponent>(entity)?.velocity);
        set "velocity" |context, entity: &mut Entity, to: Vector|
            to.write_to(context.write::<Rigidbody2DComponent>(entity)?.velocity.as_mut_slice())?;
        get "angular_velocity" |context, entity: &mut Entity|
            number(context.read::<Rigidbody2DComponent>(entity)?.angular_velocity);
        set "angular_velocity" |context, entity: &mut Entity, to: Dynamic|
            context.write::<Rigidbody2DComponent>(entity)?.angular_velocity = to_number(&to)?;
        get "text" |context, entity: &mut Entity|
            context.read::<TextComponent>(entity)?.text.clone();
        set "text" |context, entity: &mut Entity, to: Dynamic|
            context.write::<TextComponent>(entity)?.text = text(&to.to_string())?.into();
        get "cell" |context, entity: &mut Entity|
            i64::from(context.read::<SpriteComponent>(entity)?.cell);
        set "cell" |context, entity: &mut Entity, to: i64|
            context.write::<SpriteComponent>(entity)?.cell = to_integer(to)?;
        get "playing" |context, entity: &mut Entity|
            context.read::<AudioSourceComponent>(entity)?.playing;
        set "playing" |context, entity: &mut Entity, to: bool|
            context.write::<AudioSourceComponent>(entity)?.playing = to;
        get "color" |context, entity: &mut Entity|
            context.get(entity, context.colored(entity)?, "Color")?;
        set "color" |context, entity: &mut Entity, to: Dynamic|
            context.set(entity, context.colored(entity)?, "Color", &to)?;

        call "animate" |context, entity: Entity, first: i64, count: i64, rate: Dynamic| {
            let flipbook = Flipbook::new(to_integer(first)?, to_integer(count)?, to_number(&rate)?);
            context.write::<FlipbookComponent>(&entity)?.play(flipbook);
        };
        get "clip" |context, entity: &mut Entity| context.read::<Animator>(entity)?.clip.clone();
        call "play_clip" |context, entity: Entity, clip: &str|
            context.write::<Animator>(&entity)?.play(text(clip)?, 0.0);
        call "play_clip" |context, entity: Entity, clip: &str, fade: Dynamic|
            context.write::<Animator>(&entity)?.play(text(clip)?, to_number(&fade)?);
        call "burst" |context, entity: Entity, count: i64|
            context.write::<ParticleEmitterComponent>(&entity)?.burst = to_integer(count)?;
        call "tile" |context, entity: Entity, column: i64, row: i64| {
            let (map, place) = (context.read::<TileMapComponent>(&entity)?, to_integer(column).ok().zip(to_integer(row).ok()));
            place.and_then(|(column, row)| map.letter(column, row)).map(String::from).unwrap_or_default()
        };
        call "set_tile" |context, entity: Entity, column: i64, row: i64, letter: &str| {
            let (id, column, row) = (context.id(&entity)?, to_integer(column)?, to_integer(row)?);
            context.read::<TileMapComponent>(&entity)?.letter(column, row).ok_or("the map has no such tile")?;
            context.world.scene.set_tile(id, column, row, letter.chars().next().unwrap_or('.')).map_err(|error| error.to_string())?;
        };

        call "has" |context, entity: Entity, name: &str|
            context.kind(name)?.is_on(&context.world.scene, context.id(&entity)?);
        call "add" |context, entity: Entity, name: &str| {
            let (kind, id) = (context.kind(name)?, context.id(&entity)?);
            if !kind.is_on(&context.world.scene, id) {
                kind.add_to(&mut context.world.scene, id);
            }
        };
        call "remove" |context, entity: Entity, name: &str| {
            let (kind, id) = (context.kind(name)?, context.id(&entity)?);
            kind.remove_from(&mut context.world.scene, id);
        };
        call "get" |context, entity: Entity, name: &str, key: &str|
            context.get(&entity, context.kind(name)?, key)?;
        call "set" |context, entity: Entity, name: &str, key: &str, to: Dynamic|
            context.set(&entity, context.kind(name)?, key, &to)?;
    }
}

fn to_integer<T: TryFrom<i64>>(value: i64) -> ScriptResult<T> {
    T::try_from(value)
        .map_err(|_| format!("{value} is negative, or too large for this argument").into())
}

impl ScriptContext {
    /// Finds a kind of component by name. The ending is optional: `Sprite` means
    /// `SpriteRendererComponent`.
    fn kind(&self, name: &str) -> ScriptResult<ComponentKind> {
        let is_named = |kind: &ComponentKind| {
            ["", "Component", "RendererComponent"]
                .iter()
                .any(|end| kind.key().strip_suffix(end) == Some(name))
        };
        let found = self.world.scene.registry.kinds().copied().find(is_named);
        found.ok_or_else(|| format!("there is no component `{name}`").into())
    }

    /// Finds the first of an entity's components that has a colour.
    fn colored(&self, entity: &Entity) -> ScriptResult<ComponentKind> {
        let id = self.id(entity)?;
        for name in [
            "Sprite",
            "Circle",
            "Text",
            "TileMap",
            "Mesh",
            "PointLight",
            "SpotLight",
            "DirectionalLight",
        ] {
            if self.kind(name)?.is_on(&self.world.scene, id) {
                return self.kind(name);
            }
        }
        Err(format!("`{}` has no component with a colour", self.world.scene.tag(id)).into())
    }

    fn with_field<T>(
        &mut self,
        entity: &Entity,
        kind: ComponentKind,
        key: &str,
        to_change: bool,
        mut visit: impl FnMut(Field) -> ScriptResult<T>,
    ) -> ScriptResult<T> {
        let (id, scene, mut result) = (self.id(entity)?, &mut self.world.scene, None);
        let mut find = |field_key: &str, field: Field| {
            if field_key == key || field_key.rsplit('/').next() == Some(key) {
                result = Some(visit(field));
            }
        };
        if to_change {
            kind.edit(scene, id, &mut find)
        } else {
            (kind.peek)(scene, id, &mut find)
        }
        result.unwrap_or_else(|| {
            Err(format!("`{}` has no {} with a `{key}`", scene.tag(id), kind.key()).into())
        })
    }

    fn get(&mut self, entity: &Entity, kind: ComponentKind, key: &str) -> ScriptResult<Dynamic> {
        self.with_field(entity, kind, key, false, |field| Ok(read(field)))
    }

    fn set(
        &mut self,
        entity: &Entity,
        kind: ComponentKind,
        key: &str,
        to: &Dynamic,
    ) -> ScriptResult<()> {
        // A name becomes a path only if it is in the project.
        let is_path =
            self.with_field(entity, kind, key, false, |field| Ok(matches!(field, Field::Path(_))))?;
        let name = to.read_lock::<ImmutableString>().filter(|_| is_path).as_deref().cloned();
        let path = name.map(|name| self.file(&name)).transpose()?;
        self.with_field(entity, kind, key, true, |field| match field {
            Field::Path(value) if path.is_some() || to.is_unit() => {
                value.clone_from(&path);
                Ok(())
            }
            field => write(field, to)
                .unwrap_or_else(|| Err(format!("`{key}` cannot be set to `{to}`").into())),
        })
    }
}

/// Converts a field to a script value. A field that is not set becomes `()`.
fn read(field: Field) -> Dynamic {
    let vector = |numbers: &[f32]| Dynamic::from(Vector::new(numbers));
    match field {
        Field::Bool(value) => (*value).into(),
        Field::Number(value, _) | Field::Angle(value) | Field::OptionalNumber(Some(value), _) => {
            number(*value)
        }
        Field::Integer(value, _) => i64::from(*value).into(),
        Field::OptionalIndex(Some(index)) => (*index as i64).into(),
        Field::Numbers(values) => vector(values),
        Field::Angles(values) => vector(values.as_slice()),
        Field::Color(color) | Field::OptionalColor(Some(color)) => vector(&color.to_array()),
        Field::Text(text) => text.as_str().into(),
        Field::Path(Some(path)) => {
            path.file_name().unwrap_or_default().to_string_lossy().as_ref().into()
        }
        Field::Choice(index, names) | Field::NumberedChoice(index, names) => {
            names[*index].as_str().into()
        }
        Field::Entity(entity) => Dynamic::from(Entity(*entity)),
        Field::List(list) => {
            let mut items = Array::new();
            for index in 0..list.count() {
                let mut record = rhai::Map::new();
                list.item(index, &mut |key, field| _ = record.insert(key.into(), read(field)));
                items.push(record.remove("").unwrap_or_else(|| record.into()));
            }
            items.into()
        }
        _ => Dynamic::UNIT,
    }
}

/// Sets a field from a script value. Returns `None` if the value has the wrong type.
fn write(field: Field, to: &Dynamic) -> Option<ScriptResult<()>> {
    let vector = || to.read_lock::<Vector>().map(|vector| *vector);
    let color = || {
        Some(Color::from(<[f32; 4]>::from(vector().filter(|vector| vector.count == 4)?.numbers)))
    };
    match field {
        Field::Bool(value) => *value = to.as_bool().ok()?,
        Field::Number(value, _) | Field::Angle(value) => *value = to_number(to).ok()?,
        Field::OptionalNumber(value, _) if to.is_unit() => *value = None,
        Field::OptionalNumber(value, _) => *value = Some(to_number(to).ok()?),
        Field::Integer(value, _) => *value = to.as_int().ok()?.try_into().ok()?,
        Field::OptionalIndex(index) => *index = Some(to.as_int().ok()?.try_into().ok()?),
        Field::Numbers(values) => return Some(vector()?.write_to(values)),
        Field::Angles(values) => return Some(vector()?.write_to(values.as_mut_slice())),
        Field::Color(value) => *value = color()?,
        Field::OptionalColor(value) if to.is_unit() => *value = None,
        Field::OptionalColor(value) => *value = Some(color()?),
        Field::Text(value) => return Some(text(&to.to_string()).map(|new| *value = new.into())),
        Field::Choice(index, names) | Field::NumberedChoice(index, names) => {
            *index = names.iter().position(|name| *name == to.to_string())?;
        }
        Field::Entity(entity) => *entity = to.read_lock::<Entity>()?.0,
        _ => return None,
    }
    Some(Ok(()))
}
