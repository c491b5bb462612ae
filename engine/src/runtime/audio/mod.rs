//! Sound, on kira: each source's component is followed, and placed about the listener.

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

use super::{STEP, World, within};
use crate::scene::entities::Moment;
use crate::scene::{AudioListenerComponent, AudioSourceComponent, EntityId, Scene};

/// Past this many sources, the quietest keep their time but are not mixed.
const MAX_MIXED_VOICES: usize = 256;

#[derive(Default)]
pub(super) struct Audio {
    /// `None` in a simulation.
    output: Option<AudioOutput>,
    voices: FxHashMap<EntityId, Voice>,
    effects: Effects,
    master_volume: f32,
    is_paused: bool,
}

/// The sound of one source.
struct Voice {
    path: PathBuf,
    /// With its volume, panning and rate as they are now.
    sound: StaticSoundData,
    volume: Decibels,
    is_looping: bool,
    /// In the sound's own time. Steps count it, so a run does not depend on the device.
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
    /// Plays a WAV, Ogg Vorbis, MP3 or FLAC file once, from nowhere in particular. It goes on into the
    /// next scene. For one that loops or has a place, use an [`AudioSourceComponent`].
    pub fn play_sound(&mut self, path: impl AsRef<Path>, volume: f32) {
        let (audio, path) = (&mut self.audio, path.as_ref());
        if let Some(sound) = load(path, &mut self.scene)
            && audio.effects.may_start(path)
            && let Some(playing) = audio.play(sound.volume(decibels(volume * audio.master_volume)))
        {
            audio.effects.add(path, playing);
        }
    }
}

impl Audio {
    pub fn start(&mut self, output: &AudioOutput, scene: &mut Scene) {
        self.output = Some(output.clone());
        self.master_volume = listener(scene).1;
        for entity in scene.entities_with::<&AudioSourceComponent>() {
            let path =
                scene.get::<AudioSourceComponent>(entity).and_then(|source| source.sound.clone());
            path.and_then(|path| load(&path, scene));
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
            let latest = load(&voice.path, scene);
            latest.is_some_and(|sound| Arc::ptr_eq(&sound.frames, &voice.sound.frames))
                && scene.get::<AudioSourceComponent>(*entity).is_some_and(|source| {
                    source.playing
                        && source.sound.as_ref() == Some(&voice.path)
                        && source.looping == voice.is_looping
                })
        });
        let (ears, master_volume) = listener(scene);
        self.master_volume = master_volume;
        for entity in scene.entities_with::<&AudioSourceComponent>() {
            let source = scene
                .get::<AudioSourceComponent>(entity)
                .filter(|source| source.playing)
                .as_deref()
                .cloned();
            if let Some(source) = source
                && self.follow(entity, &source, &ears, scene).is_none()
                && let Some(source) = scene.get_mut::<AudioSourceComponent>(entity)
            {
                source.playing = false;
            }
        }
        self.mix_the_loudest();
        self.effects.end_step();
    }

    /// Starts the voices that are new, or have become loud enough, from where they have got to.
    fn mix_the_loudest(&mut self) {
        let mut voices: Vec<_> = std::mem::take(&mut self.voices).into_iter().collect();
        // Among equals the newest wins, as it is the one that would be missed.
        voices.sort_by(|(_, a), (_, b)| {
            b.volume.0.total_cmp(&a.volume.0).then(a.seconds_played.total_cmp(&b.seconds_played))
        });
        for (rank, (_, voice)) in voices.iter_mut().enumerate() {
            if rank >= MAX_MIXED_VOICES {
                voice.playing = None;
            } else if voice.playing.is_none() {
                let start = voice.seconds_played % voice.sound.duration().as_secs_f64();
                voice.playing = self.play(voice.sound.start_position(start));
            }
        }
        self.voices.extend(voices);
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

        let Some(voice) = self.voices.get_mut(&entity) else {
            let path = source.sound.clone()?;
            let mut sound = load(&path, scene)?.volume(volume).panning(panning).playback_rate(rate);
            if source.looping {
                sound = sound.loop_region(..);
            }
            let is_looping = source.looping;
            let voice =
                Voice { path, sound, volume, is_looping, seconds_played: 0.0, playing: None };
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
        // The device may be a little behind, so its end is left to ring.
        let ended = self.voices.remove(&entity)?;
        self.effects.add(&ended.path, ended.playing?);
        None
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        let voices = self.voices.values_mut().filter_map(|voice| voice.playing.as_mut());
        for Playing(handle) in voices.chain(self.effects.all()) {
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

/// Where the listener is, and its volume.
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
