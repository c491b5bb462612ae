//! Components' fields by name, for scene files, scripts and the editor.

mod field;
mod kind;
mod list;
mod parameter;
mod registry;

pub use field::{Field, Fields};
pub(super) use field::{choice, named_choice, pixel_size_field, unsigned_field};
pub use kind::{Component, ComponentKind};
pub use list::{List, ListItem};
pub use parameter::Parameter;
pub(crate) use registry::Registry;
