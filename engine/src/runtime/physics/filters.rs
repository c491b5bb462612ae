//! Which pairs of colliders meet, and above all one-way platforms.

use std::sync::Mutex;

use rapier2d::parry::query;
use rapier2d::prelude::*;
use rustc_hash::FxHashMap;

use crate::runtime::STEP;

/// A body that has sunk no further than this into a one-way platform is on top of it.
const ONE_WAY_TOLERANCE: f32 = 0.05;
/// The cosine of the steepest angle at which a one-way platform holds a body.
const ONE_WAY_COSINE: f32 = 0.5;

/// Only a one-way collider asks for its pairs to be filtered.
pub(super) fn is_one_way(collider: &Collider) -> bool {
    collider.active_hooks().contains(ActiveHooks::FILTER_CONTACT_PAIRS)
}

/// How far one of a pair has sunk into the other, if that is a one-way platform which holds it.
/// Any other pair has sunk 0, and one that passes through gives `None`. `poses` are where the two
/// are, and `before` is how far it had sunk in the last step.
pub(super) fn depth_if_held(
    bodies: &RigidBodySet,
    pair: [&Collider; 2],
    poses: [Pose; 2],
    before: f32,
) -> Option<f32> {
    let velocity =
        |collider: &Collider| collider.parent().map_or(Vector::ZERO, |body| bodies[body].linvel());
    let mut depth = 0.0_f32;
    for (platform, other) in [(0, 1), (1, 0)].into_iter().filter(|it| is_one_way(pair[it.0])) {
        let up = poses[platform].rotation * Vector::Y;
        let rise = (velocity(pair[other]) - velocity(pair[platform])).dot(up);
        // A fast body may sink in by a whole step's fall, and takes some steps to come up again.
        let tolerance =
            ONE_WAY_TOLERANCE.min(pair[other].shape().ccd_thickness()).max(before + 0.01)
                + (-rise * STEP).max(0.0);
        let [below, above] = [platform, other].map(|side| pair[side].shape());
        let nearest =
            query::contact(&poses[platform], below, &poses[other], above, f32::MAX).ok()??;
        if nearest.normal1.dot(up) <= ONE_WAY_COSINE || nearest.dist <= -tolerance {
            return None;
        }
        depth = depth.max(-nearest.dist);
    }
    Some(depth)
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

/// The hook that lets bodies through one-way platforms. It keeps how far each has sunk into one.
#[derive(Default)]
pub(super) struct OneWay(Mutex<FxHashMap<[ColliderHandle; 2], f32>>);

impl PhysicsHooks for OneWay {
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let (handles, mut sunk) = ([context.collider1, context.collider2], self.0.lock().ok()?);
        let pair = handles.map(|handle| &context.colliders[handle]);
        let (poses, before) = (pair.map(|it| *it.position()), sunk.remove(&handles).unwrap_or(0.0));
        let depth = depth_if_held(context.bodies, pair, poses, before)?;
        sunk.extend((depth > ONE_WAY_TOLERANCE / 2.0).then_some((handles, depth)));
        Some(SolverFlags::default())
    }
}
