//! Script functions for the game as a whole: time, random numbers, sound, scenes, the window and
//! printing.

use rhai::{Dynamic, Engine, ImmutableString};

use super::functions;
use crate::runtime::scripts::host::{ScriptContext, SharedContext};
use crate::runtime::scripts::limits::MAX_SHARED_VALUES;
use crate::runtime::scripts::values::{self, ScriptResult, Vector, to_number};

/// The distance at which a sound that is played at a place has faded away, unless a script says.
const SOUND_RANGE: f32 = 30.0;

pub(super) fn register(engine: &mut Engine, shared: &SharedContext) {
    functions! { engine, shared;
        call "time" |context| f64::from(context.world.time());
        call "random" |context| f64::from(context.world.random());
        call "random" |context, low: Dynamic, high: Dynamic| {
            let (low, high) = (to_number(&low)?, to_number(&high)?);
            f64::from(low + (high - low) * context.world.random())
        };
        call "random_int" |context, low: i64, high: i64| context.world.random_int(low, high);
        call "play_sound" |context, file: ImmutableString| context.play_sound(&file, 1.0, None)?;
        call "play_sound" |context, file: ImmutableString, volume: Dynamic|
            context.play_sound(&file, to_number(&volume)?, None)?;
        call "play_sound" |context, file: ImmutableString, at: Vector|
            context.play_sound(&file, 1.0, Some((at, SOUND_RANGE)))?;
        call "play_sound" |context, file: ImmutableString, at: Vector, volume: Dynamic|
            context.play_sound(&file, to_number(&volume)?, Some((at, SOUND_RANGE)))?;
        call "play_sound"
            |context, file: ImmutableString, at: Vector, volume: Dynamic, range: Dynamic|
            context.play_sound(&file, to_number(&volume)?, Some((at, to_number(&range)?)))?;
        call "play_music" |context, file: ImmutableString| context.play_music(Some(&file))?;
        call "stop_music" |context| context.play_music(None)?;
        call "music_volume" |context| f64::from(context.world.volumes.music);
        call "effects_volume" |context| f64::from(context.world.volumes.effects);
        call "set_music_volume" |context, to: Dynamic| {
            context.world.volumes.music = to_number(&to)?.max(0.0)
        };
        call "set_effects_volume" |context, to: Dynamic| {
            context.world.volumes.effects = to_number(&to)?.max(0.0)
        };
        call "load_scene" |context, file: ImmutableString| {
            let path = context.file(&file)?;
            context.world.load_scene(path);
        };
        call "remember" |context, name: ImmutableString, value: Dynamic|
            context.remember(name, &value)?;
        call "recall" |context, name: ImmutableString, otherwise: Dynamic| {
            context.shared_values.get(&name).map_or(otherwise, values::from_field)
        };
        call "restart_scene" |context| {
            let path = context.world.scene.path().ok_or("this scene has no file")?.to_owned();
            context.world.load_scene(path);
        };
        call "quit" |context| context.world.quit();
        call "set_fullscreen" |context, is_on: bool| context.world.set_fullscreen(is_on);
        call "grab_cursor" |context, is_on: bool| context.world.grab_cursor(is_on);
    }

    let (printer, debugger) = (shared.clone(), shared.clone());
    engine.on_print(move |text| printer.borrow_mut().print(text));
    engine.on_debug(move |text, _, _| debugger.borrow_mut().print(text));
}

impl ScriptContext {
    fn play_sound(
        &mut self,
        file: &ImmutableString,
        _volume: f32,
        _place: Option<(Vector, f32)>,
    ) -> ScriptResult<()> {
        let _path = self.file(file)?;
        #[cfg(feature = "audio")]
        match _place {
            Some((at, range)) => self.world.play_sound_at(_path, _volume, at.numbers.xyz(), range),
            None => self.world.play_sound(_path, _volume),
        }
        Ok(())
    }

    fn play_music(&mut self, file: Option<&ImmutableString>) -> ScriptResult<()> {
        let _path = file.map(|file| self.file(file)).transpose()?;
        #[cfg(feature = "audio")]
        match _path {
            Some(path) => self.world.play_music(path),
            None => self.world.stop_music(),
        }
        Ok(())
    }

    fn remember(&mut self, name: ImmutableString, value: &Dynamic) -> ScriptResult<()> {
        if self.shared_values.len() >= MAX_SHARED_VALUES && !self.shared_values.contains_key(&name)
        {
            return Err(format!("scripts may remember up to {MAX_SHARED_VALUES} values").into());
        }
        values::text(&name)?;
        self.shared_values.insert(name, values::to_field_or_error(value)?);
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
