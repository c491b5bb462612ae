//! Tweens: a field of a component moves smoothly to a new value.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use super::Clock;
use crate::runtime::{STEP, World};
use crate::scene::{Component, ComponentKind, EntityId, Field, Scene};
use crate::spec::Color;

/// How a tween's speed changes on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum Easing {
    /// The speed is even.
    Linear,
    /// The tween starts slowly.
    In,
    /// The tween ends slowly.
    Out,
    /// The tween starts and ends slowly.
    #[default]
    InOut,
    /// The tween goes a little too far, and comes back.
    Back,
    /// The tween swings about its end, less and less.
    Elastic,
    /// The tween rebounds from its end, less and less.
    Bounce,
}

impl Easing {
    /// How far a tween has got when this fraction of its time has passed.
    pub fn apply(self, t: f32) -> f32 {
        let rest = 1.0 - t;
        match self {
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => 1.0 - rest * rest,
            Self::InOut => t * t * (3.0 - 2.0 * t),
            Self::Back => 1.0 - rest * rest * (1.0 - 2.7 * t),
            Self::Elastic => 1.0 - rest.powi(4) * (3.0 * TAU * t).cos(),
            Self::Bounce => 1.0 - rest * rest * (1.75 * TAU * t * t).cos().abs(),
        }
    }
}

/// A change of one field over time. [`World::tween`] starts it.
#[derive(Clone, Debug)]
pub struct Tween {
    pub(crate) kind: ComponentKind,
    pub(crate) key: String,
    /// The field's numbers at the end. One that is `None` is left alone.
    pub(crate) to: [Option<f32>; 4],
    pub(crate) seconds: f32,
    pub(crate) easing: Easing,
}

impl Tween {
    /// Describes a tween of the field of `C` that has this key in a scene file: a number, a vector
    /// or a colour. If `to` is shorter than the field, the rest of it is left alone.
    pub fn new<C: Component>(key: &str, to: &[f32], seconds: f32) -> Self {
        let to = std::array::from_fn(|index| to.get(index).copied());
        Self {
            kind: ComponentKind::of::<C>(),
            key: key.into(),
            to,
            seconds,
            easing: Easing::default(),
        }
    }

    /// Sets how the tween's speed changes.
    #[must_use]
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Passes the numbers of the tween's field to `change`. Returns `None` if the entity has no
    /// such field.
    fn edit(
        &self,
        scene: &mut Scene,
        entity: EntityId,
        mut change: impl FnMut(&mut [f32]),
    ) -> Option<()> {
        let mut found = None;
        self.kind.edit(scene, entity, &mut |key, field| {
            if key.rsplit('/').next() == self.key.rsplit('/').next() {
                found = with_numbers(field, &mut change);
            }
        });
        found
    }
}

fn with_numbers(field: Field, change: &mut impl FnMut(&mut [f32])) -> Option<()> {
    match field {
        Field::Number(value, _) | Field::Angle(value) | Field::OptionalNumber(Some(value), _) => {
            change(std::slice::from_mut(value));
        }
        Field::Numbers(values) => change(values),
        Field::Angles(values) => change(values.as_mut_slice()),
        Field::Color(color) | Field::OptionalColor(Some(color)) => {
            let mut channels = color.to_array();
            change(&mut channels);
            *color = Color::from(channels);
        }
        _ => return None,
    }
    Some(())
}

/// The error for a tween of a field that is not there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{tag}` has no {component} with a number, a vector or a colour called `{key}`")]
pub struct TweenError {
    tag: String,
    component: &'static str,
    key: String,
}

impl From<TweenError> for crate::Error {
    fn from(error: TweenError) -> Self {
        Self::Other(error.into())
    }
}

struct Running {
    tween: Tween,
    from: [f32; 4],
    clock: Clock,
    steps: u32,
}

#[derive(Default)]
pub(in crate::runtime) struct Tweens(BTreeMap<EntityId, Vec<Running>>);

impl Tweens {
    pub fn step(&mut self, scene: &mut Scene, clock: Clock) {
        self.0.retain(|entity, all| {
            if scene.is_enabled(*entity) {
                all.retain_mut(|running| running.clock != clock || running.step(scene, *entity));
            }
            !all.is_empty()
        });
    }
}

impl Running {
    /// Moves the field on, and returns whether the tween has further to go.
    fn step(&mut self, scene: &mut Scene, entity: EntityId) -> bool {
        self.steps += 1;
        let elapsed = self.steps as f32 * STEP;
        let goes_on = elapsed + 1e-4 < self.tween.seconds;
        let share = self.tween.easing.apply(elapsed / self.tween.seconds);
        let is_there = self.tween.edit(scene, entity, |numbers| {
            for ((number, from), to) in numbers.iter_mut().zip(self.from).zip(self.tween.to) {
                *number =
                    to.map_or(*number, |to| if goes_on { from + (to - from) * share } else { to });
            }
        });
        goes_on && is_there.is_some()
    }
}

impl World {
    /// Starts a tween from the field's present value. It takes over from any that was moving the
    /// same numbers.
    pub fn tween(&mut self, entity: EntityId, tween: Tween) -> Result<(), TweenError> {
        let mut from = [0.0; 4];
        let read = |numbers: &mut [f32]| {
            from = std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0))
        };
        if tween.edit(&mut self.scene, entity, read).is_none() {
            return Err(TweenError {
                tag: self.scene.tag(entity),
                component: tween.kind.key(),
                key: tween.key,
            });
        }
        let overlaps = |other: &Tween| {
            let shares_a_number =
                other.to.iter().zip(tween.to).any(|(theirs, ours)| theirs.and(ours).is_some());
            (other.kind.key(), &other.key) == (tween.kind.key(), &tween.key) && shares_a_number
        };
        let all = self.time.tweens.0.entry(entity).or_default();
        all.retain(|running| !overlaps(&running.tween));
        all.push(Running { tween, from, clock: Clock::of(&self.scene, entity), steps: 0 });
        Ok(())
    }

    /// Whether any tween is moving an entity.
    pub fn is_tweening(&self, entity: EntityId) -> bool {
        self.time.tweens.0.contains_key(&entity)
    }

    /// Stops an entity's tweens where they are.
    pub fn stop_tweens(&mut self, entity: EntityId) {
        self.time.tweens.0.remove(&entity);
    }
}
