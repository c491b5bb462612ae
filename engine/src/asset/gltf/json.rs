//! Reads values from the parts of a glTF file's JSON that we parse ourselves. A value that is
//! absent, or of the wrong type, gets the default that the specification gives it.

use serde_json::Value;

use crate::spec::Color;

pub(super) trait Json {
    fn index(&self) -> Option<usize>;
    fn items(&self) -> &[Value];
    fn number(&self) -> Option<f32>;
    fn numbers_or<const N: usize>(&self, default: [f32; N]) -> [f32; N];
    /// The object's `name`, unless that is missing or empty.
    fn name(&self) -> Option<&str>;
    fn extension(&self, name: &str) -> &Value;

    fn number_or(&self, default: f32) -> f32 {
        self.number().unwrap_or(default)
    }

    fn color_or(&self, grey: f32) -> Color {
        let [r, g, b] = self.numbers_or([grey; 3]);
        if [r, g, b] == [1.0; 3] { Color::WHITE } else { Color::from_linear([r, g, b, 1.0]) }
    }
}

impl Json for Value {
    fn index(&self) -> Option<usize> {
        self.as_u64()?.try_into().ok()
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn number(&self) -> Option<f32> {
        Some(self.as_f64()? as f32).filter(|number| number.is_finite())
    }

    fn numbers_or<const N: usize>(&self, default: [f32; N]) -> [f32; N] {
        std::array::from_fn(|position| self[position].number_or(default[position]))
    }

    fn name(&self) -> Option<&str> {
        self["name"].as_str().filter(|name| !name.is_empty())
    }

    fn extension(&self, name: &str) -> &Value {
        &self["extensions"][name]
    }
}

/// The name of each item of a list. An item that has none is called by `kind` and its index.
pub(super) fn names(list: &Value, kind: &str) -> Vec<String> {
    let name = |(position, item): (usize, &Value)| {
        item.name().map_or_else(|| format!("{kind} {position}"), String::from)
    };
    list.items().iter().enumerate().map(name).collect()
}
