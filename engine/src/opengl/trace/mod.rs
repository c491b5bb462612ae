//! A readable record of the GL calls that were really made.

mod names;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::fmt::Display;

use glow::{CompressedPixelUnpackData, PixelPackData, PixelUnpackData};
pub(super) use names::{Access, Bits, Enum, Factor, Mode, Operation};

use super::object::Name;

/// Records one line for each GL call while tracing is on.
#[derive(Default)]
pub(super) struct Trace {
    on: Cell<bool>,
    lines: RefCell<Vec<String>>,
    open_groups: Cell<usize>,
    /// The names of the open groups, leaving out any that were opened before tracing began.
    group_names: RefCell<Vec<String>>,
    /// The label of each object, keyed by its kind and its GL name.
    labels: RefCell<HashMap<(u32, u32), String>>,
}

impl Trace {
    #[inline]
    pub fn is_on(&self) -> bool {
        self.on.get()
    }

    pub fn start(&self) {
        self.on.set(true);
    }

    pub fn finish(&self) -> Vec<String> {
        self.on.set(false);
        self.lines.take()
    }

    #[cold]
    pub fn call(&self, name: &str, arguments: &[&dyn Argument]) {
        // The trace shows labels and groups in its own way.
        if !matches!(name, "glObjectLabel" | "glPushDebugGroup" | "glPopDebugGroup") {
            let arguments: Vec<String> =
                arguments.iter().map(|argument| argument.show(self)).collect();
            self.line(&format!("{name}({})", arguments.join(", ")));
        }
    }

    /// Adds a remark to the last call: the name behind a location, say.
    pub fn note(&self, remark: impl Display) {
        if let Some(line) = self.lines.borrow_mut().last_mut() {
            *line += &format!("  // {remark}");
        }
    }

    /// Runs `work`, and records one line in place of all its calls.
    pub fn folded<T>(&self, purpose: &str, work: impl FnOnce() -> T) -> T {
        let start = self.lines.borrow().len();
        let result = work();
        if self.is_on() {
            let count = self.lines.borrow_mut().drain(start..).count();
            self.line(&format!("// {count} calls {purpose}"));
        }
        result
    }

    pub fn open_groups(&self) -> usize {
        self.open_groups.get()
    }

    pub fn open_group(&self, name: &str) {
        if self.is_on() {
            self.line(&format!("{name}:"));
            self.group_names.borrow_mut().push(name.into());
        }
        self.open_groups.update(|count| count + 1);
    }

    pub fn close_group(&self) {
        self.open_groups.update(|count| count - 1);
        self.group_names.borrow_mut().pop();
    }

    pub fn group_names(&self) -> Vec<String> {
        self.group_names.borrow().clone()
    }

    pub fn set_label<N: Name>(&self, name: N, label: &str) {
        let (key, mut labels) = ((N::KIND, name.number()), self.labels.borrow_mut());
        _ = if label.is_empty() { labels.remove(&key) } else { labels.insert(key, label.into()) };
    }

    fn line(&self, text: &str) {
        self.lines.borrow_mut().push("  ".repeat(self.open_groups.get()) + text);
    }
}

/// An argument of a GL call.
pub(super) trait Argument {
    fn show(&self, trace: &Trace) -> String;
}

impl<N: Name> Argument for N {
    fn show(&self, trace: &Trace) -> String {
        match trace.labels.borrow().get(&(N::KIND, self.number())) {
            Some(label) if !label.is_empty() => format!("{} {label:?}", self.number()),
            _ => self.number().to_string(),
        }
    }
}

impl<T: Argument> Argument for Option<T> {
    fn show(&self, trace: &Trace) -> String {
        self.as_ref().map_or("0".into(), |value| value.show(trace))
    }
}

macro_rules! arguments {
    ($($($type:ty),+ => |$value:pat_param| $text:expr;)*) => {$($(
        impl Argument for $type {
            fn show(&self, _: &Trace) -> String {
                let $value = self;
                $text.to_string()
            }
        }
    )+)*};
}

#[cfg(not(target_family = "wasm"))]
arguments! {
    &glow::NativeUniformLocation => |location| location.0;
    glow::NativeFence => |_| "<fence>";
}

#[cfg(target_family = "wasm")]
arguments! {
    &web_sys::WebGlUniformLocation => |_| "<location>";
    glow::WebFenceKey => |_| "<fence>";
}

arguments! {
    i32, u32, f32, Enum<u32>, Factor, Mode, Bits, Access, Operation => |value| value;
    Enum<i32> => |Enum(value)| Enum(value.cast_unsigned());
    bool => |value| if *value { "GL_TRUE" } else { "GL_FALSE" };
    *mut i32, *mut u8, *const u8, *const u32, *const f64, &mut [i32] => |_| "<address>";
    &[&str], &[i32], &[u32], &[i32; 4], &[u32; 4], &[f32; 4] => |values| format!("{values:?}");
    &[f32] => |values| match values.len() {
        ..=4 => format!("{values:?}"),
        count => format!("<{count} floats>"),
    };
    Enum<&[u32]> => |Enum(points)| {
        let names: Vec<String> = points.iter().map(|point| Enum(*point).to_string()).collect();
        format!("[{}]", names.join(", "))
    };
    &[u8], &mut [u8] => |bytes| format!("<{} bytes>", bytes.len());
    &str => |text| match text.lines().count() {
        ..=1 => format!("{text:?}"),
        count => format!("<{count} lines>"),
    };

    PixelUnpackData<'_> => |pixels| match pixels {
        PixelUnpackData::Slice(Some(bytes)) => format!("<{} bytes>", bytes.len()),
        _ => "NULL".into(),
    };
    CompressedPixelUnpackData<'_> => |blocks| match blocks {
        CompressedPixelUnpackData::Slice(bytes) => format!("<{} bytes>", bytes.len()),
        CompressedPixelUnpackData::BufferRange(range) => format!("{range:?}"),
    };
    PixelPackData<'_> => |pixels| match pixels {
        PixelPackData::Slice(Some(bytes)) => format!("<{} bytes>", bytes.len()),
        _ => "0".into(),
    };
}
