//! Keeps rapier's colliders in sync with the entities' components.

use nalgebra_glm::{self as glm, Vec2};
use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder,
    ColliderHandle, Group, InteractionGroups, Pose, RigidBodyHandle,
};

use super::bodies::wrap_angle;
use super::{Physics, are_in_range, to_rapier};
use crate::runtime::ColliderShape;
use crate::runtime::collision::Owner;
use crate::scene::{EntityId, PolygonCollider2DComponent, Scene, TileMapComponent};

/// Box2D keeps this gap around each polygon, so a stack of boxes is taller than their sum.
const POLYGON_SKIN: f32 = 0.007;
/// The smallest half size of a shape. Below it, the mass rounds to 0.
const MIN_HALF_SIZE: f32 = 1e-5;

/// The colliders of an entity's components, and the shapes that they were made from.
#[derive(Default)]
pub(super) struct Colliders {
    handles: Vec<ColliderHandle>,
    shapes: Vec<ColliderShape>,
    mount: Option<Mount>,
    has_warned: bool,
}

/// An entity's offset, angle and scale relative to the body that its colliders are attached to.
#[derive(Clone, Copy)]
pub(super) struct Mount {
    pub body: (EntityId, RigidBodyHandle),
    pub offset: Vec2,
    pub angle: f32,
    pub scale: Vec2,
    /// The colliders' collision layer, and the layers that they meet.
    pub groups: InteractionGroups,
}

impl Mount {
    /// Compares with a tolerance, because rounding shifts the offset a little as the body moves.
    fn is_near(&self, other: &Self) -> bool {
        let moved =
            (self.offset - other.offset).norm() + wrap_angle(self.angle - other.angle).abs();
        let has_same_scale = self.scale.map(f32::to_bits) == other.scale.map(f32::to_bits);
        (self.body, self.groups) == (other.body, other.groups)
            && has_same_scale
            && (moved <= 1e-3 || moved.is_nan())
    }
}

impl Physics {
    pub(super) fn sync_colliders(&mut self, scene: &mut Scene, entity: EntityId) {
        let [own, met] = self.layers.bits_of(scene, entity).map(Group::from_bits_retain);
        let groups = InteractionGroups::all().with_memberships(own).with_filter(met);
        let (mount, scale) = self.mount_of(scene, entity, groups);
        let shapes = scene.own_shapes(entity, scale);
        let map = scene
            .get::<TileMapComponent>(entity)
            .map(|map| map.legend.iter().any(|kind| kind.solid) && scene.is_enabled(entity));
        let mut state = self.colliders.remove(&entity).unwrap_or_default();
        let has_moved = match (&state.mount, &mount) {
            (Some(before), Some(now)) => !before.is_near(now),
            (before, now) => before.is_some() != now.is_some(),
        };
        if has_moved || state.shapes != shapes {
            if let Some(before) = &state.mount {
                self.remove_colliders(&state.handles, before);
            }
            state.handles =
                mount.map(|mount| self.add_colliders(entity, &shapes, &mount)).unwrap_or_default();
            (state.shapes, state.mount) = (shapes, mount);
        }
        self.sync_tiles(scene, entity, state.mount.filter(|_| map == Some(true)), has_moved);

        let has_no_pieces = state.shapes.is_empty()
            && scene.entities.has::<&PolygonCollider2DComponent>(entity)
            && scene.is_enabled(entity);
        let fault = match mount {
            _ if has_no_pieces => Some("its points enclose nothing, or are more than 4,096"),
            _ if state.shapes.is_empty() && map != Some(true) => None,
            None if scene.entities.has::<&crate::scene::RigidbodyComponent>(entity) => {
                Some("it is 2D, and its body is 3D")
            }
            None => Some("it has no Rigidbody2DComponent, nor has any parent"),
            _ if state.handles.len() < state.shapes.len() => {
                Some("its size is zero, not finite, or over a million")
            }
            _ => None,
        };
        if !std::mem::replace(&mut state.has_warned, fault.is_some())
            && let Some(fault) = fault
        {
            let tag = scene.tag(entity);
            scene.warn(format!("the collider of `{tag}` (entity {entity}) does nothing: {fault}"));
        }
        if !state.shapes.is_empty() || map.is_some() || has_no_pieces {
            self.colliders.insert(entity, state);
        }
    }

    /// Whether a collider is from one of the entity's collider components, rather than a block of
    /// its tiles.
    pub(super) fn is_own_shape(&self, entity: EntityId, collider: ColliderHandle) -> bool {
        self.colliders.get(&entity).is_some_and(|state| state.handles.contains(&collider))
    }

    /// Returns how an entity is attached to its body, if it has one, and the entity's world scale.
    fn mount_of(
        &self,
        scene: &Scene,
        entity: EntityId,
        groups: InteractionGroups,
    ) -> (Option<Mount>, Vec2) {
        let (position, angle, scale) = scene.pose_2d(entity);
        let mount = scene.lineage(entity).find_map(|above| {
            let body = (above, self.bodies.get(above)?.handle);
            let (body_place, body_angle, _) =
                if above == entity { (position, angle, scale) } else { scene.pose_2d(above) };
            let offset = glm::rotate_vec2(&(position - body_place), -body_angle);
            Some(Mount { body, offset, angle: angle - body_angle, scale, groups })
        });
        (mount, scale)
    }

    pub(super) fn add_colliders(
        &mut self,
        entity: EntityId,
        shapes: &[ColliderShape],
        mount: &Mount,
    ) -> Vec<ColliderHandle> {
        let (Mount { body: (body, body_handle), offset, angle, .. }, mut handles) =
            (*mount, Vec::new());
        for shape in shapes.iter().filter(|shape| has_size(shape)) {
            let collider = builder(shape)
                .position(pose_of(shape, offset, angle))
                .collision_groups(mount.groups);
            let handle =
                *handles.push_mut(self.rapier.insert_collider(collider, Some(body_handle)));
            self.contacts.set_owner(handle, Owner { entity, body });
            self.hooks.bounces.are_possible |= shape.material.restitution > 0.0;
        }
        self.placed.extend(&handles);
        self.stale_masses.push(body_handle);
        handles
    }

    pub(super) fn remove_colliders(&mut self, handles: &[ColliderHandle], mount: &Mount) {
        for handle in handles {
            self.rapier.remove_collider(*handle);
            self.hooks.seams.forget(*handle);
        }
        self.contacts.removed.extend(handles);
        self.stale_masses.push(mount.body.1);
    }

    /// Recomputes the masses that are stale. As in Box2D, a body with no density gets a mass of 1,
    /// so that it falls.
    pub(super) fn update_masses(&mut self) {
        self.stale_masses.sort_unstable_by_key(|handle| handle.into_raw_parts());
        self.stale_masses.dedup();
        let (bodies, colliders) = (&mut self.rapier.bodies, &self.rapier.colliders);
        for handle in self.stale_masses.drain(..) {
            // A static body may have many thousands of colliders, and needs no mass.
            let Some(body) = bodies.get_mut(handle).filter(|body| !body.is_fixed()) else {
                continue;
            };
            let has_mass =
                body.colliders().iter().any(|collider| colliders[*collider].mass() > 0.0);
            body.set_additional_mass(if has_mass { 0.0 } else { 1.0 }, false);
            body.recompute_mass_properties_from_colliders(colliders);
        }
    }
}

/// Returns a shape's pose, given its entity's position and angle.
pub(super) fn pose_of(shape: &ColliderShape, position: Vec2, angle: f32) -> Pose {
    Pose::new(to_rapier(position + glm::rotate_vec2(&shape.offset, angle)), angle)
}

pub(super) fn has_size(shape: &ColliderShape) -> bool {
    let (size, offset) = (shape.half_size, shape.offset);
    let thickness = if shape.corners().len() == 2 { size.max() } else { size.min() };
    thickness >= MIN_HALF_SIZE && are_in_range(&[size.x, size.y, offset.x, offset.y])
}

pub(super) fn builder(shape: &ColliderShape) -> ColliderBuilder {
    let ColliderShape { half_size, is_circle, material, .. } = shape;
    let amount = |value| crate::runtime::clamp_or_low(value, 0.0, super::MAX_LENGTH);
    let line = |from: Vec2, to: Vec2| {
        ColliderBuilder::capsule_from_endpoints(to_rapier(from), to_rapier(to), POLYGON_SKIN)
    };
    let mut builder = match *shape.corners() {
        [] if *is_circle => ColliderBuilder::ball(half_size.x),
        [] => ColliderBuilder::cuboid(half_size.x, half_size.y).contact_skin(POLYGON_SKIN),
        [from, to] => line(from, to),
        // rapier refuses a sliver that has next to no area.
        ref corners => {
            ColliderBuilder::convex_polyline(corners.iter().copied().map(to_rapier).collect())
                .map_or_else(
                    || line(corners[0], corners[1]),
                    |polygon| polygon.contact_skin(POLYGON_SKIN),
                )
        }
    };
    builder.active_hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, material.restitution > 0.0);
    builder.active_hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, material.one_way);
    if material.sensor {
        builder = builder.active_collision_types(
            ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED,
        );
    }
    builder
        .density(amount(material.density))
        .friction(amount(material.friction))
        .friction_combine_rule(CoefficientCombineRule::GeometricMean)
        .restitution(amount(material.restitution))
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .user_data(material.restitution_threshold.to_bits().into())
        .sensor(material.sensor)
        .active_events(ActiveEvents::COLLISION_EVENTS)
}
