//! Cameras and lights cannot be seen, so each gets a marker that can be clicked.

use std::f32::consts::TAU;

use filbert::egui::{Align2, Color32, FontId, Painter, Response, Stroke};
use filbert::prelude::*;

use super::Placement;
use crate::editor::panels::icon;
use crate::editor::{Document, theme};

/// In points.
const RADIUS: f32 = 12.0;

#[derive(Default)]
pub struct Markers {
    /// That of the document when `found` was made.
    revision: Option<u64>,
    found: Vec<(EntityId, Mat4)>,
}

impl Markers {
    /// Returns the one under the mouse.
    pub(super) fn show(
        &mut self,
        painter: &Painter,
        response: &Response,
        placement: Placement,
        camera: &Camera,
        document: &Document,
    ) -> Option<EntityId> {
        let scene = document.scene();
        if self.revision.replace(document.revision()) != Some(document.revision()) {
            let marked = scene.entities().filter(|&entity| rays(scene, entity, 1.0).is_some());
            self.found = marked.map(|entity| (entity, scene.world_transform(entity))).collect();
        }

        let mut hovered = None;
        for &(entity, transform) in &self.found {
            let origin = transform.column(3).xyz();
            let Some(middle) = placement.project(camera, origin) else { continue };
            let is_selected = document.selection == Some(entity);
            let color = if is_selected { theme::ACCENT } else { Color32::from_white_alpha(170) };

            // Rays keep their length on the screen.
            let length = 0.12 * origin.metric_distance(&camera.position());
            let end_of = |ray: Vec3| origin + transform.transform_vector(&ray).normalize() * length;
            let rays = rays(scene, entity, placement.area.aspect_ratio()).unwrap_or_default();
            let ends: Vec<_> =
                rays.into_iter().filter_map(|ray| placement.project(camera, end_of(ray))).collect();
            for (&end, &next) in ends.iter().zip(ends.iter().cycle().skip(1)) {
                painter.line_segment([middle, end], Stroke::new(1.0, color));
                painter.line_segment([end, next], Stroke::new(1.0, color));
            }
            painter.circle(middle, RADIUS, Color32::from_black_alpha(190), Stroke::new(1.0, color));
            let font = FontId::proportional(14.0);
            painter.text(middle, Align2::CENTER_CENTER, icon(scene, entity), font, Color32::WHITE);
            if response.hover_pos().is_some_and(|mouse| mouse.distance(middle) < RADIUS) {
                hovered = Some(entity);
            }
        }
        hovered
    }
}

/// The edges of what a camera sees or a light lights, in its own space. `None` for other entities.
fn rays(scene: &Scene, entity: EntityId, aspect_ratio: f32) -> Option<Vec<Vec3>> {
    if let Some(camera) = scene.get::<CameraComponent>(entity) {
        let slope = (camera.perspective_fov / 2.0).tan();
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        return Some(corners.map(|(x, y)| vec3(x * slope * aspect_ratio, y * slope, -1.0)).into());
    }
    if let Some(spot) = scene.get::<SpotLightComponent>(entity) {
        let (out, along) = spot.outer_angle.sin_cos();
        let around = (0..8_u8).map(|step| (TAU * f32::from(step) / 8.0).sin_cos());
        return Some(around.map(|(x, y)| vec3(x * out, y * out, -along)).collect());
    }
    let sun = scene.get::<DirectionalLightComponent>(entity).map(|_| vec![-Vec3::z()]);
    sun.or(scene.get::<PointLightComponent>(entity).map(|_| Vec::new()))
}
