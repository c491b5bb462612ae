//! Keys, the mouse, fingers and the first gamepad in scripts.

use nalgebra_glm::Vec2;
use rhai::{Array, Dynamic, Engine};

use super::functions;
use crate::app::{GamepadAxis, GamepadButton, Key, MouseButton, key_named};
use crate::runtime::World;
use crate::runtime::scripts::host::Shared;
use crate::runtime::scripts::values::{Outcome, Vector};

pub(super) fn register(engine: &mut Engine, shared: &Shared) {
    functions! { engine, shared;
        call "key_down" |reach, name: &str| reach.world.input.is_key_down(key(name)?);
        call "key_pressed" |reach, name: &str| reach.world.input.was_key_pressed(key(name)?);
        call "axis" |reach, less: &str, more: &str| f64::from(reach.world.input.axis(key(less)?, key(more)?));
        call "mouse_down" |reach, name: &str| reach.world.input.is_button_down(mouse_button(name)?);
        call "mouse_pressed" |reach, name: &str| reach.world.input.was_button_pressed(mouse_button(name)?);
        call "mouse_position" |reach| in_world(&reach.world, reach.world.input.mouse_position().unwrap_or_default());
        call "mouse_movement" |reach| Vector::from(match reach.world.requests.grab_cursor {
            true => reach.world.input.raw_mouse_movement(),
            false => reach.world.input.mouse_movement(),
        });
        call "scroll" |reach| f64::from(reach.world.input.scroll().y);
        call "touches" |reach| {
            let touches = reach.world.input.touches();
            touches.map(|touch| Dynamic::from(in_world(&reach.world, touch.position))).collect::<Array>()
        };
        call "pad_down" |reach, name: &str| reach.world.input.first_gamepad().is_down(pad_button(name)?);
        call "pad_pressed" |reach, name: &str| reach.world.input.first_gamepad().was_pressed(pad_button(name)?);
        call "pad_axis" |reach, name: &str| {
            let axis: GamepadAxis = name.parse().map_err(|_| unknown("gamepad axis", name, "LeftX"))?;
            f64::from(reach.world.input.first_gamepad().axis(axis))
        };
    }
}

/// Where a pixel is in the plane z = 0.
fn in_world(world: &World, pixel: Vec2) -> Vector {
    world
        .scene
        .primary_camera()
        .unwrap_or_default()
        .screen_to_world(pixel, world.screen_size)
        .into()
}

fn unknown(kind: &str, name: &str, example: &str) -> String {
    format!("there is no {kind} `{name}`: one is \"{example}\"")
}

fn key(name: &str) -> Outcome<Key> {
    key_named(name).ok_or_else(|| unknown("key", name, "Space").into())
}

fn mouse_button(name: &str) -> Outcome<MouseButton> {
    match name {
        "Left" => Ok(MouseButton::Left),
        "Right" => Ok(MouseButton::Right),
        "Middle" => Ok(MouseButton::Middle),
        _ => Err(unknown("mouse button", name, "Left").into()),
    }
}

fn pad_button(name: &str) -> Outcome<GamepadButton> {
    name.parse().map_err(|_| unknown("gamepad button", name, "South").into())
}
