//! Collide and slide: how a character's capsule moves through the obstacles around it.

use rapier3d::prelude::{ColliderHandle, Vector};

use super::obstacles::{Obstacles, TOLERANCE};

/// How often one move may be turned aside.
const MAX_SLIDES: usize = 6;
/// How far down an edge's round side a character may hang, as the y of the contact's normal.
const MIN_EDGE_NORMAL_Y: f32 = 0.2;
/// How far in from an edge its top is looked at, in radii. The longer ones get past a bevel.
const EDGE_PROBES: [f32; 3] = [0.05, 0.2, 0.4];

/// What a piece is part of.
#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub collider: ColliderHandle,
    pub is_dynamic: bool,
    /// Whether it moves a character that it overlaps. A crate at its side has to give way instead.
    pub shoves: bool,
    /// Whether it is light enough to be pushed aside, rather than stepped onto.
    pub is_light: bool,
}

pub(super) type Touch = super::obstacles::Touch<Solid>;

/// A character and its surroundings. Positions are those of its feet.
pub(super) struct Walker {
    pub obstacles: Obstacles<Solid>,
    pub radius: f32,
    pub step_height: f32,
    /// The y of the normal of the steepest slope that can be stood on.
    pub min_ground_y: f32,
}

impl Walker {
    fn is_walkable(&self, normal: Vector) -> bool {
        normal.y >= self.min_ground_y
    }

    /// Moves the character out of what it overlaps, such as a door that has closed on it. It is
    /// never pushed into something else, so between a crusher and the floor it stays where it is.
    pub fn depenetrate(&self, start: Vector) -> Vector {
        let mut position = start;
        for _ in 0..MAX_SLIDES {
            let Some(deepest) = self.deepest_overlap(position) else { break };
            // Going out along a slope's normal would make the character creep down it.
            let push = -deepest.gap
                * match self.is_walkable(deepest.normal) {
                    true => Vector::Y / deepest.normal.y,
                    false => deepest.normal,
                };
            // The obstacles are known only this far out, so a deeper overlap takes several steps.
            let push = push.clamp_length_max((self.radius - start.distance(position)).max(0.0));
            let (stopped, wall) = self.go_straight(position, push);
            let left = position + push - stopped;
            let along = wall.map_or(Vector::ZERO, |wall| left.reject_from_normalized(wall.normal));
            position = self.go_straight(stopped, along).0;
        }
        position
    }

    /// Whether something presses well into the character, which has no way out.
    pub fn is_crushed(&self, position: Vector) -> bool {
        let depth = self.radius / 3.0;
        let deep = self.deepest_overlap(position).filter(|touch| -touch.gap > depth);
        let way_out =
            deep.map(|touch| (touch.normal, self.go_straight(position, touch.normal * depth).1));
        matches!(way_out, Some((way, Some(wall))) if wall.normal.dot(way) < -0.5)
    }

    fn deepest_overlap(&self, position: Vector) -> Option<Touch> {
        let overlaps = self.obstacles.touches(position).filter(|touch| {
            touch.gap < -TOLERANCE && (touch.owner.shoves || self.is_walkable(touch.normal))
        });
        overlaps.min_by(|a, b| a.gap.total_cmp(&b.gap))
    }

    /// Moves sideways, up any slope that can be stood on, and along anything steeper. Returns where
    /// that ends, and the walls that were met.
    pub fn slide(&self, mut position: Vector, mut wanted: Vector) -> (Vector, Vec<Touch>) {
        let (mut sideways, mut slope) = (wanted, Vector::Y);
        let (mut walls, mut last_wall) = (Vec::new(), Vector::ZERO);
        for _ in 0..MAX_SLIDES {
            let motion = sideways - Vector::Y * sideways.dot(slope) / slope.y;
            let Some((fraction, touch)) = self.obstacles.sweep(position, motion) else {
                return (position + motion, walls);
            };
            position += motion * fraction;
            (sideways, wanted) = (sideways * (1.0 - fraction), wanted * (1.0 - fraction));
            if self.is_walkable(touch.normal) {
                slope = touch.normal;
                continue;
            }
            walls.push(touch);
            // A steep slope counts as an upright wall, so that sliding along it gains no height.
            let Some(wall) = touch.normal.with_y(0.0).try_normalize() else { break };
            sideways = wanted - wall * wanted.dot(wall).min(0.0);
            let is_in_a_corner = fraction == 0.0 && sideways.dot(last_wall) < -TOLERANCE;
            if is_in_a_corner {
                break;
            }
            last_wall = wall;
        }
        (position, walls)
    }

    /// Tries to get over a step by going up, across, and down again. `ground_y` is the height of
    /// what the character stands on. Returns where that ends, and the new ground.
    pub fn step_up(&self, start: Vector, wanted: Vector, ground_y: f32) -> Option<(Vector, Touch)> {
        let raised = self.go_straight(start, Vector::Y * self.step_height).0;
        let across = self.slide(raised, wanted).0;
        let (landed, ground) = self.go_straight(across, Vector::Y * (start.y - across.y));
        let is_a_step = |ground: &Touch| {
            ground.point.y - ground_y <= self.step_height + 10.0 * TOLERANCE
                && !ground.owner.is_light
                && (self.is_walkable(ground.normal) || self.is_edge_of_ground(ground))
        };
        ground.filter(is_a_step).map(|ground| (landed, ground))
    }

    /// Keeps a character that was on the ground there, as it walks down a slope or a step.
    pub fn snap_down(&self, position: Vector, walked: f32) -> Option<(Vector, Touch)> {
        let steepness = (1.0 - self.min_ground_y.powi(2)).sqrt() / self.min_ground_y;
        let depth = self.step_height + walked * steepness + 10.0 * TOLERANCE;
        // Over a cliff, following its edge down would look like a stumble.
        let has_ground_below = || {
            self.obstacles
                .surface_under(position + Vector::Y * self.radius, 2.0 * self.radius + depth)
                .is_some()
        };
        let (landed, ground) = self.fall(position, -depth);
        let is_near = position.y - landed.y < 0.05 * self.radius;
        ground.filter(|_| is_near || has_ground_below()).map(|ground| (landed, ground))
    }

    /// Moves up or down, sliding over whatever cannot be stood on. Returns where that ends, and the
    /// ground or the ceiling that ended it.
    pub fn fall(&self, mut position: Vector, rise: f32) -> (Vector, Option<Touch>) {
        let (mut motion, mut last_normal) = (Vector::Y * rise, None::<Vector>);
        for slide in 1..=MAX_SLIDES {
            let Some((fraction, touch)) = self.obstacles.sweep(position, motion) else {
                return (position + motion, None);
            };
            position += motion * fraction;
            let is_stopped = match rise < 0.0 {
                true => {
                    self.is_walkable(touch.normal)
                        || touch.normal.y > MIN_EDGE_NORMAL_Y && self.is_edge_of_ground(&touch)
                }
                false => self.is_walkable(-touch.normal),
            };
            let left = motion * (1.0 - fraction);
            motion = left - touch.normal * left.dot(touch.normal);
            // Between two steep faces, the only way on is along the crease where they meet.
            if let Some(last) = last_normal.filter(|last| motion.dot(*last) < -TOLERANCE) {
                let crease = last.cross(touch.normal).normalize_or_zero();
                motion = crease * crease.y * left.y;
                if self.is_walkable(Vector::Y * crease.with_y(0.0).length())
                    || crease == Vector::ZERO
                {
                    return (position, Some(touch));
                }
            }
            if is_stopped || slide == MAX_SLIDES {
                return (position, Some(touch));
            }
            last_normal = Some(touch.normal);
        }
        (position, None)
    }

    /// Moves in a straight line until something is in the way.
    pub fn go_straight(&self, from: Vector, motion: Vector) -> (Vector, Option<Touch>) {
        match self.obstacles.sweep(from, motion) {
            Some((fraction, touch)) => (from + motion * fraction, Some(touch)),
            None => (from + motion, None),
        }
    }

    /// Whether a touch is on the edge of something that can be stood on. The capsule's round foot
    /// meets a step's edge at a steep angle, although the top of the step is flat.
    fn is_edge_of_ground(&self, touch: &Touch) -> bool {
        let inwards = -touch.normal.with_y(0.0).normalize_or_zero();
        EDGE_PROBES.into_iter().any(|depth| {
            let above = touch.point + (inwards * depth + Vector::Y * 0.3) * self.radius;
            self.obstacles
                .surface_under(above, 0.4 * self.radius)
                .is_some_and(|top| self.is_walkable(top))
        })
    }
}
