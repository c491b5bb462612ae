//! The order in which to draw things that blend.
//!
//! The distances of their middles are only a guess: a label on a large panel can be farther away
//! than the panel's middle. For flat things in parallel planes there is a true order, that of the
//! planes, so those are then put in that order among themselves.

use nalgebra_glm::Vec3;
use rustc_hash::FxHashMap;

use crate::renderer::{Camera, Projection};

/// Normals that agree to about one part in this many are parallel.
const NORMAL_STEPS: f32 = 1024.0;

/// All that sorting needs to know of one thing.
#[derive(Clone, Copy)]
pub(in crate::renderer) struct Placement {
    pub center: Vec3,
    /// The normal of its plane, of any length. It is zero for what is not flat.
    pub normal: Vec3,
    /// Within one plane, a higher order goes on top.
    pub order: i32,
}

impl Placement {
    #[inline]
    pub fn faces_z(&self) -> bool {
        self.normal.x == 0.0 && self.normal.y == 0.0 && self.normal.z != 0.0
    }
}

pub(super) struct BackToFront<T> {
    items: Vec<Item<T>>,
    /// Parallel planes make a family. For each rounded normal, this has its family's number, and the normal of its first member.
    families: FxHashMap<[i32; 3], (u32, Vec3)>,
    flat: Vec<Item<T>>,
    /// The family and the index of each flat item.
    places: Vec<(u32, usize)>,
}

#[derive(Clone, Copy)]
struct Item<T> {
    /// What is being sorted. Its own order breaks ties.
    what: T,
    order: i32,
    distance: f32,
    plane: Option<Plane>,
}

#[derive(Clone, Copy, Default)]
struct Plane {
    family: u32,
    distance: f32,
    /// How far rounding may have moved the plane.
    tolerance: f32,
}

impl<T> Default for BackToFront<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            families: FxHashMap::default(),
            flat: Vec::new(),
            places: Vec::new(),
        }
    }
}

impl<T: Copy + Ord> BackToFront<T> {
    pub fn clear(&mut self) {
        self.items.clear();
        self.families.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn add(&mut self, what: T, placement: &Placement, camera: &Camera, forward: &Vec3) {
        let plane = self.plane(placement, camera, forward);
        // Adding zero turns -0 into 0, which would sort apart.
        let distance = placement.center.dot(forward) + 0.0;
        self.items.push(Item { what, order: placement.order, distance, plane });
    }

    fn plane(&mut self, placement: &Placement, camera: &Camera, forward: &Vec3) -> Option<Plane> {
        let unit = placement.normal.try_normalize(0.0).filter(|normal| normal.sum().is_finite())?;
        let mut rounded: [i32; 3] = unit.map(|part| (part * NORMAL_STEPS).round() as i32).into();
        // A plane is the same from either side.
        if rounded < [0; 3] {
            rounded = rounded.map(|part| -part);
        }
        let next = self.families.len() as u32;
        let (family, normal) = *self.families.entry(rounded).or_insert((next, unit));

        let offset = normal.dot(&placement.center);
        let distance = match camera.projection {
            Projection::Perspective { .. } => (offset - normal.dot(&camera.position())).abs(),
            Projection::Orthographic { .. } => offset * normal.dot(forward).signum() + 0.0,
        };
        let is_exact = normal.x == 0.0 && normal.y == 0.0;
        let tolerance = if is_exact { 0.0 } else { 1e-6 * placement.center.abs().max() };
        Some(Plane { family, distance, tolerance })
    }

    pub fn sorted(&mut self) -> impl Iterator<Item = T> {
        // A stable sort would allocate.
        let tie = |item: &Item<T>| (item.order, item.what);
        self.items
            .sort_unstable_by(|a, b| b.distance.total_cmp(&a.distance).then(tie(a).cmp(&tie(b))));

        self.flat.clear();
        self.places.clear();
        for (place, item) in self.items.iter().enumerate() {
            if let Some(plane) = item.plane {
                self.flat.push(*item);
                self.places.push((plane.family, place));
            }
        }
        let plane = |item: &Item<T>| item.plane.unwrap_or_default();
        self.flat.sort_unstable_by(|a, b| {
            let (first, second) = (plane(a), plane(b));
            let by_plane = second.distance.total_cmp(&first.distance);
            first.family.cmp(&second.family).then(by_plane).then(tie(a).cmp(&tie(b)))
        });
        let in_one_plane = |a: &Item<T>, b: &Item<T>| {
            let (a, b) = (plane(a), plane(b));
            a.family == b.family && a.distance - b.distance <= a.tolerance + b.tolerance
        };
        for coplanar in self.flat.chunk_by_mut(in_one_plane) {
            coplanar.sort_unstable_by_key(tie);
        }

        // Each family keeps the places that it had.
        self.places.sort_unstable();
        for (item, (_, place)) in self.flat.iter().zip(&self.places) {
            self.items[*place] = *item;
        }
        self.items.iter().map(|item| item.what)
    }
}
