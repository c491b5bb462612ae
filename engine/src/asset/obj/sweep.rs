//! Triangles for a face with very many corners, where ear clipping would take quadratic time.
//!
//! A line sweeps up through the corners. Each stretch of it that lies inside the face is a span,
//! and behind each span hangs a chain of corners that still wait for their triangles.

use super::triangulate::turn;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// Corners from the lowest up. All but the first are on one side, and bend away from the inside.
struct Chain {
    corners: Vec<u32>,
    side: Side,
}

struct Span {
    /// The lower end of its right edge.
    right: u32,
    /// Two, from left to right, between the meeting of two spans and the next corner.
    chains: Vec<Chain>,
}

struct Sweep<'a> {
    points: &'a [[f64; 2]],
    triangles: Vec<[u32; 3]>,
}

/// `points` go round counter-clockwise. `None` if the outline crosses or touches itself.
pub(super) fn triangles(points: &[[f64; 2]]) -> Option<Vec<[u32; 3]>> {
    let count = points.len() as u32;
    let height = |corner: u32| (points[corner as usize][1], points[corner as usize][0], corner);
    let mut order: Vec<u32> = (0..count).collect();
    order.sort_unstable_by(|&a, &b| height(a).partial_cmp(&height(b)).unwrap_or(a.cmp(&b)));

    let mut sweep = Sweep { points, triangles: Vec::new() };
    // From left to right. Boxed, so that making room in the middle moves little.
    let mut spans: Vec<Box<Span>> = Vec::new();
    for corner in order {
        let (previous, next) = ((corner + count - 1) % count, (corner + 1) % count);
        let is_convex = turn(points, [previous, corner, next]) > 0.0;
        let at = spans.partition_point(|span| {
            turn(points, [span.right, (span.right + 1) % count, corner]) < 0.0
        });
        match [previous, next].map(|neighbour| height(neighbour) > height(corner)) {
            [true, true] if is_convex => spans.insert(at, Span::new(corner, Chain::new(corner))),
            [true, true] => {
                let left = sweep.split(spans.get_mut(at)?, corner)?;
                spans.insert(at, Span::new(corner, left));
            }
            [true, false] => sweep.advance(spans.get_mut(at)?, corner, Side::Left),
            [false, true] => sweep.advance(spans.get_mut(at)?, corner, Side::Right),
            [false, false] => {
                let mut ended = (at < spans.len()).then(|| spans.remove(at))?;
                if is_convex {
                    ended.chains.iter().for_each(|chain| sweep.fan(chain, corner));
                } else {
                    let right = spans.get_mut(at)?;
                    sweep.advance(&mut ended, corner, Side::Right);
                    sweep.advance(right, corner, Side::Left);
                    right.chains.insert(0, ended.chains.pop()?);
                }
            }
        }
    }

    let whole: f64 = (1..count - 1).map(|corner| turn(points, [0, corner, corner + 1])).sum();
    let covered: f64 = sweep.triangles.iter().map(|&triangle| turn(points, triangle).abs()).sum();
    (sweep.triangles.len() == points.len() - 2 && (covered - whole).abs() <= 1e-6 * whole)
        .then_some(sweep.triangles)
}

impl Chain {
    fn new(corner: u32) -> Self {
        Self { corners: vec![corner], side: Side::Left }
    }
}

impl Span {
    fn new(right: u32, chain: Chain) -> Box<Self> {
        Box::new(Self { right, chains: vec![chain] })
    }
}

impl Sweep<'_> {
    /// One of a span's edges ends at `corner`, and the next starts.
    fn advance(&mut self, span: &mut Span, corner: u32, side: Side) {
        if span.chains.len() == 2 {
            self.fan(&span.chains.remove(usize::from(side == Side::Right)), corner);
        }
        self.add(&mut span.chains[0], corner, side);
        if side == Side::Right {
            span.right = corner;
        }
    }

    /// A notch starts at `corner`. The span goes on to its right, and this returns the left's
    /// chain.
    fn split(&mut self, span: &mut Span, corner: u32) -> Option<Chain> {
        if let [only] = &span.chains[..] {
            // The notch is joined to the chain's highest corner, which starts a chain on its own
            // side.
            let (place, fresh) =
                (usize::from(only.side == Side::Right), Chain::new(*only.corners.last()?));
            span.chains.insert(place, fresh);
        }
        let mut left = span.chains.remove(0);
        self.add(&mut left, corner, Side::Right);
        self.add(&mut span.chains[0], corner, Side::Left);
        Some(left)
    }

    /// Cuts off every triangle that `corner` completes.
    fn add(&mut self, chain: &mut Chain, corner: u32, side: Side) {
        if chain.side != side {
            self.fan(chain, corner);
            chain.corners.drain(..chain.corners.len() - 1);
        }
        let inwards = if side == Side::Right { 1.0 } else { -1.0 };
        while let [.., a, b] = chain.corners[..]
            && inwards * turn(self.points, [a, b, corner]) > 0.0
        {
            self.triangles.push([a, b, corner]);
            chain.corners.pop();
        }
        chain.corners.push(corner);
        chain.side = side;
    }

    fn fan(&mut self, chain: &Chain, corner: u32) {
        self.triangles.extend(chain.corners.windows(2).map(|pair| [pair[0], pair[1], corner]));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn star(sizes: &[f64]) -> Vec<[f64; 2]> {
        let angle = |step| std::f64::consts::TAU * step as f64 / sizes.len() as f64;
        sizes
            .iter()
            .enumerate()
            .map(|(step, size)| [size * angle(step).cos(), size * angle(step).sin()])
            .collect()
    }

    fn skyline(sizes: &[f64]) -> Vec<[f64; 2]> {
        let roofs = (0..).map(f64::from).zip(sizes).flat_map(|(x, &y)| [[-x, y], [-x - 0.75, y]]);
        roofs.chain([[-(sizes.len() as f64), 0.0], [0.0, 0.0]]).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        /// It checks its own count and area, so all that is left to ask is that it never gives up.
        #[test]
        fn any_star_or_skyline_is_cut_up(sizes in prop::collection::vec(1..9_u8, 3..60)) {
            let sizes: Vec<f64> = sizes.into_iter().map(f64::from).collect();
            let sideways = skyline(&sizes).into_iter().map(|[x, y]| [y, -x]).collect();
            for outline in [star(&sizes), skyline(&sizes), sideways] {
                prop_assert!(super::triangles(&outline).is_some());
            }
        }
    }
}
