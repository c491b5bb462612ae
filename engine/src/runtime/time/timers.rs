//! Timers: an entity is told of a name after so many seconds.

use super::Clock;
use crate::runtime::{STEP, World};
use crate::scene::{EntityId, Scene};

struct Timer {
    entity: EntityId,
    name: String,
    clock: Clock,
    seconds_left: f64,
    /// The time between two rings of a timer that repeats.
    period: Option<f32>,
}

#[derive(Default)]
pub(in crate::runtime) struct Timers {
    running: Vec<Timer>,
    /// Whether the game has taken a step. No time passes before its first.
    has_started: bool,
    /// The timers that have rung in this step.
    pub rung: Vec<(EntityId, String)>,
}

impl Timers {
    pub fn step(&mut self, scene: &Scene, clock: Clock) {
        self.rung.clear();
        if clock == Clock::Game && !std::mem::replace(&mut self.has_started, true) {
            return;
        }
        self.running.retain_mut(|timer| {
            if timer.clock != clock || !scene.is_enabled(timer.entity) {
                return true;
            }
            timer.seconds_left -= f64::from(STEP);
            if timer.seconds_left > 1e-4 || !scene.contains(timer.entity) {
                return scene.contains(timer.entity);
            }
            self.rung.push((timer.entity, timer.name.clone()));
            timer
                .period
                .inspect(|period| timer.seconds_left += f64::from(period.max(STEP)))
                .is_some()
        });
    }

    #[cfg(feature = "scripts")]
    pub fn count(&self) -> usize {
        self.running.len()
    }
}

impl World {
    /// Starts a timer that rings once. It ends with its entity, and waits while that is paused or
    /// disabled. See [`timers`](Self::timers) and
    /// [`Behaviour::on_timer`](crate::runtime::Behaviour::on_timer).
    pub fn after(&mut self, entity: EntityId, seconds: f32, name: &str) {
        self.start_timer(entity, name, seconds, None);
    }

    /// Starts a timer that rings again and again, in place of any of the entity's that has this
    /// name.
    pub fn every(&mut self, entity: EntityId, seconds: f32, name: &str) {
        self.cancel_timer(entity, name);
        self.start_timer(entity, name, seconds, Some(seconds));
    }

    fn start_timer(&mut self, entity: EntityId, name: &str, seconds: f32, period: Option<f32>) {
        let (clock, seconds_left) = (Clock::of(&self.scene, entity), seconds.max(0.0).into());
        self.time.timers.running.push(Timer {
            entity,
            name: name.into(),
            clock,
            seconds_left,
            period,
        });
    }

    /// Stops an entity's timers that have this name.
    pub fn cancel_timer(&mut self, entity: EntityId, name: &str) {
        self.time.timers.running.retain(|timer| timer.entity != entity || timer.name != name);
        self.time.timers.rung.retain(|rung| rung.0 != entity || rung.1 != name);
    }

    /// The entity and the name of each timer that has rung in this step.
    pub fn timers(&self) -> &[(EntityId, String)] {
        &self.time.timers.rung
    }
}
