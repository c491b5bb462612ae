//! The shapes that an entity collides with, by the series' rules. Physics and the editor's outlines
//! both take them from here.

use std::ops::Range;

use nalgebra_glm::{Mat4, Vec2, vec2};

use super::{
    BoxCollider2DComponent, CircleCollider2DComponent, ColliderMaterial, EntityId, Scene,
    TileMapComponent,
};

/// One shape, measured from its entity's origin along its entity's turned axes, in world units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderShape {
    /// Of its middle.
    pub offset: Vec2,
    /// Half of its width and height. A circle's are both its radius.
    pub half_size: Vec2,
    /// Whether it is a circle, rather than a box.
    pub is_circle: bool,
    /// What it is made of.
    pub material: ColliderMaterial,
}

impl Scene {
    /// Where an entity is in the plane of x and y: its place, its angle and its scale.
    pub fn pose_2d(&self, entity: EntityId) -> (Vec2, f32, Vec2) {
        let (mut angle, mut scale) = (0.0, Vec2::repeat(1.0));
        let mut matrix = Mat4::identity();
        for ancestor in self.lineage(entity) {
            let Some(own) = self.get::<super::Transform>(ancestor) else { continue };
            // Inside a mirror, angles go the other way.
            angle = angle * (own.scale.x * own.scale.y).signum() + own.rotation.z;
            scale.component_mul_assign(&own.scale.xy());
            matrix = own.matrix() * matrix;
        }
        (matrix.column(3).xy(), angle, scale)
    }

    /// The shapes of an entity's colliders and solid tiles.
    pub fn collider_shapes(&self, entity: EntityId) -> Vec<ColliderShape> {
        let ((.., scale), mut shapes) = (self.pose_2d(entity), Vec::new());
        if let Some(own) = self.get::<BoxCollider2DComponent>(entity) {
            let half_size = own.size.component_mul(&scale).abs();
            shapes.push(ColliderShape {
                offset: own.offset,
                half_size,
                is_circle: false,
                material: own.material,
            });
        }
        if let Some(own) = self.get::<CircleCollider2DComponent>(entity) {
            let half_size = Vec2::repeat((own.radius * scale.x).abs());
            shapes.push(ColliderShape {
                offset: own.offset,
                half_size,
                is_circle: true,
                material: own.material,
            });
        }
        if let Some(map) = self.get::<TileMapComponent>(entity) {
            let material =
                ColliderMaterial { friction: map.friction, ..ColliderMaterial::default() };
            for (columns, rows) in solid_blocks(&map) {
                let low = vec2(columns.start as f32, -(rows.end as f32)).component_mul(&scale);
                let high = vec2(columns.end as f32, -(rows.start as f32)).component_mul(&scale);
                let (offset, half_size) = ((low + high) / 2.0, (high - low).abs() / 2.0);
                shapes.push(ColliderShape { offset, half_size, is_circle: false, material });
            }
        }
        shapes
    }
}

/// The columns and the rows of rectangles that cover the solid tiles. A box for each tile would have
/// seams that things catch on.
fn solid_blocks(map: &TileMapComponent) -> Vec<(Range<usize>, Range<usize>)> {
    let (mut blocks, mut open) = (Vec::new(), Vec::<(Range<usize>, Range<usize>)>::new());
    for (row, letters) in map.rows.iter().enumerate() {
        let is_solid = |letter| map.kind_of(letter).is_some_and(|kind| kind.solid);
        let (solid, mut column): (Vec<bool>, _) = (letters.chars().map(is_solid).collect(), 0);
        let mut above = std::mem::take(&mut open).into_iter().peekable();
        for run in solid.chunk_by(bool::eq) {
            let columns = column..column + run.len();
            column = columns.end;
            if !run[0] {
                continue;
            }
            blocks.extend(std::iter::from_fn(|| above.next_if(|(it, _)| it.start < columns.start)));
            // A run that is as wide as the one above it joins that.
            let top = above.next_if(|(it, _)| *it == columns).map_or(row, |(_, rows)| rows.start);
            open.push((columns, top..row + 1));
        }
        blocks.extend(above);
    }
    blocks.extend(open);
    blocks
}
