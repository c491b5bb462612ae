//! Builds a YAML tree from the parser's events, within limits on its depth and size.

use granit_parser::{Event, Marker, ScalarStyle, Tag};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::comments::{Comments, Unclaimed};
use super::text::Text;
use super::{Node, Scalar, Value, YamlError};
use crate::asset::Progress;

const MAX_DEPTH: usize = 64;
/// About how many bytes of memory anchors and aliases may copy, beyond eight times the file's size.
const COPY_ALLOWANCE: usize = 16 << 20;

/// A list or a map that has not ended yet.
struct OpenNode {
    node: Node,
    start: Marker,
    anchor: usize,
    /// The key whose value comes next, with its line and its comments.
    key: Option<(Scalar, u32, Option<Box<Comments>>)>,
}

/// Parses YAML. The items of the list under the top-level key `streamed` go to `take` as they are
/// read, and are left out of the tree, so a large scene is never in memory as one tree.
pub(crate) fn parse(
    text: &str,
    progress: &Progress,
    streamed: &str,
    mut take: impl FnMut(Node),
) -> Result<Node, YamlError> {
    let (length, text) = (text.len(), Text::new(text));
    let (mut open, mut root) = (Vec::<OpenNode>::new(), None);
    let mut anchors = FxHashMap::<usize, Node>::default();
    let mut comments = Unclaimed::find(&text);
    let mut allowance = COPY_ALLOWANCE + 8 * length;
    let mut copy = |node: &Node, line: u32, depth: usize| {
        let (bytes, height) = measure(node);
        allowance = allowance.checked_sub(bytes).ok_or((
            line,
            "its aliases would copy more than 16 MiB plus 8 times the file's size".to_owned(),
        ))?;
        check_depth(depth + height, line)?;
        Ok::<_, YamlError>(node.without_comments())
    };

    for event in text.events(false) {
        let (event, span) = event.map_err(|error| {
            (error.marker().line() as u32, format!("bad YAML: {}", error.info()))
        })?;
        let line = span.start.line() as u32;
        let new =
            |value, tag: Option<&Tag>| Node { line, tag: tag.map(spell), comments: None, value };

        let (node, anchor) = match event {
            Event::Scalar { value, style, anchor_id: anchor, tag, .. } => {
                let is_block =
                    matches!(style, ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. });
                let is_written = !matches!(style, ScalarStyle::Plain { implicit: true, .. });
                let scalar = Scalar {
                    text: SmolStr::new(text.restore(if is_written { &value } else { "" })),
                    plain: matches!(style, ScalarStyle::Plain { .. }),
                };
                let mut node = new(Value::Scalar(scalar), tag.as_deref());
                // The span of a block, and of a null with no text, ends where the next value starts.
                if is_written && !is_block && !comments.is_empty() {
                    node.add_comments(comments.above_and_beside(span.end));
                }
                (node, anchor)
            }
            Event::Alias { anchor_id: anchor, .. } => {
                let original = anchors
                    .get(&anchor)
                    .ok_or((line, "an alias is inside its own anchor".to_owned()))?;
                let mut node = copy(original, line, open.len())?;
                node.add_comments(comments.above_and_beside(span.start));
                (node, 0)
            }
            Event::SequenceStart { anchor_id: anchor, ref tag, .. }
            | Event::MappingStart { anchor_id: anchor, ref tag, .. } => {
                check_depth(open.len() + 1, line)?;
                let is_list = matches!(event, Event::SequenceStart { .. });
                let value = if is_list { Value::List(Vec::new()) } else { Value::default() };
                let mut node = new(value, tag.as_deref());
                if open.last().is_some_and(|parent| matches!(parent.node.value, Value::List(_))) {
                    node.add_comments(match is_list {
                        true => comments.above_and_beside(span.start),
                        false => comments.above(span.start),
                    });
                }
                open.push(OpenNode { node, start: span.start, anchor, key: None });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(OpenNode { mut node, start, anchor, .. }) = open.pop() else { continue };
                if node.is_map() {
                    node.add_comments(comments.below(start, span.start));
                    check_keys(&node)?;
                    apply_merge_key(&mut node);
                }
                (node, anchor)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, copy(&node, line, 0)?);
        }
        match &mut open[..] {
            [top, list]
                if top.key.as_ref().is_some_and(|(key, ..)| &*key.text == streamed)
                    && list.is_plain_list() =>
            {
                progress.set(span.start.index(), length);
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
    let mut root = root.unwrap_or_default();
    root.add_comments(comments.rest());
    Ok(root)
}

impl OpenNode {
    /// Whether this is a list with no anchor, so that nothing else can refer to its items.
    fn is_plain_list(&self) -> bool {
        matches!(self.node.value, Value::List(_)) && self.anchor == 0
    }

    fn add(&mut self, mut node: Node) -> Result<(), YamlError> {
        match (&mut self.node.value, self.key.take()) {
            (Value::Map(entries), Some((key, line, comments))) => {
                if let Some(mut comments) = comments {
                    comments.add(node.take_comments());
                    node.comments = Some(comments);
                }
                entries.push((key, Node { line, ..node }));
            }
            (Value::List(items), _) => items.push(node),
            _ => match (node.comments, node.value) {
                (comments, Value::Scalar(key)) if key.text.len() <= 128 => {
                    self.key = Some((key, node.line, comments));
                }
                _ => return Err((node.line, "a key should be text of at most 128 bytes".into())),
            },
        }
        Ok(())
    }
}

/// Applies `<<: *base`, which gives a map the keys that it lacks from another map, or from a list
/// of them.
fn apply_merge_key(map: &mut Node) {
    let Value::Map(entries) = &mut map.value else { return };
    let is_map = |node: &Node| matches!(node.value, Value::Map(_));
    let is_merge = |(key, node): &(Scalar, Node)| {
        let is_list_of_maps = !node.items().is_empty() && node.items().iter().all(is_map);
        key.plain && &*key.text == "<<" && (is_map(node) || is_list_of_maps)
    };
    let Some(index) = entries.iter().position(is_merge) else { return };
    let (_, mut merged) = entries.remove(index);
    let below = merged.strip_comments();

    let mut known: FxHashSet<SmolStr> = entries.iter().map(|(key, _)| key.text.clone()).collect();
    for base in [&merged].into_iter().chain(merged.items()) {
        let lacking = base.entries().iter().filter(|(key, _)| known.insert(key.text.clone()));
        entries.extend(lacking.cloned());
    }
    map.add_comments(Comments { below, ..Comments::default() });
}

/// Spells a tag so that it can be written with no `%TAG` line above it.
fn spell(tag: &Tag) -> Box<str> {
    const ANYWHERE: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'%')
        .add(b'<')
        .add(b'>')
        .add(b'\\')
        .add(b'^')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    const OUTSIDE_BRACKETS: &AsciiSet = &ANYWHERE.add(b',').add(b'[').add(b']').add(b'!');
    let escaped = utf8_percent_encode;
    let whole = format!("{}{}", tag.handle(), tag.suffix());
    let spelt = match (whole.strip_prefix("tag:yaml.org,2002:"), whole.strip_prefix('!')) {
        (Some(name), _) if !name.is_empty() => format!("!!{}", escaped(name, OUTSIDE_BRACKETS)),
        (_, Some(name)) => format!("!{}", escaped(name, OUTSIDE_BRACKETS)),
        _ => format!("!<{}>", escaped(&whole, ANYWHERE)),
    };
    spelt.into()
}

fn check_depth(depth: usize, line: u32) -> Result<(), YamlError> {
    if depth <= MAX_DEPTH {
        Ok(())
    } else {
        Err((line, format!("it is nested deeper than {MAX_DEPTH}")))
    }
}

/// Fails if a map has a key twice.
fn check_keys(node: &Node) -> Result<(), YamlError> {
    let Value::Map(entries) = &node.value else { return Ok(()) };
    let mut seen = FxHashSet::default();
    // Most maps are so small that a linear search beats a set.
    let is_repeat = |&(index, (key, _)): &(usize, &(Scalar, Node))| match entries.len() {
        ..=16 => entries[..index].iter().any(|(earlier, _)| earlier.text == key.text),
        _ => !seen.insert(key.text.clone()),
    };
    match entries.iter().enumerate().find(is_repeat) {
        Some((_, (key, value))) => {
            Err((value.line, format!("the key `{}` is there twice", key.text)))
        }
        None => Ok(()),
    }
}

/// About how many bytes a node takes, and how deep it goes.
fn measure(node: &Node) -> (usize, usize) {
    let add = |(bytes, height): (usize, usize), child: &Node| {
        let (more, below) = measure(child);
        (bytes + more, height.max(below + 1))
    };
    let own_bytes = 2 * size_of::<Node>()
        + node.tag.as_ref().map_or(0, |tag| tag.len())
        + node.entries().iter().map(|(key, _)| key.text.len()).sum::<usize>();
    match &node.value {
        Value::Scalar(scalar) => (own_bytes + scalar.text.len(), 0),
        Value::List(items) => items.iter().fold((own_bytes, 1), add),
        Value::Map(entries) => entries.iter().map(|(_, value)| value).fold((own_bytes, 1), add),
    }
}
