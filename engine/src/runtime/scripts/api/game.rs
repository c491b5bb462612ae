//! What concerns the whole game in scripts: time, chance, sound, scenes, the window and printing.

use rhai::{Dynamic, Engine, ImmutableString};

use super::functions;
use crate::runtime::scripts::host::{Reach, Shared};
use crate::runtime::scripts::limits::MAX_SHARED_VALUES;
use crate::runtime::scripts::values::{self, Outcome, to_number};

pub(super) fn register(engine: &mut Engine, shared: &Shared) {
    functions! { engine, shared;
        call "time" |reach| f64::from(reach.world.time());
        call "random" |reach| f64::from(reach.world.random());
        call "random" |reach, low: Dynamic, high: Dynamic| {
            let (low, high) = (to_number(&low)?, to_number(&high)?);
            f64::from(low + (high - low) * reach.world.random())
        };
        call "play_sound" |reach, file: ImmutableString| reach.play_sound(&file, 1.0)?;
        call "play_sound" |reach, file: ImmutableString, volume: Dynamic| reach.play_sound(&file, to_number(&volume)?)?;
        call "load_scene" |reach, file: ImmutableString| {
            let path = reach.file(&file)?;
            reach.world.load_scene(path);
        };
        call "remember" |reach, name: ImmutableString, value: Dynamic| reach.remember(name, &value)?;
        call "recall" |reach, name: ImmutableString, otherwise: Dynamic| {
            reach.shared_values.get(&name).map_or(otherwise, values::from_field)
        };
        call "quit" |reach| reach.world.quit();
        call "set_fullscreen" |reach, is_on: bool| reach.world.set_fullscreen(is_on);
        call "grab_cursor" |reach, is_on: bool| reach.world.grab_cursor(is_on);
    }

    let (printer, debugger) = (shared.clone(), shared.clone());
    engine.on_print(move |text| printer.borrow_mut().print(text));
    engine.on_debug(move |text, _, _| debugger.borrow_mut().print(text));
}

impl Reach {
    fn play_sound(&mut self, file: &ImmutableString, _volume: f32) -> Outcome<()> {
        let _path = self.file(file)?;
        #[cfg(feature = "audio")]
        self.world.play_sound(_path, _volume);
        Ok(())
    }

    fn remember(&mut self, name: ImmutableString, value: &Dynamic) -> Outcome<()> {
        if self.shared_values.len() >= MAX_SHARED_VALUES && !self.shared_values.contains_key(&name)
        {
            return Err(format!("scripts may remember up to {MAX_SHARED_VALUES} values").into());
        }
        values::text(&name)?;
        self.shared_values.insert(name, values::to_simple(value)?);
        Ok(())
    }

    fn print(&mut self, text: &str) {
        let text = values::shortened(text);
        match self.lines_left {
            0 => return,
            1 => log::info!("{text} (and no more is printed in this step)"),
            _ => log::info!("{text}"),
        }
        self.lines_left -= 1;
    }
}
