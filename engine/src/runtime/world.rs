//! Everything that a system, a behaviour or a script can see and change.

use std::path::PathBuf;

use nalgebra_glm::Vec3;
use rustc_hash::FxHashMap;

use super::{Contact, STEP};
use crate::app::{Error, Input};
use crate::scene::{EntityId, Scene, Transform};

/// A scene that is being played, with its input, physics and sound.
pub struct World {
    /// The scene. Change it freely: physics and sound follow its components.
    pub scene: Scene,
    /// The input for this step. A press shows in exactly one step, however steps and frames line
    /// up.
    pub input: Input,
    /// The size in pixels of the window or viewport that the game is drawn on.
    pub screen_size: [u32; 2],
    pub(crate) requests: Requests,
    pub(super) steps: u64,
    pub(super) contacts: Vec<Contact>,
    /// The entities to destroy at the end of the step, each with its position in the queue.
    pub(super) to_destroy: FxHashMap<EntityId, usize>,
    /// The error from the system that has just run.
    pub(super) failure: Option<Error>,
    pub(super) random: u64,
    #[cfg(feature = "physics")]
    pub(super) physics: Box<super::physics::Physics>,
    #[cfg(feature = "audio")]
    pub(super) audio: super::audio::Audio,
}

debug_as!(World, |world| { scene: world.scene, time: world.time() });

/// What the game has asked of its window or the editor.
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
            to_destroy: FxHashMap::default(),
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

    /// Returns a random number from 0 up to 1. The sequence depends on the game's
    /// [seed](super::Game::seed), and continues from scene to scene.
    pub fn random(&mut self) -> f32 {
        crate::random::fraction(&mut self.random)
    }

    /// The contacts that began or ended in the last physics step. Each is listed twice, once for
    /// each side.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// Deletes an entity and its descendants when this step ends, after their `on_destroy`.
    pub fn destroy(&mut self, entity: EntityId) {
        let turn = self.to_destroy.len();
        self.to_destroy.entry(entity).or_insert(turn);
    }

    /// Moves an entity to a world position at once. It is not drawn on its way there, and does not
    /// push what lies between.
    pub fn teleport(&mut self, entity: EntityId, position: impl Into<Vec3>) {
        self.set_position(entity, position.into());
        self.scene.entities.forget_motion(entity);
        #[cfg(feature = "physics")]
        self.physics.teleport(&mut self.scene, entity);
    }

    /// Moves an entity to a world position, and changes nothing else of its transform.
    pub fn set_position(&mut self, entity: EntityId, position: impl Into<Vec3>) {
        set_world_position(&mut self.scene, entity, position.into());
    }

    /// Switches to another scene when this step ends. A file that cannot be opened gives a warning.
    pub fn load_scene(&mut self, path: impl Into<PathBuf>) {
        self.requests.next_scene = Some(path.into());
    }

    /// Closes the game's window, or stops play mode in the editor.
    pub fn quit(&mut self) {
        self.requests.quit = true;
    }

    /// Whether the game has called [`quit`](Self::quit).
    pub fn has_quit(&self) -> bool {
        self.requests.quit
    }

    /// Turns fullscreen mode on or off. The editor ignores this.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        self.requests.fullscreen = Some(fullscreen);
    }

    /// Grabs or releases the cursor, as [`Tick::grab_cursor`](crate::Tick::grab_cursor) does.
    pub fn grab_cursor(&mut self, grab: bool) {
        self.requests.grab_cursor = grab;
    }
}

/// Sets an entity's translation from a world position. If a parent's x or y scale is 0, nothing
/// changes.
pub(super) fn set_world_position(scene: &mut Scene, entity: EntityId, position: Vec3) {
    let mut above = scene.space_above(entity);
    // A 2D scene may well have a z scale of 0.
    let has_depth = above.column(2).norm() > 0.0;
    above.m33 += f32::from(!has_depth);
    if let Some((inverse, transform)) = above.try_inverse().zip(scene.get_mut::<Transform>(entity))
    {
        let local = inverse * position.push(1.0);
        transform.translation =
            local.xy().push(if has_depth { local.z } else { transform.translation.z });
    }
}
