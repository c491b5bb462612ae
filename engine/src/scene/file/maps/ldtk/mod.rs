//! Reads LDtk's projects. All of a project's levels go into one scene, each where its world has it.

mod entities;
mod tile_layers;

use entities::properties;
use nalgebra_glm::{Vec2, vec2};
use serde_json::Value;

use super::level::{Level, Style};
use super::tiles::{LooseTile, Sheet};
use super::{MAX_FILE_BYTES, sounds_solid};
use crate::asset::files;
use crate::scene::file::values::hex_color;
use crate::scene::{EntityId, TileKind, Transform};
use crate::spec::Color;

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
}
