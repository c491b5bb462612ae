//! Telling a misspelt name from one that the compiler has removed.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::Shader;
use crate::asset::ShaderSource;
use crate::mistake;

pub(super) struct Spelling {
    /// Every identifier in the shader's text.
    words: FxHashSet<Box<str>>,
    /// The input names that have been checked already, so that each gets at most one warning.
    checked: RefCell<FxHashSet<Box<str>>>,
}

impl Spelling {
    pub fn new(source: &ShaderSource) -> Self {
        let words: FxHashSet<&str> =
            source.stages().iter().flat_map(|&stage| source.words(stage)).collect();
        Self { words: words.into_iter().map(Box::from).collect(), checked: RefCell::default() }
    }
}

impl Shader {
    /// Logs a warning about an input, unless that input has been checked or warned of already.
    pub(crate) fn warn_once(&self, name: &str, warning: impl std::fmt::Display) {
        if self.spelling.checked.borrow_mut().insert(name.into()) {
            mistake::warn(warning);
        }
    }

    /// Warns that `name` is probably misspelt, if it is nowhere in the shader's text. Call this for
    /// an input that the linked program lacks.
    pub(crate) fn check_spelling(&self, name: &str) {
        let Spelling { words, checked } = &self.spelling;
        if checked.borrow().contains(name) {
            return;
        }
        checked.borrow_mut().insert(name.into());
        let is_name = |part: &&str| part.starts_with(|c: char| !c.is_ascii_digit());
        let mut parts = name.split(['.', '[', ']']).filter(is_name);
        let Some(unknown) = parts.find(|part| !words.contains(*part)) else { return };

        let distance =
            |word: &str| strsim::osa_distance(&word.to_lowercase(), &unknown.to_lowercase());
        let nearest = words.iter().map(|word| (distance(word), word)).min();
        let advice = match nearest {
            Some((distance, word)) if distance <= 2 && 2 * distance < unknown.len() => {
                format!(": did you mean `{word}`?")
            }
            _ => String::new(),
        };
        mistake::warn(format_args!("{} has no `{unknown}`, so it was not set{advice}", self.name));
    }
}
