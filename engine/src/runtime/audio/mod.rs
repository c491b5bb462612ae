//! Sound, through kira. Each audio source component gets a voice, which is panned and faded by its
//! position relative to the listener.

mod decode;
mod effects;
mod output;
#[cfg(target_os = "linux")]
mod pulse;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use decode::Sound;
use effects::Effects;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{Decibels, Panning, Tween};
use nalgebra_glm::{Mat4, Vec3};
pub use output::AudioOutput;
use rustc_hash::FxHashMap;

use super::{STEP, Volumes, World, clamp_or_low};
use crate::scene::entities::Moment;
use crate::scene::{AudioListenerComponent, AudioSourceComponent, EntityId, Scene};

/// Beyond this many sources, the quietest still advance but are not mixed.
const MAX_MIXED_VOICES: usize = 256;

#[derive(Default)]
pub(super) struct Audio {
    /// The output, or `None` in the editor's Simulate mode.
    output: Option<AudioOutput>,
    voices: FxHashMap<EntityId, Voice>,
    effects: Effects,
    /// The file that `play_music` was last given, and its sound.
    music: Option<(PathBuf, Playing)>,
    master_volume: f32,
    is_paused: bool,
}

/// The sound of one source.
struct Voice {
    path: PathBuf,
    /// The sound, with its current volume, panning and playback rate.
    sound: StaticSoundData,
    volume: Decibels,
    is_looping: bool,
    /// Whether the sound waits for the game's pause to end.
    is_held: bool,
    /// The playback position. It is counted in steps, so a run does not depend on the audio device.
    seconds_played: f64,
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
    /// Plays a WAV, Ogg Vorbis, MP3 or FLAC file once, with no position. The sound continues into
    /// the next scene. For a sound that loops or moves, use an [`AudioSourceComponent`].
    pub fn play_sound(&mut self, path: impl AsRef<Path>, volume: f32) {
        self.play_effect(path.as_ref(), volume, Panning::CENTER);
    }

    /// Plays a file once, as the listener would now hear it from a place in the world. It is
    /// silent if that is further away than `range`.
    pub fn play_sound_at(
        &mut self,
        path: impl AsRef<Path>,
        volume: f32,
        position: impl Into<Vec3>,
        range: f32,
    ) {
        let (gain, panning) = gain_and_panning(position.into(), &listener(&self.scene).0, range);
        if gain > 0.0 {
            self.play_effect(path.as_ref(), volume * gain, panning);
        }
    }

    fn play_effect(&mut self, path: &Path, volume: f32, panning: Panning) {
        let audio = &mut self.audio;
        let volume = decibels(volume * audio.master_volume * self.volumes.effects);
        if let Some(sound) = load(path, &mut self.scene)
            && audio.effects.may_start(path)
            && let Some(playing) = audio.play(sound.volume(volume).panning(panning))
        {
            audio.effects.add(path, playing);
        }
    }

    /// Plays a file in a loop, from scene to scene and through a pause, in place of any other music
    /// that this has started. If that file is playing already, it goes on.
    pub fn play_music(&mut self, path: impl AsRef<Path>) {
        let (audio, path) = (&mut self.audio, path.as_ref());
        if audio.music.as_ref().is_none_or(|(playing, _)| playing != path) {
            let volume = decibels(audio.master_volume * self.volumes.music);
            let playing = load(path, &mut self.scene)
                .and_then(|sound| audio.play(sound.volume(volume).loop_region(..)));
            audio.music = playing.map(|playing| (path.into(), playing));
        }
    }

    /// Stops what [`play_music`](Self::play_music) has started.
    pub fn stop_music(&mut self) {
        self.audio.music = None;
    }
}

impl Audio {
    pub fn start(&mut self, output: &AudioOutput, scene: &mut Scene) {
        self.output = Some(output.clone());
        self.master_volume = listener(scene).1;
        for entity in scene.entities_with::<&AudioSourceComponent>() {
            let path =
                scene.get::<AudioSourceComponent>(entity).and_then(|source| source.sound.clone());
            // Decode the sound now, so that no step has to wait for it.
            if let Some(path) = path {
                load(&path, scene);
            }
        }
    }

    /// Keeps the last scene's one-shot sounds and music playing.
    pub fn take_over_from(&mut self, last: Self) {
        (self.effects, self.music, self.is_paused) = (last.effects, last.music, last.is_paused);
    }

    pub fn step(&mut self, scene: &mut Scene, volumes: Volumes, is_game_paused: bool) {
        if self.output.is_none() {
            return;
        }
        self.voices.retain(|entity, voice| {
            let latest = load(&voice.path, scene);
            latest.is_some_and(|sound| Arc::ptr_eq(&sound.frames, &voice.sound.frames))
                && scene.is_enabled(*entity)
                && scene.get::<AudioSourceComponent>(*entity).is_some_and(|source| {
                    source.playing
                        && source.sound.as_ref() == Some(&voice.path)
                        && source.looping == voice.is_looping
                })
        });
        let (listener_transform, master_volume) = listener(scene);
        self.master_volume = master_volume;
        if let Some((_, Playing(handle))) = &mut self.music {
            handle.set_volume(decibels(master_volume * volumes.music), Tween::default());
        }
        for entity in scene.entities_with::<&AudioSourceComponent>() {
            let is_heard =
                |source: &AudioSourceComponent| source.playing && scene.is_enabled(entity);
            let Some(mut source) = scene
                .get::<AudioSourceComponent>(entity)
                .as_deref()
                .filter(|source| is_heard(source))
                .cloned()
            else {
                continue;
            };
            source.volume *= if source.music { volumes.music } else { volumes.effects };
            let is_held = is_game_paused && !source.music && !scene.runs_while_paused(entity);
            if let Some(voice) = self.voices.get_mut(&entity) {
                voice.is_held = is_held;
            }
            if !is_held
                && self.sync_voice(entity, &source, &listener_transform, scene).is_none()
                && let Some(source) = scene.get_mut::<AudioSourceComponent>(entity)
            {
                source.playing = false;
            }
        }
        self.mix_the_loudest();
        self.effects.end_step();
    }

    /// Starts the voices that are new or have become loud enough, at their current playback
    /// position.
    fn mix_the_loudest(&mut self) {
        let mut voices: Vec<_> = std::mem::take(&mut self.voices).into_iter().collect();
        // Sort the loudest voices first. When two are equally loud, the newer one goes first,
        // because a sound that never starts is noticed more than one that ends early.
        voices.sort_by(|(_, a), (_, b)| {
            b.volume.0.total_cmp(&a.volume.0).then(a.seconds_played.total_cmp(&b.seconds_played))
        });
        for (rank, (_, voice)) in voices.iter_mut().enumerate() {
            if rank >= MAX_MIXED_VOICES || voice.is_held {
                voice.playing = None;
            } else if voice.playing.is_none() {
                let start = voice.seconds_played % voice.sound.duration().as_secs_f64();
                voice.playing = self.play(voice.sound.start_position(start));
            }
        }
        self.voices.extend(voices);
    }

    /// Starts or updates the voice of one source. Returns `None` if the sound has ended or cannot
    /// start.
    fn sync_voice(
        &mut self,
        entity: EntityId,
        source: &AudioSourceComponent,
        listener_transform: &Mat4,
        scene: &mut Scene,
    ) -> Option<()> {
        let (gain, panning) = match source.range {
            Some(range) => gain_and_panning(
                scene.world_transform(entity).column(3).xyz(),
                listener_transform,
                range,
            ),
            None => (1.0, Panning::CENTER),
        };
        let volume = decibels(source.volume * gain * self.master_volume);
        let rate = f64::from(clamp_or_low(source.pitch, 0.05, 20.0));

        let Some(voice) = self.voices.get_mut(&entity) else {
            let path = source.sound.clone()?;
            let mut sound = load(&path, scene)?.volume(volume).panning(panning).playback_rate(rate);
            if source.looping {
                sound = sound.loop_region(..);
            }
            let is_looping = source.looping;
            let voice = Voice {
                path,
                sound,
                volume,
                is_looping,
                is_held: false,
                seconds_played: 0.0,
                playing: None,
            };
            self.voices.insert(entity, voice);
            return Some(());
        };
        voice.sound = voice.sound.volume(volume).panning(panning).playback_rate(rate);
        voice.volume = volume;
        if let Some(Playing(handle)) = &mut voice.playing {
            handle.set_volume(volume, Tween::default());
            handle.set_panning(panning, Tween::default());
            handle.set_playback_rate(rate, Tween::default());
        }
        voice.seconds_played += f64::from(STEP) * rate;
        if voice.is_looping || voice.seconds_played < voice.sound.duration().as_secs_f64() {
            return Some(());
        }
        // The device may be a little behind, so let the end play out as a one-shot sound.
        let ended = self.voices.remove(&entity)?;
        self.effects.add(&ended.path, ended.playing?);
        None
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        let voices = self.voices.values_mut().filter_map(|voice| voice.playing.as_mut());
        for Playing(handle) in
            voices.chain(self.effects.all()).chain(self.music.as_mut().map(|(_, playing)| playing))
        {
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
}

fn load(path: &Path, scene: &mut Scene) -> Option<StaticSoundData> {
    let Sound { sample_rate, frames } = &*scene.assets.store.get(path, None)?;
    Some(StaticSoundData {
        sample_rate: *sample_rate,
        frames: frames.clone(),
        settings: Default::default(),
        slice: None,
    })
}

/// Returns the listener's world transform and its volume.
fn listener(scene: &Scene) -> (Mat4, f32) {
    let first = scene.entities_with::<&AudioListenerComponent>().first().copied();
    let volume = first
        .and_then(|entity| scene.get::<AudioListenerComponent>(entity))
        .map(|listener| listener.volume);
    let entity = first.or_else(|| Some(scene.primary_camera_at(Moment::NOW)?.0));
    (
        entity.map_or_else(Mat4::identity, |entity| scene.world_transform(entity)),
        volume.unwrap_or(1.0),
    )
}

/// Returns the gain and the panning of a sound at `position`. The gain falls linearly, to 0 at
/// `range`.
fn gain_and_panning(position: Vec3, listener_transform: &Mat4, range: f32) -> (f32, Panning) {
    let offset = position - listener_transform.column(3).xyz();
    let right = listener_transform.column(0).xyz().try_normalize(0.0).unwrap_or(Vec3::x());
    // The minimum of 1 keeps a sound that passes close by from jumping between the ears.
    let side = offset.dot(&right) / offset.norm().max(1.0);
    (1.0 - offset.norm() / range.max(1e-6), Panning(if side.is_finite() { side } else { 0.0 }))
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels(clamp_or_low(20.0 * amplitude.log10(), Decibels::SILENCE.0, 40.0))
}
