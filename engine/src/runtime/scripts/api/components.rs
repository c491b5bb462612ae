//! Components in scripts: the common ones by name, and any at all by its keys in a scene file.

use rhai::{Array, Dynamic, Engine, ImmutableString};

use super::functions;
use crate::asset::animation::Animator;
use crate::renderer::Flipbook;
use crate::runtime::scripts::host::{Reach, Shared};
use crate::runtime::scripts::values::{Entity, Outcome, Vector, number, text, to_number};
use crate::scene::{
    AudioSourceComponent, ComponentKind, Field, FlipbookComponent, ParticleEmitterComponent,
    Rigidbody2DComponent, SpriteComponent, TextComponent, TileMapComponent,
};
use crate::spec::Color;

pub(super) fn register(engine: &mut Engine, shared: &Shared) {
    functions! { engine, shared;
        get "velocity" |reach, entity: &mut Entity| Vector::from(reach.read::<Rigidbody2DComponent>(entity)?.velocity);
        set "velocity" |reach, entity: &mut Entity, to: Vector| to.write_to(reach.write::<Rigidbody2DComponent>(entity)?.velocity.as_mut_slice())?;
        get "angular_velocity" |reach, entity: &mut Entity| number(reach.read::<Rigidbody2DComponent>(entity)?.angular_velocity);
        set "angular_velocity" |reach, entity: &mut Entity, to: Dynamic| reach.write::<Rigidbody2DComponent>(entity)?.angular_velocity = to_number(&to)?;
        get "text" |reach, entity: &mut Entity| reach.read::<TextComponent>(entity)?.text.clone();
        set "text" |reach, entity: &mut Entity, to: Dynamic| reach.write::<TextComponent>(entity)?.text = text(&to.to_string())?.into();
        get "cell" |reach, entity: &mut Entity| i64::from(reach.read::<SpriteComponent>(entity)?.cell);
        set "cell" |reach, entity: &mut Entity, to: i64| reach.write::<SpriteComponent>(entity)?.cell = whole(to)?;
        get "playing" |reach, entity: &mut Entity| reach.read::<AudioSourceComponent>(entity)?.playing;
        set "playing" |reach, entity: &mut Entity, to: bool| reach.write::<AudioSourceComponent>(entity)?.playing = to;
        get "color" |reach, entity: &mut Entity| reach.get(entity, reach.colored(entity)?, "Color")?;
        set "color" |reach, entity: &mut Entity, to: Dynamic| reach.set(entity, reach.colored(entity)?, "Color", &to)?;

        call "animate" |reach, entity: Entity, first: i64, count: i64, rate: Dynamic| {
            let flipbook = Flipbook::new(whole(first)?, whole(count)?, to_number(&rate)?);
            reach.write::<FlipbookComponent>(&entity)?.play(flipbook);
        };
        get "clip" |reach, entity: &mut Entity| reach.read::<Animator>(entity)?.clip.clone();
        call "play_clip" |reach, entity: Entity, clip: &str| reach.write::<Animator>(&entity)?.play(text(clip)?, 0.0);
        call "play_clip" |reach, entity: Entity, clip: &str, fade: Dynamic| reach.write::<Animator>(&entity)?.play(text(clip)?, to_number(&fade)?);
        call "burst" |reach, entity: Entity, count: i64| reach.write::<ParticleEmitterComponent>(&entity)?.burst = whole(count)?;
        call "tile" |reach, entity: Entity, column: i64, row: i64| {
            let (map, place) = (reach.read::<TileMapComponent>(&entity)?, whole(column).ok().zip(whole(row).ok()));
            place.and_then(|(column, row)| map.letter(column, row)).map(String::from).unwrap_or_default()
        };
        call "set_tile" |reach, entity: Entity, column: i64, row: i64, letter: &str| {
            let (id, column, row) = (reach.id(&entity)?, whole(column)?, whole(row)?);
            reach.read::<TileMapComponent>(&entity)?.letter(column, row).ok_or("the map has no such tile")?;
            reach.world.scene.set_tile(id, column, row, letter.chars().next().unwrap_or('.')).map_err(|error| error.to_string())?;
        };

        call "has" |reach, entity: Entity, name: &str| reach.kind(name)?.is_on(&reach.world.scene, reach.id(&entity)?);
        call "add" |reach, entity: Entity, name: &str| {
            let (kind, id) = (reach.kind(name)?, reach.id(&entity)?);
            if !kind.is_on(&reach.world.scene, id) {
                kind.add_to(&mut reach.world.scene, id);
            }
        };
        call "remove" |reach, entity: Entity, name: &str| {
            let (kind, id) = (reach.kind(name)?, reach.id(&entity)?);
            kind.remove_from(&mut reach.world.scene, id);
        };
        call "get" |reach, entity: Entity, name: &str, key: &str| reach.get(&entity, reach.kind(name)?, key)?;
        call "set" |reach, entity: Entity, name: &str, key: &str, to: Dynamic| reach.set(&entity, reach.kind(name)?, key, &to)?;
    }
}

fn whole<T: TryFrom<i64>>(value: i64) -> Outcome<T> {
    T::try_from(value).map_err(|_| format!("{value} is out of range here").into())
}

impl Reach {
    /// `Sprite` and `SpriteRendererComponent` both name that one.
    fn kind(&self, name: &str) -> Outcome<ComponentKind> {
        let is_named = |kind: &ComponentKind| {
            ["", "Component", "RendererComponent"]
                .iter()
                .any(|end| kind.key().strip_suffix(end) == Some(name))
        };
        let found = self.world.scene.registry.kinds().copied().find(is_named);
        found.ok_or_else(|| format!("there is no component `{name}`").into())
    }

    fn colored(&self, entity: &Entity) -> Outcome<ComponentKind> {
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
        Err(format!("`{}` has nothing that has a colour", self.world.scene.tag(id)).into())
    }

    fn with_field<T>(
        &mut self,
        entity: &Entity,
        kind: ComponentKind,
        key: &str,
        to_change: bool,
        mut visit: impl FnMut(Field) -> Outcome<T>,
    ) -> Outcome<T> {
        let (id, scene, mut result) = (self.id(entity)?, &mut self.world.scene, None);
        let mut find = |own: &str, field: Field| {
            if own == key || own.rsplit('/').next() == Some(key) {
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

    fn get(&mut self, entity: &Entity, kind: ComponentKind, key: &str) -> Outcome<Dynamic> {
        self.with_field(entity, kind, key, false, |field| Ok(read(field)))
    }

    fn set(
        &mut self,
        entity: &Entity,
        kind: ComponentKind,
        key: &str,
        to: &Dynamic,
    ) -> Outcome<()> {
        // A name becomes a path only if it is in the project.
        let is_path =
            self.with_field(entity, kind, key, false, |field| Ok(matches!(field, Field::Path(_))))?;
        let name = to.read_lock::<ImmutableString>().filter(|_| is_path).as_deref().cloned();
        let path = name.map(|name| self.file(&name)).transpose()?;
        self.with_field(entity, kind, key, true, |field| match field {
            Field::Path(own) if path.is_some() || to.is_unit() => {
                own.clone_from(&path);
                Ok(())
            }
            field => write(field, to)
                .unwrap_or_else(|| Err(format!("`{key}` cannot be set to `{to}`").into())),
        })
    }
}

/// What is not set is `()`.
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

/// `None` if the value is of the wrong type.
fn write(field: Field, to: &Dynamic) -> Option<Outcome<()>> {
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
        Field::Text(own) => return Some(text(&to.to_string()).map(|new| *own = new.into())),
        Field::Choice(index, names) | Field::NumberedChoice(index, names) => {
            *index = names.iter().position(|name| *name == to.to_string())?;
        }
        Field::Entity(entity) => *entity = to.read_lock::<Entity>()?.0,
        _ => return None,
    }
    Some(Ok(()))
}
