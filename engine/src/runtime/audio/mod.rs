//! Sound, on kira: each source's component is followed, and placed about the listener.

mod output;
#[cfg(target_os = "linux")]
mod pulse;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};

use kira::{Decibels, Panning, Tween};
use nalgebra_glm::{Mat4, Vec3};
pub use output::AudioOutput;
use rustc_hash::FxHashMap;

use super::within;
use super::{STEP, World};
use crate::asset::AssetError;
use crate::asset::files::{self, MIB};
use crate::scene::{AudioListenerComponent, AudioSourceComponent, EntityId, Scene};

/// A sound is decoded whole, to 8 bytes a frame. At 48 kHz this is 20 minutes.
#[cfg(not(target_family = "wasm"))]
const MAX_FRAMES: usize = 57_600_000;

#[derive(Default)]
pub(super) struct Audio {
    /// `None` in a simulation.
    output: Option<AudioOutput>,
    /// `None` is a file that failed.
    sounds: FxHashMap<PathBuf, Option<StaticSoundData>>,
    voices: FxHashMap<EntityId, Voice>,
    /// Those that belong to no entity.
    effects: Vec<Playing>,
    master_volume: f32,
    is_paused: bool,
}

struct Voice {
    sound: PathBuf,
    is_looping: bool,
    /// In the sound's own time. Steps count it, so a run does not depend on the device.
    seconds_left: f32,
    playing: Option<Playing>,
}

/// A sound that stops when this is dropped.
struct Playing(StaticSoundHandle);

impl Drop for Playing {
    fn drop(&mut self) {
        self.0.stop(Tween::default());
    }
}

impl World {
    /// Plays a WAV or Ogg Vorbis file once, from nowhere in particular. It goes on into the next
    /// scene. For one that loops or has a place, use an [`AudioSourceComponent`].
    pub fn play_sound(&mut self, path: impl AsRef<Path>, volume: f32) {
        let audio = &mut self.audio;
        if let Some(sound) = audio.load(path.as_ref(), &mut self.scene) {
            audio.effects.retain(|effect| effect.0.state() != PlaybackState::Stopped);
            let playing = audio.play(sound.volume(decibels(volume * audio.master_volume)));
            audio.effects.extend(playing);
        }
    }
}

impl Audio {
    pub fn start(&mut self, output: &AudioOutput, scene: &mut Scene) {
        self.output = Some(output.clone());
        self.master_volume = listener(scene).1;
        for entity in scene.entities_with::<&AudioSourceComponent>() {
            let path = scene.get::<AudioSourceComponent>(entity).and_then(|it| it.sound.clone());
            path.and_then(|path| self.load(&path, scene));
        }
    }

    /// What belongs to no entity outlives its scene.
    pub fn take_over_from(&mut self, last: Self) {
        (self.effects, self.is_paused) = (last.effects, last.is_paused);
    }

    pub fn step(&mut self, scene: &mut Scene) {
        if self.output.is_none() {
            return;
        }
        self.voices.retain(|entity, voice| {
            scene.get::<AudioSourceComponent>(*entity).is_some_and(|source| {
                source.playing
                    && source.sound.as_ref() == Some(&voice.sound)
                    && source.looping == voice.is_looping
            })
        });
        let (ears, master_volume) = listener(scene);
        self.master_volume = master_volume;
        for entity in scene.entities_with::<&AudioSourceComponent>() {
            let source = scene
                .get::<AudioSourceComponent>(entity)
                .filter(|it| it.playing)
                .as_deref()
                .cloned();
            if let Some(source) = source
                && self.follow(entity, &source, &ears, scene).is_none()
                && let Some(source) = scene.get_mut::<AudioSourceComponent>(entity)
            {
                source.playing = false;
            }
        }
    }

    /// `None` once it has ended, or if it cannot start.
    fn follow(
        &mut self,
        entity: EntityId,
        source: &AudioSourceComponent,
        ears: &Mat4,
        scene: &mut Scene,
    ) -> Option<()> {
        let (gain, panning) = match source.range {
            Some(range) => placed(scene.world_transform(entity).column(3).xyz(), ears, range),
            None => (1.0, Panning::CENTER),
        };
        let volume = decibels(source.volume * gain * self.master_volume);
        let rate = f64::from(within(source.pitch, 0.05, 20.0));

        if !self.voices.contains_key(&entity) {
            let path = source.sound.clone()?;
            let mut sound =
                self.load(&path, scene)?.volume(volume).panning(panning).playback_rate(rate);
            if source.looping {
                sound = sound.loop_region(..);
            }
            let seconds_left = sound.duration().as_secs_f32();
            let voice = Voice {
                sound: path,
                is_looping: source.looping,
                seconds_left,
                playing: self.play(sound),
            };
            self.voices.insert(entity, voice);
            return Some(());
        }
        let voice = self.voices.get_mut(&entity)?;
        if let Some(Playing(handle)) = &mut voice.playing {
            handle.set_volume(volume, Tween::default());
            handle.set_panning(panning, Tween::default());
            handle.set_playback_rate(rate, Tween::default());
        }
        voice.seconds_left -= STEP * rate as f32;
        if voice.is_looping || voice.seconds_left > 0.0 {
            return Some(());
        }
        // The device may be a little behind, so its end is left to ring.
        self.effects.retain(|effect| effect.0.state() != PlaybackState::Stopped);
        self.effects.extend(self.voices.remove(&entity)?.playing);
        None
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        let voices = self.voices.values_mut().filter_map(|voice| voice.playing.as_mut());
        for Playing(handle) in voices.chain(&mut self.effects) {
            if is_paused { handle.pause(Tween::default()) } else { handle.resume(Tween::default()) }
        }
    }

    fn play(&self, sound: StaticSoundData) -> Option<Playing> {
        let mut handle = self.output.as_ref()?.play(sound)?;
        if self.is_paused {
            handle.pause(Tween::default());
        }
        Some(Playing(handle))
    }

    fn load(&mut self, path: &Path, scene: &mut Scene) -> Option<StaticSoundData> {
        let load = || decode(path).map_err(|error| scene.warn(error.to_string())).ok();
        self.sounds.entry(path.into()).or_insert_with(load).clone()
    }
}

fn decode(path: &Path) -> Result<StaticSoundData, AssetError> {
    let bytes: std::sync::Arc<[u8]> = files::read(path, 256 * MIB)?.into();
    let failed = |cause: String| {
        AssetError::invalid(path, format!("it is not a whole WAV or Ogg Vorbis file: {cause}"))
    };
    // The decoders are not ours, and a damaged header has been known to make them panic.
    let decoded = std::panic::catch_unwind(|| {
        // In a browser, kira cannot read a header by itself.
        #[cfg(not(target_family = "wasm"))]
        if kira::sound::streaming::StreamingSoundData::from_cursor(Cursor::new(bytes.clone()))
            .is_ok_and(|header| header.num_frames() > MAX_FRAMES)
        {
            return Err(AssetError::invalid(
                path,
                "it is longer than the limit, 20 minutes at 48 kHz",
            ));
        }
        StaticSoundData::from_cursor(Cursor::new(bytes.clone()))
            .map_err(|cause| failed(cause.to_string()))
    });
    let sound = decoded.unwrap_or_else(|_| Err(failed("its header makes no sense".into())))?;
    if sound.num_frames() == 0 || sound.sample_rate == 0 {
        return Err(failed("it has no sound in it".into()));
    }
    Ok(sound)
}

/// Where the listener is, and its volume.
fn listener(scene: &Scene) -> (Mat4, f32) {
    let first = scene.entities_with::<&AudioListenerComponent>().first().copied();
    let volume =
        first.and_then(|entity| scene.get::<AudioListenerComponent>(entity)).map(|it| it.volume);
    let entity = first.or_else(|| Some(scene.primary_camera_entity()?.0));
    (
        entity.map_or_else(Mat4::identity, |entity| scene.world_transform(entity)),
        volume.unwrap_or(1.0),
    )
}

/// The gain and the panning of a sound at `place`. It fades evenly, to nothing at `range`.
fn placed(place: Vec3, ears: &Mat4, range: f32) -> (f32, Panning) {
    let offset = place - ears.column(3).xyz();
    let right = ears.column(0).xyz().try_normalize(0.0).unwrap_or(Vec3::x());
    // What passes within a unit of the listener does not jump from one ear to the other.
    let side = offset.dot(&right) / offset.norm().max(1.0);
    (1.0 - offset.norm() / range.max(1e-6), Panning(if side.is_finite() { side } else { 0.0 }))
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels(within(20.0 * amplitude.log10(), Decibels::SILENCE.0, 40.0))
}
