//! 2D physics on rapier2d, set up to behave as Box2D does in the series.
//!
//! The components are the source of truth. Before each step, the changes in the scene's log go to
//! rapier. After it, the positions and velocities of the awake bodies are written back.

mod bodies;
mod bounces;
mod colliders;
mod events;
mod filters;
mod hooks;
mod joints;
mod overlaps;
mod queries;
mod rays;
mod seams;
mod spinning;
mod tile_rays;
mod tiles;
mod tunneling;
mod write_back;

use std::collections::BTreeMap;
use std::sync::Mutex;

use hecs::Or;
use hooks::Hooks;
use nalgebra_glm::Vec2;
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyHandle, Vector};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use tunneling::FastBodies;

use super::collision::{Contacts, Layers, MAX_LENGTH, Synced, Watched, are_in_range, gravity_of};
use super::{Contact, STEP};
use crate::scene::entities::Record;
use crate::scene::entities::log::{Changed, Revision, Topic, value};
use crate::scene::*;

/// The components of 2D physics.
struct Components;

impl Watched for Components {
    type IsPhysical<'a> = Or<
        Or<&'a Rigidbody2DComponent, &'a TileMapComponent>,
        Or<
            &'a BoxCollider2DComponent,
            Or<&'a CircleCollider2DComponent, &'a PolygonCollider2DComponent>,
        >,
    >;
    const INHERITED: &[Topic] = &[
        value::<Transform>(),
        value::<Record>(),
        value::<Rigidbody2DComponent>(),
        value::<StatusComponent>(),
        value::<CollisionLayerComponent>(),
    ];
    const OWN: &[Topic] = &[
        value::<BoxCollider2DComponent>(),
        value::<CircleCollider2DComponent>(),
        value::<PolygonCollider2DComponent>(),
        value::<TileMapComponent>(),
    ];
}

pub(super) struct Physics {
    rapier: PhysicsWorld,
    contacts: Contacts<ColliderHandle>,
    hooks: Hooks,
    bodies: bodies::Bodies,
    joints: joints::Joints,
    layers: Layers,
    colliders: FxHashMap<EntityId, colliders::Colliders>,
    tile_maps: BTreeMap<EntityId, tiles::TileColliders>,
    /// The scene's revision when the last step ended.
    seen: Revision,
    changed: Changed,
    synced: Synced<Components>,
    /// The bodies whose colliders have changed.
    stale_masses: Vec<RigidBodyHandle>,
    /// The bodies to sync even if nothing changes: those that are steered, or carried by a moving
    /// parent.
    always_sync: Vec<EntityId>,
    /// The bodies that may move in the next step, besides those that rapier has awake.
    may_move: Vec<RigidBodyHandle>,
    /// The colliders that have been created or teleported since the last step.
    placed: Vec<ColliderHandle>,
    /// The changes that rays must see before the next step. It is in a mutex because rays are cast
    /// through `&self`.
    pending: Mutex<rays::PendingChanges>,
}

impl Default for Physics {
    fn default() -> Self {
        let mut rapier = PhysicsWorld::new();
        let parameters = &mut rapier.integration_parameters;
        parameters.dt = STEP;
        // Match Box2D: one step with no substeps, and friction in each of six solver passes.
        parameters.num_solver_iterations = 1;
        parameters.num_internal_pgs_iterations = 6;
        parameters.num_internal_stabilization_iterations = 2;
        parameters.friction_in_bias_pass = true;
        // Push overlapping bodies apart as gently as Box2D does.
        parameters.contact_softness.natural_frequency *= 0.6;
        parameters.static_contact_softness.natural_frequency *= 0.6;
        Self {
            rapier,
            contacts: Contacts::default(),
            hooks: Hooks::default(),
            bodies: bodies::Bodies::default(),
            joints: joints::Joints::default(),
            layers: Layers::default(),
            colliders: FxHashMap::default(),
            tile_maps: BTreeMap::new(),
            seen: Revision::default(),
            changed: Changed::default(),
            synced: Synced::default(),
            stale_masses: Vec::new(),
            always_sync: Vec::new(),
            may_move: Vec::new(),
            placed: Vec::new(),
            pending: Mutex::default(),
        }
    }
}

impl Physics {
    /// Makes the bodies, so that a ray can find them before the first step.
    pub fn start(&mut self, scene: &mut Scene) {
        // rapier 0.36 panics in its first real step if a body has been removed before that.
        self.rapier.step();
        self.sync_changes(scene);
        self.rapier.integration_parameters.dt = 0.0;
        // This step only finds the first contacts, so nothing may bounce in it.
        self.rapier.step_with_events(&filters::OneWay::default(), &self.contacts.events);
        self.rapier.integration_parameters.dt = STEP;
        self.mark_seen(scene);
    }

    pub fn step(&mut self, scene: &mut Scene, contacts: &mut Vec<Contact>) {
        self.sync_changes(scene);
        let (rapier, hooks, events) = (&mut self.rapier, &mut self.hooks, &self.contacts.events);
        hooks.seams.link(rapier, &std::mem::take(&mut self.placed));
        hooks.bounces.before_step(rapier);
        let fast_bodies = FastBodies::find(rapier, &self.may_move);
        rapier.step_with_events(hooks, events);
        fast_bodies.undo_tunneling(rapier, events);
        spinning::sweep_spinners(rapier);
        hooks.bounces.after_step(rapier);
        self.write_bodies_back(scene);
        self.mark_seen(scene);
        self.contacts.collect(contacts);
    }

    /// Ends the contacts of entities that are about to be destroyed.
    pub fn end_contacts_of(&mut self, to_destroy: &FxHashSet<EntityId>) -> Vec<Contact> {
        self.contacts.end_contacts_of(to_destroy)
    }

    /// Teleports the bodies of an entity and its descendants to their current transforms.
    pub fn teleport(&mut self, scene: &mut Scene, entity: EntityId) {
        for (descendant, _) in scene.tree(Some(entity)) {
            if let Some(body) = self.bodies.get_mut(descendant) {
                body.is_teleported = true;
                self.synced.record_move(descendant);
                self.sync_body(scene, descendant);
            }
        }
    }

    fn mark_seen(&mut self, scene: &Scene) {
        self.seen = scene.entities.log.revision();
        self.pending = Mutex::default();
    }

    fn sync_changes(&mut self, scene: &mut Scene) {
        let mut entities = self.synced.changed_since(scene, self.seen, &mut self.changed);
        entities.append(&mut self.always_sync);
        self.sync(scene, entities);
        self.sync_joints(scene);
        self.sync_gravity(scene);
        self.add_awake_to_may_move();
        self.make_tiles_near_bodies(scene);
    }

    fn sync_gravity(&mut self, scene: &mut Scene) {
        let Some(gravity) = gravity_of(scene).map(|gravity| to_rapier(gravity.xy())) else {
            return;
        };
        if std::mem::replace(&mut self.rapier.gravity, gravity) != gravity {
            let sleeping = self
                .rapier
                .bodies
                .iter()
                .filter(|(_, body)| body.is_dynamic() && body.is_sleeping());
            for handle in sleeping.map(|(handle, _)| handle).collect::<Vec<_>>() {
                self.rapier.wake_up(handle, true);
            }
        }
    }

    /// Syncs these entities to rapier, in the scene's order.
    fn sync(&mut self, scene: &mut Scene, mut entities: Vec<EntityId>) {
        self.synced.put_in_order(scene, &mut entities);
        for entity in &entities {
            self.sync_body(scene, *entity);
        }
        for entity in &entities {
            self.sync_colliders(scene, *entity);
        }
        for entity in entities {
            self.record_carrier(scene, entity);
            self.synced.record(scene, entity);
        }
        self.update_masses();
    }

    fn add_awake_to_may_move(&mut self) {
        self.may_move.extend(self.rapier.islands.active_bodies());
        let mut known = FxHashSet::with_capacity_and_hasher(self.may_move.len(), FxBuildHasher);
        self.may_move
            .retain(|handle| known.insert(*handle) && self.rapier.bodies.contains(*handle));
    }
}

fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

fn from_rapier(vector: Vector) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}
