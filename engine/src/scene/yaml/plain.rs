//! Reading the YAML that Filbert and Hazel write: one key or item to a line, with no comments, anchors
//! or escapes. A large scene is always of that kind, and a full parser takes five times as long on it.
//!
//! It gives up at the first line that is anything else. It never says that a text is wrong.

use super::{Node, Scalar, Value};
use crate::asset::Progress;

const DEEPEST: usize = 32;

#[derive(Clone, Copy)]
struct Line<'a> {
    number: u32,
    indent: usize,
    text: &'a str,
}

struct Reader<'a> {
    rest: &'a str,
    /// `None` at the end.
    line: Option<Line<'a>>,
    lines_read: u32,
}

/// As [`parse`](super::parse) does. It may have called `take` by the time that it gives up.
pub(super) fn parse(
    text: &str,
    progress: &Progress,
    streamed: &str,
    take: &mut dyn FnMut(Node),
) -> Option<Node> {
    let mut reader = Reader { rest: text, line: None, lines_read: 0 };
    reader.advance();
    let root = reader.map(0, |reader, key| {
        if key != streamed {
            return reader.block(1);
        }
        reader.list(1, |reader, item| {
            progress.set(text.len() - reader.rest.len(), text.len());
            take(item);
        })?;
        Some(Node::list(Vec::new()))
    })?;
    reader.line.is_none().then_some(root)
}

impl Reader<'_> {
    fn advance(&mut self) {
        self.line = None;
        while self.line.is_none() && !self.rest.is_empty() {
            let end =
                memchr::memchr(b'\n', self.rest.as_bytes()).map_or(self.rest.len(), |at| at + 1);
            let (line, rest) = self.rest.split_at(end);
            let line =
                line.strip_suffix('\n').map_or(line, |it| it.strip_suffix('\r').unwrap_or(it));
            let text = trimmed(line);
            (self.rest, self.lines_read) = (rest, self.lines_read + 1);
            let indent = line.bytes().take_while(|byte| *byte == b' ').count();
            self.line =
                (!text.is_empty()).then_some(Line { number: self.lines_read, indent, text });
        }
    }

    /// The map or the list that starts on this line.
    fn block(&mut self, depth: usize) -> Option<Node> {
        let Line { number, indent, text } = self.line.filter(|_| depth < DEEPEST)?;
        if !text.starts_with("- ") {
            return self.map(indent, |reader, _| reader.block(depth + 1));
        }
        let mut items = Vec::new();
        self.list(depth, |_, item| items.push(item))?;
        Some(Node { line: number, ..Node::list(items) })
    }

    /// `inner` reads a value that is on the lines below its key.
    fn map(
        &mut self,
        indent: usize,
        mut inner: impl FnMut(&mut Self, &str) -> Option<Node>,
    ) -> Option<Node> {
        let (first, mut entries) = (self.line?.number, Vec::<(Scalar, Node)>::new());
        while let Some(line) = self.line.filter(|line| line.indent >= indent) {
            let (key, value) = key_and_value(line.text).filter(|_| line.indent == indent)?;
            if entries.len() > 256 || entries.iter().any(|(earlier, _)| earlier.text == key) {
                return None;
            }
            self.advance();
            let has_block = value.is_empty() && self.line.is_some_and(|next| next.indent > indent);
            let node = if has_block { inner(self, key)? } else { inline(value, line.number)? };
            entries.push((
                Scalar { text: key.into(), plain: true },
                Node { line: line.number, ..node },
            ));
        }
        Some(Node { line: first, ..Node::new(Value::Map(entries)) })
    }

    fn list(&mut self, depth: usize, mut take: impl FnMut(&Self, Node)) -> Option<()> {
        let indent = self.line?.indent;
        while let Some(line) = self.line.filter(|line| line.indent >= indent) {
            let text = line.text.strip_prefix("- ").filter(|_| line.indent == indent)?;
            let item = if key_and_value(text).is_some() {
                self.line = Some(Line { indent: indent + 2, text, ..line });
                self.block(depth + 1)?
            } else {
                self.advance();
                inline(trimmed(text), line.number)?
            };
            // The item is whole only if what follows is no part of it.
            self.line.is_none_or(|next| next.indent <= indent).then(|| take(self, item))?;
        }
        Some(())
    }
}

fn trimmed(text: &str) -> &str {
    let start = text.bytes().take_while(|byte| *byte == b' ').count();
    let end = text.len() - text[start..].bytes().rev().take_while(|byte| *byte == b' ').count();
    &text[start..end]
}

fn key_and_value(text: &str) -> Option<(&str, &str)> {
    let length =
        text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count();
    let value =
        text[length..].strip_prefix(':').filter(|it| it.is_empty() || it.starts_with(' '))?;
    (1..=128).contains(&length).then(|| (&text[..length], trimmed(value)))
}

/// A scalar, or a list of them in brackets.
fn inline(text: &str, line: u32) -> Option<Node> {
    let Some(inside) = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) else {
        return scalar(text, line);
    };
    let mut items = Vec::with_capacity(4);
    for item in inside.split(',').map(trimmed).filter(|_| !inside.is_empty()) {
        items.push(scalar(item, line).filter(|_| !item.is_empty())?);
    }
    Some(Node { line, ..Node::list(items) })
}

fn scalar(text: &str, line: u32) -> Option<Node> {
    let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let is_simple = match quoted {
        Some(inside) => {
            inside.bytes().all(|byte| byte >= b' ' && !matches!(byte, b'"' | b'\\' | 0x7f))
        }
        None => {
            let is_plain = |byte: u8| {
                byte.is_ascii_alphanumeric()
                    || matches!(
                        byte,
                        b' ' | b'.' | b'-' | b'_' | b'/' | b'\\' | b'+' | b'(' | b')' | 0x80..
                    )
            };
            text.bytes().all(is_plain) && text != "-" && !text.starts_with("- ")
        }
    };
    let scalar = || Scalar { text: quoted.unwrap_or(text).into(), plain: quoted.is_none() };
    is_simple.then(|| Node { line, ..Node::new(Value::Scalar(scalar())) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const TEXT: &str = "Scene: Café 1\nVersion: 1\r\nSettings:\n  Sky:\n  Path: \"a: #b\"\n\nEntities:\n  - Entity: 1\n    \
        Transform:\n      Scale: [1, -2.5e+3, x y]\n      None: []\n  - Entity: 2\n    Rows:\n      - \"#.\"\n      - a-b\n  - 7\nLast: z";

    /// With every line number.
    fn described(parse: impl FnOnce(&mut dyn FnMut(Node)) -> Option<Node>) -> Option<String> {
        let mut taken = Vec::new();
        parse(&mut |node| taken.push(node)).map(|root| format!("{root:?} {taken:?}"))
    }

    fn both(text: &str) -> [Option<String>; 2] {
        let progress = &Progress::default();
        let full =
            described(|take| super::super::parse::parse_any(text, progress, "Entities", take).ok());
        [described(|take| parse(text, progress, "Entities", take)), full]
    }

    #[test]
    fn it_reads_what_we_write() {
        let [quick, full] = both(TEXT);
        assert!(quick.is_some() && quick == full, "{quick:?}\n{full:?}");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn it_agrees_with_the_full_parser_or_gives_up(
            edits in prop::collection::vec((0..TEXT.len() - 9, 0..3_usize, "[-a :,\\[\\]\"#\n\r\t.&?]{0,2}"), 1..3),
        ) {
            let mut text = TEXT.to_owned();
            for (at, length, new) in edits {
                text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + length), &new);
            }
            let [quick, full] = both(&text);
            prop_assert!(quick.is_none() || quick == full, "{text:?}");
        }
    }
}
