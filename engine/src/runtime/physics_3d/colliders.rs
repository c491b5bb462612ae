//! Keeps rapier's colliders in sync with the entities' components.

use rapier3d::prelude::*;

use super::shapes::{Geometry, Part, parts_of};
use super::space::Space;
use super::{Physics3D, to_rapier, warn_of};
use crate::runtime::clamp_or_low;
use crate::runtime::collision::{MAX_LENGTH, Owner, are_in_range};
use crate::scene::{BodyType, ColliderMaterial, EntityId, MeshSource, Scene};

/// The colliders of one entity, and what they were made from.
pub(super) struct Colliders {
    parts: Vec<Part>,
    /// For each part, its collider. A part with a fault has none.
    pub handles: Vec<Option<ColliderHandle>>,
    mount: Mount,
    /// The entity's space as its body sees it or, with no body, in the world.
    space: Space,
}

/// What an entity's colliders are attached to, and what they meet.
#[derive(Clone, Copy, PartialEq)]
struct Mount {
    body: Option<(RigidBodyHandle, BodyType)>,
    owner: Owner,
    groups: InteractionGroups,
}

impl Physics3D {
    pub(super) fn sync_colliders(&mut self, scene: &mut Scene, entity: EntityId) {
        let old = self.colliders.remove(&entity);
        let parts = if scene.is_enabled(entity) { parts_of(scene, entity) } else { Vec::new() };
        let Some((mount, space)) = self.mount_of(scene, entity, &parts) else {
            return self.remove_colliders(old);
        };
        if parts.iter().any(Part::is_of_dynamic_mesh) {
            self.with_dynamic_meshes.insert(entity);
        }
        let handles = match old {
            Some(old)
                if (&old.parts, old.mount, old.space.stretch) == (&parts, mount, space.stretch) =>
            {
                if old.space.pose != space.pose {
                    self.move_colliders(&old, &space);
                }
                old.handles
            }
            old => {
                self.remove_colliders(old);
                parts.iter().map(|part| self.add_collider(scene, part, &mount, &space)).collect()
            }
        };
        self.colliders.insert(entity, Colliders { parts, handles, mount, space });
    }

    /// Returns `None` if the entity is to have no colliders.
    fn mount_of(
        &mut self,
        scene: &mut Scene,
        entity: EntityId,
        parts: &[Part],
    ) -> Option<(Mount, Space)> {
        parts.first()?;
        let body = self.bodies.holding(scene, entity).copied();
        let space = match body {
            Some(body) => Space::on_body(scene, body.entity.id, entity),
            None => Space::of(scene, entity),
        };
        if !space.is_in_range() {
            let fault = "does nothing: its transform is not finite, or is over a million";
            warn_of(scene, "collider", entity, fault);
            return None;
        }
        let [own, met] = self.layers.bits_of(scene, entity).map(Group::from_bits_retain);
        let mount = Mount {
            body: body.map(|body| (body.handle, body.settings.body_type)),
            owner: Owner { entity, body: body.map_or(entity, |body| body.entity.id) },
            groups: InteractionGroups::all().with_memberships(own).with_filter(met),
        };
        Some((mount, space))
    }

    fn add_collider(
        &mut self,
        scene: &mut Scene,
        part: &Part,
        mount: &Mount,
        space: &Space,
    ) -> Option<ColliderHandle> {
        let entity = mount.owner.entity;
        let shape = match are_in_range(part.offset.as_slice()) {
            true => self.shapes.shape(&part.geometry, space),
            false => Err("its offset is not finite, or is over a million"),
        };
        let shape = shape
            .map_err(|fault| warn_of(scene, "collider", entity, &format!("does nothing: {fault}")))
            .ok()?;
        let material = usable(part.material);
        if material != part.material {
            let fault =
                "has a density, a friction or a restitution that is not from 0 to a million";
            warn_of(scene, "collider", entity, fault);
        }

        let mut collider = ColliderBuilder::new(shape)
            .position(part.pose_in(space))
            .collision_groups(mount.groups)
            .sensor(material.sensor)
            .friction(material.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(material.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_events(ActiveEvents::COLLISION_EVENTS);
        if material.sensor || matches!(part.geometry, Geometry::Character { .. }) {
            collider.active_collision_types =
                ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED;
        }
        let is_dynamic = matches!(mount.body, Some((_, BodyType::Dynamic)));
        collider
            .active_hooks
            .set(ActiveHooks::MODIFY_SOLVER_CONTACTS, !is_dynamic || material.restitution > 0.0);
        let body = mount.body.map(|(body, _)| body);
        let handle = self.rapier.insert_collider(collider, body);
        self.contacts.set_owner(handle, mount.owner);
        self.hooks.materials.insert(handle, material);
        self.stale_masses.extend(body);
        self.moved.add(handle);
        self.wake_bodies_near(handle);
        Some(handle)
    }

    fn move_colliders(&mut self, colliders: &Colliders, space: &Space) {
        for (part, handle) in colliders.parts.iter().zip(&colliders.handles) {
            let Some(handle) = *handle else { continue };
            match colliders.mount.body {
                Some(_) => {
                    self.rapier.colliders[handle].set_position_wrt_parent(part.pose_in(space))
                }
                None => self.rapier.colliders[handle].set_position(part.pose_in(space)),
            }
            self.moved.add(handle);
            self.wake_bodies_near(handle);
        }
        self.stale_masses.extend(colliders.mount.body.map(|(body, _)| body));
    }

    fn remove_colliders(&mut self, colliders: Option<Colliders>) {
        let Some(Colliders { handles, mount, .. }) = colliders else { return };
        for handle in handles.into_iter().flatten() {
            self.rapier.remove_collider(handle);
            self.hooks.materials.remove(&handle);
            self.contacts.removed.push(handle);
        }
        self.stale_masses.extend(mount.body.map(|(body, _)| body));
    }

    /// A collider's pose, once its body has gone where its entity is.
    pub(super) fn pose_of(&self, collider: &Collider) -> Pose {
        match collider.parent().zip(collider.position_wrt_parent()) {
            Some((body, offset)) => *self.rapier.bodies[body].next_position() * *offset,
            None => *collider.position(),
        }
    }

    /// Wakes the bodies that a collider has been put among. rapier would leave them asleep inside
    /// it.
    pub(super) fn wake_bodies_near(&mut self, handle: ColliderHandle) {
        let collider = &self.rapier.colliders[handle];
        let bounds = collider.shape().compute_aabb(&self.pose_of(collider));
        let near = self.rapier.intersect_aabb_conservative(bounds, QueryFilter::only_dynamic());
        for body in near.filter_map(|(_, other)| other.parent()).collect::<Vec<_>>() {
            self.rapier.wake_up(body, true);
        }
    }

    /// Recomputes the masses that are stale. A sensor weighs nothing, and a body that would weigh
    /// nothing gets a mass of 1, so that it falls.
    pub(super) fn update_masses(&mut self) {
        self.stale_masses.sort_unstable_by_key(|handle| handle.into_raw_parts());
        self.stale_masses.dedup();
        for handle in std::mem::take(&mut self.stale_masses) {
            let PhysicsWorld { bodies, colliders, .. } = &mut self.rapier;
            let Some(body) = bodies.get_mut(handle).filter(|body| body.is_dynamic()) else {
                continue;
            };
            let density = |collider: &ColliderHandle| {
                let material =
                    self.hooks.materials.get(collider).filter(|material| !material.sensor);
                material.map_or(0.0, |material| material.density)
            };
            let natural: f32 =
                body.colliders().iter().map(|own| colliders[*own].volume() * density(own)).sum();
            let wanted = self.bodies.with_handle(handle).and_then(|known| known.settings.mass);
            let (factor, extra) = match natural > 0.0 {
                true => (wanted.unwrap_or(natural) / natural, 0.0),
                false => (0.0, wanted.unwrap_or(1.0)),
            };
            for own in body.colliders() {
                colliders[*own].set_density(density(own) * factor);
            }
            body.set_additional_mass(extra, true);
            body.recompute_mass_properties_from_colliders(colliders);
            self.sweep_if_fast(handle);
        }
    }
}

impl Part {
    pub fn pose_in(&self, space: &Space) -> Pose {
        Pose::from_parts(space.point(to_rapier(self.offset)), space.pose.rotation)
    }

    fn is_of_dynamic_mesh(&self) -> bool {
        let (Geometry::Hull(source) | Geometry::Triangles(source)) = &self.geometry else {
            return false;
        };
        matches!(source, MeshSource::Mesh(mesh, _) if mesh.dynamic.is_some())
    }
}

fn usable(material: ColliderMaterial) -> ColliderMaterial {
    let amount = |value| clamp_or_low(value, 0.0, MAX_LENGTH);
    ColliderMaterial {
        density: amount(material.density),
        friction: amount(material.friction),
        restitution: amount(material.restitution),
        restitution_threshold: amount(material.restitution_threshold),
        ..material
    }
}
