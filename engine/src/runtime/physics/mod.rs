//! 2D physics on rapier2d, set up to behave as Box2D does in the series.
//!
//! The components are the truth. Before each step, whatever has changed in them goes to rapier; after
//! it, places and velocities come back.

mod bodies;
mod bounces;
mod colliders;
mod contacts;
mod hooks;
mod queries;
mod rays;
mod seams;
mod spinning;
mod tunneling;

use contacts::Contacts;
use hooks::Hooks;
use nalgebra_glm::Vec2;
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, Vector};
pub use rays::RayHit;
use tunneling::FastBodies;

use super::{Contact, STEP};
use crate::scene::{EntityId, Scene};

const GRAVITY: Vector = Vector::new(0.0, -9.8);
/// Past this, an `f32` cannot tell apart the distances that a contact needs.
const MAX_LENGTH: f32 = 1e6;

pub(super) struct Physics {
    rapier: PhysicsWorld,
    contacts: Contacts,
    hooks: Hooks,
    /// The bodies that go where their parents go.
    carried: Vec<EntityId>,
    /// The colliders that have been made or put somewhere since the last step.
    placed: Vec<ColliderHandle>,
    /// The entities that have been spawned or teleported since then. rapier's queries miss those.
    unsettled: Vec<EntityId>,
    /// The entities whose own colliders have been moved or changed since then.
    reshaped: Vec<EntityId>,
}

impl Physics {
    pub fn new() -> Self {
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
            carried: Vec::new(),
            placed: Vec::new(),
            unsettled: Vec::new(),
            reshaped: Vec::new(),
        }
    }

    /// Makes the bodies, so that a ray can find them before the first step.
    pub fn start(&mut self, scene: &mut Scene) {
        self.follow_components(scene);
        self.rapier.integration_parameters.dt = 0.0;
        self.rapier.step_with_events(&(), &self.contacts.events);
        self.rapier.integration_parameters.dt = STEP;
        self.unsettled.clear();
    }

    pub fn step(&mut self, scene: &mut Scene, contacts: &mut Vec<Contact>) {
        self.follow_components(scene);
        let (rapier, hooks, events) = (&mut self.rapier, &mut self.hooks, &self.contacts.events);
        hooks.seams.link(rapier, &std::mem::take(&mut self.placed));
        hooks.bounces.before_step(rapier);
        let fast_bodies = FastBodies::find(rapier);
        rapier.step_with_events(hooks, events);
        fast_bodies.put_back(rapier, events);
        spinning::sweep_spinners(rapier);
        hooks.bounces.after_step(rapier);
        self.unsettled.clear();
        self.reshaped.clear();
        self.write_bodies_back(scene);
        self.contacts.collect(contacts);
    }

    /// Ends the contacts of entities that are about to go.
    pub fn part_from(&mut self, is_doomed: impl Fn(EntityId) -> bool) -> Vec<Contact> {
        self.contacts.part_from(is_doomed)
    }

    fn follow_components(&mut self, scene: &mut Scene) {
        self.follow_bodies(scene);
        self.follow_colliders(scene);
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
