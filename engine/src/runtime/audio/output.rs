//! The outputs for mixed sound: the system's device, a buffer, or silence.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use kira::backend::{Backend, Renderer};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

/// kira's capacity. We mix far fewer sounds, but a stopped one keeps its slot until it has faded
/// out.
const SOUND_CAPACITY: usize = 8192;

/// A function that starts a sound, unless too many are playing. It owns the mixer and the device.
pub(super) type Play = Box<dyn FnMut(StaticSoundData) -> Option<StaticSoundHandle>>;

/// The destination of a [`Game`](crate::runtime::Game)'s sound. Clones share the same destination.
///
/// The default is the system's device, which is opened for the first sound. With no device, the game
/// is silent and says so once.
#[derive(Clone, Default)]
pub struct AudioOutput {
    play: Rc<OnceCell<Option<RefCell<Play>>>>,
    mixer: Option<Mixer>,
}

debug_as!(AudioOutput);

impl AudioOutput {
    /// Creates an output that discards all sound. Sources still end when their sounds would.
    pub fn silent() -> Self {
        Self { play: Rc::new(None.into()), mixer: None }
    }

    /// Creates an output that is mixed only when you call [`mix`](Self::mix), for a test or a
    /// recording.
    pub fn buffer(sample_rate: u32) -> Self {
        let mixer = Mixer::new(sample_rate.max(1));
        Self { play: Rc::new(mixer.start().map(RefCell::new).into()), mixer: Some(mixer) }
    }

    /// Fills `frames` with the next left and right samples. They are silent unless this is a
    /// [`buffer`](Self::buffer).
    pub fn mix(&self, frames: &mut [[f32; 2]]) {
        frames.fill([0.0; 2]);
        if let Some(mixer) = &self.mixer {
            mixer.mix(frames);
        }
    }

    pub(super) fn play(&self, sound: StaticSoundData) -> Option<StaticSoundHandle> {
        let open =
            || open_device().inspect_err(|cause| log::info!("there is no sound: {cause}")).ok();
        self.play.get_or_init(|| open().map(RefCell::new)).as_ref()?.borrow_mut()(sound)
    }
}

#[cfg(target_os = "linux")]
use super::pulse::open_device;

/// In a browser, the page pulls samples as it needs them. It may not start before the first click.
#[cfg(target_family = "wasm")]
fn open_device() -> Result<Play, String> {
    let mixer = Mixer::new(48_000);
    let (play, sample_rate) = (mixer.start().ok_or("the mixer did not start")?, mixer.sample_rate);
    let mix = wasm_bindgen::closure::Closure::<dyn Fn(usize) -> Vec<f32>>::new(move |length| {
        let mut frames = vec![[0.0; 2]; length];
        mixer.mix(&mut frames);
        frames.into_flattened()
    });
    crate::web::page::play_sound(sample_rate, mix.into_js_value());
    Ok(play)
}

#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
fn open_device() -> Result<Play, String> {
    let manager = AudioManager::<kira::DefaultBackend>::new(settings(Default::default()));
    let mut manager = manager.map_err(|cause| cause.to_string())?;
    Ok(Box::new(move |sound| manager.play(sound).ok()))
}

fn settings<B: Backend<Settings: Default>>(
    backend_settings: B::Settings,
) -> AudioManagerSettings<B> {
    let main_track_builder = MainTrackBuilder::new().sound_capacity(SOUND_CAPACITY);
    AudioManagerSettings { backend_settings, main_track_builder, ..AudioManagerSettings::default() }
}

/// A backend for kira that mixes whenever it is asked to, on any thread.
#[derive(Clone, Default)]
pub(super) struct Mixer {
    renderer: Arc<Mutex<Option<Renderer>>>,
    sample_rate: u32,
}

impl Mixer {
    pub fn new(sample_rate: u32) -> Self {
        Self { renderer: Arc::default(), sample_rate }
    }

    pub fn start(&self) -> Option<Play> {
        let mut manager = AudioManager::<Self>::new(settings(self.clone())).ok()?;
        Some(Box::new(move |sound| manager.play(sound).ok()))
    }

    pub fn mix(&self, frames: &mut [[f32; 2]]) {
        if let Some(renderer) = &mut *self.renderer.lock().unwrap_or_else(PoisonError::into_inner) {
            renderer.on_start_processing();
            renderer.process(frames.as_flattened_mut(), 2);
        }
    }
}

impl Backend for Mixer {
    type Settings = Self;
    type Error = std::convert::Infallible;

    fn setup(mixer: Self, _: usize) -> Result<(Self, u32), Self::Error> {
        let sample_rate = mixer.sample_rate;
        Ok((mixer, sample_rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Self::Error> {
        *self.renderer.lock().unwrap_or_else(PoisonError::into_inner) = Some(renderer);
        Ok(())
    }
}
