//! Finding entities by their components and by their tags.

use hecs::Fetch;

use super::entities::Record;
use super::{EntityId, Scene, Tag};

/// What [`Scene::query`] can ask for: `&A`, `&mut A`, `Option<&A>`, or a tuple of those.
pub trait Query: hecs::Query {}

impl<Q: hecs::Query> Query for Q {}

impl Scene {
    /// Each entity that has all of these components, with them. The order is not the scene's, but
    /// is the same on every run.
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
        let found = self.world.query_mut::<(&Record, Q)>().into_iter();
        Q::Fetch::for_each_borrow(|component, is_mutable| {
            if is_mutable && found.len() > 0 {
                self.retained.note(component);
            }
        });
        found.map(|(record, components)| (record.id, components))
    }

    /// The entities that have all of these components, in the scene's order.
    pub fn entities_with<Q: Query>(&self) -> Vec<EntityId> {
        let mut query = self.world.query::<&Record>().with::<Q>();
        let mut found: Vec<_> = query.iter().map(|record| (record.order, record.id)).collect();
        found.sort_unstable();
        found.into_iter().map(|(_, id)| id).collect()
    }

    /// The first entity with this tag.
    #[doc(alias = "FindEntityByName")]
    pub fn find(&self, tag: &str) -> Option<EntityId> {
        self.find_all(tag).next()
    }

    /// Every entity with this tag, in order.
    pub fn find_all(&self, tag: &str) -> impl Iterator<Item = EntityId> {
        self.entities()
            .filter(move |&entity| self.get::<Tag>(entity).is_some_and(|own| own.0 == tag))
    }
}
