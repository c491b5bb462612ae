//! Warnings about what a scene file says but probably does not mean. Each has a line number and a
//! suggested fix.

use std::f32::consts::{PI, TAU};
use std::path::Path;

use rustc_hash::FxHashMap;

use super::yaml::Node;
use crate::asset::AssetError;
use crate::scene::reflect::Registry;
use crate::scene::{Component, ComponentKind, Field, SceneSettings, Tag, Transform};
use crate::spec::Color;

const MAX_WARNINGS: usize = 100;
/// Keys that other engines use, each with our key for the same thing.
const SYNONYMS: [(&str, &str); 5] = [
    ("position", "translation"),
    ("location", "translation"),
    ("name", "tag"),
    ("id", "entity"),
    ("fieldofview", "perspectivefov"),
];

/// The warnings about one file, each with the first line that caused it.
#[derive(Default)]
pub(super) struct FileWarnings(FxHashMap<String, u32>);

impl FileWarnings {
    pub fn add(&mut self, line: u32, warning: String) {
        if self.0.len() < MAX_WARNINGS {
            self.0.entry(warning).or_insert(line);
        }
    }

    pub fn into_warnings(self, path: &Path) -> impl Iterator<Item = String> {
        let mut warnings: Vec<_> = self.0.into_iter().map(|(text, line)| (line, text)).collect();
        warnings.sort();
        warnings
            .into_iter()
            .map(|(line, text)| AssetError::at_line(path, line as usize, text).to_string())
    }

    /// Warns if a value that has been read is probably a mistake.
    pub fn check_value(&mut self, line: u32, key: &str, field: &Field) {
        if let Some(suspicion) = suspicion(key, field) {
            self.add(line, format!("`{}` {suspicion}", last_part(key)));
        }
    }

    /// Warns of misspelt keys in `unread`, which is what remains of a component once its `known`
    /// keys have been read. For the keys inside another, `group` is `Outer/`.
    pub fn check_keys(&mut self, unread: &Node, group: &str, known: &[&str]) {
        for (key, node) in unread.pairs() {
            if known
                .iter()
                .any(|known| known.split_once('/').is_some_and(|(outer, _)| outer == key))
            {
                self.check_keys(node, &format!("{key}/"), known);
            } else if known.iter().any(|known| known.strip_prefix(group) == Some(key)) {
                // This key was left unread on purpose, to be saved as it is.
            } else if let Some(meant) = likely_key(key, known.iter().copied()) {
                self.suggest(node.line, key, meant);
            }
        }
    }

    pub fn check_entity(&mut self, unread: &Node, registry: &Registry) {
        let components = || registry.kinds().map(ComponentKind::key);
        let known = || components().chain(["Entity", "Parent"]);
        for (key, node) in
            unread.pairs().filter(|(key, _)| known().all(|candidate| candidate != *key))
        {
            if let Some(meant) = likely_key(key, known()) {
                self.suggest(node.line, key, meant);
            } else if let Some(meant) = likely_key(key, ["Translation", "Rotation", "Scale"]) {
                self.suggest(node.line, key, &format!("{}/{meant}", Transform::KEY));
            }
        }
    }

    pub fn check_top_level(&mut self, unread: &Node) {
        let mut settings = Vec::new();
        SceneSettings::default().fields(&mut |key, _| settings.push(key));
        for (key, node) in unread.pairs().filter(|(key, _)| *key != "Settings") {
            if let Some(meant) = likely_key(key, ["Scene", "Version", "Settings", "Entities"]) {
                self.suggest(node.line, key, meant);
            } else if let Some(meant) =
                settings.iter().find(|candidate| candidate.eq_ignore_ascii_case(key))
            {
                self.suggest(node.line, key, &format!("Settings/{meant}"));
            }
        }
    }

    fn suggest(&mut self, line: u32, key: &str, meant: &str) {
        let meant = match meant.split_once('/') {
            Some((group, inner)) => format!("`{inner}`, under `{group}`"),
            None if meant == Tag::KEY => format!("`Tag`, under `{meant}`"),
            None => format!("`{meant}`"),
        };
        self.add(line, format!("`{key}` is not read here: did you mean {meant}?"));
    }
}

fn last_part(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

/// The known key that `key` probably means: one that differs from it by case, a typo or a missing
/// word.
fn likely_key<'a>(key: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let normalize = |key: &str| {
        let letters = last_part(key).to_lowercase().replace(['_', '-', ' '], "");
        letters.trim_end_matches("component").trim_end_matches("renderer").to_owned()
    };
    let mut typed = normalize(key);
    if let Some((_, ours)) = SYNONYMS.iter().find(|(theirs, _)| *theirs == typed) {
        typed = (*ours).into();
    }
    let allowed = if typed.len() < 7 { 1 } else { 2 };
    let distance = |candidate: &'a str| {
        let meant = normalize(candidate);
        let is_part = typed.len() >= 3 && (meant.starts_with(&typed) || meant.ends_with(&typed));
        let edits = (typed.len().abs_diff(meant.len()) <= allowed)
            .then(|| strsim::osa_distance(&typed, &meant))
            .filter(|edits| *edits <= allowed);
        Some((edits.or(is_part.then_some(allowed + 1))?, candidate))
    };
    known
        .into_iter()
        .filter_map(distance)
        .min_by_key(|(edits, _)| *edits)
        .map(|(_, candidate)| candidate)
}

/// A message about what is odd in a value that has been read, if anything is.
fn suspicion(key: &str, field: &Field) -> Option<String> {
    match field {
        Field::Color(color) => suspicion_of_color(key, color),
        Field::OptionalColor(Some(color)) => suspicion_of_color(key, color),
        Field::Angle(angle) if angle.abs() >= PI => {
            Some(format!("is in radians: for {angle} degrees, write {}", angle.to_radians()))
        }
        // Dragging in the editor can pass a full turn too, but never lands on a whole number.
        Field::Angles(angles) if angles.iter().any(|a| a.abs() > TAU && a.fract() == 0.0) => {
            let radians = angles.map(f32::to_radians);
            Some(format!("is in radians: if those are degrees, write {:?}", radians.as_slice()))
        }
        Field::Number(value, range) if !range.contains(*value) => Some(outside(**value, range)),
        Field::OptionalNumber(Some(value), range) if !range.contains(value) => {
            Some(outside(*value, range))
        }
        Field::Integer(at, range) if !range.contains(at) => Some(format!("cannot be {at}")),
        Field::Number(0.0, _) if ["Exposure", "Thickness"].contains(&key) => {
            Some("is 0, which shows nothing: 1 is usual".into())
        }
        Field::Numbers([0.0, 0.0, _] | [0.0, _, 0.0] | [_, 0.0, 0.0]) if key == "Scale" => {
            Some("leaves nothing to see: the natural size is [1, 1, 1]".into())
        }
        _ => None,
    }
}

fn outside(value: f32, range: &std::ops::RangeInclusive<f32>) -> String {
    match *range.end() {
        f32::MAX => format!("is {value}, but should be at least {}", range.start()),
        end => format!("is {value}, but goes from {} to {end}", range.start()),
    }
}

fn suspicion_of_color(key: &str, color: &Color) -> Option<String> {
    let channels = color.to_array();
    // A channel a little above 1 is a deliberate glow.
    if channels.iter().any(|&channel| channel > 16.0) {
        let mut meant = channels.map(|channel| (channel / 0.255).round() / 1000.0);
        if color.a <= 1.0 {
            meant[3] = color.a;
        }
        return Some(format!("goes from 0 to 1, not to 255: write {meant:?}"));
    }
    (color.a <= 0.0 && last_part(key) == "Color")
        .then(|| "has an alpha of 0, which cannot be seen: 1 is solid".into())
}
