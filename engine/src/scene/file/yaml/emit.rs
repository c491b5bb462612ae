//! Writes a YAML tree as text, laid out as Hazel lays it out.

use super::comments::Comments;
use super::{Node, Scalar, Value};

/// The words that some YAML readers take for a boolean or a null.
const RESERVED: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

/// Writes `root`, with `items` as the list under its key `streamed`, so that they are never all in
/// memory at once. Writing stops soon after the text is longer than `max_bytes`.
pub(crate) fn emit(
    root: &Node,
    streamed: &str,
    items: impl Iterator<Item = Node>,
    max_bytes: usize,
) -> String {
    let mut emitter = Emitter { out: String::new(), dashes: 0, max_bytes };
    let mut items = items.peekable();
    let comments = placed_comments(root);
    emitter.comments(&comments.above, 0);
    emitter.comments(comments.beside.as_slice(), 0);
    for (key, node) in root.entries() {
        if &*key.text != streamed || items.peek().is_none() {
            emitter.entry(key, node, 0);
            continue;
        }
        let comments = placed_comments(node);
        emitter.key(key, &comments, 0);
        emitter.end_line(&comments);
        while let Some(item) = items.next_if(|_| !emitter.is_full()) {
            emitter.item(&item, 2);
        }
    }
    emitter.comments(&comments.below, 0);
    emitter.out
}

struct Emitter {
    out: String,
    /// How many list items start on the next line.
    dashes: usize,
    max_bytes: usize,
}

impl Emitter {
    fn is_full(&self) -> bool {
        self.out.len() > self.max_bytes
    }

    /// Writes a map or a list with an entry to a line.
    fn block(&mut self, node: &Node, indent: usize) {
        for (key, entry) in node.entries() {
            self.entry(key, entry, indent);
        }
        for item in node.items() {
            self.item(item, indent);
        }
    }

    fn entry(&mut self, key: &Scalar, node: &Node, indent: usize) {
        if !self.is_full() {
            let comments = placed_comments(node);
            self.key(key, &comments, indent);
            self.value(node, &comments, indent + 2);
        }
    }

    fn key(&mut self, key: &Scalar, comments: &Comments, indent: usize) {
        self.comments(&comments.above, indent);
        self.start_line(indent);
        self.scalar(key);
        self.out.push(':');
    }

    fn item(&mut self, node: &Node, indent: usize) {
        if self.is_full() {
            return;
        }
        let mut comments = placed_comments(node);
        // Beside a dash or a tag, a comment would be read back as one from above.
        comments.above.extend(comments.beside.take_if(|_| is_block(node)));
        self.comments(&comments.above, indent);
        if is_block(node) && node.tag.is_none() {
            // Its first entry goes on the line of its dash.
            self.dashes += 1;
            self.block(node, indent + 2);
            self.comments(&comments.below, indent + 2);
        } else {
            self.start_line(indent);
            self.out.push('-');
            self.value(node, &comments, indent + 2);
        }
    }

    /// Writes what follows a `:` or a `-`, to the end of its last line.
    fn value(&mut self, node: &Node, comments: &Comments, indent: usize) {
        if let Some(tag) = &node.tag {
            self.out.extend([" ", tag]);
        }
        match &node.value {
            _ if is_block(node) => {}
            Value::Scalar(Scalar { text, plain: true }) if text.is_empty() => {}
            Value::Scalar(text) => {
                self.out.push(' ');
                self.scalar(text);
            }
            Value::Map(_) => self.out.push_str(" {}"),
            Value::List(items) => {
                let numbers: Vec<&str> = items.iter().filter_map(Node::text).collect();
                self.out.extend([" [", &numbers.join(", "), "]"]);
            }
        }
        self.end_line(comments);
        if is_block(node) {
            self.block(node, indent);
        }
        self.comments(&comments.below, indent);
    }

    fn start_line(&mut self, indent: usize) {
        self.out.extend(std::iter::repeat_n(' ', indent - 2 * self.dashes));
        self.out.extend(std::iter::repeat_n("- ", std::mem::take(&mut self.dashes)));
    }

    fn end_line(&mut self, comments: &Comments) {
        if let Some(comment) = &comments.beside {
            self.out.extend([" ", comment]);
        }
        self.out.push('\n');
    }

    fn comments(&mut self, lines: &[String], indent: usize) {
        for line in lines {
            self.out.extend([&" ".repeat(indent - 2 * self.dashes), line, "\n"]);
        }
    }

    fn scalar(&mut self, scalar: &Scalar) {
        if is_bare(scalar) {
            return self.out.push_str(&scalar.text);
        }
        self.out.push('"');
        for character in scalar.text.chars() {
            match character {
                '"' | '\\' => self.out.extend(['\\', character]),
                '\n' => self.out.push_str("\\n"),
                _ if needs_escape(character) => {
                    self.out.push_str(&format!("\\u{:04x}", u32::from(character)))
                }
                _ => self.out.push(character),
            }
        }
        self.out.push('"');
    }
}

/// A value's comments, each where it will be found again when the file is read.
fn placed_comments(node: &Node) -> Comments {
    let Comments { mut above, beside, mut below, inner } =
        node.comments.as_deref().cloned().unwrap_or_default();
    below.splice(..0, inner.into_iter().flat_map(|(_, taken)| taken.into_lines()));
    if !is_block(node) {
        let of_numbers = node.items().iter().filter_map(|number| number.comments.clone());
        above.extend(of_numbers.flat_map(|comments| comments.into_lines()));
    }
    // Only a map's keys show how far its last comments are indented.
    if node.entries().is_empty() {
        above.append(&mut below);
    }
    Comments { above, beside, below, inner: Vec::new() }
}

/// Whether a node is written in block style, on lines of its own. A list of numbers goes between
/// brackets.
fn is_block(node: &Node) -> bool {
    !node.entries().is_empty() || !node.items().iter().all(is_number)
}

fn is_number(node: &Node) -> bool {
    let Value::Scalar(Scalar { text, plain }) = &node.value else { return false };
    *plain && node.tag.is_none() && text.parse::<f32>().is_ok()
}

fn needs_escape(character: char) -> bool {
    character.is_control()
        || ['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'].contains(&character)
}

/// Whether a scalar is written without quotes.
pub(super) fn is_bare(Scalar { text, plain }: &Scalar) -> bool {
    let only_text = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || " _-./()".contains(c))
        && !text.ends_with(' ')
        && !RESERVED.iter().any(|word| text.eq_ignore_ascii_case(word));
    // Some signs are plain text between brackets, but would not be on a line of their own.
    let was_bare = *plain
        && !text.contains(needs_escape)
        && !["", "-", "?"].contains(&&**text)
        && !["|", ">", "%", "---", "..."].iter().any(|sign| text.starts_with(sign))
        && !text.ends_with(':');
    only_text || was_bare
}
