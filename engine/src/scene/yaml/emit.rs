//! From a tree to text, laid out as the series lays it out.

use super::{Node, Scalar, Value};

/// What some YAML reader takes for a truth value or a null.
const RESERVED: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];

pub(in crate::scene) fn emit(root: &Node) -> String {
    let mut out = String::new();
    block(&mut out, root, 0);
    out
}

/// Writes a map or a list with an entry to a line. The first line is already indented.
fn block(out: &mut String, node: &Node, indent: usize) {
    let start_line = |out: &mut String, index: usize| {
        out.extend(std::iter::repeat_n(' ', if index == 0 { 0 } else { indent }))
    };
    match &node.value {
        Value::Map(entries) => {
            for (index, (key, entry)) in entries.iter().enumerate() {
                start_line(out, index);
                scalar(out, key);
                out.push(':');
                value(out, entry, indent + 2, false);
            }
        }
        _ => {
            for (index, item) in node.items().iter().enumerate() {
                start_line(out, index);
                out.push('-');
                value(out, item, indent + 2, true);
            }
        }
    }
}

/// Writes what follows a `:` or a `-`, to the end of its last line.
fn value(out: &mut String, node: &Node, indent: usize, after_dash: bool) {
    if let Some(tag) = &node.tag {
        out.extend([" ", tag]);
    }
    match &node.value {
        Value::Scalar(Scalar { text, plain: true }) if text.is_empty() => {}
        Value::Scalar(text) => {
            out.push(' ');
            scalar(out, text);
        }
        Value::Map(entries) if entries.is_empty() => out.push_str(" {}"),
        Value::List(items) if items.iter().all(is_number) => {
            let numbers: Vec<&str> = items.iter().filter_map(Node::text).collect();
            out.extend([" [", &numbers.join(", "), "]"]);
        }
        _ => {
            if after_dash && node.tag.is_none() {
                out.push(' ');
            } else {
                out.extend(["\n", &" ".repeat(indent)]);
            }
            return block(out, node, indent);
        }
    }
    out.push('\n');
}

fn is_number(node: &Node) -> bool {
    let Value::Scalar(Scalar { text, plain }) = &node.value else { return false };
    *plain && node.tag.is_none() && text.parse::<f32>().is_ok()
}

fn scalar(out: &mut String, Scalar { text, plain }: &Scalar) {
    let needs_escape = |c: char| {
        c.is_control() || ['\u{2028}', '\u{2029}', '\u{feff}', '\u{fffe}', '\u{ffff}'].contains(&c)
    };
    let only_text = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || " _-./()".contains(c))
        && !text.ends_with(' ')
        && !RESERVED.iter().any(|word| text.eq_ignore_ascii_case(word));
    // Between brackets some signs are text, but on a line of their own they would not be.
    let was_bare = *plain
        && !text.contains(needs_escape)
        && !["", "-", "?"].contains(&&**text)
        && !["|", ">", "---", "..."].iter().any(|sign| text.starts_with(sign))
        && !text.ends_with(':');
    if only_text || was_bare {
        return out.push_str(text);
    }
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            _ if needs_escape(character) => {
                out.push_str(&format!("\\u{:04x}", u32::from(character)))
            }
            _ => out.push(character),
        }
    }
    out.push('"');
}
