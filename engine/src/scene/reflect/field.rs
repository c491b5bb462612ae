//! Reflection for components. A component lists its fields once, and that list loads it, saves it
//! and builds its widgets in the editor.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use nalgebra_glm::Vec3;

use crate::scene::{EntityId, List, Parameter};
use crate::spec::Color;

/// A mutable reference to one field of a component, tagged with its type.
#[derive(Debug)]
#[non_exhaustive]
pub enum Field<'a> {
    /// A boolean.
    Bool(&'a mut bool),
    /// A number, and the values that make sense for it.
    Number(&'a mut f32, RangeInclusive<f32>),
    /// An angle in radians.
    Angle(&'a mut f32),
    /// Two, three or four numbers.
    Numbers(&'a mut [f32]),
    /// Three angles in radians.
    Angles(&'a mut Vec3),
    /// A colour.
    Color(&'a mut Color),
    /// Any text.
    Text(&'a mut String),
    /// A file, or none.
    Path(&'a mut Option<PathBuf>),
    /// An index into a list of names. It is saved as the name.
    Choice(&'a mut usize, &'a [String]),
    /// An index into a list of names. It is saved as the number, as Hazel does.
    NumberedChoice(&'a mut usize, &'a [String]),
    /// An index into some list, or none.
    OptionalIndex(&'a mut Option<usize>),
    /// An optional number, which overrides some default if it is set.
    OptionalNumber(&'a mut Option<f32>, RangeInclusive<f32>),
    /// An optional colour, which overrides some default if it is set.
    OptionalColor(&'a mut Option<Color>),
    /// A whole number, and the values that make sense for it.
    Integer(&'a mut i32, RangeInclusive<i32>),
    /// A list of values that the user names, such as a shader's uniforms.
    Parameters(&'a mut Vec<(String, Parameter)>),
    /// Another entity, or none. If both entities are duplicated together, the copy refers to the
    /// other's copy.
    Entity(&'a mut Option<EntityId>),
    /// A `Vec` of any [`ListItem`](super::ListItem).
    List(&'a mut dyn List),
}

impl Field<'_> {
    /// Borrows the field for a shorter time, so that it can be passed on twice.
    pub(crate) fn reborrow(&mut self) -> Field<'_> {
        match self {
            Self::Bool(value) => Field::Bool(value),
            Self::Number(value, range) => Field::Number(value, range.clone()),
            Self::Angle(value) => Field::Angle(value),
            Self::Numbers(values) => Field::Numbers(values),
            Self::Angles(values) => Field::Angles(values),
            Self::Color(value) => Field::Color(value),
            Self::Text(value) => Field::Text(value),
            Self::Path(value) => Field::Path(value),
            Self::Choice(index, names) => Field::Choice(index, names),
            Self::NumberedChoice(index, names) => Field::NumberedChoice(index, names),
            Self::OptionalIndex(value) => Field::OptionalIndex(value),
            Self::OptionalNumber(value, range) => Field::OptionalNumber(value, range.clone()),
            Self::OptionalColor(value) => Field::OptionalColor(value),
            Self::Integer(value, range) => Field::Integer(value, range.clone()),
            Self::Parameters(values) => Field::Parameters(values),
            Self::Entity(value) => Field::Entity(value),
            Self::List(list) => Field::List(*list),
        }
    }

    /// Whether the field is false, zero, empty or the first choice.
    pub(in crate::scene) fn is_blank(&self) -> bool {
        match self {
            Self::Bool(value) => !**value,
            Self::Number(value, _) | Self::Angle(value) => **value == 0.0,
            Self::Numbers(values) => values.iter().all(|value| *value == 0.0),
            Self::Text(text) => text.is_empty(),
            Self::Choice(index, _) => **index == 0,
            Self::Integer(value, _) => **value == 0,
            Self::Parameters(parameters) => parameters.is_empty(),
            Self::List(list) => list.count() == 0,
            _ => false,
        }
    }
}

/// A visitor that is called with each field of a component, and its key in a scene file. The key
/// `A/B` means `B` inside `A`.
pub type Fields<'a> = dyn FnMut(&'static str, Field) + 'a;

/// Passes `fields` a whole number that cannot be negative.
pub(in crate::scene) fn unsigned_field(fields: &mut Fields, key: &'static str, value: &mut u32) {
    let mut signed = i32::try_from(*value).unwrap_or(i32::MAX);
    fields(key, Field::Integer(&mut signed, 0..=i32::MAX));
    *value = signed.max(0).cast_unsigned();
}

/// Passes `fields` a width and a height in pixels.
pub(in crate::scene) fn pixel_size_field(
    fields: &mut Fields,
    key: &'static str,
    size: &mut [u32; 2],
) {
    let mut numbers = size.map(|side| side as f32);
    fields(key, Field::Numbers(&mut numbers));
    *size = numbers.map(|side| side.round() as u32);
}

/// `choice!(fields, "Key", value, [A, B])` passes `fields` an enum as a choice between the names of
/// these variants. Each use works the names out only once.
macro_rules! choice {
    ($fields:expr, $key:expr, $value:expr, $all:expr $(,)?) => {{
        static NAMES: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| {
            $all.iter().map(|variant| format!("{variant:?}")).collect()
        });
        $crate::scene::reflect::named_choice($fields, $key, $value, ($all, &NAMES))
    }};
}
pub(in crate::scene) use choice;

pub(in crate::scene) fn named_choice<T: Copy + PartialEq>(
    fields: &mut Fields,
    key: &'static str,
    value: &mut T,
    (all, names): (&[T], &[String]),
) {
    let mut index = all.iter().position(|variant| variant == value).unwrap_or(0);
    fields(key, Field::Choice(&mut index, names));
    *value = all.get(index).copied().unwrap_or(*value);
}
