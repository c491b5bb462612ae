//! The lines of one shader stage, each with the file and the line that it came from.

use std::path::PathBuf;

const INCLUDE_EXTENSIONS: [&str; 2] =
    ["GL_GOOGLE_include_directive", "GL_ARB_shading_language_include"];

#[derive(Clone, Debug, Default)]
pub(super) struct StageText {
    pub version: Option<String>,
    pub lines: Vec<Line>,
    /// The `#if` branches that the next line is in, each by the index of its first line.
    pub branches: Vec<usize>,
    /// The first line that is after every `#extension`, and after the `#if` around that.
    pub end_of_extensions: usize,
    is_in_extensions: bool,
    /// Each file that has been included, and the branches that it was in.
    pub included: Vec<(PathBuf, Vec<usize>)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub text: String,
    /// An index into the source's list of files.
    pub file: usize,
    pub number: usize,
    pub is_in_a_branch: bool,
    /// Whether it is from one of the engine's includes.
    pub is_engines: bool,
}

impl StageText {
    /// Adds any line but an `#include`.
    pub fn push(&mut self, mut line: Line) {
        // Some compilers refuse what is not ASCII even in a comment, and C strings end at a 0.
        line.text = line.text.trim_end().replace(|c: char| !c.is_ascii() || c == '\0', "?");
        let is_one_of =
            |names: &[&str]| names.iter().any(|name| directive(&line.text, name).is_some());
        if is_one_of(&["elif", "else", "endif"]) {
            self.branches.pop();
        }
        if is_one_of(&["if", "ifdef", "ifndef", "elif", "else"]) {
            self.branches.push(self.lines.len());
        }
        line.is_in_a_branch = !self.branches.is_empty();

        match (directive(&line.text, "version"), directive(&line.text, "extension")) {
            (Some(version), _) => self.version = Some(version.into()),
            // The includes are in place already, and most drivers know neither of these extensions.
            (_, Some(name)) if INCLUDE_EXTENSIONS.iter().any(|known| name.starts_with(known)) => {}
            // An `#extension` must come before any code, such as an include's.
            (_, Some(_)) if self.branches.is_empty() => {
                self.lines.insert(self.end_of_extensions, line);
                self.end_of_extensions += 1;
            }
            (_, extension) => {
                self.is_in_extensions |= extension.is_some();
                self.lines.push(line);
            }
        }
        if self.branches.is_empty() && std::mem::take(&mut self.is_in_extensions) {
            self.end_of_extensions = self.lines.len();
        }
    }

    /// The index of the line that `token` is a slice of.
    pub fn line_of(&self, token: &str) -> Option<usize> {
        let holds = |line: &Line| line.text.as_bytes().as_ptr_range().contains(&token.as_ptr());
        self.lines.iter().position(holds)
    }
}

/// Replaces each `/* */` with a space and its line breaks, so that no directive is seen inside one.
pub(crate) fn without_block_comments(text: &str) -> String {
    let (mut code, mut rest) = (String::new(), text);
    while let Some(slash) = rest.find('/') {
        let (before, after) = rest.split_at(slash);
        code += before;
        let length = match after.as_bytes().get(1) {
            Some(b'/') => after.find('\n').unwrap_or(after.len()),
            Some(b'*') => after[2..].find("*/").map_or(after.len(), |end| end + 4),
            _ => 1,
        };
        let (part, later) = after.split_at(length);
        // A comment that never ends is left for the driver to report.
        if part.starts_with("/*") && part.ends_with("*/") {
            code.extend([" "].into_iter().chain(part.matches('\n')));
        } else {
            code += part;
        }
        rest = later;
    }
    code + rest
}

/// What follows `#name`, if the line is that directive.
pub(super) fn directive<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix(name)?;
    let closing_quote =
        rest.match_indices('"').nth(1).filter(|_| rest.trim_start().starts_with('"'));
    let after_quotes = closing_quote.map_or(0, |(at, _)| at);
    let comment = rest[after_quotes..].find("//").map_or(rest.len(), |at| after_quotes + at);
    let argument = &rest[..comment];
    (!rest.starts_with(char::is_alphanumeric)).then_some(argument.trim())
}
