//! The lines that are added to a shader stage, or taken out of it, so that a user's declarations and
//! the engine's can stand side by side. `namespace.rs` decides which names are renamed.

use super::declarations::{Declaration, Kind, Names};
use super::namespace::{LONG_PREFIX, StageNames};
use super::stage_text::{Line, StageText};

#[derive(Default)]
pub(super) struct Edits {
    /// Each new line, and the index of the line that it goes before.
    insert: Vec<(usize, String)>,
    replace: Vec<(usize, String)>,
}

impl Edits {
    pub fn new(text: &StageText, names: &StageNames, renamed: &[&str]) -> Self {
        let mut edits = Self::default();
        for name in renamed.iter().filter(|name| names.engine.kinds_of(name).count() > 0) {
            // Only the driver knows whether a branch is compiled. A test such as `#ifndef PI` would
            // see the alias.
            let is_certain = |line: usize| !text.lines[line].is_in_a_branch;
            if !lines_declaring(name, text, names).any(is_certain)
                && !names.user.switches.contains(name)
            {
                edits.alias_until_declared(name, text, names);
            }
        }
        edits.drop_repeats(text, names, renamed);
        edits.declare_time(text, names);
        edits
    }

    pub fn apply(mut self, text: &mut StageText) {
        for (index, replacement) in self.replace {
            text.lines[index].text = replacement;
        }
        self.insert.sort_by_key(|(index, _)| *index);
        for (index, line) in self.insert.into_iter().rev() {
            text.lines.insert(index, Line { text: line, number: 1, ..Line::default() });
        }
    }

    /// Makes a name mean the engine's, up to the first declaration of the user's that is compiled.
    fn alias_until_declared(&mut self, name: &str, text: &StageText, names: &StageNames) {
        self.insert.push((text.end_of_extensions, format!("#define {name} {LONG_PREFIX}{name}")));
        self.insert.extend(
            lines_declaring(name, text, names).map(|line| (line, format!("#undef {name}"))),
        );
    }

    /// `in vec3 v_Normal;` after an include that has it only says the same again, so it is dropped.
    /// So is a uniform that two of the user's files declare alike.
    fn drop_repeats(&mut self, text: &StageText, names: &StageNames, renamed: &[&str]) {
        let line_of = |found: &Declaration| text.line_of(found.name).unwrap_or(0);
        let is_certain = |found: &&Declaration| !text.lines[line_of(found)].is_in_a_branch;
        let is_repeat = |user: &Declaration, line: usize| {
            let same_name = |found: &&Declaration| found.name == user.name;
            let mut engines = names.engine.top_level.iter().filter(same_name).filter(is_certain);
            let mut users = names.user.top_level.iter().filter(same_name).filter(is_certain);
            match user.kind {
                Kind::Input(_) | Kind::Output(_) if !renamed.contains(&user.name) => {
                    engines.any(|found| {
                        found == user || found.kind == Kind::Macro && line_of(found) < line
                    })
                }
                Kind::Uniform(_) => users.any(|found| {
                    let earlier = line_of(found);
                    found == user
                        && earlier < line
                        && text.lines[earlier].file != text.lines[line].file
                }),
                _ => false,
            }
        };
        for user in &names.user.top_level {
            let is_interface =
                matches!(user.kind, Kind::Input(_) | Kind::Output(_) | Kind::Uniform(_));
            let Some(line) =
                is_interface.then(|| line_of(user)).filter(|line| is_repeat(user, *line))
            else {
                continue;
            };
            let is_kept = |statement: &&str| match &Names::find([*statement]).top_level[..] {
                [only] => !is_repeat(only, line),
                _ => true,
            };
            self.replace
                .push((line, text.lines[line].text.split_inclusive(';').filter(is_kept).collect()));
        }
    }

    /// `u_Time` needs no declaration, and works above one too.
    fn declare_time(&mut self, text: &StageText, names: &StageNames) {
        let Some(first_use) = text.lines.iter().position(|line| line.text.contains("u_Time"))
        else {
            return;
        };
        match lines_declaring("u_Time", text, names).next() {
            None => self.insert.push((text.end_of_extensions, "uniform float u_Time;".into())),
            Some(line) if text.lines[first_use].file != text.lines[line].file => {
                self.insert
                    .push((text.end_of_extensions, format!("uniform float {LONG_PREFIX}u_Time;")));
                self.alias_until_declared("u_Time", text, names);
            }
            Some(_) => {}
        }
    }
}

/// The index of each line in which the user declares a name.
fn lines_declaring(
    name: &str,
    text: &StageText,
    names: &StageNames,
) -> impl Iterator<Item = usize> {
    let declarations = names.user.top_level.iter().filter(move |user| user.name == name);
    declarations.filter_map(|user| text.line_of(user.name))
}
