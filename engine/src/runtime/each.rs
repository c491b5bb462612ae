//! Iterates over entities while the whole world stays usable.
//!
//! [`Scene::query`] borrows the scene until its loop ends. Here each entity's components are copied
//! out, passed to a callback along with the world, and written back.

use std::any::type_name;

use super::World;
use crate::app::Result;
use crate::scene::entities::check_query;
use crate::scene::entities::log::{Revision, value};
use crate::scene::{EntityId, Query, Scene, SceneError};

impl World {
    /// Visits each entity that has these components, in the scene's order, until there is an error.
    /// `visit` may read and change any other entity, spawn, destroy and read the input.
    ///
    /// The visited entity's components are copies until `visit` returns. So it is an error to
    /// change a `&mut` component through the world as well.
    ///
    /// ```
    /// use filbert::prelude::*;
    /// use filbert::runtime::World;
    ///
    /// fn face_the_player(world: &mut World) -> Result<()> {
    ///     let player = world.scene.named("Player")?;
    ///     world.each::<(&mut Transform, &SpotLightComponent)>(|world, _, (transform, _)| {
    ///         *transform = transform.looking_at(world.scene.read::<Transform>(player)?.translation);
    ///         Ok(())
    ///     })
    /// }
    /// ```
    pub fn each<P: Parts>(
        &mut self,
        mut visit: impl FnMut(&mut Self, EntityId, P::Lent<'_>) -> Result<()>,
    ) -> Result<()> {
        check_query::<P>(&self.scene)?;
        for entity in self.scene.entities_with::<P>() {
            let Some(mut copies) = P::copy(&self.scene, entity) else { continue };
            let lent_at = self.scene.entities.log.revision();
            visit(self, entity, P::lend(&mut copies))?;
            P::write_back(copies, &mut self.scene, entity, lent_at.0)?;
        }
        Ok(())
    }

    /// Returns the pairs of entities that began to touch in the last physics step, where the first
    /// has an `A` and the second a `B`. Each is the entity with the collider, or else its body.
    pub fn meetings<A: Send + Sync + 'static, B: Send + Sync + 'static>(
        &self,
    ) -> Vec<(EntityId, EntityId)> {
        fn holder<C: Send + Sync + 'static>(
            scene: &Scene,
            entities: [EntityId; 2],
        ) -> Option<EntityId> {
            entities.into_iter().find(|entity| scene.get::<C>(*entity).is_some())
        }
        let pairs = self.contacts.iter().filter(|contact| contact.began).filter_map(|contact| {
            let first = holder::<A>(&self.scene, [contact.entity, contact.body])?;
            Some((first, holder::<B>(&self.scene, [contact.other, contact.other_body])?))
        });
        // Two bodies may meet with several colliders at once.
        let mut known = rustc_hash::FxHashSet::default();
        pairs.filter(|pair| known.insert(*pair)).collect()
    }
}

/// The components that [`World::each`] can ask for: `&A`, `&mut A`, an `Option` of one, or a tuple
/// of up to six. The components must be `Clone`.
pub trait Parts: Query {
    /// The references that the callback of [`World::each`] gets.
    type Lent<'a>;
    #[doc(hidden)]
    type Copies;
    #[doc(hidden)]
    fn copy(scene: &Scene, entity: EntityId) -> Option<Self::Copies>;
    #[doc(hidden)]
    fn lend(copies: &mut Self::Copies) -> Self::Lent<'_>;
    #[doc(hidden)]
    fn write_back(_: Self::Copies, _: &mut Scene, _: EntityId, _lent_at: u64) -> Result<()> {
        Ok(())
    }
}

impl<C: Clone + Send + Sync + 'static> Parts for &C {
    type Lent<'a> = &'a C;
    type Copies = C;

    fn copy(scene: &Scene, entity: EntityId) -> Option<C> {
        scene.get::<C>(entity).as_deref().cloned()
    }

    fn lend(copy: &mut C) -> &C {
        copy
    }
}

impl<C: Clone + Send + Sync + 'static> Parts for &mut C {
    type Lent<'a> = &'a mut C;
    type Copies = C;

    fn copy(scene: &Scene, entity: EntityId) -> Option<C> {
        <&C>::copy(scene, entity)
    }

    fn lend(copy: &mut C) -> &mut C {
        copy
    }

    fn write_back(copy: C, scene: &mut Scene, entity: EntityId, lent_at: u64) -> Result<()> {
        let changes = scene.entities.log.since(Revision(lent_at), value::<C>());
        let was_written =
            changes.is_some_and(|mut all| all.any(|change| change.entity.id == entity));
        // The visitor may have removed it, or its entity.
        match scene.get_mut::<C>(entity) {
            Some(_) if was_written => Err(SceneError::WrittenTwice {
                tag: scene.tag(entity),
                component: type_name::<C>(),
            })?,
            Some(component) => *component = copy,
            None => {}
        }
        Ok(())
    }
}

impl<P: Parts> Parts for Option<P> {
    type Lent<'a> = Option<P::Lent<'a>>;
    type Copies = Option<P::Copies>;

    fn copy(scene: &Scene, entity: EntityId) -> Option<Self::Copies> {
        Some(P::copy(scene, entity))
    }

    fn lend(copies: &mut Self::Copies) -> Self::Lent<'_> {
        copies.as_mut().map(P::lend)
    }

    fn write_back(
        copies: Self::Copies,
        scene: &mut Scene,
        entity: EntityId,
        lent_at: u64,
    ) -> Result<()> {
        copies.map_or(Ok(()), |copies| P::write_back(copies, scene, entity, lent_at))
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),+))*) => {$(
        impl<$($part: Parts),+> Parts for ($($part,)+) {
            type Lent<'a> = ($($part::Lent<'a>,)+);
            type Copies = ($($part::Copies,)+);

            fn copy(scene: &Scene, entity: EntityId) -> Option<Self::Copies> {
                Some(($($part::copy(scene, entity)?,)+))
            }

            fn lend(copies: &mut Self::Copies) -> Self::Lent<'_> {
                ($($part::lend(&mut copies.$index),)+)
            }

            fn write_back(copies: Self::Copies, scene: &mut Scene, entity: EntityId, lent_at: u64) -> Result<()> {
                $($part::write_back(copies.$index, scene, entity, lent_at)?;)+
                Ok(())
            }
        }
    )*};
}

tuples! {
    (A 0)
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
    (A 0, B 1, C 2, D 3, E 4)
    (A 0, B 1, C 2, D 3, E 4, F 5)
}
