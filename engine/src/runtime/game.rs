//! What a program adds to the engine. The same value serves its window and the editor.

use std::path::Path;
use std::rc::Rc;

use super::{Behaviour, GameLayer, Runtime, System};
use crate::app::{Application, Result};
use crate::asset::{AssetError, AssetStore, Progress};
use crate::opengl::Context;
use crate::renderer::{RenderPass, RenderSettings, SceneRenderer, Slot};
use crate::scene::{Component, ComponentKind, Scene};

type MakeSystem = Rc<dyn Fn() -> Box<dyn System>>;
type MakeBehaviour = fn() -> Box<dyn Behaviour>;
type AddPass = Rc<dyn Fn(&Context, &mut SceneRenderer) -> Result<()>>;

/// Your components, systems, behaviours and passes. With none, it plays any scene that needs only
/// the engine's.
#[derive(Clone, Default)]
pub struct Game {
    pub(crate) kinds: Vec<ComponentKind>,
    pub(super) systems: Vec<(&'static str, MakeSystem)>,
    pub(crate) behaviours: Vec<(&'static str, MakeBehaviour)>,
    passes: Vec<AddPass>,
    pub(super) seed: Option<u64>,
    #[cfg(feature = "audio")]
    pub(super) audio: super::AudioOutput,
}

debug_as!(Game, |it| { components: it.kinds });

impl Game {
    /// One that adds nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// [Registers](Scene::register) a component with every scene of the game.
    #[must_use]
    pub fn component<C: Component>(mut self) -> Self {
        self.kinds.push(ComponentKind::of::<C>());
        self
    }

    /// Adds a system, under the name that a profile shows. Each run starts with a fresh clone.
    #[must_use]
    pub fn system(mut self, name: &'static str, system: impl System + Clone + 'static) -> Self {
        self.systems.push((name, Rc::new(move || Box::new(system.clone()))));
        self
    }

    /// Gives a behaviour the `ClassName` that a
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

    /// Sends its sound somewhere other than to the system's device.
    #[cfg(feature = "audio")]
    #[must_use]
    pub fn audio(self, audio: super::AudioOutput) -> Self {
        Self { audio, ..self }
    }

    /// Starts [`World::random`](super::World::random) from this number in every run, in a window too.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The game with a new [seed](Self::seed), unless it has been given one. [`play`](Self::play) and
    /// the editor do this, so that no two games are alike. A plain [`Runtime`] repeats itself.
    #[must_use]
    pub fn shuffled(&self) -> Self {
        self.clone().seed(self.seed.unwrap_or_else(crate::random::unpredictable))
    }

    /// Opens a scene or a project, as [`Scene::load`] does, with the game's components.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Scene, AssetError> {
        Scene::open(path.as_ref(), &self.kinds, AssetStore::default(), &Progress::default())
    }

    /// A renderer that has the game's passes.
    pub fn renderer(&self, context: &Context, settings: RenderSettings) -> Result<SceneRenderer> {
        let mut renderer = SceneRenderer::new(context, settings)?;
        for add in &self.passes {
            add(context, &mut renderer)?;
        }
        Ok(renderer)
    }

    /// Plays a scene or a project in a window, which it [starts](Application::start).
    pub fn play(&self, window: Application, path: impl AsRef<Path>) -> Result<()> {
        let (game, path) = (self.shuffled(), path.as_ref().to_owned());
        window.start(move |context| {
            let renderer = game.renderer(context, RenderSettings::for_context(context))?;
            Ok(GameLayer::new(Runtime::new(&game, game.load(path)?), renderer))
        })
    }
}
