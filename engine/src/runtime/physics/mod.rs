//! 2D physics on rapier2d, set up to behave as Box2D does in the series.
//!
//! The components are the truth. Before each step, whatever the scene's log says has changed goes to
//! rapier; after it, the places and velocities of the bodies that are awake come back.

mod bodies;
mod bounces;
mod changes;
mod colliders;
mod contacts;
mod hooks;
mod queries;
mod rays;
mod seams;
mod spinning;
mod tiles;
mod tunneling;
mod write_back;

use std::collections::BTreeMap;
use std::sync::Mutex;

use contacts::Contacts;
use hooks::Hooks;
use nalgebra_glm::Vec2;
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyHandle, Vector};
pub use rays::RayHit;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tunneling::FastBodies;

use super::{Contact, STEP};
use crate::scene::entities::log::{Changed, Revision};
use crate::scene::{EntityId, Scene};

const GRAVITY: Vector = Vector::new(0.0, -9.8);
/// Past this, an `f32` cannot tell apart the distances that a contact needs.
const MAX_LENGTH: f32 = 1e6;

pub(super) struct Physics {
    rapier: PhysicsWorld,
    contacts: Contacts,
    hooks: Hooks,
    bodies: bodies::Bodies,
    colliders: FxHashMap<EntityId, colliders::Colliders>,
    tile_maps: BTreeMap<EntityId, tiles::TileColliders>,
    /// When the last step ended.
    seen: Revision,
    changed: Changed,
    /// A hash of the transforms that each entity was last followed at, unless it has moved itself since.
    placings: FxHashMap<EntityId, u64>,
    /// The bodies whose colliders have changed.
    reweigh: Vec<RigidBodyHandle>,
    /// The bodies to follow even if nothing changes: those that are steered, or carried by one that moves.
    restless: Vec<EntityId>,
    /// The bodies that may move in the next step, beside those that rapier has awake.
    stirred: Vec<RigidBodyHandle>,
    /// The colliders that have been made or put somewhere since the last step.
    placed: Vec<ColliderHandle>,
    /// Rays are cast through a shared reference.
    unstepped: Mutex<rays::Unstepped>,
}

impl Default for Physics {
    fn default() -> Self {
        let mut rapier = PhysicsWorld { gravity: GRAVITY, ..PhysicsWorld::new() };
        let parameters = &mut rapier.integration_parameters;
        parameters.dt = STEP;
        // As Box2D: one step with no substeps, and friction in each of six passes.
        parameters.num_solver_iterations = 1;
        parameters.num_internal_pgs_iterations = 6;
        parameters.num_internal_stabilization_iterations = 2;
        parameters.friction_in_bias_pass = true;
        // And it is as gentle as Box2D in pushing apart what overlaps.
        parameters.contact_softness.natural_frequency *= 0.6;
        parameters.static_contact_softness.natural_frequency *= 0.6;
        Self {
            rapier,
            contacts: Contacts::default(),
            hooks: Hooks::default(),
            bodies: bodies::Bodies::default(),
            colliders: FxHashMap::default(),
            tile_maps: BTreeMap::new(),
            seen: Revision::default(),
            changed: Changed::default(),
            placings: FxHashMap::default(),
            reweigh: Vec::new(),
            restless: Vec::new(),
            stirred: Vec::new(),
            placed: Vec::new(),
            unstepped: Mutex::default(),
        }
    }
}

impl Physics {
    /// Makes the bodies, so that a ray can find them before the first step.
    pub fn start(&mut self, scene: &mut Scene) {
        // rapier 0.36 panics in its first real step if a body has been removed before that.
        self.rapier.step();
        self.follow_changes(scene);
        self.rapier.integration_parameters.dt = 0.0;
        self.rapier.step_with_events(&(), &self.contacts.events);
        self.rapier.integration_parameters.dt = STEP;
        self.mark_seen(scene);
    }

    pub fn step(&mut self, scene: &mut Scene, contacts: &mut Vec<Contact>) {
        self.follow_changes(scene);
        let (rapier, hooks, events) = (&mut self.rapier, &mut self.hooks, &self.contacts.events);
        hooks.seams.link(rapier, &std::mem::take(&mut self.placed));
        hooks.bounces.before_step(rapier);
        let fast_bodies = FastBodies::find(rapier, &self.stirred);
        rapier.step_with_events(hooks, events);
        fast_bodies.put_back(rapier, events);
        spinning::sweep_spinners(rapier);
        hooks.bounces.after_step(rapier);
        self.write_bodies_back(scene);
        self.mark_seen(scene);
        self.contacts.collect(contacts);
    }

    /// Ends the contacts of entities that are about to go.
    pub fn part_from(&mut self, doomed: &FxHashSet<EntityId>) -> Vec<Contact> {
        self.contacts.part_from(doomed)
    }

    /// Makes an entity, and all that is under it, jump to where it now is.
    pub fn teleport(&mut self, scene: &mut Scene, entity: EntityId) {
        for (own, _) in scene.tree(Some(entity)) {
            if let Some(body) = self.bodies.get_mut(own) {
                body.is_teleported = true;
                self.placings.remove(&own);
                self.follow_body(scene, own);
            }
        }
    }

    fn mark_seen(&mut self, scene: &Scene) {
        self.seen = scene.entities.log.revision();
        self.unstepped = Mutex::default();
    }

    fn follow_changes(&mut self, scene: &mut Scene) {
        let mut changed = std::mem::take(&mut self.changed);
        let mut entities = self.changed_since(scene, self.seen, &mut changed);
        self.changed = changed;
        entities.append(&mut self.restless);
        self.follow(scene, entities);
        self.add_awake_to_stirred();
        self.make_tiles_near_bodies(scene);
    }

    /// Gives rapier these entities as they are now, in the scene's order.
    fn follow(&mut self, scene: &mut Scene, mut entities: Vec<EntityId>) {
        entities.retain(|entity| self.concerns(scene, *entity));
        entities.sort_by_cached_key(|entity| (scene.entities.keys_of(*entity), *entity));
        entities.dedup();
        entities.iter().for_each(|entity| _ = self.follow_body(scene, *entity));
        entities.iter().for_each(|entity| self.follow_colliders(scene, *entity));
        for entity in entities {
            self.note_carrier(scene, entity);
            self.note_placing(scene, entity);
        }
        self.update_masses();
    }

    fn add_awake_to_stirred(&mut self) {
        self.stirred.extend(self.rapier.islands.active_bodies());
        let mut known = FxHashSet::with_capacity_and_hasher(self.stirred.len(), FxBuildHasher);
        self.stirred.retain(|handle| known.insert(*handle) && self.rapier.bodies.contains(*handle));
    }
}

fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

fn from_rapier(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// False for NaN too.
fn is_within_reach(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| number.abs() <= MAX_LENGTH)
}
