//! Sound, mixed into a buffer.

use filbert::prelude::*;
use filbert::runtime::{AudioOutput, Game, Runtime};
use filbert::scene::AudioSourceComponent;

use crate::support::*;

const RATE: u32 = 12_000;

/// Half a second of mono at a steady half of full scale.
fn wav() -> Vec<u8> {
    let samples = 16_384_i16.to_le_bytes().repeat(RATE as usize / 2);
    let (length, word) = (samples.len() as u32, u32::to_le_bytes);
    let format = [word(16), [1, 0, 1, 0], word(RATE), word(2 * RATE), [2, 0, 16, 0]].concat();
    [b"RIFF", &word(36 + length)[..], b"WAVEfmt ", &format, b"data", &word(length), &samples]
        .concat()
}

struct Studio {
    runtime: Runtime,
    output: AudioOutput,
    folder: Folder,
}

impl Studio {
    /// Starts a scene with a source that has these keys at this x, and a listener at 0.
    fn new(keys: &str, x: f32) -> Self {
        let (folder, output) = (Folder::new(), AudioOutput::buffer(RATE));
        folder.write("tone.wav", wav());
        folder.write("cut.wav", &wav()[..30]);
        let text = format!(
            "Scene: S\nEntities: [{{Entity: 1, AudioSourceComponent: {{{keys}}}, TransformComponent: \
             {{Translation: [{x}, 0, 0]}}}}, {{Entity: 2, AudioListenerComponent: {{}}}}]"
        );
        let scene = Scene::load(folder.write("a.hazel", text)).unwrap();
        Self { runtime: Runtime::new(&Game::new().audio(output.clone()), scene), output, folder }
    }

    /// Takes this many steps, and returns the peak level in each ear during the last.
    fn listen(&mut self, steps: u32) -> [f32; 2] {
        let mut frames = [[0.0; 2]; RATE as usize / 60];
        for _ in 0..steps {
            self.runtime.advance(1.0 / 60.0);
            self.output.mix(&mut frames);
        }
        [0, 1].map(|ear| frames.iter().fold(0.0, |peak, frame| frame[ear].abs().max(peak)))
    }

    fn source(&mut self) -> &mut AudioSourceComponent {
        self.runtime.world_mut().scene.get_mut(EntityId(1)).unwrap()
    }
}

#[track_caller]
fn assert_level(heard: [f32; 2], expected: f32) {
    assert!(heard.iter().all(|ear| (ear - expected).abs() < 0.01), "{heard:?} is not {expected}");
}

#[test]
fn a_sound_plays_at_its_volume_and_ends_unless_it_loops() {
    let mut once = Studio::new("SoundPath: tone.wav, Volume: 0.5", 0.0);
    assert_level(once.listen(15), 0.25);
    assert_level(once.listen(30), 0.0);
    assert!(!once.source().playing);

    let mut looped = Studio::new("SoundPath: tone.wav, Looping: true", 0.0);
    assert_level(looped.listen(75), 0.5);
    looped.source().volume = 0.2;
    assert_level(looped.listen(10), 0.1);
    looped.runtime.set_paused(true);
    assert_level(looped.listen(10), 0.0);
    looped.runtime.set_paused(false);
    assert_level(looped.listen(10), 0.1);
    looped.runtime.world_mut().destroy(EntityId(1));
    assert_level(looped.listen(10), 0.0);
}

#[test]
fn a_source_with_a_range_comes_from_its_side_and_fades_with_distance() {
    let heard = |x| Studio::new("SoundPath: tone.wav, Range: 10", x).listen(15);
    let ([left, right], [_, farther]) = (heard(2.0), heard(6.0));
    assert!(left < 0.01 && (farther / right - 0.5).abs() < 0.02, "{left}, {right}, {farther}");
    assert_eq!(heard(-2.0), [right, left]);
    assert_level(heard(11.0), 0.0);
}

#[test]
fn ogg_plays_and_a_damaged_file_is_one_warning() {
    let ogg = "SoundPath: 'filbert:/assets/platformer/Assets/Sounds/Win.ogg'";
    assert!(Studio::new(ogg, 0.0).listen(3)[0] > 0.1);

    let mut damaged = Studio::new("SoundPath: cut.wav, Looping: true", 0.0);
    assert_level(damaged.listen(10), 0.0);
    let warnings = damaged.runtime.world_mut().scene.take_warnings();
    assert!(matches!(&warnings[..], [only] if only.contains("cut.wav")), "{warnings:?}");
}

#[test]
fn music_is_heard_however_many_other_sounds_play() {
    let mut studio = Studio::new("SoundPath: tone.wav, Looping: true, Volume: 0.00001", 0.0);
    let tone = studio.source().sound.clone().unwrap();
    for _ in 0..400 {
        studio.runtime.world_mut().scene.duplicate(EntityId(1));
    }
    for _ in 0..400 {
        studio.runtime.world_mut().play_sound(&tone, 0.00001);
        studio.listen(1);
    }
    let scene = &mut studio.runtime.world_mut().scene;
    let music = scene.duplicate(EntityId(1)).unwrap();
    scene.get_mut::<AudioSourceComponent>(music).unwrap().volume = 1.0;
    assert_level(studio.listen(10), 0.5);
}

#[test]
fn a_sound_at_a_place_is_heard_as_a_source_there_would_be() {
    for x in [-4.0, 0.0, 7.0, 11.0] {
        let expected = Studio::new("SoundPath: tone.wav, Range: 10", x).listen(10);
        let mut studio = Studio::new("", 0.0);
        let tone = studio.folder.path("tone.wav");
        studio.runtime.world_mut().play_sound_at(tone, 1.0, [x, 0.0, 0.0], 10.0);
        let [left, right] = studio.listen(10);
        assert_near([left, right], expected, 0.01);
        assert_eq!((left > right, left + right > 0.0), (x < 0.0, x < 10.0), "{x}");
    }
}
