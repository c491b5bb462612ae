//! The errors for asking a scene for an entity or a component that it does not have.

use super::EntityId;

/// A mistake in the use of a scene's entities.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages are the documentation")]
pub enum SceneError {
    #[error("no entity has the tag `{0}`")]
    NoSuchTag(String),
    #[error("entity {entity} has no `{component}`: it does not exist, or has been destroyed")]
    NoSuchEntity { entity: EntityId, component: &'static str },
    #[error("`{tag}` has no `{component}`")]
    NoSuchComponent { tag: String, component: &'static str },
    #[error("a query names `{component}` twice, and once as `&mut`: name it only once")]
    NamedTwice { component: &'static str },
    #[error("the `{component}` of `{tag}` was changed through the world while `each` had lent it")]
    WrittenTwice { tag: String, component: &'static str },
}

debug_as_display!(SceneError);
