//! Fields that are lists.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::path::PathBuf;

use nalgebra_glm::{Vec2, Vec3};

use crate::scene::{EntityId, Field, Fields};
use crate::spec::Color;

/// What a [`Field::List`] can hold. Numbers, text, colours, files and entities are such already.
pub trait ListItem: Default + Send + Sync + RefUnwindSafe {
    /// Shows `fields` each of its fields. An item that is one plain value shows it under `""`.
    fn fields(&mut self, fields: &mut Fields);
}

/// A `Vec` of [`ListItem`]s, with their type forgotten.
pub trait List: Send + Sync + RefUnwindSafe {
    /// How many items it has.
    fn count(&self) -> usize;

    /// Adds an item with default values at the end.
    fn add(&mut self);

    /// Takes an item out, if there is such an item.
    fn remove(&mut self, index: usize);

    /// Shows `fields` the fields of an item, if there is such an item.
    fn item(&mut self, index: usize, fields: &mut Fields);
}

impl fmt::Debug for dyn List + '_ {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "[{} items]", self.count())
    }
}

impl<T: ListItem> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn add(&mut self) {
        self.push(T::default());
    }

    fn remove(&mut self, index: usize) {
        if index < self.len() {
            Vec::remove(self, index);
        }
    }

    fn item(&mut self, index: usize, fields: &mut Fields) {
        if let Some(item) = self.get_mut(index) {
            item.fields(fields);
        }
    }
}

macro_rules! plain_items {
    ($($type:ty => |$it:ident| $field:expr;)*) => {$(
        impl ListItem for $type {
            fn fields(&mut self, fields: &mut Fields) {
                let $it = self;
                fields("", $field);
            }
        }
    )*};
}

plain_items! {
    bool => |it| Field::Bool(it);
    i32 => |it| Field::Integer(it, i32::MIN..=i32::MAX);
    f32 => |it| Field::Number(it, f32::MIN..=f32::MAX);
    Vec2 => |it| Field::Numbers(it.as_mut_slice());
    Vec3 => |it| Field::Numbers(it.as_mut_slice());
    String => |it| Field::Text(it);
    Option<Color> => |it| Field::OptionalColor(it);
    Option<PathBuf> => |it| Field::Path(it);
    Option<EntityId> => |it| Field::Entity(it);
}

impl Field<'_> {
    /// Shows `visit` every entity that it names, in its lists too.
    pub(crate) fn for_each_entity(self, visit: &mut dyn FnMut(&mut EntityId)) {
        match self {
            Field::Entity(Some(entity)) => visit(entity),
            Field::List(list) => {
                for index in 0..list.count() {
                    list.item(index, &mut |_, field| field.for_each_entity(visit));
                }
            }
            _ => {}
        }
    }
}
