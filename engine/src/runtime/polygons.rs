//! Cuts an outline into convex pieces, since only those can collide.

use nalgebra_glm::Vec2;

/// As in Box2D, a piece has at most this many corners.
const MAX_CORNERS: usize = 8;
/// An outline with more points than this is refused, since merging its triangles would take too
/// long.
const MAX_POINTS: usize = 4096;

/// The corners of a convex piece, counter-clockwise, or the two ends of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Corners {
    points: [Vec2; MAX_CORNERS],
    count: usize,
}

impl Corners {
    pub fn new(given: impl IntoIterator<Item = Vec2>) -> Self {
        let mut corners = Self::default();
        for point in given.into_iter().take(MAX_CORNERS) {
            corners.points[corners.count] = point;
            corners.count += 1;
        }
        corners
    }

    pub fn as_slice(&self) -> &[Vec2] {
        &self.points[..self.count]
    }
}

/// The pieces of an outline. An open one gives a line for each of its sides.
pub(super) fn convex_pieces(points: &[Vec2], is_open: bool) -> Vec<Corners> {
    if points.len() > MAX_POINTS || points.iter().any(|point| !point.sum().is_finite()) {
        return Vec::new();
    }
    if is_open {
        return points
            .array_windows()
            .filter(|[a, b]| a != b)
            .map(|ends| Corners::new(*ends))
            .collect();
    }
    let mut indices = Vec::<usize>::new();
    earcut::Earcut::new().earcut(
        points.iter().map(|point| [f64::from(point.x), f64::from(point.y)]),
        &[],
        &mut indices,
    );

    // Hertel and Mehlhorn: join triangles for as long as the result stays convex.
    let mut pieces: Vec<Vec<Vec2>> = Vec::new();
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| points[index]);
        let area = turn(a, b, c);
        let mut piece = if area > 0.0 { vec![a, b, c] } else { vec![c, b, a] };
        while let Some((index, both)) = pieces
            .iter()
            .enumerate()
            .find_map(|(index, other)| Some((index, joined(&piece, other)?)))
        {
            pieces.swap_remove(index);
            piece = both;
        }
        pieces.extend((area != 0.0).then_some(piece));
    }
    pieces.into_iter().map(Corners::new).collect()
}

/// Twice the area of a triangle, which is positive if its corners turn to the left.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f32 {
    (b - a).perp(&(c - b))
}

/// Two pieces as one, if they share a side and the result is convex and small enough.
fn joined(first: &[Vec2], second: &[Vec2]) -> Option<Vec<Vec2>> {
    let corner = |piece: &[Vec2], index: usize| piece[index % piece.len()];
    let mut sides =
        (0..first.len()).flat_map(|ours| (0..second.len()).map(move |theirs| (ours, theirs)));
    let (ours, theirs) = sides.find(|&(ours, theirs)| {
        first[ours] == corner(second, theirs + 1) && corner(first, ours + 1) == second[theirs]
    })?;
    let mut both: Vec<_> = (1..first.len()).map(|step| corner(first, ours + step)).collect();
    both.extend((1..second.len()).map(|step| corner(second, theirs + step)));
    let turns_left = |index| {
        turn(corner(&both, index), corner(&both, index + 1), corner(&both, index + 2)) >= 0.0
    };
    (both.len() <= MAX_CORNERS && (0..both.len()).all(turns_left)).then_some(both)
}
