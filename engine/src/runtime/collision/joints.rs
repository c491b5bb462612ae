//! The rules of joints that hold in both 2D and 3D.

use rustc_hash::FxHashSet;

use super::{MAX_LENGTH, are_in_range};
use crate::scene::entities::log::{Revision, value};
use crate::scene::*;

/// rapier has no rod, so ours is a spring that is critically damped and this stiff, in radians a
/// second.
pub const ROD_FREQUENCY: f32 = 2000.0;

/// A motor with this gain reaches its speed within a step, if it has the force.
pub const MOTOR_GAIN: f32 = 1e5;

/// Whether a joint, or an entity's switch, has changed since `seen`, which is then brought up to
/// date.
pub fn have_changed<const D: usize>(scene: &Scene, seen: &mut Revision) -> bool {
    let log = &scene.entities.log;
    let seen = std::mem::replace(seen, log.revision());
    let has_changed =
        |topic| log.since(seen, topic).is_none_or(|mut changes| changes.next().is_some());
    has_changed(value::<Joint<D>>()) || has_changed(value::<StatusComponent>())
}

/// Returns an entity's joint, `None` once its other end is gone, or else its fault.
pub fn settings_of<const D: usize>(
    scene: &Scene,
    entity: EntityId,
) -> Result<Option<Joint<D>>, &'static str> {
    let Ok(joint) = scene.read::<Joint<D>>(entity) else { return Ok(None) };
    let Joint { stiffness, damping, motor_speed, motor_force, length, .. } = joint;
    let amounts =
        [stiffness, damping, motor_speed, motor_force.min(MAX_LENGTH), length.unwrap_or(0.0)];
    let vectors = [joint.anchor.as_slice(), joint.other_anchor.as_slice(), joint.axis.as_slice()];
    if !vectors.into_iter().chain([joint.limits.as_slice(), &amounts]).all(are_in_range) {
        return Err("one of its numbers is not finite, or is over a million");
    }
    Ok(joint.other.is_none_or(|other| scene.contains(other)).then_some(joint))
}

/// Whether both ends of an entity's joint are enabled.
pub fn is_enabled<const D: usize>(scene: &Scene, entity: EntityId, joint: &Joint<D>) -> bool {
    scene.is_enabled(entity) && joint.other.is_none_or(|other| scene.is_enabled(other))
}

/// Whether two joints hold their bodies at the same places. A joint keeps its frames until those
/// change, so that a script can drive its motor.
pub fn are_placed_alike<const D: usize>(a: &Joint<D>, b: &Joint<D>) -> bool {
    let placing = |joint: &Joint<D>| {
        (joint.joint_type, joint.other, joint.anchor, joint.other_anchor, joint.axis)
    };
    placing(a) == placing(b)
}

/// The dynamic bodies that joints tie to an entity or to what is under it, however indirectly.
pub fn bodies_tied_to(scene: &Scene, root: EntityId) -> Vec<EntityId> {
    let mut ends = [ends_of::<2>(scene), ends_of::<3>(scene)].concat();
    ends.extend(ends.clone().into_iter().map(|[a, b]| [b, a]));
    let (mut moved, mut tied) = (FxHashSet::from_iter([root]), Vec::new());
    let moves = |moved: &FxHashSet<_>, end| scene.lineage(end).any(|above| moved.contains(&above));
    while let Some(index) = ends.iter().position(|[near, _]| moves(&moved, *near)) {
        let [_, far] = ends.swap_remove(index);
        let body = scene.lineage(far).find_map(|above| Some((above, scene.body_type(above)?)));
        if let Some((body, BodyType::Dynamic)) = body.filter(|_| !moves(&moved, far)) {
            moved.insert(body);
            tied.push(body);
        }
    }
    tied
}

fn ends_of<const D: usize>(scene: &Scene) -> Vec<[EntityId; 2]> {
    let ends = |entity| Some([entity, scene.get::<Joint<D>>(entity)?.other?]);
    scene.entities_with::<&Joint<D>>().into_iter().filter_map(ends).collect()
}
