//! The names that GLSL declares at its top level, so that ours can give way to a user's.

/// A name that is taken once it has been declared.
#[derive(Clone, PartialEq)]
pub(super) struct Declaration<'a> {
    pub name: &'a str,
    kind: Kind<'a>,
}

#[derive(Clone, PartialEq)]
enum Kind<'a> {
    Macro,
    /// With the types of its parameters.
    Function(Vec<&'a str>),
    /// An `in` or an `out`, whose name another stage or a vertex array goes by.
    Varying,
    Other,
}

const QUALIFIERS: [&str; 7] = ["const", "in", "out", "inout", "highp", "mediump", "lowp"];

impl Declaration<'_> {
    /// Whether one of ours must have another name for this one to compile.
    pub fn displaces(&self, ours: &Self) -> bool {
        self.name == ours.name
            && match (&self.kind, &ours.kind) {
                (Kind::Function(own), Kind::Function(other)) => own == other,
                // A user's macro is how a default of ours is set.
                (Kind::Macro, Kind::Macro) | (_, Kind::Varying) => false,
                _ => true,
            }
    }
}

/// Each name, number and sign in a line, and the spaces between them.
pub(super) fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = line.chars().next()?.len_utf8();
        let length = line.find(|letter| !is_in_a_word(letter)).unwrap_or(line.len());
        let token;
        (token, line) = line.split_at(length.max(first));
        Some(token)
    })
}

pub(super) fn is_in_a_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// What some lines declare, whichever branch of an `#if` they are in.
pub(super) fn declared<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Declaration<'a>> {
    let (mut found, mut code) = (Vec::new(), Vec::new());
    for line in lines.filter_map(|line| line.split("//").next()) {
        let own: Vec<_> = tokens(line).filter(|token| !token.trim().is_empty()).collect();
        match own[..] {
            ["#", "define", name, ..] => found.push(Declaration { name, kind: Kind::Macro }),
            ["#", ..] => {}
            _ => code.extend(own),
        }
    }

    // The members of a `uniform Block { .. }` are at the top level too, so its braces do not count.
    let (mut depth, mut statement) = (0_u32, 0);
    for (place, &token) in code.iter().enumerate() {
        let (before, after) = (&code[statement..place], &code[place + 1..]);
        match token {
            "{" if depth == 0 && before.contains(&"uniform") => statement = place + 1,
            "{" | "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.saturating_sub(1),
            "}" | ";" => {
                depth = depth.saturating_sub(u32::from(token == "}"));
                statement = place + 1;
            }
            name if depth == 0 && name.starts_with(is_in_a_word) => {
                found.extend(kind_of(before, after).map(|kind| Declaration { name, kind }));
            }
            _ => {}
        }
    }
    found
}

/// What a word declares, given the rest of its statement before it, and all the code after it.
fn kind_of<'a>(before: &[&str], after: &[&'a str]) -> Option<Kind<'a>> {
    let previous = *before.last()?;
    let follows_a_type = previous.starts_with(is_in_a_word) && !QUALIFIERS.contains(&previous);
    if !(follows_a_type || [",", "]"].contains(&previous)) || before[0] == "precision" {
        return None;
    }
    match after {
        ["(", rest @ ..] => {
            let end = rest.iter().position(|token| *token == ")")?;
            let parameters = rest[..end].split(|token| *token == ",");
            let types =
                parameters.filter_map(|words| words.iter().find(|word| !QUALIFIERS.contains(word)));
            (rest.get(end + 1) == Some(&"{")).then(|| Kind::Function(types.copied().collect()))
        }
        _ if before.contains(&"in") || before.contains(&"out") => Some(Kind::Varying),
        [";" | "=" | "," | "[", ..] if previous != "uniform" => Some(Kind::Other),
        _ => (previous == "struct").then_some(Kind::Other),
    }
}
