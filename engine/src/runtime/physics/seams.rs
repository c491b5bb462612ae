//! Prevents ghost collisions at the seams of a flat wall or floor that is made of several boxes.
//!
//! Each box collides by itself, so a body that slides along them catches on the corner of the next
//! one, though that corner is buried. Here such a contact is turned to face out of the wall, or is
//! dropped.

use rapier2d::prelude::*;
use rustc_hash::FxHashMap;

/// Boxes whose faces are aligned and touching to within this distance form one surface.
const TOLERANCE: f32 = 0.02;
/// The sine of the largest angle at which two faces count as parallel.
const PARALLEL: f32 = 1e-3;
/// A box in a wall has two neighbours at each corner. Many more mean a heap, which would be slow to
/// search.
const MAX_NEIGHBORS: usize = 32;

/// Each box's neighbours: the boxes that have been found at its corners. A contact checks that one
/// is still there.
#[derive(Default)]
pub(super) struct Seams(FxHashMap<ColliderHandle, Vec<ColliderHandle>>);

/// A corner of a box, where the next box continues one of its two faces.
struct Seam {
    corner: Vector,
    /// The normal of the face that the next box continues.
    outwards: Vector,
    /// The normal of the face that is buried.
    onwards: Vector,
}

impl Seams {
    /// Finds the neighbours of colliders that are new or have been teleported.
    pub fn link(&mut self, rapier: &mut PhysicsWorld, placed: &[ColliderHandle]) {
        let placed = placed.iter().copied().filter(|handle| can_be_wall(rapier, *handle));
        let placed: Vec<_> = placed.collect();
        for &handle in &placed {
            let collider = &mut rapier.colliders[handle];
            if let Some((body, offset)) = collider.parent().zip(collider.position_wrt_parent()) {
                collider.set_position(*rapier.bodies[body].position() * *offset);
            }
            rapier.broad_phase.set_aabb(
                &rapier.integration_parameters,
                handle,
                collider.compute_aabb(),
            );
        }
        for wall in placed {
            let reach = rapier.colliders[wall].compute_aabb().loosened(TOLERANCE);
            let near = rapier
                .intersect_aabb_conservative(reach, QueryFilter::new().exclude_collider(wall));
            let near: Vec<_> = near.map(|(other, _)| other).collect();
            for other in near {
                if can_be_wall(rapier, other) {
                    self.add(rapier, wall, other);
                    self.add(rapier, other, wall);
                }
            }
        }
    }

    fn add(&mut self, rapier: &mut PhysicsWorld, wall: ColliderHandle, other: ColliderHandle) {
        let (collider, neighbor) = (&rapier.colliders[wall], &rapier.colliders[other]);
        let corners = [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]];
        let is_buried = |signs: [f32; 2]| {
            seams_at(collider, signs.into()).any(|seam| seam.is_buried_by(collider, neighbor))
        };
        if !corners.into_iter().any(is_buried) {
            return;
        }
        let known = self.0.entry(wall).or_default();
        known.retain(|known| *known != other && rapier.colliders.contains(*known));
        if known.len() < MAX_NEIGHBORS {
            known.push(other);
        }
        super::hooks::enable_contact_hook(&mut rapier.colliders[wall]);
    }

    pub fn forget(&mut self, collider: ColliderHandle) {
        self.0.remove(&collider);
    }

    pub fn smooth(&self, context: &mut ContactModificationContext) {
        self.smooth_side(context, true);
        self.smooth_side(context, false);
    }

    fn smooth_side(
        &self,
        context: &mut ContactModificationContext,
        wall_is_first: bool,
    ) -> Option<()> {
        let (colliders, mut pair) = (context.colliders, [context.collider1, context.collider2]);
        let sign = if wall_is_first { 1.0 } else { -1.0 };
        pair.rotate_left(usize::from(!wall_is_first));
        let (neighbors, [wall, slider]) =
            (self.0.get(&pair[0])?, pair.map(|handle| &colliders[handle]));
        let manifold = context.rigid_mut()?;
        let first = *manifold.solver_contacts.first()?;
        let on_wall = if wall_is_first { first.anchor1 } else { first.anchor2 };

        let is_buried = |seam: &Seam| {
            let mut present = neighbors.iter().filter_map(|handle| colliders.get(*handle));
            present.any(|neighbor| seam.is_buried_by(wall, neighbor))
        };
        let signs = wall.position().inverse_transform_point(on_wall).signum();
        let mut buried = seams_at(wall, signs).filter(is_buried);
        let (Some(seam), None) = (buried.next(), buried.next()) else { return None };

        let deepest =
            slider.shape().as_support_map()?.support_point(slider.position(), -seam.outwards);
        let height = (deepest - seam.corner).dot(seam.outwards);
        // A body that is sunk deep into the wall needs all of its contacts to get out.
        let is_sunk = -height > slider.shape().ccd_thickness();
        if (sign * *manifold.normal).dot(seam.onwards) < PARALLEL || is_sunk {
            return None;
        }
        manifold.solver_contacts.clear();
        // Away from the seam, one of the two boxes supports the body. Right over it there may be a
        // crack, so add a contact.
        if (deepest - seam.corner).dot(seam.onwards).abs() < 2.0 * TOLERANCE {
            let mut anchors = [deepest - seam.outwards * height, deepest];
            anchors.rotate_left(usize::from(!wall_is_first));
            let mut contact = first;
            [contact.anchor1, contact.anchor2] = anchors;
            contact.dist = height - wall.contact_skin() - slider.contact_skin();
            manifold.solver_contacts.push(contact);
            *manifold.normal = sign * seam.outwards;
        }
        Some(())
    }
}

impl Seam {
    fn is_buried_by(&self, wall: &Collider, neighbor: &Collider) -> bool {
        let turn = wall.rotation().inverse() * neighbor.rotation();
        let margin = TOLERANCE.min(0.25 * wall.shape().ccd_thickness());
        let probe = self.corner + (self.onwards - self.outwards) * margin;
        (turn.sin() * turn.cos()).abs() < PARALLEL
            && wall.collision_groups() == neighbor.collision_groups()
            && neighbor.shape().contains_point(neighbor.position(), probe)
    }
}

/// The two ways in which a box's corner could be a seam. `signs` says which corner.
fn seams_at(collider: &Collider, signs: Vector) -> impl Iterator<Item = Seam> {
    let pose = *collider.position();
    let [x, y] = [Vector::X, Vector::Y].map(|axis| pose.rotation * (axis * signs));
    collider.shape().as_cuboid().into_iter().flat_map(move |cuboid| {
        let corner = pose * (cuboid.half_extents * signs);
        [(x, y), (y, x)].map(|(outwards, onwards)| Seam { corner, outwards, onwards })
    })
}

/// Whether a collider is a solid box that can be part of a wall: its body is not dynamic, or has
/// several colliders.
fn can_be_wall(rapier: &PhysicsWorld, handle: ColliderHandle) -> bool {
    let Some(collider) = rapier.colliders.get(handle) else { return false };
    let body = collider.parent().and_then(|body| rapier.bodies.get(body));
    collider.shape().as_cuboid().is_some()
        && !collider.is_sensor()
        && !super::filters::is_one_way(collider)
        && body.is_some_and(|body| !body.is_dynamic() || body.colliders().len() > 1)
}
