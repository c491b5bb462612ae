//! Giving rapier the entities' shapes, again whenever one changes.

use hecs::Or;
use nalgebra_glm::{self as glm, Vec2};
use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveEvents, ActiveHooks, CoefficientCombineRule, ColliderBuilder,
    ColliderHandle, Pose, RigidBodyHandle,
};

use super::bodies::{Body, shortest};
use super::contacts::Owner;
use super::{Physics, is_within_reach, to_rapier};
use crate::scene::{
    BoxCollider2DComponent, CircleCollider2DComponent, ColliderShape, EntityId, Record, Scene,
    TileMapComponent, Transform,
};

/// Box2D keeps some room around each polygon, so a stack of boxes is taller than their sum.
const POLYGON_SKIN: f32 = 0.007;
/// A smaller shape has a mass that rounds to nothing.
const MIN_HALF_SIZE: f32 = 1e-5;

/// A component that physics keeps beside an entity's colliders: what they were made from.
pub(super) struct Colliders {
    pub handles: Vec<ColliderHandle>,
    boxed: Option<BoxCollider2DComponent>,
    circle: Option<CircleCollider2DComponent>,
    tiles: Option<Box<TileMapComponent>>,
    mount: Option<Mount>,
}

/// How an entity sits on its body.
#[derive(Clone, Copy)]
struct Mount {
    body: (EntityId, RigidBodyHandle),
    offset: Vec2,
    angle: f32,
    scale: Vec2,
}

impl Mount {
    fn of(scene: &Scene, entity: EntityId) -> Option<Self> {
        let body =
            scene.lineage(entity).find_map(|it| Some((it, scene.get::<Body>(it)?.handle)))?;
        let (place, angle, scale) = scene.pose_2d(entity);
        let (body_place, body_angle, _) = scene.pose_2d(body.0);
        let offset = glm::rotate_vec2(&(place - body_place), -body_angle);
        Some(Self { body, offset, angle: angle - body_angle, scale })
    }

    /// As a body moves, rounding moves what is on it a little.
    fn is_near(&self, other: &Self) -> bool {
        let moved = (self.offset - other.offset).norm() + shortest(self.angle - other.angle).abs();
        let has_same_scale = self.scale.map(f32::to_bits) == other.scale.map(f32::to_bits);
        self.body == other.body && has_same_scale && (moved <= 1e-3 || moved.is_nan())
    }
}

type Parts<'a> = (
    &'a Record,
    &'a Transform,
    Option<&'a BoxCollider2DComponent>,
    Option<&'a CircleCollider2DComponent>,
    Option<&'a TileMapComponent>,
    Option<&'a Body>,
    Option<&'a Colliders>,
);
pub(super) type AnyShape<'a> = Or<
    Or<&'a BoxCollider2DComponent, &'a CircleCollider2DComponent>,
    Or<&'a TileMapComponent, &'a Colliders>,
>;

impl Physics {
    pub(super) fn follow_colliders(&mut self, scene: &mut Scene) {
        let (mut changed, mut existing) = (Vec::new(), 0);
        let mut all = scene.world.query::<Parts>().with::<AnyShape>();
        for (record, transform, boxed, circle, tiles, body, made) in &mut all {
            let mount = match (body, record.parent) {
                (Some(body), None) => Some(Mount {
                    body: (record.id, body.handle),
                    offset: Vec2::zeros(),
                    angle: 0.0,
                    scale: transform.scale.xy(),
                }),
                _ => Mount::of(scene, record.id),
            };
            let is_same = |made: &Colliders| {
                (made.boxed.as_ref(), made.circle.as_ref(), made.tiles.as_deref())
                    == (boxed, circle, tiles)
                    && match (&made.mount, &mount) {
                        (Some(made), Some(mount)) => made.is_near(mount),
                        (made, mount) => made.is_none() && mount.is_none(),
                    }
            };
            match made.filter(|made| is_same(made)) {
                Some(made) => existing += made.handles.len(),
                None => changed.push((record.order, record.id, mount)),
            }
        }
        drop(all);

        changed.sort_unstable_by_key(|(order, ..)| *order);
        for (_, entity, mount) in changed {
            existing += self.make_colliders(scene, entity, mount);
        }
        if existing < self.rapier.colliders.len() {
            self.remove_lost_colliders(scene);
        }
    }

    fn remove_lost_colliders(&mut self, scene: &Scene) {
        let all = self.rapier.colliders.iter().map(|(handle, _)| handle);
        let is_lost = |handle: &ColliderHandle| {
            self.contacts.owner(*handle).is_none_or(|it| !scene.contains(it.entity))
        };
        for handle in all.filter(is_lost).collect::<Vec<_>>() {
            self.rapier.remove_collider(handle);
            self.hooks.seams.forget(handle);
        }
    }

    /// Returns how many it has now.
    fn make_colliders(
        &mut self,
        scene: &mut Scene,
        entity: EntityId,
        mount: Option<Mount>,
    ) -> usize {
        let earlier = scene.remove::<Colliders>(entity);
        let has_warned = earlier.as_ref().is_some_and(|it| it.handles.is_empty());
        for handle in earlier.into_iter().flat_map(|it| it.handles) {
            self.rapier.remove_collider(handle);
            self.hooks.seams.forget(handle);
        }

        let (mut handles, mut fault) = (Vec::new(), None);
        for shape in scene.collider_shapes(entity) {
            match mount {
                None => fault = Some("it has no Rigidbody2DComponent, nor has any parent"),
                Some(_) if !has_size(&shape) => {
                    fault = Some("its size is zero, not finite, or past a million")
                }
                Some(Mount { body: (body, body_handle), offset, angle, .. }) => {
                    let pose = pose_of(&shape, offset, angle);
                    let handle = self
                        .rapier
                        .insert_collider(builder(&shape).position(pose), Some(body_handle));
                    self.contacts.set_owner(handle, Owner { entity, body });
                    self.hooks.bounces.are_possible |= shape.material.restitution > 0.0;
                    handles.push(handle);
                }
            }
        }
        if let Some(fault) = fault.filter(|_| !has_warned) {
            let tag = scene.tag(entity);
            scene.warn(format!("the collider of `{tag}` (entity {entity}) does nothing: {fault}"));
        }
        if let Some(Mount { body: (_, body), .. }) = mount {
            self.give_some_mass(body);
        }

        let count = handles.len();
        self.placed.extend(&handles);
        self.unsettled.push(entity);
        let colliders = Colliders {
            handles,
            boxed: scene.get::<BoxCollider2DComponent>(entity).as_deref().copied(),
            circle: scene.get::<CircleCollider2DComponent>(entity).as_deref().copied(),
            tiles: scene.get::<TileMapComponent>(entity).map(|tiles| Box::new(tiles.clone())),
            mount,
        };
        scene.insert_hidden(entity, colliders);
        count
    }

    /// As in Box2D, a body with no density has a mass of 1, and so falls.
    pub(super) fn give_some_mass(&mut self, handle: RigidBodyHandle) {
        let Some(body) = self.rapier.bodies.get_mut(handle) else { return };
        let has_mass = body.colliders().iter().any(|it| self.rapier.colliders[*it].mass() > 0.0);
        body.set_additional_mass(if has_mass { 0.0 } else { 1.0 }, false);
        body.recompute_mass_properties_from_colliders(&self.rapier.colliders);
    }
}

/// Where a shape is, given its entity's place and angle.
pub(super) fn pose_of(shape: &ColliderShape, place: Vec2, angle: f32) -> Pose {
    Pose::new(to_rapier(place + glm::rotate_vec2(&shape.offset, angle)), angle)
}

pub(super) fn has_size(shape: &ColliderShape) -> bool {
    let (size, offset) = (shape.half_size, shape.offset);
    size.min() >= MIN_HALF_SIZE && is_within_reach(&[size.x, size.y, offset.x, offset.y])
}

pub(super) fn builder(
    ColliderShape { half_size, is_circle, material, .. }: &ColliderShape,
) -> ColliderBuilder {
    let amount = |value| crate::runtime::within(value, 0.0, super::MAX_LENGTH);
    let mut builder = match is_circle {
        true => ColliderBuilder::ball(half_size.x),
        false => ColliderBuilder::cuboid(half_size.x, half_size.y).contact_skin(POLYGON_SKIN),
    };
    if material.restitution > 0.0 {
        builder = builder.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
    }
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
