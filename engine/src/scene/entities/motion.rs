//! Interpolates transforms between two fixed steps, so that motion is smooth at any frame rate.

use std::f32::consts::TAU;

use nalgebra_glm as glm;

use super::log::{Revision, value};
use super::{Entities, EntityId};
use crate::scene::Transform;

/// An entity's transform before the last step.
pub(crate) struct Previous(Transform);

/// The time at which a scene is drawn, within its last fixed step.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Moment {
    /// How far through the step it is: 0 at the start, and 1 at the end.
    pub fraction: f32,
    /// How many seconds before the end of the step it is.
    pub seconds_early: f32,
}

impl Moment {
    /// The end of the last step, where nothing is interpolated.
    pub const NOW: Self = Self { fraction: 1.0, seconds_early: 0.0 };

    /// The transform that an entity is drawn with.
    #[inline]
    pub fn transform(self, now: &Transform, previous: Option<&Previous>) -> Transform {
        match previous {
            Some(Previous(before)) if self.fraction < 1.0 && before != now => {
                self.blend(before, now)
            }
            _ => *now,
        }
    }

    fn blend(self, before: &Transform, now: &Transform) -> Transform {
        let mix = |from: f32, to: f32| from + (to - from) * self.fraction;
        let mut blended = Transform {
            translation: before.translation.lerp(&now.translation, self.fraction),
            // Angles take the shorter arc. A scale that changes sign flips at once, and never
            // passes through 0.
            rotation: before.rotation.zip_map(&now.rotation, |from, to| {
                mix(from + TAU * ((to - from) / TAU).round(), to)
            }),
            scale: before.scale.zip_map(&now.scale, |from, to| mix(from.copysign(to), to)),
        };
        // Near gimbal lock, a small turn changes two angles a lot, and between them lies a wobble.
        if (now.rotation - before.rotation).iter().filter(|turn| turn.abs() > 0.1).count() > 1 {
            let turn = glm::quat_slerp(&before.quaternion(), &now.quaternion(), self.fraction);
            blended.set_quaternion(&turn);
        }
        blended
    }
}

impl Entities {
    /// Saves the transforms that have changed as the previous ones. Call this before each fixed
    /// step.
    pub fn begin_step(&mut self) {
        let mut new = Vec::new();
        let mut remember =
            |(handle, now, previous): (_, &Transform, Option<&mut Previous>)| match previous {
                Some(previous) => previous.0 = *now,
                None => new.push((handle, Previous(*now))),
            };
        type Parts<'a> = (hecs::Entity, &'a Transform, Option<&'a mut Previous>);
        let is_few = self.has_few(value::<Transform>(), self.step_start);
        match self.log.since(self.step_start, value::<Transform>()).filter(|_| is_few) {
            Some(changes) => {
                for change in changes {
                    if let Ok(parts) = self.world.query_one_mut::<Parts>(change.entity.handle) {
                        remember(parts);
                    }
                }
            }
            None => {
                for parts in self.world.query_mut::<Parts>() {
                    remember(parts);
                }
            }
        }
        new.sort_by_key(|(handle, _)| *handle);
        for (handle, previous) in new {
            self.world.insert_one(handle, previous).ok();
        }
        self.step_start = self.log.revision();
    }

    /// The last revision whose moves are shown in full at `moment`. An entity that has moved since
    /// is drawn part of the way there.
    pub fn settled_until(&self, moment: Moment) -> Revision {
        if moment.fraction < 1.0 { self.step_start } else { self.log.revision() }
    }

    /// Draws an entity at its current transform, without interpolating from its previous one.
    pub fn forget_motion(&mut self, entity: EntityId) {
        self.remove::<Previous>(entity);
        self.get_mut::<Transform>(entity);
    }
}
