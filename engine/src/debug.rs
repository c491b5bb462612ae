//! `Debug` for types whose fields are too large, or too private, to print.

/// `debug_as!(Type, |value| { name: value.name() })` prints `Type { name: "a", .. }`.
macro_rules! debug_as {
    ($type:ty $(, |$this:ident| { $($field:ident: $value:expr),* $(,)? })?) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                let name = stringify!($type).split('<').next().unwrap_or_default();
                let mut fields = out.debug_struct(name);
                $(
                    let $this = self;
                    $(fields.field(stringify!($field), &$value);)*
                )?
                fields.finish_non_exhaustive()
            }
        }
    };
}

/// Makes an error's `Debug` form the same as its message, because `fn main() -> Result<()>` and
/// `unwrap` print the `Debug` form.
macro_rules! debug_as_display {
    ($type:ty) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, out)
            }
        }
    };
}
