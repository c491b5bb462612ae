//! The game's clock: the pause and the time scale, and the timers and tweens that follow them.
//!
//! A step is always [`STEP`](super::STEP) long, so physics is the same at any speed. The time scale
//! only changes how many steps the game takes in each sixtieth of a real second, which is called a
//! tick.

mod timers;
mod tweens;

pub(super) use timers::Timers;
pub(super) use tweens::Tweens;
pub use tweens::{Easing, Tween, TweenError};

use super::{World, clamp_or_low};

const MAX_TIME_SCALE: f32 = 16.0;

/// Which time something runs on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clock {
    /// The time that stops in a pause, and follows the time scale.
    Game,
    Real,
}

impl Clock {
    pub fn of(scene: &crate::Scene, entity: crate::EntityId) -> Self {
        if scene.runs_while_paused(entity) { Self::Real } else { Self::Game }
    }
}

pub(super) struct Time {
    is_paused: bool,
    scale: f32,
    /// How far the steps that have been taken are ahead of the scaled time, as a fraction of one.
    ahead: f32,
    pub timers: Timers,
    pub tweens: Tweens,
}

impl Default for Time {
    fn default() -> Self {
        Self {
            is_paused: false,
            scale: 1.0,
            ahead: 0.0,
            timers: Timers::default(),
            tweens: Tweens::default(),
        }
    }
}

impl Time {
    /// Moves on by one tick, and returns how many steps that takes.
    pub fn steps_in_tick(&mut self) -> u32 {
        let behind = self.scale - self.ahead;
        let steps = (behind - 1e-4).ceil().max(0.0);
        self.ahead = (steps - behind).max(0.0);
        steps as u32
    }

    /// How far through its last step the game is drawn, when the last tick is this far through.
    pub fn step_fraction(&self, tick_fraction: f32) -> f32 {
        if self.is_stopped() {
            1.0
        } else {
            (1.0 - self.ahead - (1.0 - tick_fraction) * self.scale).max(0.0)
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_paused || self.scale == 0.0
    }
}

impl World {
    /// Pauses or resumes the game. The screen UI goes on, and so does whatever
    /// [asks to](crate::scene::StatusComponent::runs_while_paused). A new scene starts unpaused.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.time.is_paused = is_paused;
    }

    /// Whether the game has [paused](Self::set_paused) itself.
    pub fn is_paused(&self) -> bool {
        self.time.is_paused
    }

    /// Sets the game's speed, from 0 to 16. It is 1 in a new scene.
    #[doc(alias = "slow motion")]
    pub fn set_time_scale(&mut self, scale: f32) {
        self.time.scale = clamp_or_low(scale, 0.0, MAX_TIME_SCALE);
    }

    /// The game's [speed](Self::set_time_scale).
    pub fn time_scale(&self) -> f32 {
        self.time.scale
    }
}
