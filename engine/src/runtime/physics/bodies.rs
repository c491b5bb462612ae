//! Keeping rapier's bodies and the entities' transforms in step.

use std::f32::consts::TAU;

use nalgebra_glm::Vec2;
use rapier2d::prelude::{Pose, RigidBody, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};

use super::{Physics, from_rapier, is_within_reach, to_rapier};
use crate::runtime::STEP;
use crate::scene::{BodyType, EntityId, Record, Rigidbody2DComponent, Scene, Transform};

/// A component that physics keeps beside each `Rigidbody2DComponent`: what rapier last knew of it.
pub(super) struct Body {
    pub handle: RigidBodyHandle,
    settings: Rigidbody2DComponent,
    transform: Transform,
    /// A kinematic body was given the velocity that takes it to its transform.
    is_steered: bool,
    is_teleported: bool,
}

type Parts<'a> = (&'a Record, &'a Transform, &'a Rigidbody2DComponent, Option<&'a Body>);

impl Physics {
    pub(super) fn follow_bodies(&mut self, scene: &mut Scene) {
        let (mut changed, mut existing) = (Vec::new(), 0);
        self.carried.clear();
        for (record, transform, settings, body) in scene.world.query_mut::<Parts>() {
            existing += usize::from(body.is_some());
            // What is not dynamic goes where its parent goes.
            let is_carried = record.parent.is_some() && settings.body_type != BodyType::Dynamic;
            self.carried.extend(is_carried.then_some(record.id));
            let is_same = |body: &Body| {
                body.transform == *transform && body.settings == *settings && !body.is_steered
            };
            if is_carried || !body.is_some_and(is_same) {
                changed.push((record.order, record.id));
            }
        }
        if existing < self.rapier.bodies.len() {
            self.remove_lost_bodies(scene);
        }
        changed.sort_unstable();
        for (_, entity) in changed {
            self.follow_body(scene, entity);
        }
    }

    fn remove_lost_bodies(&mut self, scene: &mut Scene) {
        let all = self
            .rapier
            .bodies
            .iter()
            .map(|(handle, body)| (handle, EntityId(body.user_data as u64)));
        for (handle, entity) in all.collect::<Vec<_>>() {
            if scene.get::<Rigidbody2DComponent>(entity).is_none() {
                scene.remove::<Body>(entity);
                self.hooks.carriers.remove(&handle);
                if let Some(body) = self.rapier.bodies.get(handle) {
                    body.colliders().iter().for_each(|own| self.hooks.seams.forget(*own));
                }
                self.rapier.remove_body(handle);
            }
        }
    }

    /// Makes an entity's body, or gives it what has changed.
    pub(super) fn follow_body(
        &mut self,
        scene: &mut Scene,
        entity: EntityId,
    ) -> Option<RigidBodyHandle> {
        let (settings, transform) =
            (*scene.get::<Rigidbody2DComponent>(entity)?, *scene.get::<Transform>(entity)?);
        let (place, angle, _) = scene.pose_2d(entity);
        let (velocity, gravity) = (settings.velocity, settings.gravity_scale.unwrap_or(1.0));
        let numbers =
            [place.x, place.y, angle, velocity.x, velocity.y, settings.angular_velocity, gravity];
        if !is_within_reach(&numbers) {
            let tag = scene.tag(entity);
            scene.warn(format!("`{tag}` is no longer a body: its place or its speed is not finite, or is past a million"));
            scene.remove::<Rigidbody2DComponent>(entity);
            self.remove_lost_bodies(scene);
            return None;
        }

        let pose = Pose::new(to_rapier(place), angle);
        let known = scene
            .get::<Body>(entity)
            .map(|it| (it.handle, it.settings, it.transform, it.is_teleported));
        let handle = match known {
            Some((handle, ..)) => handle,
            None => {
                let body = RigidBodyBuilder::fixed().pose(pose).user_data(entity.0.into());
                let handle = self.rapier.insert_body(body);
                self.give_some_mass(handle);
                handle
            }
        };
        let body = self.rapier.bodies.get(handle)?;
        let (step, turn) =
            (place - from_rapier(body.translation()), shortest(angle - body.rotation().angle()));
        // Rounding alone must not wake what rests on a body that has a parent.
        let is_elsewhere = step.norm() > 1e-6 * place.norm().max(1.0) || turn.abs() > 1e-6;
        let is_new = known.is_none_or(|(_, known, ..)| known != settings);
        let is_kinematic = settings.body_type == BodyType::Kinematic;
        let is_steered =
            is_kinematic && is_elsewhere && known.is_some_and(|(.., is_teleported)| !is_teleported);
        let is_placed =
            settings.body_type != BodyType::Dynamic || known.is_some_and(|it| it.2 != transform);

        if is_new || is_kinematic || is_elsewhere {
            let body = self.rapier.bodies.get_mut(handle)?;
            apply(body, &settings);
            if is_kinematic {
                let (velocity, spin) = velocity_in_world(scene, entity, place);
                let (step, turn) = if is_steered { (step, turn) } else { (Vec2::zeros(), 0.0) };
                // By moving there rather than jumping, it carries what stands on it.
                body.set_linvel(to_rapier(velocity + step / STEP), true);
                body.set_angvel(spin + turn / STEP, true);
            }
            let jumps = is_elsewhere && is_placed && !is_steered;
            if jumps {
                body.set_position(pose, true);
            }
            if jumps || is_new {
                self.placed.extend(body.colliders());
            }
        }
        self.note_carrier(scene, entity, handle);
        scene.insert_hidden(
            entity,
            Body { handle, settings, transform, is_steered, is_teleported: false },
        );
        Some(handle)
    }

    fn note_carrier(&mut self, scene: &Scene, entity: EntityId, handle: RigidBodyHandle) {
        let is_dynamic = |entity: &EntityId| {
            scene
                .get::<Rigidbody2DComponent>(*entity)
                .is_some_and(|body| body.body_type == BodyType::Dynamic)
        };
        let carrier = scene.lineage(entity).find(is_dynamic).filter(|carrier| *carrier != entity);
        let Some(carrier) = carrier.and_then(|carrier| scene.get::<Body>(carrier)) else {
            self.hooks.carriers.remove(&handle);
            return;
        };
        self.hooks.carriers.insert(handle, carrier.handle);
        for own in self.rapier.bodies[handle].colliders() {
            super::hooks::watch(&mut self.rapier.colliders[*own]);
        }
    }

    /// What it carries jumps with it.
    pub fn mark_teleported(&mut self, scene: &mut Scene, entity: EntityId) {
        self.unsettled.push(entity);
        let is_under = |body: &EntityId| scene.lineage(*body).any(|above| above == entity);
        let carried: Vec<_> = self.carried.iter().copied().filter(is_under).collect();
        for entity in [entity].into_iter().chain(carried) {
            if let Some(body) = scene.get_mut::<Body>(entity) {
                body.is_teleported = true;
                self.follow_body(scene, entity);
            }
        }
    }

    pub(super) fn write_bodies_back(&mut self, scene: &mut Scene) {
        let mut with_parents = Vec::new();
        let all = scene
            .world
            .query_mut::<(&Record, &mut Transform, &mut Rigidbody2DComponent, &mut Body)>();
        for (record, transform, settings, state) in all {
            if settings.body_type == BodyType::Static {
                continue;
            }
            let Some(body) = self.rapier.bodies.get(state.handle) else { continue };
            read_velocity(body, settings, state);
            if record.parent.is_some() {
                let pose = (from_rapier(body.translation()), body.rotation().angle());
                with_parents.push((record.id, pose, *settings));
                continue;
            }
            let place = body.translation();
            (transform.translation.x, transform.translation.y) = (place.x, place.y);
            if !settings.fixed_rotation || settings.body_type == BodyType::Kinematic {
                transform.rotation.z += shortest(body.rotation().angle() - transform.rotation.z);
            }
            state.transform = *transform;
        }

        // A child's transform is within its parent's, so the parent's must be new already.
        with_parents.sort_by_cached_key(|(entity, ..)| scene.lineage(*entity).count());
        for (entity, (mut place, mut angle), settings) in with_parents {
            // Its parent has taken it along, and its own velocity adds to that.
            if settings.body_type == BodyType::Kinematic {
                if settings.velocity == Vec2::zeros() && settings.angular_velocity == 0.0 {
                    continue;
                }
                (place, angle, _) = scene.pose_2d(entity);
                place += settings.velocity * STEP;
                angle += settings.angular_velocity * STEP;
            }
            place_under_parent(scene, entity, place, angle);
        }
    }
}

/// How fast a kinematic body at `place` moves and turns, with what the bodies above it add.
fn velocity_in_world(scene: &Scene, entity: EntityId, place: Vec2) -> (Vec2, f32) {
    let (mut velocity, mut spin) = (Vec2::zeros(), 0.0);
    for above in scene.lineage(entity) {
        let Some(body) = scene.get::<Rigidbody2DComponent>(above) else { continue };
        let numbers = [body.velocity.x, body.velocity.y, body.angular_velocity];
        if body.body_type != BodyType::Static && is_within_reach(&numbers) {
            let arm = if above == entity { Vec2::zeros() } else { place - scene.pose_2d(above).0 };
            velocity += body.velocity + Vec2::new(-arm.y, arm.x) * body.angular_velocity;
            spin += body.angular_velocity;
        }
        // A dynamic body goes its own way.
        if body.body_type == BodyType::Dynamic {
            break;
        }
    }
    (velocity, spin)
}

fn place_under_parent(scene: &mut Scene, entity: EntityId, place: Vec2, angle: f32) -> Option<()> {
    scene.set_world_position(entity, place.push(scene.world_transform(entity).m34));
    let (_, now, _) = scene.pose_2d(entity);
    let mirror =
        scene.parent(entity).map_or(1.0, |parent| scene.pose_2d(parent).2.product().signum());
    let transform = scene.get_mut::<Transform>(entity)?;
    transform.rotation.z += mirror * shortest(angle - now);
    let transform = *transform;
    scene.get_mut::<Body>(entity)?.transform = transform;
    Some(())
}

/// A kinematic body keeps the velocity that it was given.
pub(super) fn read_velocity(
    body: &RigidBody,
    settings: &mut Rigidbody2DComponent,
    state: &mut Body,
) {
    if settings.body_type == BodyType::Dynamic {
        settings.velocity = from_rapier(body.linvel());
        settings.angular_velocity = body.angvel();
        state.settings = *settings;
    }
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
    body.set_linvel(to_rapier(settings.velocity), true);
    body.set_angvel(if is_locked { 0.0 } else { settings.angular_velocity }, true);
}

/// The same turn, by at most half a circle.
pub(super) fn shortest(angle: f32) -> f32 {
    angle - TAU * (angle / TAU).round()
}
