//! Prepares a file's text for the parser. People save some forms that strict YAML would misread.

use std::borrow::Cow;

use granit_parser::{Event, Options, Parser, ScanError, Span};

/// Stands in for a lone dash during parsing. Unicode reserves this character for a program's own
/// use.
const LONE_DASH: &str = "\u{fdd0}";

pub(super) struct Text<'a> {
    text: Cow<'a, str>,
    has_lone_dashes: bool,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut text = Cow::from(text);
        // CRLF line ends that were converted a second time are still one line end each.
        if text.contains("\r\r\n") {
            text = text.replace("\r\r\n", "\n").into();
        }
        // In a block scalar, YAML would take a tab on a blank line for bad indentation.
        let is_blank = |line: &str| line.contains('\t') && line.trim().is_empty();
        if text.contains('\t') && text.lines().any(is_blank) {
            let lines = text.lines().map(|line| if is_blank(line) { "" } else { line });
            text = lines.flat_map(|line| [line, "\n"]).collect::<String>().into();
        }
        // YAML 1.2 forbids `{Letter: -}`, which most readers take. So such a dash is hidden.
        let is_lone = |at: &usize| {
            text[at + 1..].starts_with([',', ']', '}'])
                && text[..*at].ends_with([' ', '\t', '\r', '\n', ',', '[', '{'])
        };
        let dashes: Vec<usize> =
            memchr::memchr_iter(b'-', text.as_bytes()).filter(is_lone).collect();
        if dashes.is_empty() || text.contains(LONE_DASH) {
            return Self { text, has_lone_dashes: false };
        }
        let (mut hidden, mut start) = (String::new(), 0);
        for dash in dashes {
            hidden.extend([&text[start..dash], LONE_DASH]);
            start = dash + 1;
        }
        hidden.push_str(&text[start..]);
        Self { text: hidden.into(), has_lone_dashes: true }
    }

    pub fn may_have_comments(&self) -> bool {
        self.text.contains('#')
    }

    pub fn events(
        &self,
        with_comments: bool,
    ) -> impl Iterator<Item = Result<(Event<'_>, Span), ScanError>> {
        let mut options = Options::default();
        options.emit_comments = with_comments;
        // Whole entities get commented out.
        options.max_buffered_comment_events = usize::MAX;
        Parser::new_from_str_with_options(&self.text, options)
    }

    /// Puts the hidden dashes back into a scalar or a comment.
    pub fn restore<'b>(&self, parsed: &'b str) -> Cow<'b, str> {
        if self.has_lone_dashes { parsed.replace(LONE_DASH, "-").into() } else { parsed.into() }
    }
}
