//! Finds entities by their components.

use std::any::type_name;

use hecs::Fetch;

use super::Record;
use super::log::Topic;
use crate::scene::{EntityId, Scene, SceneError};

/// What [`Scene::query`] can ask for: `&A`, `&mut A`, `Option<&A>`, or a tuple of those.
pub trait Query: hecs::Query {}

impl<Q: hecs::Query> Query for Q {}

impl Scene {
    /// Iterates over the entities that have all of these components, and gives the components too.
    /// The order is not the scene's, but is the same on every run.
    ///
    /// A query that names a component twice, once as `&mut`, finds nothing and gives a warning. To
    /// reach other entities during the loop, see [`World::each`](crate::runtime::World::each).
    ///
    /// ```
    /// use filbert::prelude::*;
    ///
    /// fn grow_sprites(scene: &mut Scene) {
    ///     for (_entity, (transform, sprite)) in scene.query::<(&mut Transform, &SpriteComponent)>() {
    ///         transform.scale *= 1.0 + sprite.color.r;
    ///     }
    /// }
    /// ```
    #[doc(alias = "GetAllEntitiesWith")]
    pub fn query<Q: Query>(&mut self) -> impl Iterator<Item = (EntityId, Q::Item<'_>)> {
        let is_sound = check_query::<Q>(self).map_err(|error| self.report_mistake(&error)).is_ok();
        let (scan_threshold, capacity) =
            (self.entities.scan_threshold(), self.entities.log_capacity());
        let (world, log) = (&mut self.entities.world, &mut self.entities.log);
        Q::Fetch::for_each_borrow(|component, is_mutable| {
            if is_sound && is_mutable {
                let (found, topic) =
                    (world.query_mut::<&Record>().with::<Q>().into_iter(), Topic::Value(component));
                if found.len() > scan_threshold {
                    log.note_all(topic);
                } else {
                    for record in found {
                        log.note(topic, record.keys, None, capacity);
                    }
                }
            }
        });
        let found = is_sound.then(|| world.query_mut::<(&Record, Q)>());
        found.into_iter().flatten().map(|(record, components)| (record.keys.id, components))
    }

    /// The entities that have all of these components, in the scene's order.
    pub fn entities_with<Q: Query>(&self) -> Vec<EntityId> {
        let mut query = self.entities.world.query::<&Record>().with::<Q>();
        let mut found: Vec<_> = query.iter().map(|record| record.keys).collect();
        found.sort_unstable();
        found.into_iter().map(|entity| entity.id).collect()
    }

    /// Adds a warning, and logs it too, for a program that never takes the scene's warnings.
    fn report_mistake(&mut self, error: &SceneError) {
        if self.assets.warn_once(error.to_string()) {
            crate::mistake::warn(error);
        }
    }
}

/// Fails if a query borrows one component twice and at least once mutably, which Rust does not
/// allow.
pub(crate) fn check_query<Q: Query>(scene: &Scene) -> Result<(), SceneError> {
    let mut twice = None;
    Q::Fetch::for_each_borrow(|component, is_mutable| {
        let mut count = 0;
        Q::Fetch::for_each_borrow(|other, _| count += usize::from(other == component));
        twice = twice.or((is_mutable && count > 1).then_some(component));
    });
    let name_of = |component| scene.registry.name_of(component).unwrap_or(type_name::<Q>());
    twice.map_or(Ok(()), |component| Err(SceneError::NamedTwice { component: name_of(component) }))
}
