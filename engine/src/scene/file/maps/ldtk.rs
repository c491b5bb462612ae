//! Reads LDtk's projects. All of a project's levels go into one scene, each where its world has it.

use std::collections::BTreeMap;

use nalgebra_glm::{Vec2, vec2};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::level::{Level, Style, id_for};
use super::objects::Properties;
use super::tiles::{GridTile, LooseTile, Sheet};
use super::{MAX_FILE_BYTES, sounds_solid};
use crate::asset::files;
use crate::scene::file::values::hex_color;
use crate::scene::{BoxCollider2DComponent, EntityId, Flips, ScriptValue, TileKind, Transform};
use crate::spec::Color;

/// A value of an integer grid with one of these in its name is no wall, even on a solid layer.
const PASSABLE: [&str; 3] = ["ladder", "water", "lava"];

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], |items| items)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap_or(0.0) as f32
}

fn pair(value: &Value) -> Vec2 {
    vec2(number(&value[0]), number(&value[1]))
}

fn pair_at(value: &Value, [x, y]: [&str; 2]) -> Vec2 {
    vec2(number(&value[x]), number(&value[y]))
}

/// The definition that has this id.
fn definition<'a>(all: &'a Value, uid: &Value) -> &'a Value {
    list(all).iter().find(|candidate| candidate["uid"] == *uid).unwrap_or(&Value::Null)
}

fn read_json(path: &std::path::Path) -> Result<Value, String> {
    serde_json::from_str(
        &files::read_text(path, MAX_FILE_BYTES).map_err(|error| error.to_string())?,
    )
    .map_err(|cause| cause.to_string())
}

pub(super) fn read(level: &mut Level) -> Result<(), String> {
    let project = read_json(level.path)?;
    if !project["defs"].is_object() {
        return Err("this is no project from LDtk: it has no `defs`".into());
    }
    level.unit =
        Some(number(&project["defaultGridSize"])).filter(|side| *side >= 1.0).unwrap_or(16.0);
    level.scene.settings.background =
        hex_color(text(&project["bgColor"])).unwrap_or(Color::TRANSPARENT);
    let (mut low, mut high) = (Vec2::repeat(f32::MAX), Vec2::repeat(f32::MIN));
    // The worlds of a project that has several lie one below another.
    let mut world_origin = Vec2::zeros();
    for world in [&project].into_iter().chain(list(&project["worlds"])) {
        let mut next_in_line = Vec2::zeros();
        for listed in list(&world["levels"]) {
            let own_file = match listed["externalRelPath"].as_str() {
                Some(name) => Some(
                    read_json(&level.find_part(files::folder_of(level.path), name)?)
                        .map_err(|cause| format!("{name}: {cause}"))?,
                ),
                None => None,
            };
            let size = pair_at(listed, ["pxWid", "pxHei"]);
            let corner = world_origin
                + match text(&world["worldLayout"]) {
                    "LinearHorizontal" => vec2(next_in_line.x, 0.0),
                    "LinearVertical" => vec2(0.0, next_in_line.y),
                    _ => pair_at(listed, ["worldX", "worldY"]),
                };
            next_in_line += size;
            (low, high) = (low.inf(&corner), high.sup(&(corner + size)));
            add_level(level, &project["defs"], own_file.as_ref().unwrap_or(listed), corner)?;
        }
        world_origin.y = high.y.max(0.0);
    }
    if low.x <= high.x { level.add_camera(low, high) } else { Err("it has no levels".into()) }
}

fn add_level(
    level: &mut Level,
    definitions: &Value,
    json: &Value,
    corner: Vec2,
) -> Result<(), String> {
    let (name, size, layers) = (
        text(&json["identifier"]),
        pair_at(json, ["pxWid", "pxHei"]),
        list(&json["layerInstances"]),
    );
    let key = json["iid"].as_str().unwrap_or(name);
    let root = level.add(key, name, None, Transform::at(level.to_world(corner)))?;
    level.describe(root, "", properties(level, json, corner, level.unit));
    if number(&json["worldDepth"]) != 0.0 {
        level.warn(format!("the level `{name}` starts disabled, since its world depth is not 0"));
        level.scene.set_status(root, |status| status.enabled = false);
    }

    // LDtk lists the top layer first. The top one of entities gets the order 0, as any sprite of
    // the game has.
    let actors = layers
        .iter()
        .position(|layer| layer["__type"] == "Entities")
        .map_or(-1, |index| index as i32);
    let mut style = Style::PLAIN;
    style.layering.order = actors - layers.len() as i32;
    if let Some(color) = hex_color(text(&json["__bgColor"])) {
        let fill = LooseTile {
            sheet: &Sheet::default(),
            kind: &TileKind::default(),
            center: size / 2.0,
            size,
            turn: 0.0,
        };
        level.add_loose_tile(
            (&format!("{key} color"), "Background", Some(root)),
            &fill,
            style.tinted(color),
        )?;
    }
    if let (Some(file), placing) = (json["bgRelPath"].as_str(), &json["__bgPos"]) {
        let region = [0, 1, 2, 3].map(|index| number(&placing["cropRect"][index]));
        let sheet = Sheet {
            path: Some(level.find_image(files::folder_of(level.path), file)),
            region,
            pixel_art: true,
            ..Sheet::default()
        };
        let size = vec2(region[2], region[3]).component_mul(&pair(&placing["scale"]));
        let picture = LooseTile {
            sheet: &sheet,
            kind: &TileKind::default(),
            center: pair(&placing["topLeftPx"]) + size / 2.0,
            size,
            turn: 0.0,
        };
        level.add_loose_tile(
            (&format!("{key} image"), "Background image", Some(root)),
            &picture,
            style,
        )?;
    }
    for (index, json) in layers.iter().enumerate().rev() {
        style.layering.order = actors - index as i32;
        let (name, offset) =
            (text(&json["__identifier"]), pair_at(json, ["__pxTotalOffsetX", "__pxTotalOffsetY"]));
        let key = format!("{key} {}", json["layerDefUid"]);
        let entity = level.add(&key, name, Some(root), Transform::at(level.to_world(offset)))?;
        let opacity = json["__opacity"].as_f64().unwrap_or(1.0) as f32;
        let style = Style {
            is_solid: sounds_solid(name),
            ..style.tinted(Color::WHITE.with_alpha(opacity))
        };
        let layer = Layer { json, definitions, key: &key, entity, style, corner: corner + offset };
        layer.add_contents(level)?;
        level.scene.set_status(entity, |status| status.visible = json["visible"] != false);
    }
    Ok(())
}

struct Layer<'a> {
    json: &'a Value,
    definitions: &'a Value,
    key: &'a str,
    entity: EntityId,
    style: Style,
    /// Where the layer starts, in the pixels of the world.
    corner: Vec2,
}

impl Layer<'_> {
    fn add_contents(&self, level: &mut Level) -> Result<(), String> {
        let own = definition(&self.definitions["layers"], &self.json["layerDefUid"]);
        if pair_at(own, ["parallaxFactorX", "parallaxFactorY"]) != Vec2::zeros() {
            level.warn(format!(
                "the layer `{}` is drawn without its parallax",
                text(&self.json["__identifier"])
            ));
        }
        self.add_int_grid(level, own)?;
        self.add_tiles(level)?;
        list(&self.json["entityInstances"]).iter().try_for_each(|json| self.add_entity(level, json))
    }

    fn grid(&self) -> Vec2 {
        Vec2::repeat(number(&self.json["__gridSize"]).max(1.0))
    }

    /// The origin, the tile size, and the columns and rows of the layer's tile maps.
    fn placing(&self) -> (Vec2, Vec2, [u32; 2]) {
        (Vec2::zeros(), self.grid(), ["__cWid", "__cHei"].map(|key| number(&self.json[key]) as u32))
    }

    fn sheet(&self, level: &mut Level, set: &Value) -> Option<Sheet> {
        let Some(file) = set["relPath"].as_str() else {
            level.warn(format!(
                "the tile set `{}` is not shown, since it has no image file",
                text(&set["identifier"])
            ));
            return None;
        };
        let [side, spacing, margin] =
            ["tileGridSize", "spacing", "padding"].map(|key| number(&set[key]) as u32);
        let path = Some(level.find_image(files::folder_of(level.path), file));
        Some(Sheet {
            path,
            cell_size: [side; 2],
            spacing,
            margin,
            pixel_art: true,
            ..Sheet::default()
        })
    }

    /// Adds a hidden tile map whose cells are the grid's values. A grid with no tiles shows its
    /// colours.
    fn add_int_grid(&self, level: &mut Level, own: &Value) -> Result<(), String> {
        let columns = (number(&self.json["__cWid"]) as usize).max(1);
        let values =
            list(&self.json["intGridCsv"]).iter().map(|value| number(value) as u32).enumerate();
        let tile = |(index, cell): (usize, u32)| GridTile {
            place: [(index % columns) as i32, (index / columns) as i32],
            cell,
            flips: Flips::default(),
        };
        let tiles = |wanted: &dyn Fn(u32) -> bool| {
            values.clone().filter(|(_, cell)| wanted(*cell)).map(tile).collect::<Vec<_>>()
        };
        if list(&self.json["intGridCsv"]).is_empty() {
            return Ok(());
        }
        let meanings = list(&own["intGridValues"]);
        let kind_of = |cell: u32| {
            let name = meanings
                .iter()
                .find(|meaning| meaning["value"] == cell)
                .map_or("", |meaning| text(&meaning["identifier"]));
            let (kind, name) = (kind_called(name), name.to_lowercase());
            let is_passable = PASSABLE.iter().any(|word| name.contains(word));
            TileKind { solid: kind.solid || self.style.is_solid && !is_passable, ..kind }
        };
        let (name, placing) =
            (format!("{} values", text(&self.json["__identifier"])), self.placing());
        let names = (&format!("{} values", self.key)[..], &name[..], Some(self.entity));
        let data = level.add_grid(
            names,
            placing,
            (&Sheet::default(), Style { is_solid: false, ..self.style }),
            &tiles(&|cell| cell != 0),
            kind_of,
        )?;
        level.scene.set_status(data, |status| status.visible = false);

        for meaning in meanings.iter().filter(|_| self.json["__tilesetDefUid"].is_null()) {
            let style = Style {
                is_solid: false,
                ..self.style.tinted(hex_color(text(&meaning["color"])).unwrap_or(Color::WHITE))
            };
            let names = (
                &format!("{} value {}", self.key, meaning["value"])[..],
                meaning["identifier"].as_str().unwrap_or("Value"),
                Some(self.entity),
            );
            level.add_grid(
                names,
                placing,
                (&Sheet::default(), style),
                &tiles(&|cell| meaning["value"] == cell),
                |_| TileKind::default(),
            )?;
        }
        Ok(())
    }

    fn add_tiles(&self, level: &mut Level) -> Result<(), String> {
        let tiles: Vec<_> = list(&self.json["gridTiles"])
            .iter()
            .chain(list(&self.json["autoLayerTiles"]))
            .collect();
        let set = definition(&self.definitions["tilesets"], &self.json["__tilesetDefUid"]);
        let Some(sheet) = tiles.first().and_then(|_| self.sheet(level, set)) else { return Ok(()) };
        // On an integer grid, the values say what collides.
        let style = Style {
            is_solid: self.style.is_solid && self.json["__type"] != "IntGrid",
            ..self.style
        };
        let kind_of = |cell: u32| {
            let tags = list(&set["enumTags"])
                .iter()
                .filter(|tag| list(&tag["tileIds"]).contains(&cell.into()));
            tags.map(|tag| kind_called(text(&tag["enumValueId"])))
                .find(|kind| kind.solid)
                .unwrap_or_default()
        };
        let flips = |tile: &Value| Flips {
            x: number(&tile["f"]) as u8 & 1 != 0,
            y: number(&tile["f"]) as u8 & 2 != 0,
            diagonal: false,
        };
        let (grid, size) = (self.grid(), Vec2::repeat(sheet.cell_size[0] as f32));
        let alpha = |tile: &Value| tile["a"].as_f64().unwrap_or(1.0) as f32;
        // LDtk counts a part of a cell at the sheet's edge as a column, and we do not.
        let pitch = size.x + sheet.spacing as f32;
        let columns =
            ((number(&set["pxWid"]) - sheet.margin as f32 + sheet.spacing as f32) / pitch).floor();
        let cell_of = |tile: &Value| {
            pair(&tile["src"]).map(|pixels| ((pixels - sheet.margin as f32) / pitch).round())
        };

        let is_on_grid = |tile: &&Value| {
            let is_whole =
                cell_of(tile).x < columns && pair(&tile["src"]).y + size.y <= number(&set["pxHei"]);
            pair(&tile["px"]).map(|pixels| pixels % grid.x) == Vec2::zeros()
                && alpha(tile) == 1.0
                && is_whole
        };
        if grid != size || !tiles.iter().all(is_on_grid) {
            for (index, tile) in tiles.into_iter().enumerate() {
                let (source, kind) = (
                    pair(&tile["src"]),
                    TileKind { flips: flips(tile), ..kind_of(number(&tile["t"]) as u32) },
                );
                let sheet = Sheet {
                    cell_size: [0; 2],
                    region: [source.x, source.y, size.x, size.y],
                    ..sheet.clone()
                };
                let loose = LooseTile {
                    sheet: &sheet,
                    kind: &kind,
                    center: pair(&tile["px"]) + size / 2.0,
                    size,
                    turn: 0.0,
                };
                let names = (&format!("{} tile {index}", self.key)[..], "Tile", Some(self.entity));
                level.add_loose_tile(
                    names,
                    &loose,
                    style.tinted(Color::WHITE.with_alpha(alpha(tile))),
                )?;
            }
            return Ok(());
        }

        // Tiles may be stacked on one square, and each height takes a tile map.
        let (mut heights, mut by_height, mut ids) =
            (FxHashMap::default(), BTreeMap::<u32, Vec<GridTile>>::new(), FxHashMap::default());
        for tile in tiles {
            let place: [i32; 2] = (pair(&tile["px"]) / grid.x).map(|index| index as i32).into();
            let (height, cell) = (
                heights.entry(place).and_modify(|height| *height += 1).or_insert(0),
                cell_of(tile).dot(&vec2(1.0, columns)) as u32,
            );
            by_height.entry(*height).or_default().push(GridTile {
                place,
                cell,
                flips: flips(tile),
            });
            ids.insert(cell, number(&tile["t"]) as u32);
        }
        for (height, tiles) in by_height {
            let names = (
                &format!("{} tiles {height}", self.key)[..],
                &format!("{} tiles", text(&self.json["__identifier"]))[..],
                Some(self.entity),
            );
            level.add_grid(names, self.placing(), (&sheet, style), &tiles, |cell| {
                kind_of(ids[&cell])
            })?;
        }
        Ok(())
    }

    fn add_entity(&self, level: &mut Level, json: &Value) -> Result<(), String> {
        let (class, size, pivot) = (
            text(&json["__identifier"]),
            pair_at(json, ["width", "height"]),
            pair(&json["__pivot"]),
        );
        let (key, center) = (
            text(&json["iid"]),
            pair(&json["px"]) + (Vec2::repeat(0.5) - pivot).component_mul(&size),
        );
        let entity =
            level.add(key, class, Some(self.entity), Transform::at(level.to_world(center)))?;
        let values = properties(level, json, self.corner, self.grid().x);
        if !level.become_prefab(entity, class) {
            let (material, half_size) =
                (level.make_body(entity, class, &values, self.style), size / level.unit / 2.0);
            level.scene.insert(
                entity,
                BoxCollider2DComponent { offset: Vec2::zeros(), size: half_size, material },
            );
            self.add_entity_tile(level, json, (key, entity), size)?;
        }
        level.describe(entity, class, values);
        for tag in list(&json["__tags"]) {
            level.scene.add_to_group(entity, text(tag));
        }
        Ok(())
    }

    fn add_entity_tile(
        &self,
        level: &mut Level,
        json: &Value,
        (key, entity): (&str, EntityId),
        room: Vec2,
    ) -> Result<(), String> {
        let (tile, own) =
            (&json["__tile"], definition(&self.definitions["entities"], &json["defUid"]));
        let set = tile
            .is_object()
            .then(|| definition(&self.definitions["tilesets"], &tile["tilesetUid"]));
        let Some(sheet) = set.and_then(|set| self.sheet(level, set)) else { return Ok(()) };
        let region = ["x", "y", "w", "h"].map(|key| number(&tile[key]));
        let (natural, mode) = (vec2(region[2], region[3]), text(&own["tileRenderMode"]));
        let size = match mode {
            "FitInside" => natural * room.component_div(&natural).min(),
            "FullSizeUncropped" => natural,
            "" | "Stretch" => room,
            _ if natural == room => room,
            _ => {
                level.warn(format!(
                    "the tile of `{}` is stretched, not drawn as `{mode}`",
                    text(&json["__identifier"])
                ));
                room
            }
        };
        let (sheet, center) = (
            Sheet { cell_size: [0; 2], region, ..sheet },
            (pair(&json["__pivot"]).add_scalar(-0.5)).component_mul(&(room - size)),
        );
        let loose =
            LooseTile { sheet: &sheet, kind: &TileKind::default(), center, size, turn: 0.0 };
        level.add_loose_tile(
            (&format!("{key} tile"), "Tile", Some(entity)),
            &loose,
            Style { is_solid: false, ..self.style },
        )
    }
}

/// How the tiles collide that have an integer value, or a tag, of this name.
fn kind_called(name: &str) -> TileKind {
    let name = name.to_lowercase().replace('_', "");
    let one_way = name.starts_with("oneway");
    TileKind {
        solid: one_way || sounds_solid(&name) || name.starts_with("wall"),
        one_way,
        ..TileKind::default()
    }
}

/// Converts the fields of a level or an entity. The items of an array are named as in `Stops.0`,
/// a point is the middle of its square in the world, and a tile is its region of the sheet.
fn properties(level: &Level, owner: &Value, corner: Vec2, grid: f32) -> Properties {
    let mut all = Properties::default();
    for field in list(&owner["fieldInstances"]) {
        let (name, kind) = (text(&field["__identifier"]), text(&field["__type"]));
        let convert = |value: &Value| match value {
            Value::Bool(truth) => Some(ScriptValue::Bool(*truth)),
            Value::Number(_) if kind.contains("Int") => {
                Some(ScriptValue::Int(value.as_i64()?.try_into().ok()?))
            }
            Value::Number(_) => Some(ScriptValue::Float(number(value))),
            Value::String(text) if kind.trim_start_matches("Array<").starts_with("Color") => {
                Some(ScriptValue::Vector4(hex_color(text)?.to_array()))
            }
            Value::String(text) => Some(ScriptValue::String(text.clone())),
            _ if value["entityIid"].is_string() => {
                Some(ScriptValue::Entity(Some(id_for(text(&value["entityIid"])))))
            }
            _ if value["cx"].is_number() => {
                let pixels = corner + pair_at(value, ["cx", "cy"]).add_scalar(0.5) * grid;
                Some(ScriptValue::Vector2(level.to_world(pixels).xy().into()))
            }
            _ if value["tilesetUid"].is_number() => {
                Some(ScriptValue::Vector4(["x", "y", "w", "h"].map(|key| number(&value[key]))))
            }
            _ => None,
        };
        let items = list(&field["__value"])
            .iter()
            .enumerate()
            .map(|(index, item)| (format!("{name}.{index}"), item));
        for (name, value) in items.chain([(name.into(), &field["__value"])]) {
            if let Some(value) = convert(value) {
                all.add(&name, value);
            }
        }
    }
    all
}
