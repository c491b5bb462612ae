//! Drawing a scene between two of its fixed steps, so that motion is smooth at any frame rate.

use std::f32::consts::TAU;

use super::log::{Revision, value};
use super::{Entities, EntityId};
use crate::scene::Transform;

/// An entity's transform before the last step.
pub(crate) struct Previous(Transform);

/// When a scene is shown.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Moment {
    /// From 0 at the start of the last step to 1 at its end.
    pub fraction: f32,
    /// How long before its end that is.
    pub seconds_early: f32,
}

impl Moment {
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
        Transform {
            translation: before.translation.lerp(&now.translation, self.fraction),
            // Angles go the short way round, and a sprite that turns to face left never goes flat.
            rotation: before.rotation.zip_map(&now.rotation, |from, to| {
                mix(from + TAU * ((to - from) / TAU).round(), to)
            }),
            scale: before.scale.zip_map(&now.scale, |from, to| mix(from.copysign(to), to)),
        }
    }
}

impl Entities {
    /// Call before each step.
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
            Some(changes) => changes.for_each(|change| {
                self.world.query_one_mut::<Parts>(change.entity.handle).map(&mut remember).ok();
            }),
            None => self.world.query_mut::<Parts>().into_iter().for_each(remember),
        }
        new.sort_by_key(|(handle, _)| *handle);
        new.into_iter().for_each(|(handle, previous)| _ = self.world.insert_one(handle, previous));
        self.step_start = self.log.revision();
    }

    /// What has moved after this revision is shown, at that moment, where its transform is not.
    pub fn settled_until(&self, moment: Moment) -> Revision {
        if moment.fraction < 1.0 { self.step_start } else { self.log.revision() }
    }

    /// Makes an entity be drawn where it is now, and not on its way there.
    pub fn forget_motion(&mut self, entity: EntityId) {
        self.remove::<Previous>(entity);
        self.get_mut::<Transform>(entity);
    }
}
