//! The screen UI in scripts. A label's `text` and an image's `color` are with the other
//! components'.

use rhai::{Dynamic, Engine};

use super::functions;
use crate::runtime::scripts::host::SharedContext;
use crate::runtime::scripts::values::{Entity, Vector, number, to_number};
use crate::scene::{UiElementComponent, UiImageComponent, UiSliderComponent};

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        get "value" |context, entity: &mut Entity| {
            number(context.read::<UiSliderComponent>(entity)?.value)
        };
        set "value" |context, entity: &mut Entity, to: Dynamic| {
            context.write::<UiSliderComponent>(entity)?.value = to_number(&to)?
        };
        get "fill" |context, entity: &mut Entity| {
            number(context.read::<UiImageComponent>(entity)?.fill)
        };
        set "fill" |context, entity: &mut Entity, to: Dynamic| {
            context.write::<UiImageComponent>(entity)?.fill = to_number(&to)?
        };
        get "offset" |context, entity: &mut Entity| {
            Vector::from(context.read::<UiElementComponent>(entity)?.offset)
        };
        set "offset" |context, entity: &mut Entity, to: Vector| {
            to.write_to(context.write::<UiElementComponent>(entity)?.offset.as_mut_slice())?
        };
        get "opacity" |context, entity: &mut Entity| {
            number(context.read::<UiElementComponent>(entity)?.opacity)
        };
        set "opacity" |context, entity: &mut Entity, to: Dynamic| {
            context.write::<UiElementComponent>(entity)?.opacity = to_number(&to)?
        };
        get "held" |context, entity: &mut Entity| context.world.is_held(context.id(entity)?);
        call "focus" |context, entity: Entity| {
            let id = context.id(&entity)?;
            context.world.focus(id);
        };
        call "focused" |context| Entity(context.world.focused());
    }
}
