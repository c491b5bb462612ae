//! What makes a sound, and what hears it.

use std::path::PathBuf;

use super::POSITIVE;
use crate::scene::{Component, Field, Fields};

/// A sound that an entity makes while its scene plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AudioSourceComponent {
    /// A WAV, Ogg Vorbis, MP3 or FLAC file.
    pub sound: Option<PathBuf>,
    /// Turning this on starts it from its beginning. It goes off when the sound ends.
    pub playing: bool,
    /// Whether it starts again at its end.
    pub looping: bool,
    /// Multiplies the amplitude.
    pub volume: f32,
    /// Multiplies the speed, and so the pitch.
    pub pitch: f32,
    /// If set, it comes from the entity's side of the listener, and fades out at this distance.
    pub range: Option<f32>,
}

impl Default for AudioSourceComponent {
    fn default() -> Self {
        Self { sound: None, playing: true, looping: false, volume: 1.0, pitch: 1.0, range: None }
    }
}

impl Component for AudioSourceComponent {
    const KEY: &'static str = "AudioSourceComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("SoundPath", Field::Path(&mut self.sound));
        fields("Playing", Field::Bool(&mut self.playing));
        fields("Looping", Field::Bool(&mut self.looping));
        fields("Volume", Field::Number(&mut self.volume, POSITIVE));
        fields("Pitch", Field::Number(&mut self.pitch, 0.05..=20.0));
        fields("Range", Field::OptionalNumber(&mut self.range, POSITIVE));
    }
}

/// Where sounds are heard from, with the right ear along +x. With none, that is the primary camera.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AudioListenerComponent {
    /// Multiplies all sounds.
    pub volume: f32,
}

impl Default for AudioListenerComponent {
    fn default() -> Self {
        Self { volume: 1.0 }
    }
}

impl Component for AudioListenerComponent {
    const KEY: &'static str = "AudioListenerComponent";

    fn fields(&mut self, fields: &mut Fields) {
        fields("Volume", Field::Number(&mut self.volume, POSITIVE));
    }
}
