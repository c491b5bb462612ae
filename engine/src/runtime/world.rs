//! Everything that a system, a behaviour or a script can see and change.

use std::path::PathBuf;

use nalgebra_glm::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::time::Time;
use super::ui::Ui;
use super::{Contact, STEP, Saves};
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
    /// The values that outlast this run. See [`Game::saves`](super::Game::saves).
    pub saves: Saves,
    /// How loud music and effects are. They stay so from scene to scene.
    pub volumes: Volumes,
    /// Where the mouse last was, in pixels, even if it has left the window since.
    pub(super) last_mouse_position: Option<Vec2>,
    pub(super) time: Box<Time>,
    pub(super) ui: Box<Ui>,
    pub(crate) requests: Requests,
    pub(super) steps: u64,
    pub(super) contacts: Vec<Contact>,
    pub(super) clip_events: Vec<(EntityId, String)>,
    /// The entities to destroy at the end of the step, each with its position in the queue.
    pub(super) to_destroy: FxHashMap<EntityId, usize>,
    /// The error from the system that has just run.
    pub(super) failure: Option<Error>,
    pub(super) random: u64,
    #[cfg(feature = "physics")]
    pub(super) physics: Box<super::physics::Physics>,
    #[cfg(feature = "physics3d")]
    pub(super) physics_3d: Box<super::physics_3d::Physics3D>,
    #[cfg(feature = "audio")]
    pub(super) audio: super::audio::Audio,
}

debug_as!(World, |world| { scene: world.scene, time: world.time() });

/// The factors by which each kind of sound is multiplied, as an options menu sets them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volumes {
    /// The volume of music.
    pub music: f32,
    /// The volume of all other sounds.
    pub effects: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 1.0, effects: 1.0 }
    }
}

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
            saves: Saves::default(),
            volumes: Volumes::default(),
            last_mouse_position: None,
            time: Box::default(),
            ui: Box::default(),
            requests: Requests::default(),
            steps: 0,
            contacts: Vec::new(),
            clip_events: Vec::new(),
            to_destroy: FxHashMap::default(),
            failure: None,
            random: 0,
            #[cfg(feature = "physics")]
            physics: Box::default(),
            #[cfg(feature = "physics3d")]
            physics_3d: Box::default(),
            #[cfg(feature = "audio")]
            audio: super::audio::Audio::default(),
        }
    }

    /// Replaces the world with that of the next scene, and keeps all that outlasts a scene.
    pub(super) fn go_on_to(&mut self, scene: Scene) {
        let last = std::mem::replace(self, Self::new(scene));
        (self.input, self.screen_size, self.last_mouse_position) =
            (last.input, last.screen_size, last.last_mouse_position);
        (self.random, self.saves, self.volumes, *self.ui) =
            (last.random, last.saves, last.volumes, last.ui.for_next_scene());
        self.requests = Requests { next_scene: None, ..last.requests };
        #[cfg(feature = "audio")]
        self.audio.take_over_from(last.audio);
    }

    /// The point in the plane z = 0 that the mouse is over, or last was. Until the system has said
    /// where the mouse is, this is the middle of the picture.
    pub fn mouse_in_world(&self) -> Vec2 {
        let middle = Vec2::from(self.screen_size.map(|side| side as f32 / 2.0));
        let pixel = self.input.mouse_position().or(self.last_mouse_position).unwrap_or(middle);
        self.scene.primary_camera().unwrap_or_default().screen_to_world(pixel, self.screen_size)
    }

    /// Returns a random whole number from `low` to `high`, both included.
    pub fn random_int(&mut self, low: i64, high: i64) -> i64 {
        crate::random::fraction(&mut self.random);
        let offset = (u128::from(crate::random::scrambled(self.random))
            * (u128::from(low.abs_diff(high)) + 1))
            >> 64;
        low.min(high).wrapping_add_unsigned(offset as u64)
    }

    /// Seconds since this scene started, in whole steps. This stands still in a pause.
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

    /// The [events](crate::scene::ClipEventsComponent) that animators passed in the last step, each
    /// as its entity and its name.
    pub fn clip_events(&self) -> &[(EntityId, String)] {
        &self.clip_events
    }

    /// Deletes an entity and its descendants when this step ends, after their `on_destroy`.
    pub fn destroy(&mut self, entity: EntityId) {
        let turn = self.to_destroy.len();
        self.to_destroy.entry(entity).or_insert(turn);
    }

    /// Moves an entity to a world position at once. It is not drawn on its way there, and does not
    /// push what lies between.
    ///
    /// The dynamic bodies that are joined to it, such as a car's wheels, come along.
    pub fn teleport(&mut self, entity: EntityId, position: impl Into<Vec3>) {
        let position = position.into();
        #[cfg(feature = "physics")]
        {
            let place = |entity| self.scene.world_transform(entity).column(3).xyz();
            let tied = super::collision::joints::bodies_tied_to(&self.scene, entity).into_iter();
            let goals: Vec<_> =
                tied.map(|body| (body, place(body) + position - place(entity))).collect();
            goals.into_iter().for_each(|(body, goal)| self.teleport_alone(body, goal));
        }
        self.teleport_alone(entity, position);
    }

    fn teleport_alone(&mut self, entity: EntityId, position: Vec3) {
        self.set_position(entity, position);
        self.scene.entities.forget_motion(entity);
        #[cfg(feature = "physics")]
        self.physics.teleport(&mut self.scene, entity);
        #[cfg(feature = "physics3d")]
        self.physics_3d.teleport(&mut self.scene, entity);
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
