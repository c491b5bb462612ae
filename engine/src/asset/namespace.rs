//! Keeps the names in the engine's includes out of a user's way. GLSL has no namespaces, so this
//! does their job with one rule:
//!
//! Every name `X` of the engine has a long form, `filbert_X`, which always means the engine's. The
//! includes are written with the short form. If the user's shader declares an `X` of its own, the
//! driver is given the long form in their place.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::declarations::{Declaration, Kind, Names, tokens};
use super::namespace_edits::Edits;
use super::stage_text::StageText;

/// The start of a name's long form. Macros may have it in capitals.
pub(crate) const LONG_PREFIX: &str = "filbert_";

#[derive(Clone, Debug, Default)]
pub(super) struct Namespace {
    /// Every name that the includes declare at any depth, apart from those that must not change:
    /// switches, inputs and outputs.
    private: Arc<FxHashSet<String>>,
    /// The switches, inputs and outputs.
    fixed: Arc<FxHashSet<String>>,
    /// For each stage, the engine's names that take their long form.
    renamed: Vec<Vec<String>>,
}

/// What the engine and the user each declare in one stage.
pub(super) struct StageNames<'a> {
    pub engine: Names<'a>,
    pub user: Names<'a>,
}

impl Namespace {
    /// Finds the names that clash, and adds to each stage the lines that resolving them needs.
    pub fn new(stages: &mut [StageText]) -> Self {
        let names: Vec<StageNames> = stages.iter().map(StageNames::find).collect();
        let mut namespace = Self::of_engine(&names);

        // The stages must agree on a uniform, a struct or a varying, so those change in all.
        let shared: Vec<&str> = (names.iter())
            .flat_map(|stage| stage.user.top_level.iter().map(move |user| (stage, user)))
            .filter(|(stage, user)| clashes_in_program(user, stage, &names))
            .map(|(_, user)| user.name)
            .collect();
        let mut edits = Vec::new();
        for (text, stage) in stages.iter().zip(&names) {
            let mut renamed = stage.local_clashes(text, &namespace);
            renamed.extend(shared.iter().filter(|name| stage.engine.kinds_of(name).count() > 0));
            renamed.sort_unstable();
            renamed.dedup();
            edits.push(Edits::new(text, stage, &renamed));
            namespace.renamed.push(renamed.into_iter().map(String::from).collect());
        }
        for (text, edits) in stages.iter_mut().zip(edits) {
            edits.apply(text);
        }
        namespace
    }

    fn of_engine(stages: &[StageNames]) -> Self {
        let (mut private, mut fixed) = (FxHashSet::default(), FxHashSet::default());
        for StageNames { engine, .. } in stages {
            private.extend(engine.nested.iter().map(|name| name.to_string()));
            fixed.extend(engine.switches.iter().map(|name| name.to_string()));
            for Declaration { name, kind } in &engine.top_level {
                match kind {
                    Kind::Input(_) | Kind::Output(_) => fixed.insert(name.to_string()),
                    _ => private.insert(name.to_string()),
                };
            }
        }
        private.retain(|name| !fixed.contains(name) && name != "main");
        Self { private: Arc::new(private), fixed: Arc::new(fixed), renamed: Vec::new() }
    }

    /// Makes room for a macro that is defined above all of the code.
    pub fn add_macro(&mut self, definition: &str) {
        if let Some(name) = tokens(definition).next().filter(|name| self.private.contains(*name)) {
            for renamed in &mut self.renamed {
                renamed.push(name.into());
            }
        }
    }

    /// Whether the user has taken this name, so that the engine's goes by its long form.
    pub fn is_renamed(&self, name: &str) -> bool {
        self.renamed.iter().flatten().any(|renamed| renamed == name)
    }

    /// A line of a stage as the driver gets it.
    pub fn resolve<'a>(&self, stage: usize, line: &'a str, is_engines: bool) -> Cow<'a, str> {
        let renamed = &self.renamed[stage];
        let may_change = match is_engines {
            true => !renamed.is_empty(),
            false => line.contains(LONG_PREFIX) || line.contains("FILBERT_"),
        };
        if !may_change {
            return line.into();
        }
        let resolved = tokens(line).map(|token| {
            let name = if is_engines { Some(token) } else { self.short_form(token) };
            match name {
                Some(name) if renamed.iter().any(|other| other == name) => [LONG_PREFIX, name],
                Some(name) => ["", name],
                None => ["", token],
            }
        });
        resolved.flatten().collect()
    }

    /// The engine's name that a long form stands for. The long form may leave out a `v_` or a `u_`.
    fn short_form(&self, token: &str) -> Option<&str> {
        let rest = token.strip_prefix(LONG_PREFIX).or(token.strip_prefix("FILBERT_"))?;
        let candidates = ["", "v_", "u_"].map(|start| format!("{start}{rest}"));
        let known = |name: &String| self.private.get(name).or(self.fixed.get(name));
        candidates.iter().find_map(known).map(String::as_str)
    }
}

/// Whether a user's declaration in `stage` clashes with a name that all stages must agree on.
fn clashes_in_program(user: &Declaration, stage: &StageNames, all: &[StageNames]) -> bool {
    let in_any_stage = || all.iter().flat_map(|stage| stage.engine.kinds_of(user.name));
    let in_this_stage = || stage.engine.kinds_of(user.name);
    // An input that the engine does not write comes from the user or from a vertex array, by name.
    let is_input = |kind: Kind| matches!(kind, Kind::Input(_));
    let is_output = |kind: Kind| matches!(kind, Kind::Output(_));
    if in_any_stage().any(is_input) && !in_any_stage().any(is_output) {
        return false;
    }
    match user.kind {
        Kind::Macro | Kind::Prototype => false,
        Kind::Input(_) => in_this_stage().any(|kind| !is_input(kind) && kind != Kind::Macro),
        // A varying is the user's own if the user declares both of its ends.
        Kind::Output(_) if in_this_stage().all(is_output) => {
            let is_read = all.iter().any(|stage| stage.user.kinds_of(user.name).any(is_input));
            in_this_stage().count() > 0 && is_read
        }
        // Two stages may share a uniform, if it has one type and is in no block.
        Kind::Uniform(_) | Kind::Block if in_this_stage().count() == 0 => {
            in_any_stage().any(|kind| {
                kind == Kind::Block || matches!(kind, Kind::Uniform(_)) && kind != user.kind
            })
        }
        _ => in_this_stage().any(|kind| !matches!(kind, Kind::Function(_) | Kind::Macro)),
    }
}

impl<'a> StageNames<'a> {
    fn find(text: &'a StageText) -> Self {
        let lines = |is_engines: bool| {
            let lines = text.lines.iter().filter(move |line| line.is_engines == is_engines);
            lines.map(|line| line.text.as_str())
        };
        Self { engine: Names::find(lines(true)), user: Names::find(lines(false)) }
    }

    /// The clashes that concern this stage alone: those with a function or a macro.
    fn local_clashes(&self, text: &StageText, namespace: &Namespace) -> Vec<&'a str> {
        let last_of_engine = text.lines.iter().rposition(|line| line.is_engines);
        let clashes = |user: &&Declaration| {
            let mut engines = self.engine.kinds_of(user.name);
            match user.kind {
                // A macro replaces even the local names in the code below it.
                Kind::Macro => {
                    namespace.private.contains(user.name)
                        && (engines.next().is_some() || text.line_of(user.name) < last_of_engine)
                }
                // Functions with different parameters are overloads.
                Kind::Function(_) => engines.any(|kind| kind == user.kind || kind == Kind::Macro),
                Kind::Prototype => false,
                // A vertex decoder's attribute may have the name of a macro that stands in for one.
                Kind::Input(_) => engines.any(|kind| matches!(kind, Kind::Function(_))),
                _ => engines.any(|kind| matches!(kind, Kind::Function(_) | Kind::Macro)),
            }
        };
        self.user.top_level.iter().filter(clashes).map(|user| user.name).collect()
    }
}
