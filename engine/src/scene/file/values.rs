//! Converts components' fields to and from YAML.

use std::path::Path;
use std::str::FromStr;

use super::paths::Paths;
use super::warnings::FileWarnings;
use super::yaml::Node;
use crate::scene::{Component, EntityId, Field, Fields, List, Parameter, ParticleEmitterComponent};
use crate::spec::Color;

/// The state that is shared while one file is read.
#[derive(Default)]
pub(crate) struct ReadContext {
    pub(super) paths: Paths,
    pub(super) warnings: FileWarnings,
    /// The keys of the component that is being read. The memory is reused.
    pub(super) known: Vec<&'static str>,
}

impl ReadContext {
    /// Reads each field that `visit` passes on from `node`. If `node` is not a map, that is a
    /// warning, and `visit` is not called.
    pub(super) fn read_all(
        &mut self,
        node: &mut Node,
        name: &str,
        visit: impl FnOnce(&mut Fields),
    ) {
        if let Err((line, cause)) = node.expect_map(name) {
            return self.warnings.add(line, cause);
        }
        self.known.clear();
        visit(&mut |key, field| {
            self.known.push(key);
            self.read_field(node, name, key, field);
        });
        self.warnings.check_keys(node, "", &self.known);
    }

    /// Moves a key's value out of `node` and into its field. A bad value is a warning, and stays in
    /// `node` to be saved as it was.
    pub(in crate::scene) fn read_field(
        &mut self,
        node: &mut Node,
        name: &str,
        key: &str,
        mut field: Field,
    ) {
        if !node.may_have(key) {
            return;
        }
        if let Some(group) = node.bad_group_of(key) {
            let line = node.get(group).map_or(node.line, |value| value.line);
            return self
                .warnings
                .add(line, format!("`{group}` of {name} should have keys and values"));
        }
        if matches!(field, Field::Color(_) | Field::OptionalColor(_)) {
            node.take_comment_as_value(key, |comment| hex_color(comment).is_some());
        }
        if let Some(value) = node.get_nested(key) {
            // In 2D, neither gravity nor particles need a z.
            let may_lack_z = key == "Gravity" || name == ParticleEmitterComponent::KEY;
            if let (Field::Numbers(all), true, 2) = (&mut field, may_lack_z, value.items().len()) {
                *all = &mut std::mem::take(all)[..2];
            }
            if let Err(expected) = read(value, &mut field, &mut self.paths) {
                return self
                    .warnings
                    .add(value.line, format!("`{key}` of {name} should be {expected}"));
            }
            self.warnings.check_value(value.line, key, &field);
            // A list's items may have keys that we do not know, and then it stays to be saved as it
            // was.
            if matches!(field, Field::List(_)) && !writes_back(&mut field, value) {
                return;
            }
        }
        node.take_nested(key);
    }
}

/// Whether saving a field would reproduce `node` exactly. A file's name must be free to change, so
/// a field with one always counts as doing so.
fn writes_back(field: &mut Field, node: &Node) -> bool {
    let mut has_path = false;
    let written = write(field, &mut |_| {
        has_path = true;
        String::new()
    });
    has_path || written.as_ref() == Some(node)
}

/// Reads a node into a field. An error describes the value that was expected.
fn read(node: &Node, field: &mut Field, paths: &mut Paths) -> Result<(), String> {
    let text = || node.text().ok_or("text");
    let number = |node: &Node| parse::<f32>(node).filter(|number| number.is_finite());
    let one = || number(node).ok_or("a finite number");
    let several = |count: usize| {
        let numbers: Option<Vec<f32>> = (node.items().len() == count)
            .then(|| node.items().iter().map(number).collect())
            .flatten();
        numbers.ok_or_else(|| format!("a list of {count} finite numbers"))
    };
    let color = || {
        if let Some(color) = node.text().and_then(hex_color) {
            return Ok(color);
        }
        let numbers = several(if node.items().len() == 3 { 3 } else { 4 })?;
        Ok::<_, String>(Color::rgba(
            numbers[0],
            numbers[1],
            numbers[2],
            numbers.get(3).copied().unwrap_or(1.0),
        ))
    };

    match field {
        Field::Text(value) => **value = text()?.into(),
        _ if node.is_empty() => {}

        Field::Bool(value) => {
            **value = text()?.to_lowercase().parse().map_err(|_| "true or false")?
        }
        Field::Number(value, _) | Field::Angle(value) => **value = one()?,
        Field::Numbers(values) => values.copy_from_slice(&several(values.len())?),
        Field::Angles(values) => values.copy_from_slice(&several(3)?),
        Field::Color(value) => **value = color()?,
        Field::Path(value) => {
            **value = Some(text()?).filter(|name| !name.is_empty()).map(|name| paths.resolve(name))
        }
        Field::Choice(index, names) | Field::NumberedChoice(index, names) => {
            let chosen = names.iter().position(|name| node.text() == Some(name)).or(parse(node));
            **index = chosen
                .filter(|chosen| *chosen < names.len())
                .ok_or_else(|| format!("one of {}", names.join(", ")))?;
        }
        Field::OptionalIndex(value) => **value = Some(parse(node).ok_or("a whole number")?),
        Field::OptionalNumber(value, _) => **value = Some(one()?),
        Field::OptionalColor(value) => **value = Some(color()?),
        Field::Integer(value, _) => **value = parse(node).ok_or("a whole number")?,
        Field::Entity(value) => **value = Some(parse(node).map(EntityId).ok_or("an entity's id")?),
        Field::List(list) => read_list(node, *list, paths)?,
        Field::Parameters(parameters) => {
            const VALUE: &str =
                "true or false, a number, a \"#colour\" in quotes, a file, or a list of those";
            parameters.clear();
            let mut problem = (!node.is_map()).then(|| format!("names, each with {VALUE}"));
            for (name, value) in node.pairs() {
                match parameter(value, paths) {
                    Some(value) => parameters.push((name.into(), value)),
                    None => problem = problem.or(Some(format!("names, and for `{name}` {VALUE}"))),
                }
            }
            return problem.map_or(Ok(()), Err);
        }
    }
    Ok(())
}

fn read_list(node: &Node, list: &mut dyn List, paths: &mut Paths) -> Result<(), String> {
    if !node.is_list() {
        return Err("a list".into());
    }
    while list.count() > 0 {
        list.remove(list.count() - 1);
    }
    let mut result = Ok(());
    for (index, item) in node.items().iter().enumerate() {
        list.add();
        list.item(index, &mut |key, mut field| {
            let value = if key.is_empty() { Some(item) } else { item.get_nested(key) };
            let problem = match value {
                Some(value) => read(value, &mut field, paths).err(),
                None => (!item.is_map()).then(|| "given".into()),
            };
            if let (Some(expected), Ok(())) = (problem, &result) {
                let part = if key.is_empty() { String::new() } else { format!("`{key}` of ") };
                result = Err(format!("a list in which {part}item {} is {expected}", index + 1));
            }
        });
    }
    result
}

fn parameter(node: &Node, paths: &mut Paths) -> Option<Parameter> {
    let number = |node: &Node| parse::<f32>(node).filter(|number| number.is_finite());
    let Some(text) = node.text() else {
        let items = Some(node.items()).filter(|items| !items.is_empty())?;
        let numbers = items.iter().map(number).collect::<Option<_>>().map(Parameter::Numbers);
        let others = items.iter().map(|item| parameter(item, paths));
        return numbers.or_else(|| others.collect::<Option<_>>().map(Parameter::List));
    };
    let simple = parse(node).map(Parameter::Bool).or(number(node).map(Parameter::Number));
    let simple = simple.or(hex_color(text).map(Parameter::Color));
    simple.or_else(|| (!node.is_empty()).then(|| Parameter::Path(paths.resolve(text))))
}

/// Parses a colour such as `#f80`, `#ff8000` or `#ff800080`.
pub(crate) fn hex_color(text: &str) -> Option<Color> {
    let digit = |digit: char| digit.to_digit(16).map(|value| value as u8);
    let digits: Vec<u8> = text.strip_prefix('#')?.chars().map(digit).collect::<Option<_>>()?;
    let byte = |channel: usize| 16 * digits[2 * channel] + digits[2 * channel + 1];
    Some(Color::from_rgba8(match digits[..] {
        [r, g, b] => [17 * r, 17 * g, 17 * b, 255],
        [_, _, _, _, _, _] => [byte(0), byte(1), byte(2), 255],
        [_, _, _, _, _, _, _, _] => [0, 1, 2, 3].map(byte),
        _ => return None,
    }))
}

pub(crate) fn parse<T: FromStr>(node: &Node) -> Option<T> {
    node.text()?.parse().ok()
}

/// Writes the fields that `visit` passes on as a map. Those in `only_if_set` are left out while
/// they are blank.
pub(crate) fn write_all(
    only_if_set: &str,
    name_of: &mut dyn FnMut(&Path) -> String,
    visit: impl FnOnce(&mut Fields),
) -> Node {
    let mut node = Node::default();
    visit(&mut |key, mut field| {
        if !is_left_out(key, &field, only_if_set)
            && let Some(value) = write(&mut field, name_of)
        {
            node.set_nested(key, value);
        }
    });
    node
}

fn is_left_out(key: &str, field: &Field, only_if_set: &str) -> bool {
    field.is_blank() && only_if_set.split(' ').any(|optional| optional == key)
}

fn write(field: &mut Field, name_of: &mut dyn FnMut(&Path) -> String) -> Option<Node> {
    match field {
        Field::Bool(value) => Some(Node::plain(value)),
        Field::Number(value, _) | Field::Angle(value) => Some(number(**value)),
        Field::Numbers(values) => Some(list(values)),
        Field::Angles(values) => Some(list(values.as_slice())),
        Field::Color(color) => Some(list(&color.to_array())),
        Field::Text(text) => Some(Node::quoted(text)),
        Field::Path(path) => path.as_deref().map(|path| Node::quoted(&name_of(path))),
        Field::Choice(index, names) => Some(Node::quoted(&names[**index])),
        Field::NumberedChoice(index, _) => Some(Node::plain(index)),
        Field::OptionalIndex(index) => index.map(Node::plain),
        Field::OptionalNumber(value, _) => value.map(number),
        Field::OptionalColor(color) => color.map(|color| list(&color.to_array())),
        Field::Integer(value, _) => Some(Node::plain(value)),
        Field::Entity(entity) => entity.map(Node::plain),
        Field::List(list) => {
            let mut items = vec![Node::default(); list.count()];
            let only_if_set = list.saved_only_if_set();
            for (index, item) in items.iter_mut().enumerate() {
                list.item(index, &mut |key, mut field| match (key, write(&mut field, name_of)) {
                    ("", value) => *item = value.unwrap_or(Node::plain("~")),
                    (key, Some(value)) if !is_left_out(key, &field, only_if_set) => {
                        item.set_nested(key, value)
                    }
                    _ => {}
                });
            }
            Some(Node::list(items))
        }
        Field::Parameters(parameters) => {
            let mut map = Node::default();
            for (name, value) in parameters.iter() {
                map.set_named(name, write_parameter(value, name_of));
            }
            Some(map)
        }
    }
}

fn write_parameter(parameter: &Parameter, name_of: &mut dyn FnMut(&Path) -> String) -> Node {
    match parameter {
        Parameter::Bool(value) => Node::plain(value),
        Parameter::Number(value) => number(*value),
        Parameter::Numbers(values) => list(values),
        Parameter::Color(color) => {
            let hex = format!("#{:08x}", u32::from_be_bytes(color.to_rgba8()));
            Node::quoted(hex.strip_suffix("ff").unwrap_or(&hex))
        }
        Parameter::Path(path) => Node::quoted(&name_of(path)),
        Parameter::List(items) => {
            Node::list(items.iter().map(|item| write_parameter(item, name_of)).collect())
        }
    }
}

/// Writes a number in the shortest digits that read back as the same float. It is made finite,
/// since any other value could not be loaded.
fn number(value: f32) -> Node {
    Node::plain(if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) })
}

fn list(values: &[f32]) -> Node {
    Node::list(values.iter().copied().map(number).collect())
}
