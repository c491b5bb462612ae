//! A YAML tree that keeps every scalar and comment as it was written, so that what we do not
//! understand can be written back unchanged.

mod comments;
mod emit;
mod parse;
mod text;

use comments::{Comments, Step};
pub(crate) use emit::emit;
pub(crate) use parse::parse;
use smol_str::SmolStr;

/// An error in a YAML file: its line number and its cause.
pub(crate) type YamlError = (u32, String);

/// One YAML value, with its line and its comments.
#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub line: u32,
    /// A type tag, such as `!!binary`.
    tag: Option<Box<str>>,
    comments: Option<Box<Comments>>,
    value: Value,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Scalar(Scalar),
    List(Vec<Node>),
    Map(Vec<(Scalar, Node)>),
}

#[derive(Clone, Debug)]
struct Scalar {
    text: SmolStr,
    /// Whether the scalar has no quotes. Only then are `null` and `1e3` not strings.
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

/// Two scalars are equal if they would be written alike, so quotes count only where they are
/// needed.
impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
            && (self.plain == other.plain || emit::is_bare(self) == emit::is_bare(other))
    }
}

impl Node {
    fn new(value: Value) -> Self {
        Self { value, ..Self::default() }
    }

    /// Makes a scalar without quotes, for a number or a boolean.
    pub fn plain(value: impl ToString) -> Self {
        Self::new(Value::Scalar(Scalar { text: value.to_string().into(), plain: true }))
    }

    /// Makes a string, which gets quotes if it could be taken for anything else.
    pub fn quoted(text: &str) -> Self {
        Self::new(Value::Scalar(Scalar { text: text.into(), plain: false }))
    }

    pub fn list(items: Vec<Self>) -> Self {
        Self::new(Value::List(items))
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Scalar(scalar) = &self.value { Some(&scalar.text) } else { None }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    fn entries(&self) -> &[(Scalar, Self)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    /// Whether the node is a null, or a map with no keys.
    pub fn is_empty(&self) -> bool {
        match &self.value {
            Value::Scalar(Scalar { text, plain }) => *plain && ["", "~", "null"].contains(&&**text),
            Value::List(_) => false,
            Value::Map(entries) => entries.is_empty(),
        }
    }

    /// Takes the items out of a list, each with its comments. A null has none.
    pub fn take_items(&mut self, name: &str) -> Result<Vec<Self>, YamlError> {
        if let Value::List(items) = &mut self.value {
            Ok(std::mem::take(items))
        } else if self.is_empty() {
            Ok(Vec::new())
        } else {
            Err((self.line, format!("{name} should be a list")))
        }
    }

    /// Fails unless the node is a map. A null becomes an empty map.
    pub fn expect_map(&mut self, name: &str) -> Result<(), YamlError> {
        match self.value {
            Value::Map(_) => {}
            _ if self.is_empty() => self.value = Value::default(),
            _ => return Err((self.line, format!("{name} should have keys and values"))),
        }
        Ok(())
    }

    /// The keys and values of a map. Any other node has none.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Self)> {
        self.entries().iter().map(|(key, node)| (&*key.text, node))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.pairs().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The value of `key`, or of `outer/inner`.
    pub fn get_nested(&self, key: &str) -> Option<&Self> {
        match split_key(key) {
            Some((outer, inner)) => self.get(outer)?.get_nested(inner),
            None => self.get(key),
        }
    }

    /// Whether the map has `key`, or the `outer` of `outer/inner`.
    pub fn may_have(&self, key: &str) -> bool {
        let is_its_start =
            |name: &str| matches!(key.strip_prefix(name).map(str::as_bytes), Some([] | [b'/', ..]));
        self.entries().iter().any(|(name, _)| is_its_start(&name.text))
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        entries.iter_mut().find(|(name, _)| &*name.text == key).map(|(_, value)| value)
    }

    /// Mutably borrows the value of `key`, or of `outer/inner`.
    pub fn get_nested_mut(&mut self, key: &str) -> Option<&mut Self> {
        key.split('/').try_fold(self, |node, key| node.get_mut(key))
    }

    /// Removes a key, and returns its value with its comments.
    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Value::Map(entries) = &mut self.value else { return None };
        let (_, removed) = entries.remove(entries.iter().position(|(name, _)| &*name.text == key)?);
        // Each entity keeps what is left of its map, which is nearly always nothing.
        if entries.is_empty() {
            entries.shrink_to_fit();
        }
        Some(removed)
    }

    /// [Takes](Self::take) a key if its value is empty.
    pub fn prune(&mut self, key: &str) {
        if self.get(key).is_some_and(Self::is_empty) {
            self.take(key);
        }
    }

    /// Removes a key and returns its value. The comments stay behind, for [`merge`](Self::merge) to
    /// put back.
    pub fn take(&mut self, key: &str) -> Option<Self> {
        let mut node = self.remove(key)?;
        let comments = node.lift_comments();
        if !comments.is_empty() {
            self.comments.get_or_insert_default().inner.push((Step::Key(key.into()), comments));
        }
        Some(node)
    }

    /// A list's items as a map, each under its `Name`. An item stays inside a list of its own, so
    /// that it is compared as a whole.
    pub fn items_by_name(&self) -> Self {
        let mut map = Self::default();
        for item in self.items() {
            let name = item.get("Name").and_then(Self::text).unwrap_or_default();
            map.set_named(name, Self::list(vec![item.clone()]));
        }
        map
    }

    /// [Takes](Self::take) `key`, or `outer/inner`.
    pub fn take_nested(&mut self, key: &str) -> Option<Self> {
        let Some((outer, inner)) = split_key(key) else { return self.take(key) };
        let value = self.get_mut(outer)?.take_nested(inner);
        self.prune(outer);
        value
    }

    /// The `outer` of `outer/inner`, if its value should be a map but is not.
    pub fn bad_group_of<'a>(&self, key: &'a str) -> Option<&'a str> {
        let (outer, _) = split_key(key)?;
        self.get(outer).is_some_and(|group| !group.is_map() && !group.is_empty()).then_some(outer)
    }

    /// Turns a comment into the key's value. To YAML, `Color: #ff8000` is a null and a comment, but
    /// whoever typed it meant a colour.
    pub fn take_comment_as_value(&mut self, key: &str, is_value: impl Fn(&str) -> bool) {
        let node = self.get_nested_mut(key);
        if let Some(node) = node.filter(|node| node.text() == Some(""))
            && let Some(comments) = &mut node.comments
            && let Some(beside) = &comments.beside
            && let Some(word) = beside.split_whitespace().next().filter(|word| is_value(word))
        {
            node.value = Self::quoted(word).value;
            let rest = beside[word.len()..].trim_start().trim_start_matches("# ");
            comments.beside = (!rest.is_empty()).then(|| format!("# {rest}"));
        }
    }

    /// Adds a key that the map does not have yet.
    pub fn set(&mut self, key: &str, value: Self) {
        if let Value::Map(entries) = &mut self.value {
            entries.push((Scalar { text: key.into(), plain: true }, value));
        }
    }

    /// Replaces the value of `key` or of `outer/inner`, or adds it.
    pub fn replace_nested(&mut self, key: &str, value: Self) {
        match self.get_nested_mut(key) {
            Some(old) => *old = value,
            None => self.set_nested(key, value),
        }
    }

    /// Takes `key`, or `outer/inner`, out with its comments.
    pub fn remove_nested(&mut self, key: &str) -> Option<Self> {
        match split_key(key) {
            Some((outer, inner)) => self.get_mut(outer)?.remove(inner),
            None => self.remove(key),
        }
    }

    /// Sets a key that a user has typed, which may need quotes or be there already.
    pub fn set_named(&mut self, key: &str, value: Self) {
        self.remove(key);
        if let Value::Map(entries) = &mut self.value {
            entries.push((Scalar { text: key.into(), plain: false }, value));
        }
    }

    pub fn set_nested(&mut self, key: &str, value: Self) {
        let Some((outer, inner)) = split_key(key) else { return self.set(key, value) };
        if self.get(outer).is_none() {
            self.set(outer, Self::default());
        }
        if let Some(group) = self.get_mut(outer) {
            group.set(inner, value);
        }
    }

    /// Appends the keys of `other`, and takes its comments. Where both maps have a key, the values
    /// are merged.
    pub fn merge(&mut self, mut other: Self) {
        let comments = other.take_comments();
        if let (Value::Map(entries), Value::Map(more)) = (&mut self.value, other.value) {
            let own_count = entries.len();
            for (key, node) in more {
                match entries[..own_count].iter_mut().find(|(known, _)| known.text == key.text) {
                    Some((_, known)) => known.merge(node),
                    None => entries.push((key, node)),
                }
            }
        }
        self.lower_comments(comments);
    }
}

/// Splits `outer/inner` into its two parts. For keys this short, `split_once` is several times
/// slower.
fn split_key(key: &str) -> Option<(&str, &str)> {
    key.bytes().position(|byte| byte == b'/').map(|slash| (&key[..slash], &key[slash + 1..]))
}
