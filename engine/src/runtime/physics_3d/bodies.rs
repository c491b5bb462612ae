//! Keeps rapier's rigid bodies in sync with the entities' components.

use std::collections::BTreeSet;

use nalgebra_glm::Vec3;
use rapier3d::data::Coarena;
use rapier3d::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::space::{Space, differ};
use super::{Physics3D, to_rapier, warn_of};
use crate::runtime::STEP;
use crate::runtime::collision::are_in_range;
use crate::scene::entities::EntityKeys;
use crate::scene::{
    BodyType, CharacterControllerComponent, EntityId, RigidbodyComponent, Scene, Transform,
};

/// A `RigidbodyComponent` as it was last given to rapier.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub entity: EntityKeys,
    pub handle: RigidBodyHandle,
    pub settings: RigidbodyComponent,
    pub has_parent: bool,
    /// Whether physics has moved the body since it was last synced.
    pub has_moved: bool,
    pub is_teleported: bool,
    /// Whether the body is in `Bodies::awake`.
    is_listed: bool,
}

#[derive(Default)]
pub(super) struct Bodies {
    handles: FxHashMap<EntityId, RigidBodyHandle>,
    /// The bodies in rapier's order, which is the order in which each step visits the awake ones.
    all: Coarena<Option<Body>>,
    /// The dynamic bodies that have been awake at any time in this step.
    awake: Vec<RigidBodyHandle>,
    /// The bodies that may tunnel in the next step.
    pub fast: FxHashSet<RigidBodyHandle>,
    /// The kinematic bodies that have a velocity.
    driven: BTreeSet<EntityId>,
    /// Whether a body has been made or removed since the joints were last synced.
    pub have_changed: bool,
}

impl Bodies {
    pub fn get(&self, entity: EntityId) -> Option<&Body> {
        self.all.get(self.handles.get(&entity)?.0)?.as_ref()
    }

    pub fn get_mut(&mut self, entity: EntityId) -> Option<&mut Body> {
        self.with_handle(*self.handles.get(&entity)?)
    }

    pub fn with_handle(&mut self, handle: RigidBodyHandle) -> Option<&mut Body> {
        self.all.get_mut(handle.0)?.as_mut()
    }

    /// The nearest body at or above an entity.
    pub fn holding(&self, scene: &Scene, entity: EntityId) -> Option<&Body> {
        scene.lineage(entity).find_map(|above| self.get(above))
    }

    /// Lists the dynamic bodies that rapier has awake. A step may wake some and put others to
    /// sleep, so this is called on both sides of it.
    pub fn note_awake(&mut self, rapier: &PhysicsWorld) {
        for handle in rapier.islands.active_bodies() {
            if let Some(Some(body)) = self.all.get_mut(handle.0)
                && body.settings.body_type == BodyType::Dynamic
                && !std::mem::replace(&mut body.is_listed, true)
            {
                self.awake.push(handle);
            }
        }
    }

    pub fn take_awake(&mut self) -> Vec<RigidBodyHandle> {
        for handle in &self.awake {
            if let Some(Some(body)) = self.all.get_mut(handle.0) {
                body.is_listed = false;
            }
        }
        std::mem::take(&mut self.awake)
    }
}

impl Physics3D {
    /// Creates, updates or removes an entity's rapier body to match its component.
    pub(super) fn sync_body(&mut self, scene: &mut Scene, entity: EntityId) -> Option<()> {
        let Some((settings, pose)) = settings_and_pose(scene, entity) else {
            return self.remove_body(entity);
        };
        let known = self.bodies.get(entity).copied();
        let handle = match known {
            Some(known) => known.handle,
            None => {
                self.bodies.have_changed = true;
                self.rapier.insert_body(RigidBodyBuilder::fixed().pose(pose))
            }
        };
        let before = known.map(|known| known.settings);
        if before != Some(settings) {
            apply(&mut self.rapier.bodies[handle], &settings);
            self.sweep_if_fast(handle);
            self.rapier.wake_up(handle, true);
        }
        if before.is_none_or(|old| (old.body_type, old.mass) != (settings.body_type, settings.mass))
        {
            self.stale_masses.push(handle);
        }
        self.move_body(handle, pose, known.is_some_and(|known| known.is_teleported));

        let is_driven = settings.body_type == BodyType::Kinematic
            && [settings.velocity, settings.angular_velocity] != [Vec3::zeros(); 2];
        if is_driven {
            self.bodies.driven.insert(entity)
        } else {
            self.bodies.driven.remove(&entity)
        };
        let body = Body {
            entity: scene.entities.keys_of(entity)?,
            handle,
            settings,
            has_parent: scene.parent(entity).is_some(),
            has_moved: false,
            is_teleported: false,
            is_listed: false,
        };
        self.bodies.handles.insert(entity, handle);
        self.bodies.all.insert(handle.0, Some(body));
        Some(())
    }

    /// Takes a body to its entity's pose. A kinematic body goes there during the next step, and so
    /// pushes and carries what it touches. Any other jumps there.
    fn move_body(&mut self, handle: RigidBodyHandle, pose: Pose, is_teleported: bool) {
        let reach = self.rapier.integration_parameters.max_linear_velocity() * STEP;
        let body = &mut self.rapier.bodies[handle];
        let glides = body.is_kinematic()
            && !is_teleported
            && body.translation().distance(pose.translation) < reach;
        if !differ(if glides { body.next_position() } else { body.position() }, &pose) {
            return;
        }
        if glides {
            self.bodies.fast.insert(handle);
            body.set_next_kinematic_position(pose)
        } else {
            body.set_position(pose, true)
        }
        for collider in body.colliders().to_vec() {
            self.moved.add(collider);
            if !glides {
                self.wake_bodies_near(collider);
            }
        }
    }

    /// Moves the transforms of the kinematic bodies by their velocities. The bodies then follow, as
    /// they do when a script moves them.
    pub(super) fn move_kinematic_bodies(&mut self, scene: &mut Scene) {
        for &entity in &self.bodies.driven {
            let Some(Body { settings, .. }) = self.bodies.get(entity) else { continue };
            let (above, pose) = (Space::above(scene, entity), Space::of(scene, entity).pose);
            let Some(transform) = scene.get_mut::<Transform>(entity) else { continue };
            above.place(transform, pose.translation + to_rapier(settings.velocity) * STEP);
            if settings.angular_velocity != Vec3::zeros() {
                let turn = Rotation::from_scaled_axis(to_rapier(settings.angular_velocity) * STEP);
                above.turn(transform, turn * pose.rotation);
            }
        }
        self.sync_changes(scene);
    }

    fn remove_body(&mut self, entity: EntityId) -> Option<()> {
        let handle = self.bodies.handles.remove(&entity)?;
        self.bodies.all.insert(handle.0, None);
        self.bodies.driven.remove(&entity);
        self.bodies.have_changed = true;
        self.characters.remove(&entity);
        self.hooks.carriers.remove(&handle);
        self.rapier.remove_body(handle).map(drop)
    }

    /// Records the dynamic ancestor, if any, that carries this body along.
    pub(super) fn record_carrier(&mut self, scene: &Scene, entity: EntityId) {
        let Some(&Body { handle, .. }) = self.bodies.get(entity) else { return };
        let mut bodies = scene.lineage(entity).filter_map(|above| self.bodies.get(above));
        match bodies.find(|body| body.settings.body_type == BodyType::Dynamic) {
            Some(carrier) if carrier.handle != handle => {
                self.hooks.carriers.insert(handle, carrier.handle)
            }
            _ => self.hooks.carriers.remove(&handle),
        };
    }
}

/// Returns `None` if an entity is no body, or is one with a fault.
fn settings_and_pose(scene: &mut Scene, entity: EntityId) -> Option<(RigidbodyComponent, Pose)> {
    let own = scene.get::<RigidbodyComponent>(entity).as_deref().copied();
    let mut settings = match scene.entities.has::<&CharacterControllerComponent>(entity) {
        true => RigidbodyComponent { body_type: BodyType::Kinematic, ..Default::default() },
        false => own?,
    };
    if !scene.is_enabled(entity) {
        return None;
    }
    if own.is_some_and(|own| own.body_type == BodyType::Dynamic && own != settings) {
        warn_of(scene, "body", entity, "is not dynamic: its character controller moves it");
    }
    let space = Space::of(scene, entity);
    let RigidbodyComponent { velocity, angular_velocity, linear_damping, angular_damping, .. } =
        settings;
    let amounts = [settings.gravity_scale.unwrap_or(1.0), linear_damping, angular_damping];
    if !space.is_in_range()
        || ![velocity.into(), angular_velocity.into(), amounts]
            .iter()
            .all(|numbers| are_in_range(numbers))
    {
        let fault = "does nothing: one of its numbers is not finite, or is over a million";
        warn_of(scene, "body", entity, fault);
        return None;
    }
    if settings.mass.take_if(|mass| !(1e-6..=1e9).contains(mass)).is_some() {
        warn_of(scene, "mass", entity, "is ignored: it must be from a millionth to a billion");
    }
    Some((settings, space.pose))
}

fn apply(body: &mut RigidBody, settings: &RigidbodyComponent) {
    let body_type = match settings.body_type {
        BodyType::Static => RigidBodyType::Fixed,
        BodyType::Dynamic => RigidBodyType::Dynamic,
        BodyType::Kinematic => RigidBodyType::KinematicPositionBased,
    };
    let is_locked = settings.fixed_rotation && settings.body_type == BodyType::Dynamic;
    let spin = if is_locked { Vector::ZERO } else { to_rapier(settings.angular_velocity) };
    body.set_body_type(body_type, true);
    body.lock_rotations(is_locked, true);
    body.set_gravity_scale(settings.gravity_scale.unwrap_or(1.0), true);
    body.set_linear_damping(settings.linear_damping.max(0.0));
    body.set_angular_damping(settings.angular_damping.max(0.0));
    body.set_linvel(to_rapier(settings.velocity), true);
    body.set_angvel(spin, true);
}
