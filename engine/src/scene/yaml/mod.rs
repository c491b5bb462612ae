//! A YAML tree that keeps every scalar as it was written, so that what we do not understand can be
//! written back unchanged.

mod emit;
mod parse;

pub(super) use emit::emit;
pub(super) use parse::parse;

/// A line and a cause.
pub(super) type Fault = (u32, String);

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    pub line: u32,
    /// A type tag, such as `!!binary`.
    tag: Option<Box<str>>,
    value: Value,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Scalar(Scalar),
    List(Vec<Node>),
    Map(Vec<(Scalar, Node)>),
}

#[derive(Clone, Debug, PartialEq)]
struct Scalar {
    text: Box<str>,
    /// Without quotes, `null` and `1e3` are not text.
    plain: bool,
}

impl Default for Value {
    fn default() -> Self {
        Self::Map(Vec::new())
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && self.tag == other.tag
    }
}

impl Node {
    fn new(value: Value) -> Self {
        Self { value, ..Self::default() }
    }

    /// A number or a truth value.
    pub fn plain(value: impl ToString) -> Self {
        Self::new(Value::Scalar(Scalar { text: value.to_string().into(), plain: true }))
    }

    /// Text, which gets quotes if it could be taken for anything else.
    pub fn quoted(text: &str) -> Self {
        Self::new(Value::Scalar(Scalar { text: text.into(), plain: false }))
    }

    pub fn list(items: Vec<Self>) -> Self {
        Self::new(Value::List(items))
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Scalar(scalar) = &self.value { Some(&scalar.text) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// Whether it is a null, or a map with no keys.
    pub fn is_empty(&self) -> bool {
        match &self.value {
            Value::Scalar(Scalar { text, plain }) => *plain && ["", "~", "null"].contains(&&**text),
            Value::List(_) => false,
            Value::Map(entries) => entries.is_empty(),
        }
    }

    pub fn into_list(self, name: &str) -> Result<Vec<Self>, Fault> {
        match self.value {
            Value::List(items) => Ok(items),
            _ if self.is_empty() => Ok(Vec::new()),
            _ => Err((self.line, format!("{name} should be a list"))),
        }
    }

    /// Fails unless it is a map. A null becomes an empty one.
    pub fn expect_map(&mut self, name: &str) -> Result<(), Fault> {
        match self.value {
            Value::Map(_) => {}
            _ if self.is_empty() => self.value = Value::default(),
            _ => return Err((self.line, format!("{name} should have keys and values"))),
        }
        Ok(())
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let entries = if let Value::Map(entries) = &self.value { &entries[..] } else { &[] };
        entries.iter().map(|(key, _)| &*key.text)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(entries) = &self.value else { return None };
        entries.iter().find(|(own, _)| &*own.text == key).map(|(_, value)| value)
    }

    fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|(own, _)| &*own.text == key).map(|(_, value)| value)
    }

    pub fn take(&mut self, key: &str) -> Option<Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        Some(entries.remove(entries.iter().position(|(own, _)| &*own.text == key)?).1)
    }

    /// Takes `key`, or `outer/inner`. An outer value that is no map is taken in its place.
    pub fn take_nested(&mut self, key: &str) -> Option<Self> {
        let Some((outer, inner)) = key.split_once('/') else { return self.take(key) };
        let group = self.get_mut(outer)?;
        if !matches!(group.value, Value::Map(_)) {
            return self.take(outer).map(|wrong| {
                if wrong.is_empty() {
                    wrong
                } else {
                    Self { line: wrong.line, ..Self::list(vec![wrong]) }
                }
            });
        }
        let value = group.take(inner);
        if group.is_empty() {
            self.take(outer);
        }
        value
    }

    /// Adds a key that it does not have.
    pub fn set(&mut self, key: &str, value: Self) {
        if let Value::Map(entries) = &mut self.value {
            entries.push((Scalar { text: key.into(), plain: true }, value));
        }
    }

    pub fn set_nested(&mut self, key: &str, value: Self) {
        let Some((outer, inner)) = key.split_once('/') else { return self.set(key, value) };
        if self.get(outer).is_none() {
            self.set(outer, Self::default());
        }
        if let Some(group) = self.get_mut(outer) {
            group.set(inner, value);
        }
    }

    /// Adds the keys of `other` after its own. Where both have a map under one key, those merge.
    pub fn merge(&mut self, other: Self) {
        let (Value::Map(entries), Value::Map(more)) = (&mut self.value, other.value) else {
            return;
        };
        let own = entries.len();
        for (key, value) in more {
            match entries[..own].iter_mut().find(|(known, _)| known.text == key.text) {
                Some((_, known)) => known.merge(value),
                None => entries.push((key, value)),
            }
        }
    }
}
