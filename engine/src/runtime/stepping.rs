//! The fixed step, and the list of what happens in it.

use std::collections::BTreeMap;

use super::behaviour::Behaviours;
use super::callback::Callback;
use super::game::DrawFn;
#[cfg(feature = "physics3d")]
use super::physics_3d;
use super::time::Clock;
use super::{Game, STEP, Saves, System, World, animation, clips};
use crate::app::{EditorCamera, Event, Input, Propagation};
use crate::asset::Progress;
use crate::profile;
use crate::renderer::{Camera, Frame};
use crate::scene::Scene;
use crate::scene::entities::Moment;
use crate::spec::Rect;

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
    systems: Vec<(Clock, Callback<dyn System>)>,
    draws: Vec<Callback<DrawFn>>,
    #[cfg(feature = "egui")]
    guis: Vec<Callback<super::game::GuiFn>>,
    /// Whether this is the editor's Simulate mode, which runs none of the game's code and no sound.
    is_simulation: bool,
    is_paused: bool,
    /// The input of whatever runs on real time. The world's own keeps a press until a step has seen
    /// it.
    real_input: Box<Input>,
    /// The size of the window, of which the picture may take only a part.
    window_size: [u32; 2],
    /// How much of a tick has passed since the last one.
    fraction: f32,
    /// The camera that frames a scene with no primary camera.
    fitted_camera: Option<Camera>,
    /// The number of ticks taken, in all scenes together.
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
            systems: game
                .systems
                .iter()
                .map(|(clock, name, make)| (*clock, Callback::new(name, make())))
                .collect(),
            draws: game.draws.iter().map(|make| Callback::new("Game::draw", make())).collect(),
            #[cfg(feature = "egui")]
            guis: game.guis.iter().map(|make| Callback::new("Game::gui", make())).collect(),
            is_simulation,
            is_paused: false,
            real_input: Box::default(),
            window_size: [1280, 720],
            fraction: 1.0,
            fitted_camera: None,
            steps: 0,
            scheduled: BTreeMap::new(),
        };
        runtime.world.random = game.seed.unwrap_or_default();
        runtime.world.saves = Saves::open(game.save_file.clone().filter(|_| !is_simulation));
        runtime.send(&Event::Resized(runtime.window_size));
        for event in &game.first_events {
            runtime.send(event);
        }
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
        world.scene.refresh_prefabs();
        warn_of_missing_features(&mut world.scene);
        self.fitted_camera = None;
        #[cfg(feature = "physics")]
        world.physics.start(&mut world.scene);
        #[cfg(feature = "physics3d")]
        physics_3d::start(world);
        if !self.is_simulation {
            #[cfg(feature = "audio")]
            world.audio.start(&self.game.audio, &mut world.scene);
            self.behaviours.start(world);
            if !world.is_paused() {
                world.ui.find_hud(&mut world.scene, world.screen_size);
            }
        }
        #[cfg(feature = "physics3d")]
        physics_3d::warn_of_slips(&mut world.scene);
    }

    /// Takes one tick, even while [paused](Self::set_paused). That is one step, unless the game has
    /// [paused itself](World::set_paused) or changed its time scale.
    pub fn step(&mut self) {
        let _scope = profile::scope("step");
        for event in self.scheduled.remove(&self.steps).into_iter().flatten() {
            self.send(&event);
        }
        self.steps += 1;
        self.world.scene.refresh_prefabs();

        // The game must not see the key that ends a pause, or it might pause again.
        let was_stopped = self.world.time.is_stopped();
        self.step_real_time();
        if was_stopped || self.world.time.is_stopped() {
            self.behaviours.destroy_queued(&mut self.world);
            self.world.input.skip_frame();
        } else {
            for _ in 0..self.world.time.steps_in_tick() {
                self.step_game();
                let world = &self.world;
                if world.is_paused() || world.has_quit() || world.requests.next_scene.is_some() {
                    break;
                }
            }
        }

        let world = &mut self.world;
        #[cfg(feature = "audio")]
        run("audio", || world.audio.step(&mut world.scene, world.volumes, world.time.is_stopped()));
        for warning in world.saves.end_tick() {
            world.scene.warn(warning);
        }
        self.fraction = 1.0;
        self.change_scene();
    }

    /// Runs the screen UI, and all else that ignores the pause and the time scale.
    fn step_real_time(&mut self) {
        if self.is_simulation {
            return;
        }
        std::mem::swap(&mut self.world.input, &mut self.real_input);
        let world = &mut self.world;
        #[cfg(feature = "physics3d")]
        physics_3d::grab_or_release_cursor(world);
        world.ui.begin_tick(&mut world.scene, world.screen_size);
        self.behaviours.begin_tick(world);
        self.run_game_code(Clock::Real);
        std::mem::swap(&mut self.world.input, &mut self.real_input);
        self.real_input.end_frame();
    }

    fn run_game_code(&mut self, clock: Clock) {
        let world = &mut self.world;
        world.time.timers.step(&world.scene, clock);
        run("scripts", || self.behaviours.update(world, clock));
        for (_, system) in self.systems.iter_mut().filter(|(runs_on, _)| *runs_on == clock) {
            run(system.name, || system.function.step(world));
            system.report("system", world.failure.take(), &mut world.scene);
        }
        world.time.tweens.step(&mut world.scene, clock);
    }

    /// Moves the game on by one step.
    fn step_game(&mut self) {
        self.world.scene.entities.begin_step();
        animation::remember_emitters(&mut self.world.scene);
        if !self.is_simulation {
            #[cfg(feature = "physics3d")]
            run("player controls", || physics_3d::steer_players(&mut self.world));
            self.run_game_code(Clock::Game);
        }
        let (world, behaviours) = (&mut self.world, &mut self.behaviours);
        world.contacts.clear();
        #[cfg(feature = "physics")]
        run("physics", || world.physics.step(&mut world.scene, &mut world.contacts));
        #[cfg(feature = "physics3d")]
        run("3D physics", || world.physics_3d.step(&mut world.scene, &mut world.contacts));
        run("contacts", || behaviours.report_contacts(world));
        run("animators", || clips::step_animators(&mut world.scene, &mut world.clip_events));
        run("clip events", || behaviours.report_clip_events(world));
        run("destroy", || behaviours.destroy_queued(world));
        #[cfg(feature = "physics3d")]
        run("cameras", || physics_3d::move_cameras(world));
        run("flip-books", || animation::step_flipbooks(&mut world.scene));
        run("particles", || animation::step_particles(&mut world.scene));
        world.steps += 1;
        world.input.end_frame();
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
        self.world.go_on_to(next);
        self.send(&Event::Resized(self.window_size));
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

    /// Sends one of the window's events, which the next step sees. A click on a widget of the
    /// screen UI goes no further.
    pub fn send(&mut self, event: &Event) {
        if let Event::Resized(size) = event {
            self.window_size = *size;
        }
        let Rect { x, y, width, height } = self.picture();
        let (world, event) = (&mut self.world, event.measured_from([x as f32, y as f32].into()));
        if let Event::Resized(_) = event {
            world.screen_size = [width, height];
        }
        // A grabbed cursor is hidden, so it must not press a widget that it happens to rest on.
        let is_hidden_click = world.requests.grab_cursor && matches!(event, Event::MousePressed(_));
        let is_consumed = !self.is_simulation
            && !is_hidden_click
            && world.ui.on_event(&event, &mut world.scene, world.screen_size)
                == Propagation::Consume;
        // The game never saw that finger go down, and its lifting would end another's drag.
        if is_consumed && matches!(event, Event::TouchMoved(_) | Event::TouchEnded(_)) {
            return;
        }
        world.input.apply(&event, is_consumed);
        self.real_input.apply(&event, is_consumed);
        world.last_mouse_position = world.input.mouse_position().or(world.last_mouse_position);
    }

    /// The part of the window that the picture takes, by the scene's
    /// [`Screen`](crate::scene::Screen).
    pub fn picture(&self) -> Rect {
        self.world.scene.screen.picture_in(self.window_size)
    }

    /// Fills a frame with the scene, interpolated between its last two steps, adds its screen UI,
    /// and runs the game's [`draw`](Game::draw) callbacks. A scene with no primary camera gets one
    /// that frames it.
    pub fn submit(&mut self, frame: &mut Frame) {
        self.submit_scene(frame);
        if !self.is_simulation {
            self.world.ui.draw(&mut self.world.scene, frame.hud_mut(), self.world.screen_size);
            for draw in &mut self.draws {
                let error = (draw.function)(&self.world, frame);
                draw.report("callback of", error, &mut self.world.scene);
            }
        }
    }

    /// Fills a frame with the scene alone.
    pub(crate) fn submit_scene(&mut self, frame: &mut Frame) {
        let (time, world) = (self.world.time(), &mut self.world);
        let fraction = world.time.step_fraction(self.fraction);
        let seconds_early = (1.0 - fraction) * STEP;
        frame.submit_time((time - seconds_early).max(0.0));
        if world.scene.primary_camera().is_none() {
            let [width, height] = world.screen_size.map(|side| side as f32);
            let fit = || EditorCamera::framing(&world.scene.bounds(None), width / height).camera();
            frame.submit_camera(*self.fitted_camera.get_or_insert_with(fit));
        }
        world.scene.submit_at(frame, Moment { fraction, seconds_early });
    }

    /// Returns `None` if the game has no widgets to show.
    #[cfg(feature = "egui")]
    pub(crate) fn create_gui(&self) -> Option<Box<dyn super::GameGui>> {
        self.game.create_gui.filter(|_| !self.is_simulation).map(|create| create())
    }

    /// Runs the game's [`gui`](Game::gui) callbacks.
    #[cfg(feature = "egui")]
    pub(super) fn build_gui(&mut self, ui: &mut egui::Ui) {
        for gui in &mut self.guis {
            let error = (gui.function)(ui, &mut self.world);
            gui.report("callback of", error, &mut self.world.scene);
        }
    }

    /// Stops or starts all time and sound, as the editor's Pause does. For a pause with a menu, see
    /// [`World::set_paused`].
    pub fn set_paused(&mut self, is_paused: bool) {
        (self.is_paused, self.fraction) = (is_paused, 1.0);
        // A page or a phone's app that is out of sight may be ended without a word.
        self.write_saves();
        #[cfg(feature = "audio")]
        self.world.audio.set_paused(is_paused);
    }

    fn write_saves(&mut self) {
        for warning in self.world.saves.flush() {
            crate::mistake::warn(warning);
        }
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
        self.write_saves();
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
    use crate::scene::{
        AudioSourceComponent, FollowCameraComponent, Has3DPhysics, Rigidbody2DComponent,
        ScriptComponent,
    };
    type Needs3D<'a> = hecs::Or<Has3DPhysics<'a>, &'a FollowCameraComponent>;
    let needs = [
        ("physics", cfg!(feature = "physics"), scene.entities_with::<&Rigidbody2DComponent>()),
        ("physics3d", cfg!(feature = "physics3d"), scene.entities_with::<Needs3D>()),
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
