//! Mesh simplification by edge collapse, for levels of detail.
//!
//! A collapse slides one point onto a neighbour, and the two triangles between them vanish. Each
//! point keeps an estimate of how far the surface around it has strayed. A sweep makes every
//! collapse that keeps that under a limit, and the limit then doubles.

use nalgebra_glm::{Vec2, Vec4};
use rustc_hash::FxHashMap;

use super::{Handle, Mesh};

/// The first limit and the last, as shares of the mesh's radius.
const FINEST: f32 = 1.0 / 2048.0;
const COARSEST: f32 = 1.0 / 4.0;
/// A level is kept only if it has at most this share of the triangles of the one before.
const WORTH_KEEPING: f32 = 0.5;
/// A point with more triangles stays, since trying its edges would take too long.
const MAX_FAN: usize = 24;

/// A mesh with fewer triangles, and how far it strays from the whole one, in the mesh's own units.
pub(crate) struct LevelOfDetail {
    pub mesh: Handle<Mesh>,
    pub error: f32,
}

/// Simpler and simpler copies of a mesh.
pub(crate) fn levels_of_detail(mesh: &Mesh) -> Vec<LevelOfDetail> {
    let (mut simplifier, mut levels) = (Simplifier::new(mesh), Vec::new());
    let (mut share, mut last_count) = (FINEST, mesh.triangle_count());
    while share <= COARSEST {
        let error = share * mesh.bounds().radius();
        for point in 0..simplifier.fans.len() {
            simplifier.try_to_collapse(point, error);
        }
        let triangles = simplifier.triangles.iter().flatten();
        let count = triangles.clone().count();
        if count > 0 && count as f32 <= WORTH_KEEPING * last_count as f32 {
            levels.push(LevelOfDetail { mesh: Handle::new(mesh.with_triangles(triangles)), error });
            last_count = count;
        }
        share *= 2.0;
    }
    levels
}

/// At a hard edge or a seam of the texture, several vertices lie at one point. They move together.
struct Simplifier<'a> {
    mesh: &'a Mesh,
    /// For each vertex, the number of its point.
    points: Vec<usize>,
    /// For each point, the triangles around it.
    fans: Vec<Vec<usize>>,
    errors: Vec<f32>,
    /// The vertices of each triangle that is left.
    triangles: Vec<Option<[usize; 3]>>,
}

impl<'a> Simplifier<'a> {
    fn new(mesh: &'a Mesh) -> Self {
        let mut known = FxHashMap::<[u32; 3], usize>::default();
        let mut points = Vec::new();
        for vertex in mesh.vertices() {
            let (bits, next) = (vertex.position.map(|part| (part + 0.0).to_bits()), known.len());
            points.push(*known.entry(bits.into()).or_insert(next));
        }
        let (mut fans, mut triangles) = (vec![Vec::new(); known.len()], Vec::new());
        for corners in mesh.indices().as_chunks::<3>().0 {
            let corners = corners.map(|vertex| vertex as usize);
            let [a, b, c] = corners.map(|vertex| points[vertex]);
            if a != b && b != c && c != a {
                for point in [a, b, c] {
                    fans[point].push(triangles.len());
                }
                triangles.push(Some(corners));
            }
        }
        Self { mesh, points, errors: vec![0.0; fans.len()], fans, triangles }
    }

    /// The triangles around a point, each turned so that the point's own vertex comes first.
    fn fan(&self, point: usize) -> impl Iterator<Item = (usize, [usize; 3])> {
        self.fans[point].iter().filter_map(move |&triangle| {
            let mut corners = self.triangles[triangle]?;
            let own = corners.iter().position(|vertex| self.points[*vertex] == point)?;
            corners.rotate_left(own);
            Some((triangle, corners))
        })
    }

    /// Makes the cheapest collapse of a point, if that stays within the limit.
    fn try_to_collapse(&mut self, point: usize, limit: f32) {
        if self.fans[point].len() > MAX_FAN {
            return;
        }
        let (mut best, mut budget) = (None, limit - self.errors[point]);
        for (_, [_, next, _]) in self.fan(point) {
            if let Some(cost) = self.cost(point, next, budget) {
                (best, budget) = (Some(next), cost);
            }
        }
        let Some(onto) = best else { return };

        let target = self.points[onto];
        self.errors[target] = self.errors[target].max(self.errors[point] + budget);
        let moved = |(triangle, [own, b, c]): (usize, [usize; 3])| {
            let vanishes = self.points[b] == target || self.points[c] == target;
            (triangle, (!vanishes).then(|| [self.successor(own, onto), b, c]))
        };
        for (triangle, corners) in self.fan(point).map(moved).collect::<Vec<_>>() {
            match corners {
                Some(_) => self.fans[target].push(triangle),
                None => {
                    for vertex in self.triangles[triangle].into_iter().flatten() {
                        self.fans[self.points[vertex]].retain(|other| *other != triangle);
                    }
                }
            }
            self.triangles[triangle] = corners;
        }
        self.fans[point] = Vec::new();
    }

    /// The vertex that takes the place of `vertex` when its point slides onto that of `onto`. It is
    /// the one on the same side of any seam or, failing that, the one that faces most nearly the same way.
    fn successor(&self, vertex: usize, onto: usize) -> usize {
        let normal = |vertex: usize| self.mesh.vertices()[vertex].normal;
        let mut best = (f32::NEG_INFINITY, onto);
        for (_, [candidate, b, c]) in self.fan(self.points[onto]) {
            if b == vertex || c == vertex {
                return candidate;
            }
            let likeness = normal(candidate).dot(&normal(vertex));
            if likeness > best.0 {
                best = (likeness, candidate);
            }
        }
        best.1
    }

    /// How far the surface and its look would move if a point slid onto a vertex. It is `None` if that
    /// is over `budget`, or if a triangle would turn over.
    fn cost(&self, point: usize, onto: usize, budget: f32) -> Option<f32> {
        let position = |vertex: usize| self.mesh.vertices()[vertex].position;
        let (target, mut cost, mut survivors) = (self.points[onto], 0.0_f32, 0);
        for (_, [own, b, c]) in self.fan(point) {
            let (slide, sides) =
                (position(onto) - position(own), [b, c].map(|end| position(end) - position(own)));
            // An edge with one triangle is a border. The point may slide along it, but not away.
            for (end, side) in [b, c].into_iter().zip(sides) {
                let has_end = |(_, corners): &(usize, [usize; 3])| {
                    corners.iter().any(|vertex| self.points[*vertex] == self.points[end])
                };
                if self.fan(point).filter(has_end).count() == 1 {
                    cost = cost.max(slide.cross(&side).norm() / side.norm());
                }
            }
            if self.points[b] == target || self.points[c] == target {
                continue;
            }
            survivors += 1;
            let normal = sides[0].cross(&sides[1]);
            if (sides[0] - slide).cross(&(sides[1] - slide)).dot(&normal) <= 0.0 {
                return None;
            }
            cost = cost.max(slide.dot(&normal).abs() / normal.norm());
            if cost <= budget {
                // How much of each side the slide is made of.
                let shares = Vec2::new(
                    slide.cross(&sides[1]).dot(&normal),
                    sides[0].cross(&slide).dot(&normal),
                );
                let change = self.change_of_look(
                    [own, b, c],
                    shares / normal.norm_squared(),
                    self.successor(own, onto),
                );
                cost = cost.max(change.min(1.0) * slide.norm());
            }
            if cost > budget {
                return None;
            }
        }
        // A piece that vanishes altogether, such as a leaf, would take its colour with it.
        (survivors > 0).then_some(cost)
    }

    /// How far the attributes of `successor` are from those that a triangle gives to its place, from 0
    /// for not at all to 1 for wholly different.
    fn change_of_look(&self, corners: [usize; 3], shares: Vec2, successor: usize) -> f32 {
        let (vertices, streams) = (self.mesh.vertices(), self.mesh.streams());
        // Gives the difference, and how much the attribute changes along the slide.
        let compare = |value: &dyn Fn(usize) -> Vec4| {
            let [own, b, c] = corners.map(value);
            let step = (b - own) * shares.x + (c - own) * shares.y;
            ((own + step - value(successor)).norm(), step.norm())
        };
        let as_share = |(difference, step): (f32, f32)| difference / step.max(1e-6);
        let widen = |uv: Vec2| Vec4::new(uv.x, uv.y, 0.0, 0.0);

        let mut change = as_share(compare(&|vertex| widen(vertices[vertex].tex_coord)))
            .max(compare(&|vertex| vertices[vertex].normal.push(0.0)).0)
            .max(4.0 * compare(&|vertex| vertices[vertex].color.into()).0);
        if !streams.second_tex_coords.is_empty() {
            change =
                change.max(as_share(compare(&|vertex| widen(streams.second_tex_coords[vertex]))));
        }
        for (joint, weight) in streams.pulls(corners[0]) {
            let kept = streams.pulls(successor).find(|(other, _)| *other == joint);
            change = change.max((weight - kept.map_or(0.0, |(_, weight)| weight)).abs());
        }
        change
    }
}
