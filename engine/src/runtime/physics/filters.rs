//! Which pairs of colliders meet: collision layers, and one-way platforms.

use rapier2d::parry::query;
use rapier2d::prelude::*;

use crate::runtime::STEP;
use crate::scene::{CollisionLayerComponent, EntityId, Scene};

/// A body that has sunk no further than this into a one-way platform is on top of it.
const ONE_WAY_TOLERANCE: f32 = 0.05;
/// The cosine of the steepest angle at which a one-way platform holds a body.
const ONE_WAY_COSINE: f32 = 0.5;

/// The names of the collision layers. A layer's index is its bit.
pub(super) struct Layers(Vec<String>);

impl Default for Layers {
    fn default() -> Self {
        Self(vec![CollisionLayerComponent::DEFAULT.into()])
    }
}

impl Layers {
    /// The layer that an entity's colliders are on, and the layers that they meet.
    pub fn groups_of(&mut self, scene: &mut Scene, entity: EntityId) -> InteractionGroups {
        let holder = scene
            .lineage(entity)
            .find(|above| scene.entities.has::<&CollisionLayerComponent>(*above));
        let Some(CollisionLayerComponent { layer, ignores }) =
            holder.and_then(|holder| scene.read(holder).ok())
        else {
            return InteractionGroups::all().with_memberships(Group::GROUP_1);
        };
        let own = self.bit(&layer, scene).unwrap_or(Group::GROUP_1);
        let ignored: Group = ignores.iter().filter_map(|name| self.bit(name, scene)).collect();
        InteractionGroups::all().with_memberships(own).with_filter(!ignored)
    }

    fn bit(&mut self, name: &str, scene: &mut Scene) -> Option<Group> {
        let index = self.0.iter().position(|known| known == name).unwrap_or(self.0.len());
        if index == u32::BITS as usize {
            scene.assets.warn_once(format!(
                "the collision layer `{name}` is ignored: a scene may have up to 32"
            ));
            return None;
        }
        self.0.extend((index == self.0.len()).then(|| name.into()));
        Group::from_bits(1 << index)
    }
}

/// Only a one-way collider asks for its pairs to be filtered.
pub(super) fn is_one_way(collider: &Collider) -> bool {
    collider.active_hooks().contains(ActiveHooks::FILTER_CONTACT_PAIRS)
}

/// Whether a pair passes through each other, because one is a one-way platform that the other is
/// not on top of. `poses` are where the two are.
pub(super) fn passes_one_way(
    bodies: &RigidBodySet,
    pair: [&Collider; 2],
    poses: [Pose; 2],
) -> bool {
    let velocity =
        |collider: &Collider| collider.parent().map_or(Vector::ZERO, |body| bodies[body].linvel());
    [(0, 1), (1, 0)].into_iter().filter(|(side, _)| is_one_way(pair[*side])).any(
        |(platform, other)| {
            let up = poses[platform].rotation * Vector::Y;
            let rise = (velocity(pair[other]) - velocity(pair[platform])).dot(up);
            // A fast body may have sunk in by a whole step's fall.
            let tolerance = ONE_WAY_TOLERANCE.min(pair[other].shape().ccd_thickness())
                + (-rise * STEP).max(0.0);
            let nearest = query::contact(
                &poses[platform],
                pair[platform].shape(),
                &poses[other],
                pair[other].shape(),
                f32::MAX,
            );
            !nearest.ok().flatten().is_some_and(|nearest| {
                nearest.normal1.dot(up) > ONE_WAY_COSINE && nearest.dist > -tolerance
            })
        },
    )
}

/// Whether two colliders' layers, and any joint between their bodies, let them touch.
pub(super) fn may_touch(rapier: &PhysicsWorld, a: &Collider, b: &Collider) -> bool {
    let are_kept_apart = a.parent().zip(b.parent()).is_some_and(|(first, second)| {
        rapier
            .impulse_joints
            .joints_between(first, second)
            .any(|(_, joint)| !joint.data.contacts_enabled())
    });
    a.collision_groups().test(b.collision_groups()) && !are_kept_apart
}

/// The hooks of the step that only finds the first contacts, in which nothing may bounce.
pub(super) struct OneWayOnly;

impl PhysicsHooks for OneWayOnly {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let pair = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let passes =
            passes_one_way(context.bodies, pair, pair.map(|collider| *collider.position()));
        (!passes).then_some(SolverFlags::default())
    }
}
