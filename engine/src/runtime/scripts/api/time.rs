//! The pause, the time scale, timers and tweens in scripts.

use rhai::{Dynamic, Engine};
use strum::VariantNames;

use super::functions;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::limits::MAX_TIMERS;
use crate::runtime::scripts::values::{Entity, ScriptResult, Vector, text, to_number};
use crate::runtime::{Easing, Tween};
use crate::scene::EntityId;

/// Each property that can be tweened: its name, its component and key, and the first number of that
/// to change. With no component, it is the one that has the entity's colour.
const PROPERTIES: [(&str, &str, &str, usize); 12] = [
    ("translation", "Transform", "Translation", 0),
    ("position", "Transform", "Translation", 0),
    ("rotation", "Transform", "Rotation", 0),
    ("angle", "Transform", "Rotation", 2),
    ("scale", "Transform", "Scale", 0),
    ("color", "", "Color", 0),
    ("alpha", "", "Color", 3),
    ("offset", "UIElement", "Offset", 0),
    ("opacity", "UIElement", "Opacity", 0),
    ("fill", "UIImage", "Fill", 0),
    ("value", "UISlider", "Value", 0),
    ("volume", "AudioSource", "Volume", 0),
];

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        call "paused" |context| context.world.is_paused();
        call "set_paused" |context, to: bool| context.world.set_paused(to);
        call "time_scale" |context| f64::from(context.world.time_scale());
        call "set_time_scale" |context, to: Dynamic| context.world.set_time_scale(to_number(&to)?);
        call "after" |context, seconds: Dynamic, function: &str| {
            let entity = context.timer_owner()?;
            context.world.after(entity, to_number(&seconds)?, function_name(function)?);
        };
        call "every" |context, seconds: Dynamic, function: &str| {
            let entity = context.timer_owner()?;
            context.world.every(entity, to_number(&seconds)?, function_name(function)?);
        };
        call "cancel" |context, function: &str| {
            if let Some(entity) = context.entity {
                context.world.cancel_timer(entity, function);
            }
        };
        call "tween" |context, entity: Entity, what: &str, to: Dynamic, seconds: Dynamic| {
            context.tween(&entity, what, &to, &seconds, "InOut")?
        };
        call "tween" |context, entity: Entity, what: &str, to: Dynamic, seconds: Dynamic,
            easing: &str| {
            context.tween(&entity, what, &to, &seconds, easing)?
        };
        get "tweening" |context, entity: &mut Entity| {
            context.world.is_tweening(context.id(entity)?)
        };
        call "stop_tweens" |context, entity: Entity| {
            let id = context.id(&entity)?;
            context.world.stop_tweens(id);
        };
    }
}

fn function_name(name: &str) -> ScriptResult<&str> {
    if name.len() <= 256 {
        Ok(name)
    } else {
        Err("that is too long for the name of a function".into())
    }
}

impl ScriptContext {
    fn timer_owner(&self) -> ScriptResult<EntityId> {
        if self.world.time.timers.count() >= MAX_TIMERS {
            return Err(format!("scripts may have up to {MAX_TIMERS} timers running").into());
        }
        self.id(&Entity(self.entity))
            .map_err(|_| "start a timer in a function, such as `on_create`".into())
    }

    /// Starts a tween of a property, or of any field that is named as in `Camera.OrthographicSize`.
    fn tween(
        &mut self,
        entity: &Entity,
        what: &str,
        to: &Dynamic,
        seconds: &Dynamic,
        easing: &str,
    ) -> ScriptResult<()> {
        let property = PROPERTIES
            .iter()
            .find(|(name, ..)| *name == what)
            .map(|(_, component, key, first)| (*component, *key, *first));
        let field = text(what)?.split_once('.').map(|(component, key)| (component, key, 0));
        let unknown = || {
            format!(
                "`{what}` cannot be tweened: try one of {}",
                PROPERTIES.map(|(name, ..)| name).join(", ")
            )
        };
        let (component, key, first) = property.or(field).ok_or_else(unknown)?;
        let (id, kind) = (
            self.id(entity)?,
            if component.is_empty() { self.colored(entity)? } else { self.kind(component)? },
        );

        let mut target = match to.read_lock::<Vector>() {
            Some(vector) => *vector,
            None if what == "scale" => Vector::new(&[to_number(to)?; 3]),
            None => Vector::new(&[to_number(to)?]),
        };
        target.write_to(&mut [])?;
        if let ("position", Some(inverse)) = (what, self.world.scene.space_above(id).try_inverse())
        {
            target.numbers = inverse * target.numbers.xyz().push(1.0);
        }
        let to = std::array::from_fn(|index| {
            index
                .checked_sub(first)
                .filter(|index| *index < target.count)
                .map(|index| target.numbers[index])
        });
        let easing: Easing = easing
            .replace('_', "")
            .parse()
            .map_err(|_| format!("an easing is one of {}", Easing::VARIANTS.join(", ")))?;
        let tween = Tween { kind, key: key.into(), to, seconds: to_number(seconds)?, easing };
        self.world.tween(id, tween).map_err(|error| error.to_string().into())
    }
}
