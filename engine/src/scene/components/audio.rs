//! The components that make sounds, and that hear them.

use std::path::PathBuf;

use super::POSITIVE;
use crate::scene::{Component, Field, Fields};

/// A sound that an entity makes while its scene plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AudioSourceComponent {
    /// A WAV, Ogg Vorbis, MP3 or FLAC file.
    pub sound: Option<PathBuf>,
    /// Whether the sound is playing. Setting this starts it from the beginning, and it is cleared
    /// when the sound ends.
    pub playing: bool,
    /// Whether the sound starts again at its end.
    pub looping: bool,
    /// Multiplies the sound's amplitude.
    pub volume: f32,
    /// Multiplies the playback speed, and so the pitch.
    pub pitch: f32,
    /// If set, the sound is positional: it is panned by where the entity is, and fades to silence
    /// at this distance.
    pub range: Option<f32>,
    /// Whether the sound follows the volume of music, rather than that of effects. Music goes on
    /// during a pause.
    pub music: bool,
}

impl Default for AudioSourceComponent {
    fn default() -> Self {
        Self {
            sound: None,
            playing: true,
            looping: false,
            volume: 1.0,
            pitch: 1.0,
            range: None,
            music: false,
        }
    }
}

impl Component for AudioSourceComponent {
    const KEY: &'static str = "AudioSourceComponent";
    const SAVED_ONLY_IF_SET: &'static str = "Music";

    fn fields(&mut self, fields: &mut Fields) {
        fields("SoundPath", Field::Path(&mut self.sound));
        fields("Playing", Field::Bool(&mut self.playing));
        fields("Looping", Field::Bool(&mut self.looping));
        fields("Volume", Field::Number(&mut self.volume, POSITIVE));
        fields("Pitch", Field::Number(&mut self.pitch, 0.05..=20.0));
        fields("Range", Field::OptionalNumber(&mut self.range, POSITIVE));
        fields("Music", Field::Bool(&mut self.music));
    }
}

/// Marks the entity from which sounds are heard, with its right ear along +x. A scene with no
/// listener uses its primary camera.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AudioListenerComponent {
    /// Multiplies the volume of every sound.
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
