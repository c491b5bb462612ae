//! All that a system, a behaviour or a script can see and change.

use std::path::PathBuf;

use nalgebra_glm::Vec3;
use rustc_hash::FxHashMap;

use super::{Contact, STEP};
use crate::app::{Error, Input};
use crate::scene::{EntityId, Scene, Transform};

/// A scene that is being played.
pub struct World {
    /// Change it as you like: physics and sound follow its components.
    pub scene: Scene,
    /// A press shows in exactly one step, however steps and frames line up.
    pub input: Input,
    /// The size in pixels of what the game is drawn on.
    pub screen_size: [u32; 2],
    pub(crate) requests: Requests,
    pub(super) steps: u64,
    pub(super) contacts: Vec<Contact>,
    /// Each with its turn.
    pub(super) doomed: FxHashMap<EntityId, usize>,
    /// What the system that has just run returned.
    pub(super) failure: Option<Error>,
    pub(super) random: u64,
    #[cfg(feature = "physics")]
    pub(super) physics: Box<super::physics::Physics>,
    #[cfg(feature = "audio")]
    pub(super) audio: super::audio::Audio,
}

debug_as!(World, |world| { scene: world.scene, time: world.time() });

#[derive(Default)]
pub(crate) struct Requests {
    pub quit: bool,
    pub fullscreen: Option<bool>,
    pub grab_cursor: bool,
    pub next_scene: Option<PathBuf>,
}

impl World {
    pub(super) fn new(scene: Scene) -> Self {
        Self {
            scene,
            input: Input::default(),
            screen_size: [1280, 720],
            requests: Requests::default(),
            steps: 0,
            contacts: Vec::new(),
            doomed: FxHashMap::default(),
            failure: None,
            random: 0,
            #[cfg(feature = "physics")]
            physics: Box::default(),
            #[cfg(feature = "audio")]
            audio: super::audio::Audio::default(),
        }
    }

    /// Seconds since this scene started, in whole steps.
    pub fn time(&self) -> f32 {
        (self.steps as f64 * f64::from(STEP)) as f32
    }

    /// From 0 up to 1. The numbers follow from the game's [seed](super::Game::seed), and go on from
    /// scene to scene.
    pub fn random(&mut self) -> f32 {
        crate::random::fraction(&mut self.random)
    }

    /// What met or parted in the last step of physics. Each is here twice, once for each side.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Deletes an entity and all under it when this step ends, after their `on_destroy`.
    pub fn destroy(&mut self, entity: EntityId) {
        let turn = self.doomed.len();
        self.doomed.entry(entity).or_insert(turn);
    }

    /// Puts an entity at a place in the world, without drawing it on its way there, and without
    /// pushing what lies between.
    pub fn teleport(&mut self, entity: EntityId, place: impl Into<Vec3>) {
        self.set_position(entity, place.into());
        self.scene.entities.forget_motion(entity);
        #[cfg(feature = "physics")]
        self.physics.teleport(&mut self.scene, entity);
    }

    /// Moves an entity to a place in the world, and changes nothing else of its transform.
    pub fn set_position(&mut self, entity: EntityId, place: impl Into<Vec3>) {
        set_world_position(&mut self.scene, entity, place.into());
    }

    /// Plays another scene once this step has ended. If it cannot be opened, that is a warning.
    pub fn load_scene(&mut self, path: impl Into<PathBuf>) {
        self.requests.next_scene = Some(path.into());
    }

    /// Closes the game's window, or stops the play in the editor.
    pub fn quit(&mut self) {
        self.requests.quit = true;
    }

    /// Whether it has asked to [`quit`](Self::quit).
    pub fn has_quit(&self) -> bool {
        self.requests.quit
    }

    /// See [`Tick::set_fullscreen`](crate::Tick::set_fullscreen). The editor ignores it.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.requests.fullscreen = Some(fullscreen);
    }

    /// See [`Tick::grab_cursor`](crate::Tick::grab_cursor).
    pub fn grab_cursor(&mut self, grab: bool) {
        self.requests.grab_cursor = grab;
    }
}

/// Sets an entity's translation alone. Under a parent that is flat in x or y, nothing changes.
pub(super) fn set_world_position(scene: &mut Scene, entity: EntityId, place: Vec3) {
    let mut above = scene.space_above(entity);
    // A 2D scene may well have a z scale of 0.
    let has_depth = above.column(2).norm() > 0.0;
    above.m33 += f32::from(!has_depth);
    if let Some((inverse, own)) = above.try_inverse().zip(scene.get_mut::<Transform>(entity)) {
        let local = inverse * place.push(1.0);
        own.translation = local.xy().push(if has_depth { local.z } else { own.translation.z });
    }
}
