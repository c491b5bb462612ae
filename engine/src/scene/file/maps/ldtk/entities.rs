//! LDtk's entities, and their fields.

use nalgebra_glm::{Vec2, vec2};
use serde_json::Value;

use super::super::level::{Level, Style, id_for};
use super::super::objects::Properties;
use super::super::tiles::{LooseTile, Sheet};
use super::{Layer, definition, list, number, pair, pair_at, text};
use crate::scene::file::values::hex_color;
use crate::scene::{BoxCollider2DComponent, EntityId, ScriptValue, TileKind, Transform};

impl Layer<'_> {
    pub(super) fn add_entity(&self, level: &mut Level, json: &Value) -> Result<(), String> {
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

/// Converts the fields of a level or an entity. The items of an array are named as in `Stops.0`,
/// a point is the middle of its square in the world, and a tile is its region of the sheet.
pub(super) fn properties(level: &Level, owner: &Value, corner: Vec2, grid: f32) -> Properties {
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
