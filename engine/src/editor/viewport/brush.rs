//! What the tile tools do to a map: a line, a rectangle or an area of tiles is painted or rubbed
//! out.

use rustc_hash::FxHashSet;

use crate::editor::Document;
use crate::prelude::*;
use crate::scene::{
    BoxCollider2DComponent, CircleCollider2DComponent, Flips, PolygonCollider2DComponent,
    TileMapComponent,
};

/// The most columns or rows that painting grows a map to. A stroke that strays to the horizon must
/// not grow it without end.
const MAX_TILES: i32 = 8192;

/// A column and a row. They are negative to the left of the map, and above it.
pub type Tile = [i32; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TileTool {
    #[default]
    Pencil,
    Rectangle,
    Fill,
    Picker,
}

#[derive(Clone, Copy)]
pub struct Brush {
    /// The cell of the sheet that is painted. `None` rubs out.
    pub cell: Option<u32>,
    pub flips: Flips,
    pub tool: TileTool,
}

impl Default for Brush {
    fn default() -> Self {
        Self { cell: Some(0), flips: Flips::default(), tool: TileTool::Pencil }
    }
}

/// The tiles on a line, with no gaps.
pub fn line(from: Tile, to: Tile) -> Vec<Tile> {
    let [start, end] = [from, to].map(|tile| Vec2::from(tile.map(|index| index as f32)));
    let steps = ((end - start).amax() as i32).clamp(1, 2 * MAX_TILES);
    (0..=steps)
        .map(|step| {
            start.lerp(&end, step as f32 / steps as f32).map(|index| index.round() as i32).into()
        })
        .collect()
}

/// The tiles of a rectangle, unless that is larger than any map.
pub fn rectangle(from: Tile, to: Tile) -> Vec<Tile> {
    let [columns, rows] = [0, 1].map(|axis| from[axis].min(to[axis])..=from[axis].max(to[axis]));
    if (0..2).any(|axis| from[axis].abs_diff(to[axis]) >= MAX_TILES as u32) {
        return Vec::new();
    }
    rows.flat_map(|row| columns.clone().map(move |column| [column, row])).collect()
}

/// The tiles that are like `start` and are joined to it by their sides. The map's edges hold them
/// in.
pub fn area(map: &TileMapComponent, start: Tile) -> Vec<Tile> {
    let (rows, [width, _]) =
        (Vec::from_iter(map.rows.iter().map(|row| Vec::from_iter(row.chars()))), map.size());
    let known: FxHashSet<char> = map.legend.iter().map(|kind| kind.letter).collect();
    let kind_at = |[column, row]: Tile| {
        let (letters, column) =
            (rows.get(usize::try_from(row).ok()?)?, usize::try_from(column).ok()?);
        (column < width).then(|| letters.get(column).filter(|letter| known.contains(letter)))
    };
    let (mut found, mut pending) =
        (FxHashSet::default(), Vec::from_iter(kind_at(start).map(|_| start)));
    while let Some(tile @ [column, row]) = pending.pop() {
        if kind_at(tile) == kind_at(start) && found.insert(tile) {
            pending.extend([
                [column - 1, row],
                [column + 1, row],
                [column, row - 1],
                [column, row + 1],
            ]);
        }
    }
    found.into_iter().collect()
}

impl Brush {
    /// Takes the cell and the flips of one of a map's tiles.
    pub fn pick(&mut self, map: &TileMapComponent, tile: Tile) {
        let kind = map.kind_at(tile);
        (self.cell, self.flips) =
            (kind.map(|kind| kind.cell), kind.map_or(self.flips, |kind| kind.flips));
    }

    /// Paints tiles. The map grows to hold them, and nothing moves in the world when it does.
    pub fn paint(
        self,
        document: &mut Document,
        entity: EntityId,
        mut tiles: Vec<Tile>,
    ) -> Option<()> {
        let map = document.edit(entity).get_mut::<TileMapComponent>(entity)?;
        let size = map.size().map(|side| side as i32);
        tiles.retain(|tile| match self.cell {
            Some(_) => (0..2).all(|axis| {
                (size[axis] - MAX_TILES.max(size[axis])..MAX_TILES.max(size[axis]))
                    .contains(&tile[axis])
            }),
            None => (0..2).all(|axis| (0..size[axis]).contains(&tile[axis])),
        });
        let letter = self
            .cell
            .filter(|_| !tiles.is_empty())
            .map_or('.', |cell| map.letter_for(cell, self.flips));
        let [left, up] = [0, 1].map(|axis| -tiles.iter().map(|tile| tile[axis]).fold(0, i32::min));
        for letters in map.rows.iter_mut().filter(|letters| !letters.is_empty()) {
            letters.insert_str(0, &".".repeat(left as usize));
        }
        map.rows.splice(..0, vec![String::new(); up as usize]);

        tiles.sort_unstable_by_key(|[column, row]| [*row, *column]);
        for run in tiles.chunk_by(|a, b| a[1] == b[1]) {
            let row = (run[0][1] + up) as usize;
            map.rows.resize(map.rows.len().max(row + 1), String::new());
            let mut letters = Vec::from_iter(map.rows[row].chars());
            for column in run.iter().map(|tile| (tile[0] + left) as usize) {
                letters.resize(letters.len().max(column + 1), '.');
                letters[column] = letter;
            }
            map.rows[row] = String::from_iter(letters);
        }
        if [left, up] != [0, 0] {
            move_origin(document, entity, vec3(-left as f32, up as f32, 0.0));
        }
        Some(())
    }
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
    if let Some(collider) = scene.get_mut::<PolygonCollider2DComponent>(entity) {
        collider.points.iter_mut().for_each(|point| *point -= shift.xy());
    }
    for (child, _) in scene.tree(Some(entity)).into_iter().filter(|(_, depth)| *depth == 1) {
        document.edit(child).get_mut::<Transform>(child)?.translation -= shift;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::TileKind;

    fn document_with_a_map() -> (Document, EntityId) {
        let mut scene = Scene::new();
        let entity = scene.spawn("Map", Transform::default().scale([2.0; 3]));
        scene.insert(entity, TileMapComponent::default());
        (Document::new(scene), entity)
    }

    fn brush(cell: Option<u32>) -> Brush {
        Brush { cell, ..Brush::default() }
    }

    #[test]
    fn a_stroke_leaves_no_gaps_and_growing_up_and_left_moves_no_tile_and_no_child() {
        let (mut document, entity) = document_with_a_map();
        let torch = document.edit(entity).spawn("Torch", Transform::at([5.0, -3.0, 0.0]));
        document.edit(torch).set_parent(torch, Some(entity)).unwrap();
        brush(Some(5)).paint(&mut document, entity, line([0, 0], [3, 0]));
        brush(Some(9)).paint(&mut document, entity, vec![[-1, -2]]);
        brush(None).paint(&mut document, entity, vec![[2, 2]]);
        brush(Some(9)).paint(&mut document, entity, vec![[-1_000_000_000, 0]]);

        let map = document.scene().get::<TileMapComponent>(entity).unwrap();
        assert_eq!(map.rows, ["b", "", ".a.aa"]);
        assert_eq!(map.legend, [TileKind::new('a', 5, false), TileKind::new('b', 9, false)]);
        assert_eq!(
            document.scene().get::<Transform>(entity).unwrap().translation,
            vec3(-2.0, 4.0, 0.0)
        );
        assert_eq!(document.scene().world_transform(torch).column(3).xyz(), vec3(5.0, -3.0, 0.0));
    }

    #[test]
    fn a_fill_stays_inside_walls_and_the_picker_takes_a_flipped_tile_back() {
        let (mut document, entity) = document_with_a_map();
        brush(Some(1)).paint(&mut document, entity, rectangle([4, 3], [0, 0]));
        brush(None).paint(&mut document, entity, rectangle([1, 1], [2, 2]));
        brush(None).paint(&mut document, entity, vec![[3, 3]]);
        let inside = area(&document.scene().get(entity).unwrap(), [2, 1]);
        let flips = Flips::default().turned();
        Brush { flips, ..brush(Some(1)) }.paint(&mut document, entity, inside);

        let (map, mut picked) =
            (document.scene().get::<TileMapComponent>(entity).unwrap(), brush(None));
        assert_eq!(map.rows, ["aaaaa", "abbaa", "abbaa", "aaa.a"]);
        picked.pick(&map, [1, 2]);
        assert_eq!((picked.cell, picked.flips), (Some(1), flips));
        assert_eq!(flips.apply(Vec2::y()), Vec2::x());
    }
}
