//! The tool that paints tiles on the selected tile map with the mouse.

use egui::{Color32, Painter, PointerButton, Pos2, Response, Ui};

use super::Placement;
use super::brush::{self, Brush, Tile, TileTool};
use crate::editor::{Document, theme};
use crate::prelude::*;
use crate::scene::TileMapComponent;

#[derive(Default)]
pub struct Painting {
    /// Where the pencil was in the last frame, or where the rectangle began. It is in the world,
    /// since the tiles are numbered anew when the map grows.
    from: Option<Vec3>,
}

/// Where the ray through a point of the viewport meets a map's plane.
fn on_map(to_world: &Mat4, (placement, camera): (Placement, &Camera), point: Pos2) -> Option<Vec3> {
    let (eye, ray) = placement.ray(camera, point);
    let normal = to_world.column(0).xyz().cross(&to_world.column(1).xyz());
    let distance = (to_world.column(3).xyz() - eye).dot(&normal) / ray.dot(&normal);
    distance.is_finite().then(|| eye + ray * distance)
}

fn tile_at(to_world: &Mat4, position: Vec3) -> Option<Tile> {
    let local = to_world.try_inverse()? * position.push(1.0);
    Some([local.x, -local.y].map(|tiles| tiles.floor().clamp(-1e9, 1e9) as i32))
}

impl Painting {
    /// Works the brush's tool. Returns false if no tile map is selected.
    pub fn update(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: (Placement, &Camera),
        document: &mut Document,
    ) -> bool {
        let has_map =
            |entity: &EntityId| document.scene().get::<TileMapComponent>(*entity).is_some();
        let Some(entity) = document.selection().filter(has_map) else { return false };
        if self.work(ui, response, view, (document, entity)).is_none() {
            self.from = None;
        }
        true
    }

    /// Returns `None` once the mouse is up.
    fn work(
        &mut self,
        ui: &Ui,
        response: &Response,
        view: (Placement, &Camera),
        (document, entity): (&mut Document, EntityId),
    ) -> Option<()> {
        let (held, origin, is_down) = ui.input(|input| {
            (input.modifiers, input.pointer.press_origin(), input.pointer.primary_down())
        });
        let is_down = is_down && response.is_pointer_button_down_on();
        let has_ended = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
        let (to_world, point) = (
            document.scene().world_transform(entity),
            response.interact_pointer_pos().or(response.hover_pos()),
        );
        let position =
            on_map(&to_world, view, point.filter(|_| (is_down || has_ended) && !held.alt)?)?;
        let start = *self.from.get_or_insert(
            origin.and_then(|origin| on_map(&to_world, view, origin)).unwrap_or(position),
        );
        let (from, to) = (tile_at(&to_world, start)?, tile_at(&to_world, position)?);

        let mut brush = document.brush;
        let map = document.scene().get::<TileMapComponent>(entity)?;
        let tiles = match if held.command { TileTool::Picker } else { brush.tool } {
            TileTool::Pencil => {
                self.from = Some(position);
                brush::line(from, to)
            }
            TileTool::Rectangle if has_ended => brush::rectangle(from, to),
            TileTool::Fill if has_ended => brush::area(&map, to),
            TileTool::Picker if has_ended => {
                brush.pick(&map, to);
                brush.tool =
                    if brush.tool == TileTool::Picker { TileTool::Pencil } else { brush.tool };
                Vec::new()
            }
            _ => Vec::new(),
        };
        drop(map);
        document.brush = brush;
        if !tiles.is_empty() {
            Brush { cell: brush.cell.filter(|_| !held.shift), ..brush }
                .paint(document, entity, tiles);
        }
        is_down.then_some(())
    }

    /// Outlines the tile under the pointer, or the rectangle that is being dragged.
    pub fn show(
        &self,
        painter: &Painter,
        response: &Response,
        view: (Placement, &Camera),
        document: &Document,
    ) -> Option<()> {
        let to_world = document.scene().world_transform(document.selection()?);
        let to = tile_at(&to_world, on_map(&to_world, view, response.hover_pos()?)?)?;
        let start = self.from.filter(|_| document.brush.tool == TileTool::Rectangle);
        let from = start.and_then(|start| tile_at(&to_world, start)).unwrap_or(to);
        let [[left, right], [top, bottom]] =
            [0, 1].map(|axis| [from[axis].min(to[axis]), from[axis].max(to[axis]) + 1]);
        let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
        let points = corners.map(|[x, y]| {
            view.0.project(view.1, (to_world * vec4(x as f32, -y as f32, 0.0, 1.0)).xyz())
        });
        painter.add(egui::Shape::convex_polygon(
            points.into_iter().collect::<Option<_>>()?,
            Color32::from_white_alpha(30),
            (1.5, theme::ACCENT),
        ));
        Some(())
    }
}
