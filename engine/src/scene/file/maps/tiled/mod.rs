//! Reads Tiled's `.tmx` maps, with the `tiled` crate.

mod geometry;
mod normalize;
mod objects;
mod tile_layers;
mod tile_sets;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use geometry::Geometry;
use nalgebra_glm::{Vec2, vec2};
use tiled::{ImageLayer, Layer, LayerType, Loader, Map, Orientation, PropertyValue};

use super::level::{Level, Style, id_for};
use super::objects::Properties;
use super::tiles::LooseTile;
use crate::asset::files;
use crate::scene::{EntityId, PropertiesComponent, ScriptValue, TileKind, Transform};
use crate::spec::{Blend, Color};

struct Reader<'a> {
    map: &'a Map,
    /// The global id of the first tile of each tile set.
    first_gids: Vec<u32>,
    /// The top left and the bottom right of the map, in pixels.
    bounds: (Vec2, Vec2),
    next_order: i32,
}

pub(super) fn read(level: &mut Level) -> Result<(), String> {
    let (map, first_gids) = load(level)?;
    if map.tile_width.min(map.tile_height) < 2 && map.orientation != Orientation::Orthogonal
        || map.tile_width.min(map.tile_height) == 0
    {
        return Err("its tiles have no size".into());
    }
    if map.orientation == Orientation::Oblique {
        level.warn("an oblique map is drawn without its skew".into());
    }
    for set in map.tilesets() {
        tile_sets::warn_of_what_is_not_shown(level, set);
    }
    level.unit = map.tile_width as f32;
    level.scene.settings.background = map.background_color.map_or(Color::TRANSPARENT, color);

    let (all, geometry) = (flattened(map.layers().collect()), Geometry(&map));
    let mut areas =
        vec![[[0, 0], [map.width, map.height].map(|count| count.clamp(1, 1 << 24) as i32 - 1)]];
    let chunks: Vec<_> = all
        .iter()
        .filter_map(|layer| layer.as_tile_layer())
        .flat_map(|layer| tile_layers::extent(&layer))
        .collect();
    if map.infinite() && !chunks.is_empty() {
        areas = chunks;
    }
    let first = [0, 1].map(|axis| areas.iter().map(|[first, _]| first[axis]).min().unwrap_or(0));
    let last = [0, 1].map(|axis| areas.iter().map(|[_, last]| last[axis]).max().unwrap_or(0));
    let bounds = geometry.bounds(first, last);
    level.add_camera(bounds.0, bounds.1)?;

    // The last layer of objects gets the order 0, which is that of any sprite that the game adds.
    let actors =
        all.iter().rposition(|layer| layer.as_object_layer().is_some()).unwrap_or(all.len());
    let mut reader = Reader { map: &map, first_gids, bounds, next_order: -(actors as i32) };
    map.layers().try_for_each(|layer| reader.add_layer(level, layer, None, Style::PLAIN))?;
    if !map.properties.is_empty() {
        let holder = level.add("properties", "Map", None, Transform::default())?;
        level.scene.insert(holder, PropertiesComponent { values: properties(&map.properties).0 });
    }
    Ok(())
}

fn load(level: &mut Level) -> Result<(Map, Vec<u32>), String> {
    let (path, state) = (level.path, RefCell::new((level, Vec::new())));
    let read = |file: &Path| {
        let (level, first_gids) = &mut *state.borrow_mut();
        normalize::normalize(level, &files::tidy(file), first_gids)
            .map(Cursor::new)
            .map_err(io::Error::other)
    };
    // The crate unwraps in a few places, such as for a template's tile that has no tile set.
    let map = catch_unwind(AssertUnwindSafe(|| Loader::with_reader(read).load_tmx_map(path)))
        .map_err(|_| "it is damaged")?;
    let map = map.map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path: file, err } if file == path => err.to_string(),
        tiled::Error::ResourceLoadingError { path: file, err } => {
            format!("{}: {err}", file.display())
        }
        other => other.to_string(),
    })?;
    Ok((map, state.into_inner().1))
}

/// Each layer and those inside it, in the order of drawing.
fn flattened(layers: Vec<Layer>) -> Vec<Layer> {
    let mut all = Vec::new();
    for layer in layers {
        all.push(layer);
        all.extend(
            layer
                .as_group_layer()
                .into_iter()
                .flat_map(|group| flattened(group.layers().collect())),
        );
    }
    all
}

impl Reader<'_> {
    fn geometry(&self) -> Geometry<'_> {
        Geometry(self.map)
    }

    fn add_layer(
        &mut self,
        level: &mut Level,
        layer: Layer,
        parent: Option<EntityId>,
        above: Style,
    ) -> Result<(), String> {
        let (name, values, offset) =
            (&layer.name[..], properties(&layer.properties), vec2(layer.offset_x, layer.offset_y));
        let key =
            if layer.id() == 0 { format!("layer {name}") } else { format!("layer {}", layer.id()) };
        let mut style = above
            .tinted(layer.tint_color.map_or(Color::WHITE, color))
            .tinted(Color::WHITE.with_alpha(layer.opacity));
        style.is_solid |= values.is_solid() || super::sounds_solid(name);
        style.is_one_way |= values.is_one_way();
        (style.layering.order, self.next_order) =
            (values.order().unwrap_or(self.next_order), self.next_order + 1);
        match &layer.blend_mode[..] {
            "" | "normal" => {}
            "add" => style.layering.blend = Blend::Additive,
            "multiply" => style.layering.blend = Blend::Multiply,
            other => {
                level.warn(format!("the layer `{name}` is drawn without its blend mode, `{other}`"))
            }
        }
        if (layer.parallax_x, layer.parallax_y) != (1.0, 1.0) {
            level.warn(format!("the layer `{name}` is drawn without its parallax"));
        }

        let entity = match layer.layer_type() {
            LayerType::Tiles(tiles) => {
                self.add_tiles(level, tiles, (&key, name, parent), (offset, style))?
            }
            _ => level.add(&key, name, parent, Transform::at(level.to_world(offset)))?,
        };
        match layer.layer_type() {
            LayerType::Tiles(_) => {}
            LayerType::Objects(objects) => objects::add_all(level, objects, entity, style)?,
            LayerType::Image(image) => self.add_image(level, image, (&key, entity), style)?,
            LayerType::Group(group) => group
                .layers()
                .try_for_each(|inner| self.add_layer(level, inner, Some(entity), style))?,
        }
        level.scene.set_status(entity, |status| status.visible = layer.visible);
        level.describe(entity, &layer.user_type, values);
        Ok(())
    }

    /// Adds an image layer's picture. One that repeats covers the map.
    fn add_image(
        &self,
        level: &mut Level,
        layer: ImageLayer,
        (key, entity): (&str, EntityId),
        style: Style,
    ) -> Result<(), String> {
        let Some(image) = &layer.image else { return Ok(()) };
        let (sheet, size) =
            (tile_sets::whole_image(image), vec2(image.width as f32, image.height as f32).abs());
        let origin = level
            .scene
            .world_transform(entity)
            .column(3)
            .xy()
            .component_mul(&vec2(level.unit, -level.unit));
        let copies = |axis: usize, repeats: bool| match repeats {
            true => {
                ((self.bounds.0 - origin)[axis] / size[axis]).floor() as i32
                    ..((self.bounds.1 - origin)[axis] / size[axis]).ceil() as i32
            }
            false => 0..1,
        };
        for row in copies(1, layer.repeat_y) {
            for column in copies(0, layer.repeat_x) {
                let center = vec2(column as f32 + 0.5, row as f32 + 0.5).component_mul(&size);
                let tile = LooseTile {
                    sheet: &sheet,
                    kind: &TileKind::default(),
                    center,
                    size,
                    turn: 0.0,
                };
                level.add_loose_tile(
                    (&format!("{key} {column} {row}"), "Image", Some(entity)),
                    &tile,
                    Style { is_solid: false, ..style },
                )?;
            }
        }
        Ok(())
    }
}

fn object_key(id: u32) -> String {
    format!("object {id}")
}

fn color(color: tiled::Color) -> Color {
    Color::from_rgba8([color.red, color.green, color.blue, color.alpha])
}

/// Converts custom properties, in the alphabet's order. The members of a class or a list are named
/// as in `Stats.Speed` and `Stops.0`.
fn properties(all: &tiled::Properties) -> Properties {
    fn add(to: &mut Properties, name: &str, value: &PropertyValue) {
        let value = match value {
            PropertyValue::BoolValue(value) => ScriptValue::Bool(*value),
            PropertyValue::FloatValue(value) => ScriptValue::Float(*value),
            PropertyValue::IntValue(value) => ScriptValue::Int(*value),
            PropertyValue::ColorValue(value) => ScriptValue::Vector4(color(*value).to_array()),
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
                ScriptValue::String(text.clone())
            }
            PropertyValue::ObjectValue(id) => {
                ScriptValue::Entity((*id != 0).then(|| id_for(&object_key(*id))))
            }
            PropertyValue::ListValue(items) => {
                return items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| add(to, &format!("{name}.{index}"), item));
            }
            PropertyValue::ClassValue { properties, .. } => {
                return properties
                    .iter()
                    .for_each(|(member, value)| add(to, &format!("{name}.{member}"), value));
            }
        };
        to.0.push(crate::scene::ScriptField { name: name.into(), value });
    }
    let mut converted = Properties::default();
    for (name, value) in all {
        add(&mut converted, name, value);
    }
    converted.0.sort_by(|a, b| a.name.cmp(&b.name));
    converted
}
