//! Tiled's objects: tiles, shapes, points and text.

use nalgebra_glm::{self as glm, Vec2, vec2};
use tiled::{
    DrawOrder, HorizontalAlignment, Object, ObjectAlignment, ObjectLayer, ObjectShape, Orientation,
    VerticalAlignment,
};

use super::super::level::{Level, Style};
use super::super::objects::Properties;
use super::super::tiles::LooseTile;
use super::geometry::Geometry;
use super::{color, object_key, properties, tile_sets};
use crate::asset::{Align, TextStyle};
use crate::scene::{
    BoxCollider2DComponent, CircleCollider2DComponent, EntityId, Flips, PolygonCollider2DComponent,
    TextComponent, Transform,
};
use crate::spec::Color;

/// How far the first baseline is below the top of a text, as a fraction of a line.
const ASCENT: f32 = 0.9;

pub(super) fn add_all(
    level: &mut Level,
    layer: ObjectLayer,
    parent: EntityId,
    style: Style,
) -> Result<(), String> {
    let mut objects: Vec<_> = layer.objects().collect();
    if layer.draw_order == DrawOrder::TopDown {
        objects.sort_by(|a, b| a.y.total_cmp(&b.y));
    }
    objects.iter().try_for_each(|object| {
        add(level, object, parent, style.tinted(Color::WHITE.with_alpha(object.opacity)))
    })
}

fn add(level: &mut Level, object: &Object, parent: EntityId, style: Style) -> Result<(), String> {
    let (geometry, turn, tile) =
        (Geometry(object.map()), object.rotation.to_radians(), object.get_tile());
    let origin = geometry.project(vec2(object.x, object.y));
    let place = |offset: Vec2| origin + glm::rotate_vec2(&offset, turn);

    // An object takes its class and its properties from its tile, unless it has its own.
    let described = tile.as_ref().and_then(|tile| tile.get_tile());
    let mut values =
        described.as_ref().map(|tile| properties(&tile.properties)).unwrap_or_default();
    for field in properties(&object.properties).0 {
        values.add(&field.name, field.value);
    }
    let class = Some(object.user_type.clone()).filter(|class| !class.is_empty());
    let class = class.or(described.map(|tile| tile.user_type.clone())).unwrap_or_default();
    let (key, tag) =
        (object_key(object.id()), [&object.name, &class].into_iter().find(|name| !name.is_empty()));
    let picture = tile
        .as_ref()
        .and_then(|tile| Some((tile, tile_sets::picture(tile.get_tileset(), tile.id())?)));

    // Each entity's origin is in the middle of what it shows.
    let outline = tile_sets::outline(object).map(|(points, open)| {
        (
            points
                .iter()
                .map(|point| geometry.project(*point) - geometry.project(Vec2::zeros()))
                .collect::<Vec<_>>(),
            open,
        )
    });
    let corners = outline.iter().flat_map(|(points, _)| points);
    let (low, high) = corners
        .fold((Vec2::repeat(f32::MAX), Vec2::repeat(f32::MIN)), |(low, high), point| {
            (low.inf(point), high.sup(point))
        });
    let (middle, size) = match (&picture, &object.shape) {
        (Some((tile, (_, natural))), ObjectShape::Rect { width, height }) => {
            let (set, size) = (
                tile.get_tileset(),
                if width * height == 0.0 { *natural } else { vec2(*width, *height) },
            );
            let shift = vec2(set.offset_x as f32, set.offset_y as f32)
                .component_mul(&size)
                .component_div(natural);
            (
                shift + Vec2::repeat(0.5).component_mul(&size)
                    - alignment(set.object_alignment, object.map().orientation)
                        .component_mul(&size),
                size,
            )
        }
        _ if outline.is_some() => ((low + high) / 2.0, high - low),
        _ => (Vec2::zeros(), Vec2::zeros()),
    };
    let transform = Transform::at(level.to_world(place(middle))).rotation([0.0, 0.0, 0.0 - turn]);
    let entity = level.add(&key, tag.map_or("Object", |tag| tag), Some(parent), transform)?;

    if level.become_prefab(entity, &class) {
        // The prefab has its own looks and colliders.
    } else if let Some((tile, (sheet, natural))) = &picture {
        let mut kind = tile_sets::kind(tile.get_tileset(), tile.id(), *natural);
        (kind.flips, kind.solid) = (
            Flips { x: tile.flip_h, y: tile.flip_v, diagonal: false },
            kind.solid || values.is_solid(),
        );
        kind.one_way |= values.is_one_way();
        let loose = LooseTile { sheet, kind: &kind, center: place(middle), size, turn };
        level.scene.insert(entity, level.transform_of(&loose));
        level.show_tile((&key, entity), &loose, style)?;
    } else if let Some((points, open)) = outline {
        let points = points.iter().map(|point| level.to_world(point - middle).xy()).collect();
        add_collider(level, entity, object, (points, open, size), (&class, &values, style));
    } else if tile.is_some() {
        level.warn(format!("object {} shows a tile that its tile set does not have", object.id()));
    } else {
        add_text(level, entity, object, style);
    }
    level.scene.set_status(entity, |status| status.visible &= object.visible);
    level.describe(entity, &class, values);
    Ok(())
}

/// The point of a tile object that its position is, as a fraction of its size from the top left.
fn alignment(alignment: ObjectAlignment, orientation: Orientation) -> Vec2 {
    use ObjectAlignment::*;
    let x = match alignment {
        Unspecified if orientation == Orientation::Isometric => 0.5,
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    vec2(x, y)
}

fn add_collider(
    level: &mut Level,
    entity: EntityId,
    object: &Object,
    (points, open, size): (Vec<Vec2>, bool, Vec2),
    (class, values, style): (&str, &Properties, Style),
) {
    let (material, half_size) =
        (level.make_body(entity, class, values, style), size / level.unit / 2.0);
    let (scene, offset) = (&mut *level.scene, Vec2::zeros());
    match object.shape {
        _ if object.map().orientation == Orientation::Isometric => {
            scene.insert(entity, PolygonCollider2DComponent { points, open, material })
        }
        ObjectShape::Rect { .. } => {
            scene.insert(entity, BoxCollider2DComponent { offset, size: half_size, material })
        }
        ObjectShape::Ellipse { width, height } if width == height => {
            scene.insert(
                entity,
                CircleCollider2DComponent { offset, radius: width / level.unit / 2.0, material },
            );
        }
        _ => scene.insert(entity, PolygonCollider2DComponent { points, open, material }),
    }
}

/// Gives the entity of a text object its text. Any other object is left as a bare point.
fn add_text(level: &mut Level, entity: EntityId, object: &Object, style: Style) {
    let ObjectShape::Text {
        ref text,
        ref font_family,
        pixel_size,
        wrap,
        color: ink,
        halign,
        valign,
        width,
        height,
        bold,
        italic,
        underline,
        strikeout,
        ..
    } = object.shape
    else {
        return;
    };
    if font_family != "sans-serif" {
        level.warn(format!("text is drawn in the built-in font, not in `{font_family}`"));
    }
    if bold || italic || underline || strikeout {
        level.warn(format!("the text of object {} is drawn plain, with no style", object.id()));
    }
    let (align, across) = match halign {
        HorizontalAlignment::Center => (Align::Center, 0.5),
        HorizontalAlignment::Right => (Align::Right, 1.0),
        _ => (Align::Left, 0.0),
    };
    let down = match valign {
        VerticalAlignment::Top => 0.0,
        VerticalAlignment::Center => 0.5,
        VerticalAlignment::Bottom => 1.0,
    };
    let line = pixel_size.max(1) as f32;
    let laid_out = TextStyle { wrap_width: wrap.then_some(width), ..TextStyle::new(line) };
    let baseline = vec2(across * width, down * (height - laid_out.measure(text).y) + ASCENT * line);
    let (shift, scale) = (
        level.to_world(glm::rotate_vec2(&baseline, object.rotation.to_radians())),
        line / level.unit,
    );
    if let Some(transform) = level.scene.get_mut::<Transform>(entity) {
        (transform.translation, transform.scale) =
            (transform.translation + shift, glm::vec3(scale, scale, 1.0));
    }
    level.scene.add::<TextComponent>(entity, |label| {
        (label.text, label.align, label.wrap_width) =
            (text.clone(), align, wrap.then_some(width / line));
        (label.color, label.layering) = (style.tinted(color(ink)).color, style.layering);
    });
}
