//! Draws the outlines of colliders: always the selection's, and all of them on request.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Stroke};

use super::Placement;
use crate::editor::Document;
use crate::prelude::*;
use crate::runtime::ColliderShape;

/// No outlines are drawn if more than this are in view, as for a large tile map from afar. They
/// would hide everything else.
const MAX_OUTLINES: usize = 10_000;
const SOLID: Color32 = Color32::from_rgb(0x50, 0xf0, 0x70);
const SENSOR: Color32 = Color32::from_rgb(0x50, 0xc0, 0xff);

#[derive(Default)]
pub struct ColliderOutlines {
    pub show_all: bool,
    /// The revision, the selection and `show_all` when `loops` was made.
    made_for: Option<(u64, u64, bool)>,
    loops: Vec<(Vec<Vec3>, Color32)>,
}

impl ColliderOutlines {
    pub fn show(
        &mut self,
        painter: &Painter,
        placement: Placement,
        camera: &Camera,
        document: &Document,
    ) {
        let now = (document.revision(), document.selection.version, self.show_all);
        if self.made_for.replace(now) != Some(now) {
            let scene = document.scene();
            let entities: Vec<EntityId> = match self.show_all {
                true => scene.entities().collect(),
                false => document.selected_trees().collect(),
            };
            self.loops = entities.into_iter().flat_map(|entity| outlines(scene, entity)).collect();
        }
        let in_view = self.loops.iter().filter_map(|(corners, color)| {
            let points = corners.iter().map(|corner| placement.project(camera, *corner));
            let points: Vec<_> = points.collect::<Option<_>>()?;
            let is_seen = painter.clip_rect().intersects(egui::Rect::from_points(&points));
            is_seen.then(|| egui::Shape::closed_line(points, Stroke::new(1.5, *color)))
        });
        let shapes: Vec<_> = in_view.take(MAX_OUTLINES + 1).collect();
        if shapes.len() <= MAX_OUTLINES {
            painter.extend(shapes);
        }
    }
}

fn outlines(scene: &Scene, entity: EntityId) -> Vec<(Vec<Vec3>, Color32)> {
    let ((position, angle, _), z) = (scene.pose_2d(entity), scene.world_transform(entity).m34);
    let outline = |shape: ColliderShape| {
        let in_world =
            |corner: Vec2| (position + glm::rotate_vec2(&(shape.offset + corner), angle)).push(z);
        let corners: Vec<Vec2> = match shape.corners() {
            [] if shape.is_circle => (0..32_u8)
                .map(|step| {
                    glm::rotate_vec2(&Vec2::x(), TAU * f32::from(step) / 32.0) * shape.half_size.x
                })
                .collect(),
            [] => [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)]
                .map(|corner| corner.component_mul(&shape.half_size))
                .into(),
            corners => corners.into(),
        };
        let color = if shape.material.sensor { SENSOR } else { SOLID };
        (corners.into_iter().map(in_world).collect(), color)
    };
    scene.collider_shapes(entity).into_iter().map(outline).collect()
}
