//! A bounding volume hierarchy (BVH): a tree of boxes, each around all that is below it. A query
//! that misses a box skips the whole branch. Culling and ray tracing both use it.

use std::ops::Range;

use super::frustum::Aabb;

/// How many places along an axis are tried for a split.
const BINS: usize = 12;

/// The nodes are in depth-first order, so a walk needs no stack: it goes on to the next node to
/// enter a branch, and to `skip` to pass it by.
#[derive(Default)]
pub(super) struct Bvh {
    pub nodes: Vec<Node>,
    /// The numbers of the items, ordered so that those of each branch are together.
    pub order: Vec<u32>,
    /// The box of each item in `order`, while the tree is being built.
    boxes: Vec<Corners>,
}

pub(super) struct Node {
    pub aabb: Aabb,
    /// The first node after this one's branch.
    pub skip: u32,
    /// Where in `order` the items of this branch are.
    pub items: Range<u32>,
    pub is_leaf: bool,
}

impl Bvh {
    /// Builds the tree anew. Each item is its number and its box, which must be finite.
    pub fn build(&mut self, items: impl Iterator<Item = (u32, Aabb)>, leaf_size: usize) {
        self.nodes.clear();
        self.order.clear();
        self.boxes.clear();
        for (number, aabb) in items {
            self.order.push(number);
            self.boxes.push(Corners::of(&aabb));
        }
        if !self.order.is_empty() {
            self.add_branch(0..self.order.len(), leaf_size);
        }
    }

    pub fn items_of(&self, node: &Node) -> &[u32] {
        &self.order[node.items.start as usize..node.items.end as usize]
    }

    /// Visits the nodes from the root down. It enters a branch only if `visit` returns true.
    #[inline]
    pub fn walk(&self, mut visit: impl FnMut(&Node) -> bool) {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next) {
            next = if visit(node) { next + 1 } else { node.skip as usize };
        }
    }

    fn add_branch(&mut self, items: Range<usize>, leaf_size: usize) {
        let (mut around, mut centers) = (Corners::EMPTY, Corners::EMPTY);
        for corners in &self.boxes[items.clone()] {
            let center = [corners.center(0), corners.center(1), corners.center(2)];
            around.grow(corners);
            centers.grow(&Corners { min: center, max: center });
        }
        let (index, is_leaf) = (self.nodes.len(), items.len() <= leaf_size);
        let range = items.start as u32..items.end as u32;
        self.nodes.push(Node { aabb: around.aabb(), skip: 0, items: range, is_leaf });
        if !is_leaf {
            let middle = self.split(items.clone(), &centers);
            self.add_branch(items.start..middle, leaf_size);
            self.add_branch(middle..items.end, leaf_size);
        }
        self.nodes[index].skip = self.nodes.len() as u32;
    }

    /// Parts some items in two along their longest axis, and returns where the second part starts.
    ///
    /// The chance that a query meets a box goes with the box's surface area. So the best split has
    /// the least area times items on its two sides: the surface area heuristic (SAH).
    fn split(&mut self, items: Range<usize>, centers: &Corners) -> usize {
        let length = |axis: usize| centers.max[axis] - centers.min[axis];
        let axis = (0..3).max_by(|a, b| length(*a).total_cmp(&length(*b))).unwrap_or(0);
        let (start, scale) = (centers.min[axis], BINS as f32 / length(axis));
        let bin_of =
            |corners: &Corners| (((corners.center(axis) - start) * scale) as usize).min(BINS - 1);

        let mut bins = [(Corners::EMPTY, 0); BINS];
        for corners in &self.boxes[items.clone()] {
            let (around, count) = &mut bins[bin_of(corners)];
            around.grow(corners);
            *count += 1;
        }
        // The cost of splitting after each bin: first its left side, and then its right.
        let mut costs = [0.0; BINS - 1];
        let (mut left, mut right) = ((Corners::EMPTY, 0), (Corners::EMPTY, 0));
        for step in 0..BINS - 1 {
            for (side, bin, cost) in
                [(&mut left, step, step), (&mut right, BINS - 1 - step, BINS - 2 - step)]
            {
                side.0.grow(&bins[bin].0);
                side.1 += bins[bin].1;
                costs[cost] += side.0.area() * side.1 as f32;
            }
        }
        let best = (0..BINS - 1).min_by(|a, b| costs[*a].total_cmp(&costs[*b])).unwrap_or(0);

        let mut middle = items.start;
        for index in items.clone() {
            if bin_of(&self.boxes[index]) <= best {
                self.boxes.swap(index, middle);
                self.order.swap(index, middle);
                middle += 1;
            }
        }
        // Items that all have one centre cannot be parted by it.
        let is_parted = items.start < middle && middle < items.end;
        if is_parted { middle } else { items.start + items.len() / 2 }
    }
}

/// A box as two corners, which is the quicker form to grow.
#[derive(Clone, Copy)]
struct Corners {
    min: [f32; 3],
    max: [f32; 3],
}

impl Corners {
    const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    fn of(&Aabb { center: [x, y, z], half_size: [width, height, depth] }: &Aabb) -> Self {
        Self { min: [x - width, y - height, z - depth], max: [x + width, y + height, z + depth] }
    }

    fn center(&self, axis: usize) -> f32 {
        0.5 * self.min[axis] + 0.5 * self.max[axis]
    }

    #[inline]
    fn grow(&mut self, Self { min, max }: &Self) {
        self.min = [self.min[0].min(min[0]), self.min[1].min(min[1]), self.min[2].min(min[2])];
        self.max = [self.max[0].max(max[0]), self.max[1].max(max[1]), self.max[2].max(max[2])];
    }

    fn area(&self) -> f32 {
        let side = |axis: usize| (self.max[axis] - self.min[axis]).max(0.0);
        side(0) * side(1) + side(1) * side(2) + side(2) * side(0)
    }

    /// The box is a little larger, so that rounding leaves nothing outside it.
    fn aabb(&self) -> Aabb {
        let center = [self.center(0), self.center(1), self.center(2)];
        let half = |axis: usize| (self.max[axis] - center[axis]) + 1e-6 * center[axis].abs();
        Aabb { center, half_size: [half(0), half(1), half(2)].map(|half| half * 1.000_01) }
    }
}
