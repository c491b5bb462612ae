//! 3D physics on rapier3d, with characters and the cameras that follow them.
//!
//! As in 2D, the components are the source of truth. Before each step, the changes in the scene's
//! log go to rapier. After it, the awake bodies are written back, and then the characters move.

mod bodies;
mod camera;
mod casts;
mod characters;
mod colliders;
mod events;
mod hooks;
mod hull;
mod impulses;
mod joints;
mod lowering;
mod obstacles;
mod outlines;
mod player;
mod shapes;
mod slips;
mod space;
mod thumbs;
mod triangles;
mod tunneling;
mod walking;
mod write_back;

use std::collections::BTreeSet;

pub(super) use camera::{grab_or_release_cursor, move_cameras};
pub use casts::CastShape;
use hecs::Or;
use nalgebra_glm::Vec3;
pub use outlines::ColliderOutline;
pub(super) use player::steer_players;
use rapier3d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyHandle, Vector};
use rustc_hash::{FxHashMap, FxHashSet};
pub(super) use slips::warn_of_slips;

use super::collision::{Contacts, Layers, Synced, Watched, gravity_of};
use super::{Contact, STEP, World};
use crate::scene::entities::Record;
use crate::scene::entities::log::{Changed, Revision, Topic, value};
use crate::scene::*;

/// The components of 3D physics.
struct Components;

impl Watched for Components {
    type IsPhysical<'a> = Or<Has3DPhysics<'a>, &'a MeshComponent>;
    const INHERITED: &[Topic] = &[
        value::<Transform>(),
        value::<Record>(),
        value::<JointAttachmentComponent>(),
        value::<StatusComponent>(),
        value::<CollisionLayerComponent>(),
        value::<RigidbodyComponent>(),
        value::<CharacterControllerComponent>(),
        value::<BoxColliderComponent>(),
        value::<SphereColliderComponent>(),
        value::<CapsuleColliderComponent>(),
        value::<ConvexColliderComponent>(),
        value::<MeshColliderComponent>(),
        value::<MeshComponent>(),
    ];
    const OWN: &[Topic] = &[];
}

#[derive(Default)]
pub(super) struct Physics3D {
    rapier: PhysicsWorld,
    /// Whether the scene has had any 3D physics. Until then, a step costs nothing.
    is_in_use: bool,
    bodies: bodies::Bodies,
    colliders: FxHashMap<EntityId, colliders::Colliders>,
    shapes: shapes::ShapeCache,
    joints: joints::Joints,
    characters: FxHashMap<EntityId, characters::Character>,
    contacts: Contacts<ColliderHandle>,
    layers: Layers,
    hooks: hooks::Hooks,
    thumbs: thumbs::Thumbs,
    /// The colliders that rapier's own index does not have at their present place.
    moved: casts::MovedColliders,
    /// The revisions of the scene and of its assets at the last sync.
    seen: Revision,
    assets_seen: u64,
    changed: Changed,
    synced: Synced<Components>,
    /// The entities that a dynamic ancestor has moved, which the log no longer shows.
    carried: Vec<EntityId>,
    /// The entities whose colliders are made from a `DynamicMesh`, which changes without the log.
    with_dynamic_meshes: BTreeSet<EntityId>,
    /// The bodies whose colliders have changed.
    stale_masses: Vec<RigidBodyHandle>,
}

/// Makes the bodies and places the cameras, so that both are right before the first step.
pub(super) fn start(world: &mut World) {
    world.physics_3d.sync_changes(&mut world.scene);
    camera::place_cameras(world);
}

impl Physics3D {
    pub fn step(&mut self, scene: &mut Scene, contacts: &mut Vec<Contact>) {
        if !self.sync_changes(scene) {
            return;
        }
        self.move_kinematic_bodies(scene);
        self.sync_dynamic_meshes(scene);
        self.sync_joints(scene);
        self.sync_gravity(scene);

        self.bodies.note_awake(&self.rapier);
        self.hooks.begin_step(self.rapier.gravity);
        let fast_colliders = self.fast_colliders();
        self.rapier.step_with_events(&self.hooks, &self.contacts.events);
        self.moved.clear();
        self.undo_tunneling(fast_colliders);
        self.write_bodies_back(scene);
        self.seen = scene.entities.log.revision();
        self.contacts.collect(contacts);

        self.move_characters(scene);
    }

    /// Ends the contacts of entities that are about to be destroyed.
    pub fn end_contacts_of(&mut self, to_destroy: &FxHashSet<EntityId>) -> Vec<Contact> {
        self.contacts.end_contacts_of(to_destroy)
    }

    /// Puts the bodies of an entity and its descendants where their transforms now are, without
    /// pushing or carrying anything.
    pub fn teleport(&mut self, scene: &mut Scene, entity: EntityId) {
        for (descendant, _) in scene.tree(Some(entity)) {
            self.characters.remove(&descendant);
            if let Some(body) = self.bodies.get_mut(descendant) {
                body.is_teleported = true;
            }
        }
        self.sync_changes(scene);
    }

    /// Brings rapier up to date with the scene. Returns whether the scene has any 3D physics.
    pub fn sync_changes(&mut self, scene: &mut Scene) -> bool {
        if !self.is_in_use {
            type IsNeeded<'a> = Or<Has3DPhysics<'a>, &'a JointComponent>;
            if scene.entities.world.query_mut::<IsNeeded>().into_iter().len() == 0 {
                return false;
            }
            self.is_in_use = true;
            let parameters = &mut self.rapier.integration_parameters;
            parameters.dt = STEP;
            // With rapier's softer contacts between moving bodies, a bullet sinks through a door.
            parameters.contact_softness = parameters.static_contact_softness;
            // rapier 0.36 panics in its first step if a body has been removed before that.
            self.rapier.step();
        }
        let mut entities = self.synced.changed_since(scene, self.seen, &mut self.changed);
        entities.append(&mut self.carried);
        let assets_now = scene.assets.store.revision;
        if std::mem::replace(&mut self.assets_seen, assets_now) != assets_now {
            entities.extend(self.colliders.keys());
        }
        self.seen = scene.entities.log.revision();
        self.sync(scene, entities);
        true
    }

    fn sync_dynamic_meshes(&mut self, scene: &mut Scene) {
        let entities = std::mem::take(&mut self.with_dynamic_meshes);
        self.sync(scene, entities.into_iter().collect());
        self.shapes.sweep();
    }

    /// Syncs these entities to rapier, in the scene's order.
    fn sync(&mut self, scene: &mut Scene, mut entities: Vec<EntityId>) {
        self.synced.put_in_order(scene, &mut entities);
        for entity in &entities {
            self.sync_body(scene, *entity);
        }
        for entity in entities {
            self.sync_colliders(scene, entity);
            self.record_carrier(scene, entity);
            self.synced.record(scene, entity);
        }
        self.update_masses();
    }

    fn sync_gravity(&mut self, scene: &mut Scene) {
        if let Some(gravity) = gravity_of(scene).map(to_rapier)
            && std::mem::replace(&mut self.rapier.gravity, gravity) != gravity
        {
            self.rapier.wake_up_all(true);
        }
    }
}

/// Warns, once, that a part of an entity has a fault.
fn warn_of(scene: &mut Scene, part: &str, entity: EntityId, fault: &str) {
    let tag = scene.tag(entity);
    scene.assets.warn_once(format!("the {part} of `{tag}` (entity {entity}) {fault}"));
}

fn to_rapier(vector: Vec3) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}

fn from_rapier(vector: Vector) -> Vec3 {
    Vec3::new(vector.x, vector.y, vector.z)
}
