//! Finds the names that some GLSL declares. It reads tokens, not a syntax tree, and takes in both
//! branches of every `#if`, since only the driver knows which one is compiled.

/// A name that is declared at the top level of a shader stage.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Declaration<'a> {
    pub name: &'a str,
    pub kind: Kind<'a>,
}

/// What a name is declared as. Each `&str` is the GLSL type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind<'a> {
    Macro,
    /// Holds a hash of the parameters' types, which tells overloads apart.
    Function(u64),
    /// A function's header with no body.
    Prototype,
    Input(&'a str),
    Output(&'a str),
    Uniform(&'a str),
    /// A uniform block, or one of its members.
    Block,
    /// A struct, a constant or a global variable.
    Other,
}

const QUALIFIERS: [&str; 10] =
    ["const", "in", "out", "inout", "uniform", "highp", "mediump", "lowp", "centroid", "flat"];

/// Splits a line into names, numbers, signs and single spaces. Joined, they are the line again.
pub(super) fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = line.chars().next()?.len_utf8();
        let length = line.find(|letter| !is_in_a_word(letter)).unwrap_or(line.len());
        let token;
        (token, line) = line.split_at(length.max(first));
        Some(token)
    })
}

pub(crate) fn is_in_a_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn is_name(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
}

/// The names in some lines of GLSL, by the part that they play.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub top_level: Vec<Declaration<'a>>,
    /// Parameters, local variables and the fields of structs.
    pub nested: Vec<&'a str>,
    /// The macros that an `#if`, `#ifdef` or `#elif` tests.
    pub switches: Vec<&'a str>,
}

impl<'a> Names<'a> {
    pub fn find(lines: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut names, mut code) = (Self::default(), Vec::new());
        // How many braces were open at each `#if` that has not ended, and how many are now.
        let (mut braces_at_ifs, mut braces) = (Vec::new(), 0_usize);
        for line in lines.into_iter().filter_map(|line| line.split("//").next()) {
            let tokens: Vec<_> = tokens(line).filter(|token| !token.trim().is_empty()).collect();
            match tokens[..] {
                ["#", "if" | "ifdef" | "ifndef", ..] => braces_at_ifs.push(braces),
                ["#", "endif", ..] => _ = braces_at_ifs.pop(),
                // Each branch may open a function of its own, which one brace after them closes.
                ["#", "elif" | "else", ..] => {
                    let at_if = braces_at_ifs.last().copied().unwrap_or(braces);
                    code.extend(std::iter::repeat_n("}", braces.saturating_sub(at_if)));
                    braces = at_if;
                }
                _ => {
                    let count =
                        |brace: &str| tokens.iter().filter(|token| **token == brace).count();
                    braces = (braces + count("{")).saturating_sub(count("}"));
                }
            }
            match tokens[..] {
                ["#", "define", name, ..] => {
                    names.top_level.push(Declaration { name, kind: Kind::Macro });
                }
                ["#", "if" | "ifdef" | "ifndef" | "elif", ref condition @ ..] => {
                    let tested =
                        condition.iter().filter(|word| is_name(word) && **word != "defined");
                    names.switches.extend(tested);
                }
                ["#", ..] => {}
                _ => code.extend(tokens),
            }
        }
        names.add_declarations(&code);
        names
    }

    fn add_declarations(&mut self, code: &[&'a str]) {
        let (mut depth, mut statement_start, mut is_in_block) = (0_u32, 0, false);
        for (index, &token) in code.iter().enumerate() {
            let (before, after) = (&code[statement_start..index], &code[index + 1..]);
            match token {
                // The members of a `uniform Block { .. }` are at the top level too.
                "{" if depth == 0 && before.contains(&"uniform") && !before.contains(&"struct") => {
                    (statement_start, is_in_block) = (index + 1, true);
                }
                "{" | "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.saturating_sub(1),
                "}" | ";" => {
                    is_in_block &= token != "}";
                    depth = depth.saturating_sub(u32::from(token == "}"));
                    statement_start = index + 1;
                }
                name if is_name(name) && depth == 0 => {
                    // `struct Lamp { .. } name;` declares a variable too.
                    let follows_struct = code[..index].ends_with(&["}"])
                        && matches!(after, [";" | "," | "[" | "=", ..]);
                    let kind =
                        top_level_kind(before, after).or(follows_struct.then_some(Kind::Other));
                    let kind = kind.map(|kind| if is_in_block { Kind::Block } else { kind });
                    self.top_level.extend(kind.map(|kind| Declaration { name, kind }));
                }
                name if is_name(name) && is_declared_here(before, after) => self.nested.push(name),
                _ => {}
            }
        }
    }

    /// The top-level declarations of one name: a function or a macro may have several.
    pub fn kinds_of(&self, name: &str) -> impl Iterator<Item = Kind<'a>> {
        self.top_level.iter().filter(move |found| found.name == name).map(|found| found.kind)
    }
}

/// Whether the word between these tokens is a new variable: `float x = ` or `, y;`.
fn is_declared_here(before: &[&str], after: &[&str]) -> bool {
    match (before, after) {
        ([.., ","], [";" | "=", ..]) => true,
        ([.., previous], [next, ..]) => {
            is_name(previous) && !["return", "else", "case"].contains(previous) && !is_name(next)
        }
        _ => false,
    }
}

/// What a word declares, given the rest of its statement before it, and all the code after it.
fn top_level_kind<'a>(before: &[&'a str], after: &[&'a str]) -> Option<Kind<'a>> {
    let previous = *before.last()?;
    if after.first() == Some(&"{") {
        return match previous {
            "struct" => Some(Kind::Other),
            "uniform" => Some(Kind::Block),
            _ => None,
        };
    }
    let follows_a_type = is_name(previous) && !QUALIFIERS.contains(&previous);
    if !(follows_a_type || [",", "]"].contains(&previous))
        || ["precision", "invariant"].contains(&before[0])
    {
        return None;
    }
    // The type is the word after the last qualifier.
    let type_name = || before.rsplit(|word| QUALIFIERS.contains(word)).next()?.first().copied();
    match after {
        ["(", rest @ ..] => {
            let end = rest.iter().position(|token| *token == ")")?;
            match *rest.get(end + 1)? {
                "{" => Some(Kind::Function(signature(&rest[..end]))),
                ";" if follows_a_type => Some(Kind::Prototype),
                _ => None,
            }
        }
        [";" | "=" | "," | "[", ..] if before.contains(&"in") => type_name().map(Kind::Input),
        [";" | "=" | "," | "[", ..] if before.contains(&"out") => type_name().map(Kind::Output),
        [";" | "=" | "," | "[", ..] if before.contains(&"uniform") => {
            type_name().map(Kind::Uniform)
        }
        [";" | "=" | "," | "[", ..] => Some(Kind::Other),
        _ => None,
    }
}

fn signature(parameters: &[&str]) -> u64 {
    let types = parameters
        .split(|token| *token == ",")
        .filter_map(|words| words.iter().find(|word| !QUALIFIERS.contains(word)))
        .filter(|word| **word != "void");
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, types.collect::<Vec<_>>())
}
