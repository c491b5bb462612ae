//! Splits OBJ and MTL text into statements, words and numbers, whichever program wrote it.

use std::borrow::Cow;

/// One statement, which a backslash may have spread over several lines.
pub(super) struct Statement<'a> {
    /// The line on which the statement starts, counted from 1.
    pub line: usize,
    pub text: Cow<'a, str>,
}

impl Statement<'_> {
    /// Splits the statement into its keyword and the rest.
    pub fn split(&self) -> (&str, &str) {
        // DOS ended a file with Ctrl-Z, and joining files leaves byte order marks in the middle.
        let text = self.text.trim_matches(|c: char| c <= ' ' || c == '\u{feff}');
        let (keyword, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        (keyword, rest.trim_start())
    }
}

/// An iterator over the statements of a text.
pub(super) struct Statements<'a> {
    text: &'a str,
    position: usize,
    line: usize,
}

impl<'a> Statements<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0, line: 0 }
    }

    /// The text that has not been read yet.
    pub fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.position..]
    }

    /// Passes over one line of this length, and returns its number and its text.
    pub fn skip_line(&mut self, length: usize) -> (usize, &'a str) {
        self.position += length;
        self.line += 1;
        (self.line, &self.text[self.position - length..self.position])
    }

    /// The next line, ended by LF, CRLF or a lone CR.
    fn next_line(&mut self) -> &'a str {
        let rest = &self.text[self.position..];
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let ending = if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        self.position = self.text.len().min(self.position + length + ending);
        self.line += 1;
        &rest[..length]
    }
}

impl<'a> Iterator for Statements<'a> {
    type Item = Statement<'a>;

    fn next(&mut self) -> Option<Statement<'a>> {
        self.rest().first()?;
        let mut text = Cow::from(self.next_line());
        let line = self.line;
        while let Some(kept) = continued(&text) {
            text.to_mut().replace_range(kept.., " ");
            text.to_mut().push_str(self.next_line());
        }
        Some(Statement { line, text })
    }
}

/// The offset of the final backslash, if the statement continues on the next line. Only lists of
/// numbers can continue: a comment or a name may end in that byte by chance, as Shift-JIS text and
/// Windows folders do.
fn continued(text: &str) -> Option<usize> {
    let kept = text.trim_ascii_end().strip_suffix('\\')?;
    let keyword = kept.split_ascii_whitespace().next()?;
    let last_line = &kept[kept.floor_char_boundary(kept.len().saturating_sub(256))..];
    let numbers = ["v", "vt", "vn", "f", "l", "p"].contains(&keyword) && !last_line.contains(" #");
    numbers.then_some(kept.len())
}

/// The words before any comment. The `#` in `1.#QNAN` does not start a comment.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let comment = text.match_indices('#').find(|(at, _)| {
        let is_nan =
            ["#QNAN", "#SNAN", "#IND", "#INF"].iter().any(|nan| text[*at..].starts_with(nan));
        !(is_nan && text[..*at].ends_with('.'))
    });
    text[..comment.map_or(text.len(), |(at, _)| at)].split_whitespace()
}

/// Reads a number with a decimal point or comma, or any C library's spelling of "not a number".
pub(super) fn number(word: &str) -> Option<f32> {
    let not_a_number = || (word.contains(".#") || word.contains("nan(")).then_some(f32::NAN);
    word.parse().ok().or_else(|| word.replacen(',', ".", 1).parse().ok()).or_else(not_a_number)
}
