//! What has changed since the last frame, for the shadow maps and the probes that are kept.

use super::batch::LOOSE;
use crate::asset::Bounds;
use crate::renderer::frustum::Aabb;
use crate::renderer::instances::Group;

/// Past this many boxes in a list, the last one grows to hold the rest.
const MAX_BOXES: usize = 64;

#[derive(Default)]
pub(in crate::renderer) struct Changes {
    /// Where a static mesh has come or gone, or one has started or stopped moving.
    pub static_boxes: Vec<Aabb>,
    /// Some of the places where a rigid mesh looks different.
    pub rigid_boxes: Vec<Aabb>,
    /// Whether any moving mesh, rigid or posed, has changed, come or gone.
    pub any_moved: bool,
    /// Whether a mesh has a user's shader, which may move its vertices in any frame.
    pub may_have_moved: bool,
    /// The items that have left the spatial index.
    pub(super) evicted: Vec<u32>,
    /// How many instances have become static.
    pub(super) new_static: usize,
}

impl Changes {
    pub(super) fn clear(&mut self) {
        self.static_boxes.clear();
        self.rigid_boxes.clear();
        self.evicted.clear();
        (self.any_moved, self.may_have_moved, self.new_static) = (false, false, 0);
    }

    pub(super) fn add_static(&mut self, aabb: &Aabb) {
        self.add_rested(aabb);
        add(&mut self.rigid_boxes, aabb);
    }

    /// A mesh that has come to rest looks as it did, but moves to the other layer of a shadow map.
    pub(super) fn add_rested(&mut self, aabb: &Aabb) {
        add(&mut self.static_boxes, aabb);
        self.new_static += 1;
        self.any_moved = true;
    }

    pub(super) fn add_moving(&mut self, group: &Group, aabb: &Aabb) {
        self.any_moved = true;
        if group.poses.is_empty() {
            add(&mut self.rigid_boxes, aabb);
        }
    }

    pub(super) fn remove(&mut self, is_rigid: bool, aabb: &Aabb, is_static: bool, item: u32) {
        self.any_moved = true;
        if is_static {
            add(&mut self.static_boxes, aabb);
        }
        if is_rigid {
            add(&mut self.rigid_boxes, aabb);
        }
        self.evicted.extend(Some(item).filter(|item| *item != LOOSE));
    }
}

fn add(boxes: &mut Vec<Aabb>, aabb: &Aabb) {
    let is_full = boxes.len() == MAX_BOXES;
    match boxes.last_mut() {
        _ if !aabb.is_finite() => {}
        Some(last) if is_full => *last = Bounds::union(last.bounds(), aabb.bounds()).into(),
        _ => boxes.push(*aabb),
    }
}
