//! Attaches YAML comments to the values that they belong to, so that saving keeps them.
//!
//! When a value is read and removed, its comments move to its parent. So no code that reads or
//! writes a value needs to know whether it had any.

use std::collections::VecDeque;

use granit_parser::{Event, Marker};
use smol_str::SmolStr;

use super::text::Text;
use super::{Node, Value};
use crate::scene::file::values::hex_color;

/// The comments that belong to one value, each with its `#`.
#[derive(Clone, Debug, Default)]
pub(super) struct Comments {
    /// The comments on the lines before the value.
    pub above: Vec<String>,
    /// The comment at the end of the value's first line.
    pub beside: Option<String>,
    /// The comments after the last key of a map, at the same indentation.
    pub below: Vec<String>,
    /// The comments of the child values that have been removed.
    pub inner: Vec<(Step, Comments)>,
}

/// The key or the index that leads from a map or a list to one of its values.
#[derive(Clone, Debug)]
pub(super) enum Step {
    Key(SmolStr),
    Item(usize),
}

impl Comments {
    pub fn is_empty(&self) -> bool {
        self.above.is_empty()
            && self.beside.is_none()
            && self.below.is_empty()
            && self.inner.is_empty()
    }

    pub fn add(&mut self, other: Self) {
        self.above.extend(other.above);
        self.below.extend(other.below);
        self.inner.extend(other.inner);
        match self.beside {
            None => self.beside = other.beside,
            Some(_) => self.above.extend(other.beside),
        }
    }

    pub fn into_lines(self) -> Vec<String> {
        let inner = self.inner.into_iter().flat_map(|(_, comments)| comments.into_lines());
        self.above.into_iter().chain(self.beside).chain(inner).chain(self.below).collect()
    }
}

impl Node {
    pub fn has_comments(&self) -> bool {
        self.comments.is_some()
    }

    /// Takes over the comments of another version of this node, and none of its values.
    pub fn take_comments_of(&mut self, mut other: Self) {
        self.lower_comments(other.lift_comments());
    }

    pub fn without_comments(&self) -> Self {
        let mut copy = self.clone();
        copy.strip_comments();
        copy
    }

    /// Removes and returns all comments, except those that were meant as values, as in `Color:
    /// #ff8000`.
    pub(super) fn strip_comments(&mut self) -> Vec<String> {
        let (has_no_value, mut comments) = (self.text() == Some(""), self.take_comments());
        let is_color =
            |comment: &mut String| comment.split(' ').next().and_then(hex_color).is_some();
        let beside = comments.beside.take_if(|comment| has_no_value && is_color(comment));
        self.add_comments(Comments { beside, ..Comments::default() });
        let mut lines = comments.into_lines();
        match &mut self.value {
            Value::List(items) => lines.extend(items.iter_mut().flat_map(Self::strip_comments)),
            Value::Map(entries) => {
                lines.extend(entries.iter_mut().flat_map(|(_, value)| value.strip_comments()));
            }
            Value::Scalar(_) => {}
        }
        lines
    }

    pub(super) fn add_comments(&mut self, comments: Comments) {
        if !comments.is_empty() {
            self.comments.get_or_insert_default().add(comments);
        }
    }

    pub(super) fn take_comments(&mut self) -> Comments {
        self.comments.take().map(|comments| *comments).unwrap_or_default()
    }

    /// Removes and returns the comments of a node and of everything inside it.
    pub(super) fn lift_comments(&mut self) -> Comments {
        let mut comments = self.take_comments();
        let mut lift = |step: &dyn Fn() -> Step, child: &mut Self| {
            let lifted = child.lift_comments();
            if !lifted.is_empty() {
                comments.inner.push((step(), lifted));
            }
        };
        match &mut self.value {
            Value::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    lift(&|| Step::Item(index), item);
                }
            }
            Value::Map(entries) => {
                for (key, value) in entries {
                    lift(&|| Step::Key(key.text.clone()), value);
                }
            }
            Value::Scalar(_) => {}
        }
        comments
    }

    /// Puts back the comments that [`lift_comments`](Self::lift_comments) removed. A comment whose
    /// value has gone moves to the end of its parent.
    pub(super) fn lower_comments(&mut self, mut comments: Comments) {
        let mut orphaned = Vec::new();
        for (step, inner) in std::mem::take(&mut comments.inner) {
            let child = match (&step, &mut self.value) {
                (Step::Key(key), _) => self.get_mut(key),
                (Step::Item(index), Value::List(items)) => items.get_mut(*index),
                (Step::Item(_), _) => None,
            };
            match child {
                Some(child) => child.lower_comments(inner),
                None => orphaned.extend(inner.into_lines()),
            }
        }
        comments.below.splice(..0, orphaned);
        self.add_comments(comments);
    }
}

/// A line, counted from 1, and a column, counted in characters from 0.
type Position = (usize, usize);

/// The comments of a text that no value has taken yet, in order.
pub(super) struct Unclaimed(VecDeque<(Position, String)>);

impl Unclaimed {
    /// Finds every comment in a text. This is a separate pass, since a value needs the comment that
    /// follows it.
    pub fn find(text: &Text) -> Self {
        let mut found = Vec::new();
        if text.may_have_comments() {
            for (event, span) in text.events(true).map_while(Result::ok) {
                if let Event::Comment { value, .. } = event {
                    let comment = format!("#{}", text.restore(value.trim_end()));
                    found.push(((span.start.line(), span.start.col()), comment));
                }
            }
        }
        found.sort_unstable();
        Self(found.into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the comments on the lines before `marker`.
    pub fn above(&mut self, marker: Marker) -> Comments {
        let above = self.take_while(|(line, _)| line < marker.line());
        Comments { above, ..Comments::default() }
    }

    /// Takes the comments on the lines before `marker`, and the one on its line.
    pub fn above_and_beside(&mut self, marker: Marker) -> Comments {
        let above = self.above(marker);
        Comments { beside: self.take_while(|(line, _)| line == marker.line()).pop(), ..above }
    }

    /// Takes the comments before the `end` of a map that are indented at least as far as its
    /// `start`.
    pub fn below(&mut self, start: Marker, end: Marker) -> Comments {
        let below = self.take_while(|(line, column)| line < end.line() && column >= start.col());
        Comments { below, ..Comments::default() }
    }

    pub fn rest(mut self) -> Comments {
        Comments { below: self.take_while(|_| true), ..Comments::default() }
    }

    fn take_while(&mut self, belongs: impl Fn(Position) -> bool) -> Vec<String> {
        let next = || self.0.pop_front_if(|(at, _)| belongs(*at));
        std::iter::from_fn(next).map(|(_, comment)| comment).collect()
    }
}
