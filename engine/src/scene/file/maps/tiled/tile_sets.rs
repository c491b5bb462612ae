//! What a tile set says of one tile: its picture, its animation and its shapes.

use std::f32::consts::TAU;

use nalgebra_glm::{self as glm, Vec2, vec2};
use tiled::{Image, ObjectData, ObjectShape, TileId, Tileset};

use super::super::level::Level;
use super::super::tiles::Sheet;
use super::{color, properties};
use crate::asset::files;
use crate::scene::{SheetFrame, TileKind, TileShape};

/// A picture of its own that is no larger than this is taken for pixel art.
const MAX_PIXEL_ART_SIDE: i32 = 64;
const ELLIPSE_CORNERS: u8 = 16;

pub(super) fn whole_image(image: &Image) -> Sheet {
    let pixel_art = image.width.max(image.height) <= MAX_PIXEL_ART_SIDE;
    Sheet {
        path: Some(files::tidy(&image.source)),
        color_key: image.transparent_colour.map(color),
        pixel_art,
        ..Sheet::default()
    }
}

/// The picture of a tile and its size in pixels, unless its set has no such tile.
pub(super) fn picture(set: &Tileset, id: TileId) -> Option<(Sheet, Vec2)> {
    if let Some(image) = &set.image {
        let cell_size = [set.tile_width, set.tile_height];
        let sheet = Sheet {
            cell_size,
            spacing: set.spacing,
            margin: set.margin,
            pixel_art: true,
            ..whole_image(image)
        };
        return Some((sheet, cell_size.map(|side| side as f32).into()));
    }
    let tile = set.get_tile(id)?;
    let image = tile.image.as_ref()?;
    let whole = [0, 0, image.width, image.height];
    let region = tile.image_rect.map_or(whole, |part| [part.x, part.y, part.width, part.height]);
    let size = vec2(region[2] as f32, region[3] as f32);
    Some((
        Sheet {
            region: if region == whole { [0.0; 4] } else { region.map(|pixels| pixels as f32) },
            ..whole_image(image)
        },
        size,
    ))
}

/// How a tile of this size in pixels collides and is animated.
pub(super) fn kind(set: &Tileset, id: TileId, size: Vec2) -> TileKind {
    let mut kind = TileKind { cell: id, ..TileKind::default() };
    let Some(tile) = set.get_tile(id) else { return kind };
    if set.image.is_some() {
        let frame = |frame: &tiled::Frame| SheetFrame {
            cell: frame.tile_id,
            seconds: frame.duration as f32 / 1000.0,
        };
        kind.frames = tile.animation.iter().flatten().map(frame).collect();
    }
    for object in tile.collision.iter().flat_map(|shapes| shapes.object_data()) {
        let Some((points, open)) = outline(object) else { continue };
        let in_tile = |point: &Vec2| {
            let pixels =
                vec2(object.x, object.y) + glm::rotate_vec2(point, object.rotation.to_radians());
            vec2(pixels.x / size.x - 0.5, 0.5 - pixels.y / size.y)
        };
        kind.shapes.push(TileShape { points: points.iter().map(in_tile).collect(), open });
        kind.one_way |= properties(&object.properties).is_one_way();
    }
    let own = properties(&tile.properties);
    (kind.solid, kind.one_way) =
        (own.is_solid() || !kind.shapes.is_empty(), kind.one_way || own.is_one_way());
    // Whole squares are merged with their neighbours, which is quicker.
    let is_a_corner = |point: &Vec2| (point.abs().add_scalar(-0.5)).amax() < 0.01;
    if kind
        .shapes
        .iter()
        .any(|shape| !shape.open && shape.points.len() == 4 && shape.points.iter().all(is_a_corner))
    {
        kind.shapes.clear();
    }
    kind
}

/// An object's points, measured from its position before it is turned, and whether they make an
/// open line.
pub(super) fn outline(object: &ObjectData) -> Option<(Vec<Vec2>, bool)> {
    let listed = |points: &[(f32, f32)]| points.iter().map(|(x, y)| vec2(*x, *y)).collect();
    let rounded = |size: Vec2, radii: Vec2| {
        let around = (0..ELLIPSE_CORNERS).map(|step| {
            glm::rotate_vec2(&Vec2::x(), TAU * (f32::from(step) + 0.5) / f32::from(ELLIPSE_CORNERS))
        });
        around
            .map(|way| {
                size / 2.0
                    + way.component_mul(&radii)
                    + way.map(f32::signum).component_mul(&(size / 2.0 - radii))
            })
            .collect()
    };
    match object.shape {
        ObjectShape::Polygon { ref points } => Some((listed(points), false)),
        ObjectShape::Polyline { ref points } => Some((listed(points), true)),
        ObjectShape::Rect { width, height } if width * height > 0.0 => {
            Some((listed(&[(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)]), false))
        }
        ObjectShape::Ellipse { width, height } if width * height > 0.0 => {
            Some((rounded(vec2(width, height), vec2(width, height) / 2.0), false))
        }
        ObjectShape::Capsule { width, height } if width * height > 0.0 => {
            Some((rounded(vec2(width, height), Vec2::repeat(width.min(height) / 2.0)), false))
        }
        _ => None,
    }
}

pub(super) fn warn_of_what_is_not_shown(level: &mut Level, set: &Tileset) {
    if set.image.is_none() && set.tiles().any(|(_, tile)| tile.animation.is_some()) {
        level.warn(format!(
            "the tiles of `{}` are not animated, since it is a collection of images",
            set.name
        ));
    }
}
