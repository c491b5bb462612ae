//! The shapes that an entity collides with, by the series' rules. Physics and the editor's outlines
//! both take them from here.

use std::ops::Range;

use nalgebra_glm::{Mat4, Vec2, vec2};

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
    /// Whether the shape is a circle, rather than a box.
    pub is_circle: bool,
    /// The shape's density, friction and restitution.
    pub material: ColliderMaterial,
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
        let tiles =
            map.iter().flat_map(|map| map.solid_blocks([0..usize::MAX, 0..usize::MAX], scale));
        self.box_and_circle(entity, scale).chain(tiles).collect()
    }

    pub(crate) fn box_and_circle(
        &self,
        entity: EntityId,
        scale: Vec2,
    ) -> impl Iterator<Item = ColliderShape> + use<> {
        let boxed = self.get::<BoxCollider2DComponent>(entity).map(|collider| {
            let half_size = collider.size.component_mul(&scale).abs();
            ColliderShape {
                offset: collider.offset,
                half_size,
                is_circle: false,
                material: collider.material,
            }
        });
        let circle = self.get::<CircleCollider2DComponent>(entity).map(|collider| {
            let half_size = Vec2::repeat((collider.radius * scale.x).abs());
            ColliderShape {
                offset: collider.offset,
                half_size,
                is_circle: true,
                material: collider.material,
            }
        });
        boxed.into_iter().chain(circle)
    }
}

impl TileMapComponent {
    /// Merges the solid tiles in these columns and rows into a few large boxes.
    pub(crate) fn solid_blocks(
        &self,
        [columns, rows]: [Range<usize>; 2],
        scale: Vec2,
    ) -> Vec<ColliderShape> {
        let (mut blocks, mut open) = (Vec::new(), Vec::<(Range<usize>, Range<usize>)>::new());
        for (row, letters) in rows.clone().zip(self.rows.iter().skip(rows.start)) {
            let is_solid = |letter| self.kind_of(letter).is_some_and(|kind| kind.solid);
            let solid: Vec<_> =
                letters.chars().skip(columns.start).take(columns.len()).map(is_solid).collect();
            let (mut above, mut end) =
                (std::mem::take(&mut open).into_iter().peekable(), columns.start);
            for run in solid.chunk_by(bool::eq) {
                let span = end..end + run.len();
                end = span.end;
                if run[0] {
                    blocks.extend(std::iter::from_fn(|| {
                        above.next_if(|(block, _)| block.start < span.start)
                    }));
                    // A run of tiles with the same columns as the box above it extends that box.
                    let top = above
                        .next_if(|(block, _)| *block == span)
                        .map_or(row, |(_, rows)| rows.start);
                    open.push((span, top..row + 1));
                }
            }
            blocks.extend(above);
        }
        let material = ColliderMaterial { friction: self.friction, ..ColliderMaterial::default() };
        let shape = |(columns, rows): (Range<usize>, Range<usize>)| {
            let low = vec2(columns.start as f32, -(rows.end as f32)).component_mul(&scale);
            let high = vec2(columns.end as f32, -(rows.start as f32)).component_mul(&scale);
            ColliderShape {
                offset: (low + high) / 2.0,
                half_size: (high - low).abs() / 2.0,
                is_circle: false,
                material,
            }
        };
        blocks.into_iter().chain(open).map(shape).collect()
    }
}
