//! Keys, the mouse, fingers and the first gamepad in scripts.

use nalgebra_glm::Vec2;
use rhai::{Array, Dynamic, Engine};

use super::functions;
use crate::app::{GamepadAxis, GamepadButton, Key, MouseButton, key_named};
use crate::runtime::World;
use crate::runtime::scripts::host::SharedContext;
use crate::runtime::scripts::values::{ScriptResult, Vector};

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        call "key_down" |context, name: &str| context.world.input.is_key_down(key(name)?);
        call "key_pressed" |context, name: &str| context.world.input.was_key_pressed(key(name)?);
        call "key_released" |context, name: &str| context.world.input.was_key_released(key(name)?);
        call "axis" |context, less: &str, more: &str|
            f64::from(context.world.input.axis(key(less)?, key(more)?));
        call "mouse_down" |context, name: &str|
            context.world.input.is_button_down(mouse_button(name)?);
        call "mouse_pressed" |context, name: &str|
            context.world.input.was_button_pressed(mouse_button(name)?);
        call "mouse_released" |context, name: &str| {
            context.world.input.was_button_released(mouse_button(name)?)
        };
        call "mouse_position" |context| Vector::from(context.world.mouse_in_world());
        call "mouse_movement" |context| Vector::from(match context.world.requests.grab_cursor {
            true => context.world.input.raw_mouse_movement(),
            false => context.world.input.mouse_movement(),
        });
        call "aspect_ratio" |context| {
            let [width, height] = context.world.screen_size;
            f64::from(width.max(1)) / f64::from(height.max(1))
        };
        call "scroll" |context| f64::from(context.world.input.scroll().y);
        call "touches" |context| {
            let touches = context.world.input.touches();
            touches.map(|touch| Dynamic::from(in_world(&context.world, touch.position))).collect::<Array>()
        };
        call "pad_down" |context, name: &str|
            context.world.input.first_gamepad().is_down(pad_button(name)?);
        call "pad_pressed" |context, name: &str|
            context.world.input.first_gamepad().was_pressed(pad_button(name)?);
        call "pad_released" |context, name: &str| {
            context.world.input.first_gamepad().was_released(pad_button(name)?)
        };
        call "pad_axis" |context, name: &str| {
            let axis: GamepadAxis = name.parse().map_err(|_| unknown("gamepad axis", name, "LeftX"))?;
            f64::from(context.world.input.first_gamepad().axis(axis))
        };
    }
}

/// Returns the point in the plane z = 0 that a pixel shows.
fn in_world(world: &World, pixel: Vec2) -> Vector {
    world
        .scene
        .primary_camera()
        .unwrap_or_default()
        .screen_to_world(pixel, world.screen_size)
        .into()
}

fn unknown(kind: &str, name: &str, example: &str) -> String {
    format!("there is no {kind} `{name}`: a valid name is, for example, \"{example}\"")
}

fn key(name: &str) -> ScriptResult<Key> {
    key_named(name).ok_or_else(|| unknown("key", name, "Space").into())
}

fn mouse_button(name: &str) -> ScriptResult<MouseButton> {
    match name {
        "Left" => Ok(MouseButton::Left),
        "Right" => Ok(MouseButton::Right),
        "Middle" => Ok(MouseButton::Middle),
        _ => Err(unknown("mouse button", name, "Left").into()),
    }
}

fn pad_button(name: &str) -> ScriptResult<GamepadButton> {
    name.parse().map_err(|_| unknown("gamepad button", name, "South").into())
}
