//! Comments. The parser skips them, so they are found in what lies between its scalars.

use std::collections::VecDeque;
use std::iter::Peekable;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

/// The comments that belong to one value, each with its `#`.
#[derive(Clone, Debug, Default)]
pub(super) struct Comments {
    /// On the lines before it.
    pub above: Vec<String>,
    /// At the end of its first line.
    pub beside: Option<String>,
    /// After the last key of a map, and as far in.
    pub below: Vec<String>,
}

impl Comments {
    pub fn is_empty(&self) -> bool {
        self.above.is_empty() && self.beside.is_none() && self.below.is_empty()
    }

    pub fn add(&mut self, other: Self) {
        self.above.extend(other.above);
        self.below.extend(other.below);
        match self.beside {
            None => self.beside = other.beside,
            Some(_) => self.above.extend(other.beside),
        }
    }

    pub fn into_lines(self) -> impl Iterator<Item = String> {
        self.above.into_iter().chain(self.beside).chain(self.below)
    }
}

/// A line, counted from 1, and a column, counted in characters from 0.
type Place = (usize, usize);

fn place(marker: Marker) -> Place {
    (marker.line(), marker.col())
}

/// The comments of a text that no value has taken yet, in order.
pub(super) struct Unclaimed<'a>(VecDeque<(Place, &'a str)>);

impl<'a> Unclaimed<'a> {
    pub fn find(text: &'a str) -> Self {
        let mut found = VecDeque::<(Place, &str)>::new();
        // This is a whole parse of its own, so it goes no further than a comment could start.
        let Some(last) = text.rfind('#') else { return Self(found) };
        let mut characters = places(&text[..=last]).peekable();
        let mut look_at = |(at, offset, character): (Place, usize, char)| {
            let is_in_comment = found.back().is_some_and(|((line, _), _)| *line == at.0);
            // Outside a scalar, only a tag or an anchor can have a `#` that starts no comment.
            let follows_word = text[..offset].ends_with(|c: char| !c.is_ascii_whitespace());
            if character == '#' && !follows_word && !is_in_comment {
                let comment = text[offset..].split(['\n', '\r']).next().unwrap_or_default();
                found.push_back((at, comment.trim_end()));
            }
        };

        for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
            let Event::Scalar(value, style, ..) = event else { continue };
            let is_quoted = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
            if value.is_empty() && !is_quoted {
                continue;
            }
            while let Some(next) = characters.next_if(|(at, ..)| *at < place(span.start)) {
                look_at(next);
            }
            let Some(&(_, start, _)) = characters.peek() else { break };
            let start = start + properties_length(&text[start..]);
            while let Some(next) = characters.next_if(|&(_, offset, _)| offset < start) {
                look_at(next);
            }
            // The span of a quoted scalar runs on over the comment beside it.
            if is_quoted {
                skip_quoted(&mut characters);
            } else {
                while characters.next_if(|(at, ..)| *at < place(span.end)).is_some() {}
            }
        }
        characters.for_each(look_at);
        Self(found)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those on the lines before `marker`.
    pub fn above(&mut self, marker: Marker) -> Comments {
        let above = self.take_while(|(line, _)| line < marker.line());
        Comments { above, ..Comments::default() }
    }

    /// The same, and the one on its line.
    pub fn above_and_beside(&mut self, marker: Marker) -> Comments {
        let above = self.above(marker);
        Comments { beside: self.take_while(|(line, _)| line == marker.line()).pop(), ..above }
    }

    /// Those before the `end` of a map that are as far in as its `start`.
    pub fn below(&mut self, start: Marker, end: Marker) -> Comments {
        let below = self.take_while(|(line, column)| line < end.line() && column >= start.col());
        Comments { below, ..Comments::default() }
    }

    pub fn rest(mut self) -> Comments {
        Comments { below: self.take_while(|_| true), ..Comments::default() }
    }

    fn take_while(&mut self, belongs: impl Fn(Place) -> bool) -> Vec<String> {
        let next = || self.0.pop_front_if(|(at, _)| belongs(*at));
        std::iter::from_fn(next).map(|(_, comment)| comment.to_owned()).collect()
    }
}

/// Each character, with its place and its offset in bytes.
fn places(text: &str) -> impl Iterator<Item = (Place, usize, char)> {
    let (mut line, mut column, mut previous) = (1, 0, '\n');
    text.char_indices().map(move |(offset, character)| {
        let at = (line, column);
        match (previous, character) {
            ('\r', '\n') => {}
            (_, '\r' | '\n') => (line, column) = (line + 1, 0),
            _ => column += 1,
        }
        previous = character;
        (at, offset, character)
    })
}

/// The bytes of the tag and the anchor that a scalar's span starts with, and of any comments after
/// them.
fn properties_length(span: &str) -> usize {
    let mut rest = span;
    let mut has_any = false;
    while rest.starts_with(['!', '&']) || has_any && rest.starts_with('#') {
        let ends: &[char] =
            if rest.starts_with('#') { &['\r', '\n'] } else { &[' ', '\t', '\r', '\n'] };
        rest = rest[rest.find(ends).unwrap_or(rest.len())..].trim_ascii_start();
        has_any = true;
    }
    span.len() - rest.len()
}

/// From an opening quote to just past its closing one.
fn skip_quoted(characters: &mut Peekable<impl Iterator<Item = (Place, usize, char)>>) {
    let Some((.., quote)) = characters.next() else { return };
    while let Some((.., character)) = characters.next() {
        if quote == '"' && character == '\\' {
            characters.next();
        } else if character == quote && characters.next_if(|next| next.2 == '\'').is_none() {
            return;
        }
    }
}
