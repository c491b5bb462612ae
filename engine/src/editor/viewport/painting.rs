//! The tool that paints tiles on the selected tile map.

use egui::{Color32, Painter, PointerButton, Response, Ui};

use super::Placement;
use crate::editor::{Document, theme};
use crate::prelude::*;
use crate::scene::{BoxCollider2DComponent, CircleCollider2DComponent, TileKind, TileMapComponent};

/// The most columns or rows that painting grows a map to. A stroke that strays to the horizon must
/// not grow it without end.
const MAX_TILES: i32 = 8192;

#[derive(Default)]
pub struct Painting {
    /// Where the stroke was in the last frame, in the world.
    last: Option<Vec3>,
}

impl Painting {
    /// Paints while the mouse is down. Returns false if no tile map is selected.
    pub fn update(
        &mut self,
        ui: &Ui,
        response: &Response,
        (placement, camera): (Placement, &Camera),
        document: &mut Document,
    ) -> bool {
        let has_map =
            |entity: &EntityId| document.scene().get::<TileMapComponent>(*entity).is_some();
        let Some(entity) = document.selection().filter(has_map) else { return false };
        let to_world = document.scene().world_transform(entity);
        let on_map = |point| {
            let (eye, ray) = placement.ray(camera, point);
            let normal = to_world.column(0).xyz().cross(&to_world.column(1).xyz());
            let distance = (to_world.column(3).xyz() - eye).dot(&normal) / ray.dot(&normal);
            distance.is_finite().then(|| eye + ray * distance)
        };
        let (held, origin) = ui.input(|input| (input.modifiers, input.pointer.press_origin()));
        let is_down =
            response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        let paints =
            (is_down || response.clicked() || response.drag_stopped_by(PointerButton::Primary))
                && !held.alt;
        let position = response.interact_pointer_pos().or(response.hover_pos()).and_then(on_map);

        let from = self.last.take().or(origin.and_then(on_map));
        if let Some(to) = position.filter(|_| paints) {
            stroke(
                document,
                entity,
                [from.unwrap_or(to), to],
                document.brush.filter(|_| !held.shift),
            );
            self.last = is_down.then_some(to);
        }
        true
    }

    /// Outlines the tile under the pointer.
    pub fn show(
        painter: &Painter,
        response: &Response,
        (placement, camera): (Placement, &Camera),
        document: &Document,
    ) -> Option<()> {
        let to_world = document.scene().world_transform(document.selection()?);
        let (eye, ray) = placement.ray(camera, response.hover_pos()?);
        let to_map = to_world.try_inverse()?;
        let (eye, ray) = ((to_map * eye.push(1.0)).xyz(), to_map.transform_vector(&ray));
        let corner = (eye - ray * eye.z / ray.z).xy().map(f32::floor);
        let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
        let points = corners.map(|offset| {
            placement.project(camera, (to_world * (corner + offset).push(0.0).push(1.0)).xyz())
        });
        let points = points.into_iter().collect::<Option<_>>()?;
        painter.add(egui::Shape::convex_polygon(
            points,
            Color32::from_white_alpha(30),
            (1.5, theme::ACCENT),
        ));
        Some(())
    }
}

/// Paints `cell`, or with `None` erases, on each tile between two world positions.
fn stroke(
    document: &mut Document,
    entity: EntityId,
    [from, to]: [Vec3; 2],
    cell: Option<u32>,
) -> Option<()> {
    let scene = document.scene();
    let tile_size = scene
        .world_transform(entity)
        .column(0)
        .norm()
        .min(scene.world_transform(entity).column(1).norm());
    let steps = ((3.0 * from.metric_distance(&to) / tile_size) as i32).min(3 * MAX_TILES) + 1;
    for step in 0..=steps {
        let scene = document.edit(entity);
        let position = scene.world_transform(entity).try_inverse()?
            * from.lerp(&to, step as f32 / steps as f32).push(1.0);
        let [left, up] = set_tile(
            scene.get_mut(entity)?,
            [position.x.floor() as i32, (-position.y).floor() as i32],
            cell,
        );
        if [left, up] != [0, 0] {
            move_origin(document, entity, vec3(-left as f32, up as f32, 0.0));
        }
    }
    Some(())
}

/// Moves a map's origin, which is its top left corner, after it has grown up or left. Its tiles,
/// colliders and children stay where they are.
fn move_origin(document: &mut Document, entity: EntityId, shift: Vec3) -> Option<()> {
    let scene = document.edit(entity);
    let transform = scene.get_mut::<Transform>(entity)?;
    transform.translation += transform.matrix().transform_vector(&shift);
    // A collider's offset is in the world's units.
    let offset = shift.xy().component_mul(&scene.pose_2d(entity).2);
    if let Some(collider) = scene.get_mut::<BoxCollider2DComponent>(entity) {
        collider.offset -= offset;
    }
    if let Some(collider) = scene.get_mut::<CircleCollider2DComponent>(entity) {
        collider.offset -= offset;
    }
    for (child, _) in scene.tree(Some(entity)).into_iter().filter(|(_, depth)| *depth == 1) {
        document.edit(child).get_mut::<Transform>(child)?.translation -= shift;
    }
    Some(())
}

/// Sets one tile, growing the map if needed. Returns how many columns were added on the left, and
/// rows on top.
fn set_tile(map: &mut TileMapComponent, tile: [i32; 2], cell: Option<u32>) -> [i32; 2] {
    let ([left, up], [column, row]) =
        (tile.map(|index| index.saturating_neg().max(0)), tile.map(|index| index.max(0)));
    let [width, height] = map.size().map(|side| side as i32);
    let fits = left.saturating_add(width.max(column)) < MAX_TILES.max(width + 1)
        && up.saturating_add(height.max(row)) < MAX_TILES.max(height + 1);
    let is_there = left + up == 0 && fits && map.letter(column as u16, row as u16).is_some();
    match cell.and_then(|cell| fits.then(|| kind_for(map, cell).letter)) {
        Some(letter) => {
            for letters in &mut map.rows {
                letters.insert_str(0, &".".repeat(left as usize));
            }
            map.rows.splice(..0, vec![String::new(); up as usize]);
            map.set_letter(column as u16, row as u16, letter);
            return [left, up];
        }
        None if is_there => map.set_letter(column as u16, row as u16, '.'),
        None => {}
    }
    [0, 0]
}

/// The legend's entry for a cell, which is added if there is none.
pub fn kind_for(map: &mut TileMapComponent, cell: u32) -> &mut TileKind {
    let position = map.legend.iter().position(|kind| kind.cell == cell).unwrap_or_else(|| {
        let mut letters =
            ('a'..='z').chain('A'..='Z').chain('À'..).filter(|letter| letter.is_alphabetic());
        let is_free = |letter: &char| {
            map.kind_of(*letter).is_none() && map.rows.iter().all(|row| !row.contains(*letter))
        };
        map.legend.push(TileKind::new(letters.find(is_free).unwrap_or('?'), cell, false));
        map.legend.len() - 1
    });
    &mut map.legend[position]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_leaves_no_gaps_and_growing_up_and_left_moves_no_tile_and_no_child() {
        let mut scene = Scene::new();
        let entity = scene.spawn("Map", Transform::default().scale([2.0; 3]));
        scene.insert(entity, TileMapComponent::default());
        let torch = scene.spawn("Torch", Transform::at([5.0, -3.0, 0.0]));
        scene.set_parent(torch, Some(entity)).unwrap();
        let mut document = Document::new(scene);
        let at = |x: f32, y: f32| vec3(x, y, 0.0);
        stroke(&mut document, entity, [at(1.0, -1.0), at(7.0, -1.0)], Some(5));
        stroke(&mut document, entity, [at(-1.0, 3.0); 2], Some(9));
        stroke(&mut document, entity, [at(3.0, -1.0); 2], None);
        stroke(&mut document, entity, [at(-1e9, 0.0); 2], Some(9));

        let map = document.scene().get::<TileMapComponent>(entity).unwrap();
        assert_eq!(map.rows, ["b", "", ".a.aa"]);
        assert_eq!(map.legend, [TileKind::new('a', 5, false), TileKind::new('b', 9, false)]);
        assert_eq!(document.scene().get::<Transform>(entity).unwrap().translation, at(-2.0, 4.0));
        assert_eq!(document.scene().world_transform(torch).column(3).xyz(), at(5.0, -3.0));
    }
}
