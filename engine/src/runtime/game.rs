//! A program's additions to the engine. The same [`Game`] value serves its own window and the
//! editor.

use std::path::Path;
use std::rc::Rc;

use super::time::Clock;
use super::{Behaviour, GameLayer, Runtime, SaveFile, System, SystemOutput, World};
use crate::app::{Application, Error, Event, Result};
use crate::asset::{AssetError, AssetStore, Image, Progress};
use crate::opengl::Context;
use crate::renderer::{Frame, RenderPass, RenderSettings, SceneRenderer, Slot};
use crate::scene::{Component, ComponentKind, Project, ProjectSettings, Scene};

/// Clones a callback, so that each run starts with its first state.
type Factory<F> = Rc<dyn Fn() -> Box<F>>;
pub(super) type DrawFn = dyn FnMut(&World, &mut Frame) -> Option<Error>;
#[cfg(feature = "egui")]
pub(super) type GuiFn = dyn FnMut(&mut egui::Ui, &mut World) -> Option<Error>;
type MakeBehaviour = fn() -> Box<dyn Behaviour>;
type AddPass = Rc<dyn Fn(&Context, &mut SceneRenderer) -> Result<()>>;

/// Everything that your program adds to the engine: components, systems, behaviours, drawing and
/// render passes. An empty game plays any scene that uses only the engine's own components.
///
/// This one counts coins in a system and shows them as a bar. [`play`](Self::play) would run it in
/// a window; here it is drawn off screen.
///
/// ```
/// use filbert::prelude::*;
/// use filbert::runtime::{Game, GameLayer, Runtime, World};
///
/// #[derive(Clone)]
/// struct Coins(u32);
///
/// let mut scene = Scene::new();
/// let player = scene.spawn("Player", Transform::default());
/// scene.insert(player, Coins(0));
///
/// let game = Game::new()
///     .system("collect", move |world: &mut World| -> Result<()> {
///         world.scene.write::<Coins>(player)?.0 += 1;
///         Ok(())
///     })
///     .draw(move |world, frame| -> Result<()> {
///         // The HUD is in pixels from the bottom left. Each coin is one pixel of the bar.
///         let width = world.scene.read::<Coins>(player)?.0 as f32;
///         let bar = Quad::new([width / 2.0, 5.0], [width, 10.0]).color(Color::RED);
///         frame.hud_mut().draw_quad(bar);
///         Ok(())
///     });
///
/// let mut runtime = Runtime::new(&game, scene);
/// runtime.run_for(0.5);
/// assert_eq!(runtime.world().scene.read::<Coins>(player)?.0, 30);
///
/// let context = Context::headless()?;
/// let mut layer = GameLayer::new(runtime, game.renderer(&context, RenderSettings::default())?);
/// let mut screen = Offscreen::new(&context, [64, 32], 1)?;
/// screen.update(&mut layer, 0.0)?;
/// let picture = screen.target().read_image()?;
/// assert_eq!(picture.pixel(29, 27), [255, 0, 0, 255]);
/// assert_ne!(picture.pixel(31, 27), [255, 0, 0, 255]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Game {
    pub(crate) kinds: Vec<ComponentKind>,
    pub(super) systems: Vec<(Clock, &'static str, Factory<dyn System>)>,
    pub(super) draws: Vec<Factory<DrawFn>>,
    #[cfg(feature = "egui")]
    pub(super) guis: Vec<Factory<GuiFn>>,
    #[cfg(feature = "egui")]
    pub(super) create_gui: Option<fn() -> Box<dyn super::GameGui>>,
    pub(crate) behaviours: Vec<(&'static str, MakeBehaviour)>,
    passes: Vec<AddPass>,
    pub(super) seed: Option<u64>,
    pub(super) save_file: Option<SaveFile>,
    /// What the window already knows when a run starts, such as its size.
    pub(crate) first_events: Vec<Event>,
    #[cfg(feature = "audio")]
    pub(super) audio: super::AudioOutput,
}

debug_as!(Game, |game| { components: game.kinds });

impl Game {
    /// Creates a game that adds nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// [Registers](Scene::register) a component with every scene of the game.
    #[must_use]
    pub fn component<C: Component>(mut self) -> Self {
        self.kinds.push(ComponentKind::of::<C>());
        self
    }

    /// Adds a system, which runs in every step. Profiles and warnings show its `name`. Each run
    /// starts with a fresh clone.
    #[must_use]
    pub fn system(mut self, name: &'static str, system: impl System + Clone + 'static) -> Self {
        self.systems.push((Clock::Game, name, Rc::new(move || Box::new(system.clone()))));
        self
    }

    /// Adds a system that runs 60 times in each real second, whatever the
    /// [pause](World::set_paused) and the time scale are. Use it for menus.
    #[must_use]
    pub fn realtime_system(
        mut self,
        name: &'static str,
        system: impl System + Clone + 'static,
    ) -> Self {
        self.systems.push((Clock::Real, name, Rc::new(move || Box::new(system.clone()))));
        self
    }

    /// Keeps [`World::saves`] in this file. Without one, they last for a run only, except that
    /// [`play`](Self::play) uses the [project's own](SaveFile::of_game).
    #[must_use]
    pub fn saves(self, file: SaveFile) -> Self {
        Self { save_file: Some(file), ..self }
    }

    /// Whether the game has any systems, behaviours, drawing or passes, which only a program of
    /// yours can run.
    pub fn has_own_code(&self) -> bool {
        #[cfg(feature = "egui")]
        if !self.guis.is_empty() {
            return true;
        }
        [self.systems.len(), self.draws.len(), self.behaviours.len(), self.passes.len()] != [0; 4]
    }

    /// Adds a callback that draws into each [`Frame`] after the scene has filled it: a HUD in
    /// [`hud_mut`](Frame::hud_mut), markers in [`overlay_mut`](Frame::overlay_mut), or anything
    /// else. The output's size in pixels is [`World::screen_size`].
    ///
    /// Like a system, the callback may return a `Result`, and each run starts with a fresh clone.
    #[must_use]
    pub fn draw<Output: SystemOutput>(
        mut self,
        draw: impl FnMut(&World, &mut Frame) -> Output + Clone + 'static,
    ) -> Self {
        self.draws.push(Rc::new(move || {
            let mut draw = draw.clone();
            Box::new(move |world, frame| draw(world, frame).into_error())
        }));
        self
    }

    /// Adds a callback that builds egui widgets over the picture, in every frame. A click on a
    /// widget, or a key that is typed into one, does not reach [`World::input`].
    ///
    /// Like a system, the callback may return a `Result`, and each run starts with a fresh clone.
    #[cfg(feature = "egui")]
    #[must_use]
    #[doc(alias = "OnImGuiRender")]
    pub fn gui<Output: SystemOutput>(
        mut self,
        gui: impl FnMut(&mut egui::Ui, &mut World) -> Output + Clone + 'static,
    ) -> Self {
        self.create_gui = Some(super::game_gui::Widgets::create);
        self.guis.push(Rc::new(move || {
            let mut gui = gui.clone();
            Box::new(move |ui, world| gui(ui, world).into_error())
        }));
        self
    }

    /// Registers a behaviour under the `ClassName` that a
    /// [`NativeScriptComponent`](crate::scene::NativeScriptComponent) finds it by.
    #[must_use]
    #[doc(alias = "Bind")]
    pub fn behaviour<B: Behaviour + Default + 'static>(mut self, class_name: &'static str) -> Self {
        self.behaviours.push((class_name, || Box::new(B::default())));
        self
    }

    /// Adds a pass to each renderer that draws the game.
    #[must_use]
    pub fn pass<P: RenderPass>(
        mut self,
        slot: Slot,
        create: impl Fn(&Context) -> Result<P> + 'static,
    ) -> Self {
        self.passes.push(Rc::new(move |context, renderer| {
            renderer.add_pass(slot, create(context)?);
            Ok(())
        }));
        self
    }

    /// Sends the game's sound to `audio` instead of the system's device.
    #[cfg(feature = "audio")]
    #[must_use]
    pub fn audio(self, audio: super::AudioOutput) -> Self {
        Self { audio, ..self }
    }

    /// Seeds [`World::random`] with this number in every run, in a window too.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Returns a copy of the game with a random [seed](Self::seed), unless a seed has been set.
    /// [`play`](Self::play) and the editor call this, so that each run differs. Without it, every
    /// [`Runtime`] gives the same numbers.
    #[must_use]
    pub fn shuffled(&self) -> Self {
        self.clone().seed(self.seed.unwrap_or_else(crate::random::unpredictable))
    }

    /// Opens a scene or a project, as [`Scene::load`] does, with the game's components.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scene, AssetError> {
        Scene::open(path.as_ref(), &self.kinds, AssetStore::default(), &Progress::default())
    }

    /// Creates a renderer that has the game's passes.
    pub fn renderer(&self, context: &Context, settings: RenderSettings) -> Result<SceneRenderer> {
        let mut renderer = SceneRenderer::new(context, settings)?;
        for add in &self.passes {
            add(context, &mut renderer)?;
        }
        Ok(renderer)
    }

    /// [Opens](Application::start) a window, and plays a scene or a project in it.
    pub fn play(&self, window: Application, path: impl AsRef<Path>) -> Result<()> {
        let (mut game, path) = (self.shuffled(), path.as_ref().to_owned());
        window.start(move |context| {
            let scene = game.load(&path)?;
            game.save_file.get_or_insert_with(|| SaveFile::of_game(&scene.game_id()));
            let renderer = game.renderer(context, RenderSettings::for_context(context))?;
            Ok(GameLayer::new(Runtime::new(&game, scene), renderer))
        })
    }
}

impl Scene {
    /// The name that the saved data of this scene's game goes by: its project's [id](Project::id),
    /// or else its own name.
    pub fn game_id(&self) -> String {
        self.path()
            .and_then(Project::around)
            .map_or(self.name.clone(), |project| project.id().into())
    }
}

impl Application {
    /// Describes the window that a project asks for. An icon that cannot be read is a warning.
    pub fn for_project(project: &Project) -> Self {
        let ProjectSettings { window_size: [width, height], fullscreen, resizable, .. } =
            project.settings;
        let window = Self::new(&project.name)
            .size(width, height)
            .fullscreen(fullscreen)
            .resizable(resizable);
        let icon = project
            .icon_path()
            .and_then(|path| Image::load(path).map_err(crate::mistake::warn).ok());
        icon.map_or(window.clone(), |icon| window.icon(&icon))
    }
}
