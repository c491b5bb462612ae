//! Script access to components: properties for the common ones, and `get` and `set` for any, by its
//! keys in a scene file.

use rhai::{Array, Dynamic, Engine, ImmutableString};

use super::{functions, to_integer};
use crate::asset::animation::Animator;
use crate::renderer::Flipbook;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector, number, text, to_number};
use crate::scene::{
    AudioSourceComponent, ComponentKind, Field, FlipbookComponent, List, ParticleEmitterComponent,
    SpriteComponent, TextComponent, UiImageComponent, UiLabelComponent,
};
use crate::spec::Color;

const MAX_LIST_ITEMS: usize = 4096;

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        get "text" |context, entity: &mut Entity| match context.has::<UiLabelComponent>(entity) {
            true => context.read::<UiLabelComponent>(entity)?.text.clone(),
            false => context.read::<TextComponent>(entity)?.text.clone(),
        };
        set "text" |context, entity: &mut Entity, to: Dynamic| {
            let to = text(&to.to_string())?.into();
            match context.has::<UiLabelComponent>(entity) {
                true => context.write::<UiLabelComponent>(entity)?.text = to,
                false => context.write::<TextComponent>(entity)?.text = to,
            }
        };
        get "cell" |context, entity: &mut Entity| match context.has::<UiImageComponent>(entity) {
            true => i64::from(context.read::<UiImageComponent>(entity)?.cell),
            false => i64::from(context.read::<SpriteComponent>(entity)?.cell),
        };
        set "cell" |context, entity: &mut Entity, to: i64| {
            match context.has::<UiImageComponent>(entity) {
                true => context.write::<UiImageComponent>(entity)?.cell = to_integer(to)?,
                false => context.write::<SpriteComponent>(entity)?.cell = to_integer(to)?,
            }
        };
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
        get "clip" |context, entity: &mut Entity| match context.read::<Animator>(entity) {
            Ok(animator) => animator.clip.clone(),
            Err(error) => context.read::<FlipbookComponent>(entity).or(Err(error))?.clip.clone(),
        };
        call "play_clip" |context, entity: Entity, clip: &str| {
            match context.write::<Animator>(&entity) {
                Ok(animator) => animator.play(text(clip)?, 0.0),
                Err(error) => context.flipbook(&entity).or(Err(error))?.play_clip(text(clip)?),
            }
        };
        call "play_clip" |context, entity: Entity, clip: &str, fade: Dynamic|
            context.write::<Animator>(&entity)?.play(text(clip)?, to_number(&fade)?);
        call "burst" |context, entity: Entity, count: i64|
            context.write::<ParticleEmitterComponent>(&entity)?.burst = to_integer(count)?;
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

impl ScriptContext {
    pub(super) fn has<C: hecs::Component>(&self, entity: &Entity) -> bool {
        entity.0.is_some_and(|id| self.world.scene.entities.has::<&C>(id))
    }

    /// A sprite's flip-book, which it is given if it has none.
    fn flipbook(&mut self, entity: &Entity) -> ScriptResult<&mut FlipbookComponent> {
        let id = self.read::<SpriteComponent>(entity).and(self.id(entity))?;
        if !self.world.scene.entities.has::<&FlipbookComponent>(id) {
            self.world.scene.insert(id, FlipbookComponent::default());
        }
        self.write(entity)
    }

    /// Finds a kind of component by name. The ending is optional: `Sprite` means
    /// `SpriteRendererComponent`.
    pub(super) fn kind(&self, name: &str) -> ScriptResult<ComponentKind> {
        let is_named = |kind: &ComponentKind| {
            ["", "Component", "RendererComponent"]
                .iter()
                .any(|end| kind.key().strip_suffix(end) == Some(name))
        };
        let found = self.world.scene.registry.kinds().copied().find(is_named);
        found.ok_or_else(|| format!("there is no component `{name}`").into())
    }

    /// Finds the first of an entity's components that has a colour.
    pub(super) fn colored(&self, entity: &Entity) -> ScriptResult<ComponentKind> {
        let id = self.id(entity)?;
        for name in [
            "Sprite",
            "Circle",
            "Text",
            "TileMap",
            "UIImage",
            "UILabel",
            "UISlider",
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
        Field::List(list) => return write_list(list, &to.read_lock::<Array>()?),
        _ => return None,
    }
    Some(Ok(()))
}

/// Replaces a list's items. An item that has keys is given as a map, as `read` returns it.
fn write_list(list: &mut dyn List, items: &[Dynamic]) -> Option<ScriptResult<()>> {
    if items.len() > MAX_LIST_ITEMS {
        return Some(Err(format!("a list may have up to {MAX_LIST_ITEMS} items").into()));
    }
    while list.count() > 0 {
        list.remove(list.count() - 1);
    }
    let mut outcome = Some(Ok(()));
    for (index, item) in items.iter().enumerate() {
        list.add();
        list.item(index, &mut |key, field| {
            let value = if key.is_empty() {
                Some(item.clone())
            } else {
                item.read_lock::<rhai::Map>().and_then(|map| map.get(key).cloned())
            };
            if let (Some(value), Some(Ok(()))) = (value, &outcome) {
                outcome = write(field, &value);
            }
        });
    }
    outcome
}
