//! Plays a scene over and over, and from its start whenever a slider moves.

use filbert::prelude::*;
use filbert::runtime::{AudioOutput, Game, Runtime, STEP};

use crate::demos::{Demo, Slider};

const SECONDS: f32 = 8.0;

pub struct Replay<const N: usize> {
    sliders: [Slider; N],
    make_scene: fn([Slider; N]) -> Result<Scene>,
    /// The game, the sliders that it was made with, and the moment at which it started.
    run: (Runtime, [Slider; N], f32),
    renderer: SceneRenderer,
    frame: Frame,
}

impl<const N: usize> Replay<N> {
    pub fn new(
        context: &Context,
        settings: RenderSettings,
        sliders: [Slider; N],
        make_scene: fn([Slider; N]) -> Result<Scene>,
    ) -> Result<Self> {
        let run = (start(make_scene(sliders)?), sliders, 0.0);
        let renderer = SceneRenderer::new(context, settings)?;
        Ok(Self { sliders, make_scene, run, renderer, frame: Frame::new() })
    }
}

fn start(scene: Scene) -> Runtime {
    Runtime::new(&Game::new().audio(AudioOutput::silent()), scene)
}

/// Steps a game up to a moment of its own clock, and fills the frame with how it then looks.
pub fn play_until(runtime: &mut Runtime, time: f32, frame: &mut Frame) {
    while runtime.world().time() < time {
        runtime.step();
    }
    for warning in runtime.world_mut().scene.take_warnings() {
        log::warn!("{warning}");
    }
    frame.clear();
    runtime.submit(frame);
}

impl<const N: usize> Layer for Replay<N> {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let (runtime, made_with, started) = &mut self.run;
        if *made_with != self.sliders && runtime.world().time() > 0.0 {
            *started = tick.time;
        }
        let age = (tick.time - *started).rem_euclid(SECONDS);
        if *made_with != self.sliders || age + STEP < runtime.world().time() {
            (*runtime, *made_with) = (start((self.make_scene)(self.sliders)?), self.sliders);
        }
        play_until(runtime, age, &mut self.frame);
        Ok(self.renderer.render(&self.frame, tick.target)?)
    }
}

impl<const N: usize> Demo for Replay<N> {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn renderer(&self) -> Option<&SceneRenderer> {
        Some(&self.renderer)
    }
}
