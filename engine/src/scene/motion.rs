//! Drawing a scene between two of its fixed steps, so that motion is smooth at any frame rate.

use std::f32::consts::TAU;

use super::{EntityId, Scene, Transform};
use crate::renderer::Frame;

/// An entity's transform before the last step.
pub(super) struct Previous(Transform);

#[derive(Clone, Copy)]
pub(super) struct BetweenSteps {
    /// From 0 at the earlier to 1 at the later.
    pub fraction: f32,
    /// How long before the later that is.
    pub seconds_early: f32,
}

impl Scene {
    /// Call before each step.
    pub(crate) fn remember_transforms(&mut self) {
        let mut new = Vec::new();
        let all = self.world.query_mut::<(hecs::Entity, &Transform, Option<&mut Previous>)>();
        for (entity, transform, previous) in all {
            match previous {
                Some(previous) => previous.0 = *transform,
                None => new.push((entity, Previous(*transform))),
            }
        }
        for (entity, previous) in new {
            self.world.insert_one(entity, previous).ok();
        }
    }

    /// Makes an entity be drawn where it is now, and not on its way there.
    pub(crate) fn forget_motion(&mut self, entity: EntityId) {
        if let Some(&entity) = self.by_id.get(&entity) {
            self.world.remove_one::<Previous>(entity).ok();
        }
    }

    /// Whether an entity, or one above it, has been spawned or teleported in this step.
    pub(crate) fn has_jumped(&self, entity: EntityId) -> bool {
        self.lineage(entity).any(|above| self.get::<Previous>(above).is_none())
    }

    pub(crate) fn submit_between_steps(&mut self, frame: &mut Frame, fraction: f32, step: f32) {
        self.between_steps =
            Some(BetweenSteps { fraction, seconds_early: (1.0 - fraction) * step });
        self.submit(frame);
        self.between_steps = None;
    }

    /// The transform that an entity is drawn with.
    #[inline]
    pub(super) fn shown_transform(
        &self,
        now: &Transform,
        previous: Option<&Previous>,
    ) -> Transform {
        match (self.between_steps, previous) {
            (Some(between), Some(Previous(before))) if before != now => between.blend(before, now),
            _ => *now,
        }
    }
}

impl BetweenSteps {
    fn blend(self, before: &Transform, now: &Transform) -> Transform {
        let fraction = self.fraction;
        let mix = |from: f32, to: f32| from + (to - from) * fraction;
        Transform {
            translation: before.translation.lerp(&now.translation, fraction),
            // Angles go the short way round, and a sprite that turns to face left never goes flat.
            rotation: before.rotation.zip_map(&now.rotation, |from, to| {
                mix(from + TAU * ((to - from) / TAU).round(), to)
            }),
            scale: before.scale.zip_map(&now.scale, |from, to| mix(from.copysign(to), to)),
        }
    }
}
