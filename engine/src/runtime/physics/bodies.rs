//! Keeps rapier's rigid bodies in sync with the entities' components.

use std::f32::consts::TAU;

use nalgebra_glm::Vec2;
use rapier2d::data::Coarena;
use rapier2d::prelude::{
    Pose, QueryFilter, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType,
};
use rustc_hash::FxHashMap;

use super::{Physics, are_in_range, from_rapier, to_rapier};
use crate::runtime::{STEP, clamp_or_low};
use crate::scene::entities::EntityKeys;
use crate::scene::{BodyType, EntityId, Rigidbody2DComponent, Scene};

/// A `Rigidbody2DComponent` as it was last given to rapier.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub entity: EntityKeys,
    pub handle: RigidBodyHandle,
    pub settings: Rigidbody2DComponent,
    /// The entity's world position and angle.
    pub pose: (Vec2, f32),
    pub has_parent: bool,
    /// Whether physics has moved the body since it was last synced.
    pub has_moved: bool,
    pub is_teleported: bool,
    /// Whether this is a kinematic body that was given the velocity that takes it to its transform.
    pub is_steered: bool,
}

/// All bodies. They are stored in rapier's order, which is the order in which each step visits the
/// awake ones.
#[derive(Default)]
pub(super) struct Bodies {
    pub handles: FxHashMap<EntityId, RigidBodyHandle>,
    all: Coarena<Option<Body>>,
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
}

impl Physics {
    /// Creates, updates or removes an entity's rapier body to match its component.
    pub(super) fn sync_body(
        &mut self,
        scene: &mut Scene,
        entity: EntityId,
    ) -> Option<RigidBodyHandle> {
        let Some(settings) = scene
            .get::<Rigidbody2DComponent>(entity)
            .as_deref()
            .copied()
            .filter(|_| scene.is_enabled(entity))
        else {
            return self.remove_body(entity);
        };
        let (position, angle, _) = scene.pose_2d(entity);
        let (velocity, gravity) = (settings.velocity, settings.gravity_scale.unwrap_or(1.0));
        let numbers = [
            position.x,
            position.y,
            angle,
            velocity.x,
            velocity.y,
            settings.angular_velocity,
            gravity,
        ];
        if !are_in_range(&numbers) {
            let tag = scene.tag(entity);
            scene.warn(format!("`{tag}` is no longer a body: its position or its speed is not finite, or is over a million"));
            scene.remove::<Rigidbody2DComponent>(entity);
            return self.remove_body(entity);
        }

        let (pose, known) =
            (Pose::new(to_rapier(position), angle), self.bodies.get(entity).copied());
        let handle = match known {
            Some(known) => known.handle,
            None => {
                self.joints.have_other_bodies = true;
                let body = RigidBodyBuilder::fixed().pose(pose);
                self.rapier.insert_body(body)
            }
        };
        let body = self.rapier.bodies.get(handle)?;
        let (step, turn) = (
            position - from_rapier(body.translation()),
            wrap_angle(angle - body.rotation().angle()),
        );
        // Rounding alone must not wake what rests on a body that has a parent.
        let is_elsewhere = step.norm() > 1e-6 * position.norm().max(1.0) || turn.abs() > 1e-6;
        let is_new = known.is_none_or(|known| known.settings != settings);
        let is_kinematic = settings.body_type == BodyType::Kinematic;
        let is_in_reach =
            step.norm() < self.rapier.integration_parameters.max_linear_velocity() * STEP;
        let is_steered = is_kinematic
            && is_elsewhere
            && is_in_reach
            && known.is_some_and(|known| !known.is_teleported);
        let is_placed = settings.body_type != BodyType::Dynamic
            || known.is_some_and(|known| known.is_steered || known.pose != (position, angle));
        let jumps = is_elsewhere && is_placed && !is_steered;

        if is_new || is_kinematic || jumps {
            if settings.body_type != BodyType::Static {
                self.may_move.push(handle);
            }
            let body = self.rapier.bodies.get_mut(handle)?;
            apply(body, &settings);
            if is_kinematic {
                let (velocity, spin) = velocity_in_world(scene, entity, position);
                let (step, turn) = if is_steered { (step, turn) } else { (Vec2::zeros(), 0.0) };
                // Moving by velocity, rather than teleporting, lets the body carry whatever stands
                // on it.
                body.set_linvel(to_rapier(velocity + step / STEP), true);
                body.set_angvel(spin + turn / STEP, true);
            }
            if jumps {
                body.set_position(pose, true);
            }
            if jumps || is_new {
                self.placed.extend(body.colliders());
            }
            if known.is_none_or(|known| known.settings.body_type != settings.body_type) {
                self.stale_masses.push(handle);
            }
            if known.is_some() && jumps {
                self.wake_what_it_lands_on(handle);
            }
            if known.is_some() && is_new {
                self.rapier.wake_up(handle, true);
            }
        }
        // Sync the body again in the next step, to stop it once it has arrived.
        if is_steered {
            self.always_sync.push(entity);
        }
        self.bodies.handles.insert(entity, handle);
        let body = Body {
            entity: scene.entities.keys_of(entity)?,
            handle,
            settings,
            pose: (position, angle),
            has_parent: scene.parent(entity).is_some(),
            has_moved: false,
            is_teleported: false,
            is_steered,
        };
        self.bodies.all.insert(handle.0, Some(body));
        Some(handle)
    }

    /// Wakes the bodies that a teleported body now overlaps. rapier would leave them asleep inside
    /// it.
    fn wake_what_it_lands_on(&mut self, handle: RigidBodyHandle) {
        let (rapier, mut near) = (&mut self.rapier, Vec::new());
        let body = &rapier.bodies[handle];
        for collider in body.colliders().iter().map(|collider| &rapier.colliders[*collider]) {
            let pose =
                *body.position() * collider.position_wrt_parent().copied().unwrap_or_default();
            let others = rapier.intersect_aabb_conservative(
                collider.shape().compute_aabb(&pose),
                QueryFilter::only_dynamic(),
            );
            near.extend(others.filter_map(|(_, other)| other.parent()));
        }
        for other in near {
            rapier.wake_up(other, true);
        }
    }

    fn remove_body(&mut self, entity: EntityId) -> Option<RigidBodyHandle> {
        let handle = self.bodies.handles.remove(&entity)?;
        self.joints.have_other_bodies = true;
        self.hooks.carriers.remove(&handle);
        for collider in self.rapier.bodies[handle].colliders() {
            self.hooks.seams.forget(*collider);
        }
        self.rapier.remove_body(handle);
        None
    }

    /// Records the dynamic ancestor, if any, that carries this body along.
    pub(super) fn record_carrier(&mut self, scene: &Scene, entity: EntityId) {
        let Some(&Body { handle, .. }) = self.bodies.get(entity) else { return };
        let is_dynamic = |entity: &EntityId| {
            scene
                .get::<Rigidbody2DComponent>(*entity)
                .is_some_and(|body| body.body_type == BodyType::Dynamic)
        };
        let carrier = scene.lineage(entity).find(is_dynamic).filter(|carrier| *carrier != entity);
        let Some(carrier) = carrier.and_then(|carrier| self.bodies.get(carrier)) else {
            self.hooks.carriers.remove(&handle);
            return;
        };
        self.hooks.carriers.insert(handle, carrier.handle);
        for collider in self.rapier.bodies[handle].colliders() {
            super::hooks::enable_contact_hook(&mut self.rapier.colliders[*collider]);
        }
    }
}

/// Returns the linear and angular velocity of a kinematic body at `position`, including those of
/// its ancestors.
fn velocity_in_world(scene: &Scene, entity: EntityId, position: Vec2) -> (Vec2, f32) {
    let (mut velocity, mut spin) = (Vec2::zeros(), 0.0);
    for above in scene.lineage(entity) {
        let Some(body) = scene.get::<Rigidbody2DComponent>(above) else { continue };
        let numbers = [body.velocity.x, body.velocity.y, body.angular_velocity];
        if body.body_type != BodyType::Static && are_in_range(&numbers) {
            let arm =
                if above == entity { Vec2::zeros() } else { position - scene.pose_2d(above).0 };
            velocity += body.velocity + Vec2::new(-arm.y, arm.x) * body.angular_velocity;
            spin += body.angular_velocity;
        }
        // A dynamic body does not inherit velocity from its ancestors.
        if body.body_type == BodyType::Dynamic {
            break;
        }
    }
    (velocity, spin)
}

fn apply(body: &mut RigidBody, settings: &Rigidbody2DComponent) {
    let body_type = match settings.body_type {
        BodyType::Static => RigidBodyType::Fixed,
        BodyType::Dynamic => RigidBodyType::Dynamic,
        BodyType::Kinematic => RigidBodyType::KinematicVelocityBased,
    };
    let is_locked = settings.fixed_rotation && settings.body_type == BodyType::Dynamic;
    body.set_body_type(body_type, true);
    body.lock_rotations(is_locked, true);
    body.set_gravity_scale(settings.gravity_scale.unwrap_or(1.0), true);
    body.set_linear_damping(clamp_or_low(settings.linear_damping, 0.0, super::MAX_LENGTH));
    body.set_angular_damping(clamp_or_low(settings.angular_damping, 0.0, super::MAX_LENGTH));
    body.set_linvel(to_rapier(settings.velocity), true);
    body.set_angvel(if is_locked { 0.0 } else { settings.angular_velocity }, true);
}

/// Wraps an angle into the range from -π to π.
pub(super) fn wrap_angle(angle: f32) -> f32 {
    angle - TAU * (angle / TAU).round()
}
