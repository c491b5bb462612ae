//! The fixed step, and the list of what happens in it.

use std::collections::BTreeMap;

use super::behaviour::Behaviours;
use super::callback::Callback;
use super::game::DrawFn;
use super::{Game, STEP, System, World, animation};
use crate::app::{EditorCamera, Event};
use crate::asset::Progress;
use crate::profile;
use crate::renderer::{Camera, Frame};
use crate::scene::Scene;
use crate::scene::entities::Moment;

/// The most steps that one frame takes. A longer frame slows the game down, instead of making the
/// next frame longer still.
const MAX_STEPS_IN_A_FRAME: f32 = 8.0;

/// Plays a scene. It needs no window and no GL, and the same events at the same steps always give
/// the same run.
///
/// ```
/// use filbert::prelude::*;
/// use filbert::runtime::{Game, Runtime, STEP, World};
///
/// let mut scene = Scene::new();
/// let ball = scene.spawn("Ball", Transform::default());
/// let game = Game::new().system("drift", |world: &mut World| {
///     for (_, transform) in world.scene.query::<&mut Transform>() {
///         transform.translation.x += 2.0 * STEP;
///     }
/// });
///
/// let mut runtime = Runtime::new(&game, scene.copy());
/// runtime.run_for(1.0);
/// let x = runtime.world().scene.get::<Transform>(ball).unwrap().translation.x;
/// assert!((x - 2.0).abs() < 1e-4);
/// ```
#[doc(alias("OnRuntimeStart", "OnUpdateRuntime"))]
pub struct Runtime {
    game: Game,
    world: World,
    behaviours: Behaviours,
    systems: Vec<Callback<dyn System>>,
    draws: Vec<Callback<DrawFn>>,
    #[cfg(feature = "egui")]
    guis: Vec<Callback<super::game::GuiFn>>,
    /// Whether this is the editor's Simulate mode, which runs none of the game's code and no sound.
    is_simulation: bool,
    is_paused: bool,
    /// How much of a step has passed since the last one.
    fraction: f32,
    /// The camera that frames a scene with no primary camera.
    fitted_camera: Option<Camera>,
    /// The number of steps taken, in all scenes together.
    steps: u64,
    /// Scheduled events, keyed by the step that will see them.
    scheduled: BTreeMap<u64, Vec<Event>>,
}

debug_as!(Runtime, |runtime| { world: runtime.world, is_paused: runtime.is_paused });

impl Runtime {
    /// Starts a scene: its bodies are made, and its behaviours get `on_create`.
    pub fn new(game: &Game, scene: Scene) -> Self {
        Self::start(game, scene, false)
    }

    /// Starts a scene with only physics, animation and particles, as the editor's Simulate does.
    #[doc(alias = "OnSimulationStart")]
    pub fn simulation(game: &Game, scene: Scene) -> Self {
        Self::start(game, scene, true)
    }

    fn start(game: &Game, scene: Scene, is_simulation: bool) -> Self {
        let mut runtime = Self {
            game: game.clone(),
            world: World::new(scene),
            behaviours: Behaviours::new(game),
            systems: game.systems.iter().map(|(name, make)| Callback::new(name, make())).collect(),
            draws: game.draws.iter().map(|make| Callback::new("Game::draw", make())).collect(),
            #[cfg(feature = "egui")]
            guis: game.guis.iter().map(|make| Callback::new("Game::gui", make())).collect(),
            is_simulation,
            is_paused: false,
            fraction: 1.0,
            fitted_camera: None,
            steps: 0,
            scheduled: BTreeMap::new(),
        };
        runtime.world.random = game.seed.unwrap_or_default();
        runtime.start_scene();
        runtime
    }

    fn start_scene(&mut self) {
        let world = &mut self.world;
        world.scene.entities.repeatable_ids = true;
        world.scene.preview_animation(0.0);
        for kind in &self.game.kinds {
            world.scene.register_kind(*kind);
        }
        warn_of_missing_features(&mut world.scene);
        self.fitted_camera = None;
        #[cfg(feature = "physics")]
        world.physics.start(&mut world.scene);
        if !self.is_simulation {
            #[cfg(feature = "audio")]
            world.audio.start(&self.game.audio, &mut world.scene);
            self.behaviours.start(world);
        }
    }

    /// Takes one step, even while paused.
    pub fn step(&mut self) {
        let _scope = profile::scope("step");
        for event in self.scheduled.remove(&self.steps).into_iter().flatten() {
            self.send(&event);
        }
        self.steps += 1;

        let (world, behaviours) = (&mut self.world, &mut self.behaviours);
        world.scene.entities.begin_step();
        animation::remember_emitters(&mut world.scene);
        if !self.is_simulation {
            run("scripts", || behaviours.update(world));
            for system in &mut self.systems {
                run(system.name, || system.function.step(world));
                system.report("system", world.failure.take(), &mut world.scene);
            }
        }
        #[cfg(feature = "physics")]
        run("physics", || world.physics.step(&mut world.scene, &mut world.contacts));
        run("contacts", || behaviours.report_contacts(world));
        run("destroy", || behaviours.destroy_queued(world));
        run("animators", || world.scene.animate(STEP));
        run("flip-books", || animation::step_flipbooks(&mut world.scene));
        run("particles", || animation::step_particles(&mut world.scene));
        #[cfg(feature = "audio")]
        run("audio", || world.audio.step(&mut world.scene));

        world.steps += 1;
        world.input.end_frame();
        self.fraction = 1.0;
        self.change_scene();
    }

    fn change_scene(&mut self) {
        let Some(path) = self.world.requests.next_scene.take() else { return };
        let store = self.world.scene.assets.store.for_next_scene();
        let mut next = match Scene::open(&path, &self.game.kinds, store, &Progress::default()) {
            Ok(next) => next,
            Err(error) => return self.world.scene.warn(error.to_string()),
        };
        self.behaviours.stop(&mut self.world);
        for warning in [self.world.scene.take_warnings(), next.take_warnings()].concat() {
            next.warn(warning);
        }
        let last = std::mem::replace(&mut self.world, World::new(next));
        (self.world.input, self.world.screen_size) = (last.input, last.screen_size);
        self.world.random = last.random;
        self.world.requests = super::world::Requests { next_scene: None, ..last.requests };
        #[cfg(feature = "audio")]
        self.world.audio.take_over_from(last.audio);
        self.start_scene();
    }

    /// Advances the clock by a frame's time, and takes the steps that fall within it.
    pub fn advance(&mut self, seconds: f32) {
        if self.is_paused || seconds <= 0.0 {
            return;
        }
        let mut due = self.fraction + (seconds / STEP).min(MAX_STEPS_IN_A_FRAME);
        while due > 1.0 && !self.world.has_quit() {
            self.step();
            due -= 1.0;
        }
        self.fraction = due.min(1.0);
    }

    /// Takes all the steps of this many seconds at once. It stops early if the game quits.
    pub fn run_for(&mut self, seconds: f32) {
        let end = self.steps.saturating_add(steps_in(seconds));
        while self.steps < end && !self.world.has_quit() {
            self.step();
        }
    }

    /// Schedules an input event for this many seconds from now, for a test or a recording.
    pub fn schedule(&mut self, seconds: f32, event: Event) {
        let events =
            self.scheduled.entry(self.steps.saturating_add(steps_in(seconds))).or_default();
        // Releases go first, so a key that is released and pressed at the same moment ends up held.
        let place = if matches!(event, Event::KeyReleased(_)) { 0 } else { events.len() };
        events.insert(place, event);
    }

    /// Sends an input event, which the next step sees.
    pub fn send(&mut self, event: &Event) {
        if let Event::Resized(size) = event {
            self.world.screen_size = *size;
        }
        self.world.input.apply(event, false);
    }

    /// Fills a frame with the scene, interpolated between its last two steps, and then runs the
    /// game's [`draw`](Game::draw) callbacks. A scene with no primary camera gets one that frames it.
    pub fn submit(&mut self, frame: &mut Frame) {
        self.submit_scene(frame);
        if !self.is_simulation {
            for draw in &mut self.draws {
                let error = (draw.function)(&self.world, frame);
                draw.report("callback of", error, &mut self.world.scene);
            }
        }
    }

    /// Fills a frame with the scene alone.
    pub(crate) fn submit_scene(&mut self, frame: &mut Frame) {
        let (time, world) = (self.world.time(), &mut self.world);
        frame.submit_time((time - (1.0 - self.fraction) * STEP).max(0.0));
        if world.scene.primary_camera().is_none() {
            let [width, height] = world.screen_size.map(|side| side as f32);
            let fit = || EditorCamera::framing(&world.scene.bounds(None), width / height).camera();
            frame.submit_camera(*self.fitted_camera.get_or_insert_with(fit));
        }
        let seconds_early = (1.0 - self.fraction) * STEP;
        world.scene.submit_at(frame, Moment { fraction: self.fraction, seconds_early });
    }

    #[cfg(feature = "egui")]
    pub(super) fn has_gui(&self) -> bool {
        !self.is_simulation && !self.guis.is_empty()
    }

    /// Runs the game's [`gui`](Game::gui) callbacks.
    #[cfg(feature = "egui")]
    pub(super) fn build_gui(&mut self, ui: &mut egui::Ui) {
        for gui in &mut self.guis {
            let error = (gui.function)(ui, &mut self.world);
            gui.report("callback of", error, &mut self.world.scene);
        }
    }

    /// Pauses or resumes time and sound.
    pub fn set_paused(&mut self, is_paused: bool) {
        (self.is_paused, self.fraction) = (is_paused, 1.0);
        #[cfg(feature = "audio")]
        self.world.audio.set_paused(is_paused);
    }

    /// Whether the runtime is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// The world that is being played.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world that is being played, for changing. Warnings and script errors come from its
    /// scene's [`take_warnings`](Scene::take_warnings).
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

impl Drop for Runtime {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.behaviours.stop(&mut self.world);
        }
    }
}

fn steps_in(seconds: f32) -> u64 {
    (f64::from(seconds) / f64::from(STEP)).round() as u64
}

fn run(name: &'static str, system: impl FnOnce()) {
    let _scope = profile::scope(name);
    system();
}

fn warn_of_missing_features(scene: &mut Scene) {
    use crate::scene::{AudioSourceComponent, Rigidbody2DComponent, ScriptComponent};
    let needs = [
        ("physics", cfg!(feature = "physics"), scene.entities_with::<&Rigidbody2DComponent>()),
        ("scripts", cfg!(feature = "scripts"), scene.entities_with::<&ScriptComponent>()),
        ("audio", cfg!(feature = "audio"), scene.entities_with::<&AudioSourceComponent>()),
    ];
    for (feature, is_on, entities) in needs {
        if let (false, Some(first)) = (is_on, entities.first()) {
            let tag = scene.tag(*first);
            scene.warn(format!("`{tag}` needs Filbert's cargo feature `{feature}`, which is off"));
        }
    }
}
