//! Touch controls. A finger that goes down on the left half of the picture is a stick, one on the
//! right half turns the view, and a tap jumps.

use nalgebra_glm::{Vec2, vec2};

use crate::app::{Input, Touch};

/// How far a finger goes to push the stick all the way, as a share of the picture's shorter side.
const STICK_REACH: f32 = 0.12;
/// A finger that is lifted within this many steps, and has hardly moved, has tapped.
const TAP_STEPS: u32 = 15;

#[derive(Default)]
pub(super) struct Thumbs {
    fingers: Vec<Finger>,
    /// Where the stick is pushed, with y up. Its length is 1 at the stick's reach, and may be more.
    pub stick: Vec2,
    /// How far the view has been dragged in this step, in shorter sides of the picture, with y up.
    pub drag: Vec2,
    pub has_tapped: bool,
}

#[derive(Clone, Copy)]
struct Finger {
    now: Touch,
    start: Vec2,
    steps: u32,
}

impl Thumbs {
    pub fn step(&mut self, input: &Input, [width, height]: [u32; 2]) {
        let side = width.min(height).max(1) as f32;
        let way = |from: Vec2, to: Vec2| vec2(to.x - from.x, from.y - to.y) / side;
        let before = std::mem::take(self).fingers;
        for now in input.touches() {
            let known = before.iter().find(|finger| finger.now.id == now.id).copied();
            let last = known.unwrap_or(Finger { now, start: now.position, steps: 0 });
            match last.start.x < width as f32 / 2.0 {
                true => self.stick = way(last.start, now.position) / STICK_REACH,
                false => self.drag += way(last.now.position, now.position),
            }
            self.fingers.push(Finger { now, steps: last.steps.saturating_add(1), ..last });
        }
        self.has_tapped = before.iter().any(|finger| {
            input.touches().all(|touch| touch.id != finger.now.id)
                && finger.steps < TAP_STEPS
                && way(finger.start, finger.now.position).norm() < STICK_REACH / 4.0
        });
    }
}
