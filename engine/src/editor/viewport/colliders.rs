//! Draws the outlines of colliders: always the selection's, and all of them on request.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Stroke};

use super::Placement;
use crate::editor::Document;
use crate::prelude::*;
use crate::runtime::ColliderShape;

/// No outlines are drawn if more edges than this are in view, as for a large tile map from afar.
/// They would hide everything else.
const MAX_EDGES_IN_VIEW: usize = 40_000;
/// The most edges of 3D colliders that are outlined. The nearest colliders come first.
#[cfg(feature = "physics3d")]
const MAX_3D_EDGES: usize = 20_000;
pub const SOLID: Color32 = Color32::from_rgb(0x50, 0xf0, 0x70);
const SENSOR: Color32 = Color32::from_rgb(0x50, 0xc0, 0xff);

/// The two ends of a line in the world, and whether it is a sensor's.
type Edge = ([Vec3; 2], bool);

#[derive(Default)]
pub struct ColliderOutlines {
    pub show_all: bool,
    /// The revision, the selection, `show_all` and roughly the eye when `edges` was made.
    made_for: Option<(u64, u64, bool, Vec3)>,
    edges: Vec<Edge>,
}

impl ColliderOutlines {
    pub fn show(
        &mut self,
        painter: &Painter,
        placement: Placement,
        camera: &Camera,
        document: &mut Document,
    ) {
        let eye = camera.position().map(|part| (part / 4.0).round() * 4.0);
        let now = (document.revision(), document.selection.version, self.show_all, eye);
        if self.made_for.replace(now) != Some(now) {
            let entities: Vec<EntityId> = match self.show_all {
                true => document.scene().entities().collect(),
                false => document.selected_trees().collect(),
            };
            let scene = document.scene_to_draw();
            self.edges = entities.iter().flat_map(|entity| edges_2d(scene, *entity)).collect();
            #[cfg(feature = "physics3d")]
            self.edges.extend(edges_3d(scene, entities, eye));
        }
        let in_view = self.edges.iter().filter_map(|&(ends, is_sensor)| {
            let [from, to] = placement.project_line(camera, ends)?;
            let stroke = Stroke::new(1.5, if is_sensor { SENSOR } else { SOLID });
            let is_seen = painter.clip_rect().intersects(egui::Rect::from_two_pos(from, to));
            is_seen.then(|| egui::Shape::line_segment([from, to], stroke))
        });
        let shapes: Vec<_> = in_view.take(MAX_EDGES_IN_VIEW + 1).collect();
        if shapes.len() <= MAX_EDGES_IN_VIEW {
            painter.extend(shapes);
        }
    }
}

#[cfg(feature = "physics3d")]
fn edges_3d(scene: &mut Scene, mut entities: Vec<EntityId>, eye: Vec3) -> Vec<Edge> {
    entities.sort_by_cached_key(|entity| {
        scene.world_transform(*entity).column(3).xyz().metric_distance(&eye).to_bits()
    });
    let edges = scene
        .collider_outlines(entities)
        .flat_map(|outline| outline.edges.into_iter().map(move |ends| (ends, outline.is_sensor)));
    edges.take(MAX_3D_EDGES).collect()
}

fn edges_2d(scene: &Scene, entity: EntityId) -> Vec<Edge> {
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
        let ends = corners.iter().zip(corners.iter().cycle().skip(1));
        ends.map(|(from, to)| ([*from, *to].map(in_world), shape.material.sensor))
            .collect::<Vec<_>>()
    };
    scene.collider_shapes(entity).into_iter().flat_map(outline).collect()
}
