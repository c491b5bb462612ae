//! Fields that are lists.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::path::PathBuf;

use nalgebra_glm::{Vec2, Vec3};

use crate::scene::{EntityId, Field, Fields, Parameter};
use crate::spec::Color;

/// A type that a [`Field::List`] can hold. Numbers, text, colours, paths and entity ids implement
/// it already.
pub trait ListItem: Default + Send + Sync + RefUnwindSafe {
    /// The keys that are not saved while they are blank, as
    /// [`Component::SAVED_ONLY_IF_SET`](crate::Component::SAVED_ONLY_IF_SET) has.
    const SAVED_ONLY_IF_SET: &'static str = "";

    /// Calls `fields` with each of the item's fields. An item that is one plain value uses the key
    /// `""`.
    fn fields(&mut self, fields: &mut Fields);
}

/// A `Vec` of [`ListItem`]s, with the item type erased.
pub trait List: Send + Sync + RefUnwindSafe {
    /// The number of items in the list.
    fn count(&self) -> usize;

    /// Adds an item with default values at the end.
    fn add(&mut self);

    /// Removes the item at `index`, if there is one.
    fn remove(&mut self, index: usize);

    /// Calls `fields` with each field of the item at `index`, if there is one.
    fn item(&mut self, index: usize, fields: &mut Fields);

    /// The items' [`ListItem::SAVED_ONLY_IF_SET`].
    fn saved_only_if_set(&self) -> &'static str {
        ""
    }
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

    fn saved_only_if_set(&self) -> &'static str {
        T::SAVED_ONLY_IF_SET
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
    ($($type:ty => |$value:ident| $field:expr;)*) => {$(
        impl ListItem for $type {
            fn fields(&mut self, fields: &mut Fields) {
                let $value = self;
                fields("", $field);
            }
        }
    )*};
}

plain_items! {
    bool => |value| Field::Bool(value);
    i32 => |value| Field::Integer(value, i32::MIN..=i32::MAX);
    f32 => |value| Field::Number(value, f32::MIN..=f32::MAX);
    Vec2 => |value| Field::Numbers(value.as_mut_slice());
    Vec3 => |value| Field::Numbers(value.as_mut_slice());
    String => |value| Field::Text(value);
    Option<Color> => |value| Field::OptionalColor(value);
    Option<PathBuf> => |value| Field::Path(value);
    Option<EntityId> => |value| Field::Entity(value);
}

impl Field<'_> {
    /// Calls `visit` with every entity id in the field, including those in lists.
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

    /// Calls `visit` with every path in the field, including those in lists.
    pub fn for_each_path(self, visit: &mut dyn FnMut(&mut PathBuf)) {
        fn in_parameter(parameter: &mut Parameter, visit: &mut dyn FnMut(&mut PathBuf)) {
            match parameter {
                Parameter::Path(path) => visit(path),
                Parameter::List(items) => {
                    for item in items {
                        in_parameter(item, visit);
                    }
                }
                _ => {}
            }
        }
        match self {
            Field::Path(Some(path)) => visit(path),
            Field::Parameters(all) => {
                for (_, value) in all {
                    in_parameter(value, visit);
                }
            }
            Field::List(list) => {
                for index in 0..list.count() {
                    list.item(index, &mut |_, field| field.for_each_path(visit));
                }
            }
            _ => {}
        }
    }
}
