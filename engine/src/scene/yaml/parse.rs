//! From the parser's events to a tree, within limits.

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser, ScalarStyle, Tag};

use super::{Fault, Node, Scalar, Value};
use crate::asset::Progress;

const DEEPEST: usize = 64;
/// About how many bytes of memory anchors and aliases may copy, beyond eight times the file's size.
const COPY_ALLOWANCE: usize = 16 << 20;

/// A list or a map that has not ended yet.
struct Open {
    node: Node,
    anchor: usize,
    key: Option<Scalar>,
}

/// The items of the list under the top-level key `streamed` go to `take` as they are read, and are
/// left out of the tree. A large scene then never lies in memory as a tree.
pub(in crate::scene) fn parse(
    text: &str,
    progress: &Progress,
    streamed: &str,
    mut take: impl FnMut(Node),
) -> Result<Node, Fault> {
    let (mut open, mut root) = (Vec::<Open>::new(), None);
    let mut anchors = FxHashMap::<usize, Node>::default();
    let mut allowance = COPY_ALLOWANCE + 8 * text.len();
    let mut copy = |node: &Node, line: u32, depth: usize| {
        let (bytes, height) = measure(node);
        allowance = allowance
            .checked_sub(bytes)
            .ok_or((line, "its aliases would blow it up".to_owned()))?;
        check_depth(depth + height, line).map(|()| node.clone())
    };

    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            (error.marker().line() as u32, format!("bad YAML: {}", error.info()))
        })?;
        let line = span.start.line() as u32;
        progress.set(span.start.index(), text.len());
        let new = |value, tag: Option<&Tag>| Node { line, tag: tag.map(spell), value };

        let (node, anchor) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                let scalar = Scalar { text: text.into(), plain: style == ScalarStyle::Plain };
                (new(Value::Scalar(scalar), tag.as_deref()), anchor)
            }
            Event::Alias(anchor) => {
                let original = anchors
                    .get(&anchor)
                    .ok_or((line, "an alias is inside its own anchor".to_owned()))?;
                (copy(original, line, open.len())?, 0)
            }
            Event::SequenceStart(anchor, ref tag) | Event::MappingStart(anchor, ref tag) => {
                check_depth(open.len() + 1, line)?;
                let value = if matches!(event, Event::SequenceStart(..)) {
                    Value::List(Vec::new())
                } else {
                    Value::default()
                };
                open.push(Open { node: new(value, tag.as_deref()), anchor, key: None });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { node, anchor, .. }) = open.pop() else { continue };
                check_keys(&node)?;
                (node, anchor)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, copy(&node, line, 0)?);
        }
        match &mut open[..] {
            [top, list]
                if top.key.as_ref().is_some_and(|key| &*key.text == streamed)
                    && list.is_plain_list() =>
            {
                take(node)
            }
            [.., parent] => parent.add(node)?,
            [] if root.is_none() => root = Some(node),
            [] if node.is_empty() => {}
            [] => {
                return Err((
                    node.line,
                    "a second YAML document starts here, but a file holds one".into(),
                ));
            }
        }
    }
    Ok(root.unwrap_or_default())
}

impl Open {
    /// With no anchor, nothing else can refer to its items.
    fn is_plain_list(&self) -> bool {
        matches!(self.node.value, Value::List(_)) && self.anchor == 0
    }

    fn add(&mut self, node: Node) -> Result<(), Fault> {
        match (&mut self.node.value, self.key.take()) {
            (Value::Map(entries), Some(key)) => entries.push((key, node)),
            (Value::List(items), _) => items.push(node),
            _ => match node.value {
                Value::Scalar(key) if key.text.len() <= 128 => self.key = Some(key),
                _ => return Err((node.line, "a key should be text of at most 128 bytes".into())),
            },
        }
        Ok(())
    }
}

fn spell(tag: &Tag) -> Box<str> {
    match tag.handle.as_str() {
        "!" | "" => format!("!{}", tag.suffix.trim_start_matches('!')).into(),
        "tag:yaml.org,2002:" => format!("!!{}", tag.suffix).into(),
        handle => format!("!<{handle}{}>", tag.suffix).into(),
    }
}

fn check_depth(depth: usize, line: u32) -> Result<(), Fault> {
    if depth <= DEEPEST {
        Ok(())
    } else {
        Err((line, format!("it is nested deeper than {DEEPEST}")))
    }
}

fn check_keys(node: &Node) -> Result<(), Fault> {
    let Value::Map(entries) = &node.value else { return Ok(()) };
    let mut seen = FxHashSet::with_capacity_and_hasher(entries.len(), Default::default());
    match entries.iter().find(|(key, _)| !seen.insert(&key.text)) {
        Some((key, value)) => Err((value.line, format!("the key `{}` is there twice", key.text))),
        None => Ok(()),
    }
}

/// About how many bytes a node takes, and how deep it goes.
fn measure(node: &Node) -> (usize, usize) {
    let add = |(bytes, height): (usize, usize), child: &Node| {
        let (more, below) = measure(child);
        (bytes + more, height.max(below + 1))
    };
    let own = 2 * size_of::<Node>();
    match &node.value {
        Value::Scalar(scalar) => (own + scalar.text.len(), 0),
        Value::List(items) => items.iter().fold((own, 1), add),
        Value::Map(entries) => entries.iter().map(|(_, value)| value).fold((own, 1), add),
    }
}
