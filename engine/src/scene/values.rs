//! Fields to and from YAML.

use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::yaml::{Fault, Node};
use super::{EntityId, Field, Fields};
use crate::asset::files;
use crate::spec::Color;

/// Takes each field that `visit` shows out of `node`. One that is missing keeps its value.
pub(super) fn read_all(
    node: &mut Node,
    name: &str,
    paths: &mut Paths,
    visit: impl FnOnce(&mut Fields),
) -> Result<(), Fault> {
    node.expect_map(name)?;
    let mut result = Ok(());
    visit(&mut |key, field| {
        if let Some(value) = node.take_nested(key)
            && let Err(expected) = read(&value, field, paths)
            && result.is_ok()
        {
            result = Err((value.line, format!("`{key}` of {name} should be {expected}")));
        }
    });
    result
}

/// An error says what was expected.
fn read(node: &Node, field: Field, paths: &mut Paths) -> Result<(), String> {
    let text = || node.text().ok_or("text");
    let number = |node: &Node| parse::<f32>(node).filter(|number| number.is_finite());
    let one = || number(node).ok_or("a finite number");
    let several = |count: usize| {
        let numbers: Option<Vec<f32>> = node.items().iter().map(number).collect();
        numbers
            .filter(|numbers| numbers.len() == count)
            .ok_or_else(|| format!("a list of {count} finite numbers"))
    };
    let color = || {
        let numbers = several(3).or_else(|_| several(4))?;
        Ok::<_, String>(Color::rgba(
            numbers[0],
            numbers[1],
            numbers[2],
            numbers.get(3).copied().unwrap_or(1.0),
        ))
    };

    match field {
        Field::Text(value) => *value = text()?.into(),
        _ if node.is_empty() => {}
        Field::Bool(value) => {
            *value = text()?.to_lowercase().parse().map_err(|_| "true or false")?
        }
        Field::Number(value, _) | Field::Angle(value) => *value = one()?,
        Field::Numbers(values) => values.copy_from_slice(&several(values.len())?),
        Field::Angles(values) => values.copy_from_slice(&several(3)?),
        Field::Color(value) => *value = color()?,
        Field::Path(value) => {
            *value = Some(text()?).filter(|name| !name.is_empty()).map(|name| paths.resolve(name))
        }
        Field::Choice(index, names) | Field::NumberedChoice(index, names) => {
            let chosen = names.iter().position(|name| node.text() == Some(name)).or(parse(node));
            *index = chosen
                .filter(|chosen| *chosen < names.len())
                .ok_or_else(|| format!("one of {}", names.join(", ")))?;
        }
        Field::OptionalIndex(value) => *value = Some(parse(node).ok_or("a whole number")?),
        Field::OptionalNumber(value, _) => *value = Some(one()?),
        Field::OptionalColor(value) => *value = Some(color()?),
    }
    Ok(())
}

pub(super) fn parse<T: FromStr>(node: &Node) -> Option<T> {
    node.text()?.parse().ok()
}

pub(super) fn entity_id(node: &Node) -> Result<EntityId, Fault> {
    parse(node).map(EntityId).ok_or_else(|| {
        (node.line, format!("an entity's id is a whole number from 0 to {}", u64::MAX))
    })
}

/// Puts a field into `node`, unless it is an option that is not set.
pub(super) fn write(node: &mut Node, key: &str, field: &Field, paths: &mut Paths) {
    // Rust prints the shortest digits that read back as the same float. A file that held anything
    // but finite numbers would not open again.
    let number = |value: f32| {
        Node::plain(if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) })
    };
    let list = |values: &[f32]| Node::list(values.iter().copied().map(number).collect());
    let value = match field {
        Field::Bool(value) => Some(Node::plain(value)),
        Field::Number(value, _) | Field::Angle(value) => Some(number(**value)),
        Field::Numbers(values) => Some(list(values)),
        Field::Angles(values) => Some(list(values.as_slice())),
        Field::Color(color) => Some(list(&color.to_array())),
        Field::Text(text) => Some(Node::quoted(text)),
        Field::Path(path) => path.as_deref().map(|path| Node::quoted(&paths.name(path))),
        Field::Choice(index, names) => Some(Node::quoted(&names[**index])),
        Field::NumberedChoice(index, _) => Some(Node::plain(index)),
        Field::OptionalIndex(index) => index.map(Node::plain),
        Field::OptionalNumber(value, _) => value.map(number),
        Field::OptionalColor(color) => color.map(|color| list(&color.to_array())),
    };
    value.into_iter().for_each(|value| node.set_nested(key, value));
}

/// Turns the names in one scene file into paths, and back. A file that is missing keeps the name
/// that it was given.
pub(super) struct Paths {
    /// The scene's, absolute.
    folder: Option<PathBuf>,
    resolved: FxHashMap<String, PathBuf>,
    named: FxHashMap<PathBuf, String>,
}

impl Paths {
    pub fn beside(scene: &Path) -> Self {
        let folder = std::path::absolute(scene).map(|scene| real(files::folder_of(&scene)));
        Self { folder: folder.ok(), ..Self::verbatim() }
    }

    /// Changes nothing.
    pub fn verbatim() -> Self {
        Self { folder: None, resolved: FxHashMap::default(), named: FxHashMap::default() }
    }

    /// The series names a texture from its project's asset folder, which is above the scene's.
    /// A file that merely has the same bare name will not do, since saving would make it permanent.
    fn resolve(&mut self, name: &str) -> PathBuf {
        let Some(folder) = self.folder.as_ref().filter(|_| !files::is_builtin(name.as_ref()))
        else {
            return name.into();
        };
        let search = |name: &String| {
            let name = name.replace('\\', "/");
            let exact = folder
                .ancestors()
                .map(|above| above.join(&name))
                .find(|path| !name.starts_with("//") && path.is_file());
            let found = exact
                .or_else(|| folder.ancestors().find_map(|above| files::find_whole(above, &name)));
            found.map_or(name.into(), |path| files::tidy(&path))
        };
        self.resolved.entry(name.into()).or_insert_with_key(search).clone()
    }

    fn name(&mut self, path: &Path) -> String {
        let Some(folder) = &self.folder else { return path.to_string_lossy().into() };
        let relative = |path: &PathBuf| {
            let absolute = std::path::absolute(path).ok().filter(|path| path.is_file());
            let relative = absolute.and_then(|file| {
                path_from(folder, &real(files::folder_of(&file)).join(file.file_name()?))
            });
            relative.as_ref().unwrap_or(path).to_string_lossy().replace('\\', "/")
        };
        self.named.entry(path.into()).or_insert_with_key(relative).clone()
    }
}

/// A folder with its symbolic links followed, since `..` follows them too.
fn real(folder: &Path) -> PathBuf {
    // On Windows that would give a `\\?\` path, in which a forward slash is no separator.
    let followed = folder.canonicalize().ok().filter(|_| !cfg!(windows));
    followed.unwrap_or_else(|| files::tidy(folder))
}

/// The way from `folder` to `file`, unless they are on different drives.
fn path_from(folder: &Path, file: &Path) -> Option<PathBuf> {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    (shared > 0).then(|| up.chain(file.components().skip(shared)).collect())
}
