//! Layouts that come from a Rust struct, so that the two cannot drift apart.

use bytemuck::Pod;
use nalgebra_glm::TMat;

use super::scalar::Component;
use super::{BufferLayout, Scalar, ShaderDataType};

/// A struct that knows its own [`BufferLayout`]. Declare one with [`vertex!`](crate::vertex).
pub trait Vertex: Pod {
    /// The layout of the struct, with one element for each field, in order.
    fn layout() -> BufferLayout;
}

/// A type that a field of a [`vertex!`](crate::vertex) struct can have: a number, an array of
/// numbers or of columns, a vector or a matrix.
#[diagnostic::on_unimplemented(
    message = "a vertex cannot have a field of type `{Self}`",
    label = "no vertex attribute has the type of this field"
)]
pub trait Attribute: Pod {
    /// The attribute type that stores this Rust type. It is a compile error if [`ShaderDataType`]
    /// has none.
    const DATA_TYPE: ShaderDataType;
    /// Lets `vertex!` name the field whose shape is missing.
    #[doc(hidden)]
    const HAS_DATA_TYPE: bool = true;
}

macro_rules! shape {
    ($scalar:expr, $rows:expr, $columns:expr) => {
        const DATA_TYPE: ShaderDataType =
            ShaderDataType::from_shape($scalar, $rows as u32, $columns as u32)
                .expect("no ShaderDataType has this shape");
        const HAS_DATA_TYPE: bool =
            ShaderDataType::from_shape($scalar, $rows as u32, $columns as u32).is_some();
    };
}

impl<T: Component> Attribute for T {
    shape!(T::SCALAR, 1, 1);
}

impl<T: Component, const ROWS: usize> Attribute for [T; ROWS] {
    shape!(T::SCALAR, ROWS, 1);
}

impl<T: Component, const ROWS: usize, const COLUMNS: usize> Attribute for [[T; ROWS]; COLUMNS] {
    shape!(T::SCALAR, ROWS, COLUMNS);
}

impl<const ROWS: usize, const COLUMNS: usize> Attribute for TMat<f32, ROWS, COLUMNS> {
    shape!(Scalar::F32, ROWS, COLUMNS);
}

/// Declares a `#[repr(C)]` struct and implements [`Vertex`] for it.
///
/// Each field names the shader input that it feeds; `.normalize()` after the name turns its
/// integers into floats. A struct that would need padding does not compile.
///
/// ```
/// use filbert::{Vertex, vertex};
///
/// vertex! {
///     struct ColorVertex {
///         position: [f32; 3] => "a_Position",
///         color: [u8; 4] => "a_Color".normalize(),
///     }
/// }
///
/// assert_eq!(ColorVertex::layout().stride(), 16);
/// ```
///
/// ```compile_fail,E0080
/// filbert::vertex! {
///     struct Padded {
///         flag: i8 => "a_Flag",
///         position: [f32; 3] => "a_Position",
///     }
/// }
/// ```
#[macro_export]
macro_rules! vertex {
    (
        $(#[$meta:meta])*
        $visibility:vis struct $name:ident {$(
            $(#[$field_meta:meta])*
            $field_visibility:vis $field:ident: $type:ty => $input:literal $(.$option:ident())*
        ),+ $(,)?}
    ) => {
        $(#[$meta])*
        #[repr(C)]
        #[derive(Clone, Copy, $crate::bytemuck::Pod, $crate::bytemuck::Zeroable)]
        #[bytemuck(crate = "::filbert::bytemuck")]
        $visibility struct $name {
            $($(#[$field_meta])* $field_visibility $field: $type),+
        }

        const _: () = {
            let mut end = 0;
            $(
                assert!(<$type as $crate::Attribute>::HAS_DATA_TYPE, "{}", concat!(
                    "no ShaderDataType has the shape of the field `", stringify!($field), "`"
                ));
                assert!(::core::mem::offset_of!($name, $field) == end, "{}", concat!(
                    "the field `", stringify!($field), "` would need padding before it: put the \
                     fields with the largest numbers first"
                ));
                end += ::core::mem::size_of::<$type>();
            )+
            assert!(::core::mem::size_of::<$name>() == end, "{}", concat!(
                "`", stringify!($name), "` would need padding at its end: widen its last field"
            ));
        };

        impl $crate::Vertex for $name {
            fn layout() -> $crate::BufferLayout {
                $crate::BufferLayout::new([$(
                    $crate::BufferElement::new(<$type as $crate::Attribute>::DATA_TYPE, $input)
                        $(.$option())*
                ),+])
            }
        }
    };
}
