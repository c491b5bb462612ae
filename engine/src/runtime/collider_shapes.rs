//! The shapes that an entity collides with, by the series' rules. Physics and the editor's outlines
//! both take them from here.

use std::ops::Range;

use nalgebra_glm::{Mat4, Vec2, vec2};

use super::polygons::{Corners, convex_pieces};
use crate::scene::*;

/// One collision shape. It is measured from its entity's origin along the entity's rotated axes, in
/// world units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderShape {
    /// The position of the shape's centre.
    pub offset: Vec2,
    /// Half of the shape's width and height. For a circle, both are the radius.
    pub half_size: Vec2,
    /// Whether the shape is a circle, rather than a box or a polygon.
    pub is_circle: bool,
    /// The shape's density, friction and restitution.
    pub material: ColliderMaterial,
    corners: Corners,
}

impl ColliderShape {
    pub(super) fn rectangle(offset: Vec2, half_size: Vec2, material: ColliderMaterial) -> Self {
        Self { offset, half_size, is_circle: false, material, corners: Corners::default() }
    }

    /// Makes the shapes of an outline. A piece that is an upright rectangle becomes a box, since a
    /// body slides smoothly from one box to the next.
    fn of_outline(
        points: &[Vec2],
        is_open: bool,
        material: ColliderMaterial,
    ) -> impl Iterator<Item = Self> + use<> {
        convex_pieces(points, is_open).into_iter().map(move |piece| {
            let points = piece.as_slice();
            let (low, high) = points.iter().fold((points[0], points[0]), |(low, high), point| {
                (low.inf(point), high.sup(point))
            });
            let shape = Self::rectangle((low + high) / 2.0, (high - low) / 2.0, material);
            let is_a_corner =
                |point: &Vec2| (0..2).all(|axis| [low[axis], high[axis]].contains(&point[axis]));
            match points.len() == 4 && points.iter().all(is_a_corner) {
                true => shape,
                false => Self {
                    corners: Corners::new(points.iter().map(|point| point - shape.offset)),
                    ..shape
                },
            }
        })
    }

    /// The corners of a convex polygon or the two ends of a line, measured from `offset`. A box and
    /// a circle have none.
    pub fn corners(&self) -> &[Vec2] {
        self.corners.as_slice()
    }
}

impl Scene {
    /// Returns an entity's world position, angle and scale in the xy plane.
    pub fn pose_2d(&self, entity: EntityId) -> (Vec2, f32, Vec2) {
        let (mut angle, mut scale) = (0.0, Vec2::repeat(1.0));
        let mut matrix = Mat4::identity();
        for ancestor in self.lineage(entity) {
            let Some(transform) = self.get::<Transform>(ancestor) else { continue };
            // A mirroring scale reverses the angles below it.
            angle = angle * (transform.scale.x * transform.scale.y).signum() + transform.rotation.z;
            scale.component_mul_assign(&transform.scale.xy());
            matrix = transform.matrix() * matrix;
        }
        (matrix.column(3).xy(), angle, scale)
    }

    /// The shapes of an entity's colliders and solid tiles.
    pub fn collider_shapes(&self, entity: EntityId) -> Vec<ColliderShape> {
        let ((.., scale), map) = (self.pose_2d(entity), self.get::<TileMapComponent>(entity));
        let map = map.filter(|_| self.is_enabled(entity));
        let tiles =
            map.iter().flat_map(|map| map.solid_blocks([0..usize::MAX, 0..usize::MAX], scale));
        self.own_shapes(entity, scale).into_iter().chain(tiles).collect()
    }

    /// The shapes of an entity's collider components.
    pub(crate) fn own_shapes(&self, entity: EntityId, scale: Vec2) -> Vec<ColliderShape> {
        let mut shapes = Vec::new();
        if !self.is_enabled(entity) {
            return shapes;
        }
        if let Some(collider) = self.get::<BoxCollider2DComponent>(entity) {
            let half_size = collider.size.component_mul(&scale).abs();
            shapes.push(ColliderShape::rectangle(collider.offset, half_size, collider.material));
        }
        if let Some(collider) = self.get::<CircleCollider2DComponent>(entity) {
            let half_size = Vec2::repeat((collider.radius * scale.x).abs());
            let around = ColliderShape::rectangle(collider.offset, half_size, collider.material);
            shapes.push(ColliderShape { is_circle: true, ..around });
        }
        if let Some(collider) = self.get::<PolygonCollider2DComponent>(entity) {
            let points: Vec<_> =
                collider.points.iter().map(|point| point.component_mul(&scale)).collect();
            shapes.extend(ColliderShape::of_outline(&points, collider.open, collider.material));
        }
        shapes
    }

    /// The name of the [collision layer](CollisionLayerComponent) that an entity's colliders are
    /// on.
    pub fn collision_layer(&self, entity: EntityId) -> String {
        let component =
            self.lineage(entity).find_map(|above| self.get::<CollisionLayerComponent>(above));
        component
            .map_or(CollisionLayerComponent::DEFAULT.into(), |component| component.layer.clone())
    }
}

/// A rectangle of tiles: its columns, its rows, and whether it is one-way.
type Block = (Range<usize>, Range<usize>, bool);

impl TileMapComponent {
    /// The shapes of the solid tiles in these columns and rows. Plain squares are merged into a few
    /// large boxes.
    pub(crate) fn solid_blocks(
        &self,
        [columns, rows]: [Range<usize>; 2],
        scale: Vec2,
    ) -> Vec<ColliderShape> {
        let (mut shapes, mut blocks, mut open) = (Vec::new(), Vec::new(), Vec::<Block>::new());
        for (row, letters) in rows.clone().zip(self.rows.iter().skip(rows.start)) {
            // For each tile that is a plain square, whether it is one-way.
            let mut squares = Vec::new();
            for (column, letter) in columns.clone().zip(letters.chars().skip(columns.start)) {
                let kind = self.kind_of(letter);
                squares.push(kind.filter(|kind| kind.is_block()).map(|kind| kind.one_way));
                shapes.extend(
                    kind.into_iter().flat_map(|kind| self.shapes_of(kind, [column, row], scale)),
                );
            }
            let (mut above, mut end) =
                (std::mem::take(&mut open).into_iter().peekable(), columns.start);
            for run in squares.chunk_by(Option::eq) {
                let span = end..end + run.len();
                end = span.end;
                if let Some(one_way) = run[0] {
                    blocks.extend(std::iter::from_fn(|| {
                        above.next_if(|(block, ..)| block.start < span.start)
                    }));
                    // A run of tiles with the same columns as the box above it extends that box.
                    let extends =
                        |(block, _, is_one_way): &Block| *block == span && !one_way && !is_one_way;
                    let top = above.next_if(extends).map_or(row, |(_, rows, _)| rows.start);
                    open.push((span, top..row + 1, one_way));
                }
            }
            blocks.extend(above);
        }
        let shape = |(columns, rows, one_way): Block| {
            let low = vec2(columns.start as f32, -(rows.end as f32)).component_mul(&scale);
            let high = vec2(columns.end as f32, -(rows.start as f32)).component_mul(&scale);
            ColliderShape::rectangle(
                (low + high) / 2.0,
                (high - low).abs() / 2.0,
                self.material(one_way),
            )
        };
        blocks.into_iter().chain(open).map(shape).chain(shapes).collect()
    }

    /// The shapes of one solid tile that is not a plain square.
    pub(super) fn shapes_of(
        &self,
        kind: &TileKind,
        [column, row]: [usize; 2],
        scale: Vec2,
    ) -> Vec<ColliderShape> {
        let (middle, mut shapes) = (vec2(column as f32 + 0.5, -(row as f32) - 0.5), Vec::new());
        for TileShape { points, open } in kind.shapes.iter().filter(|_| kind.solid) {
            let points: Vec<_> = points
                .iter()
                .map(|point| (middle + kind.flips.apply(*point)).component_mul(&scale))
                .collect();
            shapes.extend(ColliderShape::of_outline(&points, *open, self.material(kind.one_way)));
        }
        shapes
    }

    fn material(&self, one_way: bool) -> ColliderMaterial {
        ColliderMaterial { friction: self.friction, one_way, ..ColliderMaterial::default() }
    }
}
