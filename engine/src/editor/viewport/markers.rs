//! Cameras and lights cannot be seen, so each gets a marker that can be clicked.

use std::f32::consts::TAU;

use crate::prelude::*;
use egui::{Color32, Painter, Response, Stroke};
use hecs::Or;

use super::Placement;
use crate::editor::{Document, icons, theme};

type IsMarked<'a> = Or<
    Or<&'a CameraComponent, &'a DirectionalLightComponent>,
    Or<&'a PointLightComponent, &'a SpotLightComponent>,
>;

/// The radius of a marker, in egui's points.
const RADIUS: f32 = 10.0;
/// With more markers than this, point lights get only a small ring, so that they do not hide the
/// scene.
const MAX_FULL_MARKERS: usize = 20;
const CORNERS: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

#[derive(Default)]
pub struct Markers {
    /// The document's revision when `found` was listed.
    revision: Option<u64>,
    found: Vec<(EntityId, Mat4)>,
}

impl Markers {
    pub(super) fn within(
        &self,
        placement: Placement,
        camera: &Camera,
        area: egui::Rect,
    ) -> impl Iterator<Item = EntityId> {
        let is_inside = move |transform: &Mat4| {
            placement.project(camera, transform.column(3).xyz()).is_some_and(|at| area.contains(at))
        };
        self.found
            .iter()
            .filter(move |(_, transform)| is_inside(transform))
            .map(|(entity, _)| *entity)
    }

    /// Paints the markers. Returns the entity whose marker is under the mouse.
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
            let marked = scene
                .entities_with::<IsMarked>()
                .into_iter()
                .filter(|entity| !scene.entities.is_hidden(*entity));
            self.found = marked.map(|entity| (entity, scene.world_transform(entity))).collect();
        }

        let aspect_ratio =
            placement.part(scene.screen.picture_in(placement.size)).area.aspect_ratio();
        let mut hovered = None;
        for &(entity, transform) in &self.found {
            let origin = transform.column(3).xyz();
            let flat_view = scene.get::<CameraComponent>(entity).filter(|it| it.orthographic);
            let half = flat_view.as_ref().map_or(0.0, |it| it.orthographic_size / 2.0);
            let corner = |(x, y): (f32, f32)| {
                let corner = transform * glm::vec4(x * half * aspect_ratio, y * half, 0.0, 1.0);
                placement.project(camera, corner.xyz())
            };
            // In the middle of its view, a 2D camera's icon would hide whatever is created there.
            let Some(middle) = corner((0.0, 1.0)) else { continue };
            let is_selected = document.is_selected(entity);
            let color = if is_selected { theme::ACCENT } else { Color32::from_white_alpha(170) };

            let is_hovered =
                response.hover_pos().is_some_and(|mouse| mouse.distance(middle) < RADIUS);
            let is_lamp = scene.get::<PointLightComponent>(entity).is_some();
            if is_lamp && self.found.len() > MAX_FULL_MARKERS && !is_selected && !is_hovered {
                painter.circle_stroke(middle, 3.5, Stroke::new(1.0, color));
                continue;
            }

            if flat_view.is_some() {
                let corners = CORNERS.into_iter().filter_map(corner).collect();
                painter.add(egui::Shape::closed_line(corners, Stroke::new(1.0, color)));
            }
            // Rays keep their length on the screen.
            let length =
                0.29 * camera.projection.half_height_at(origin.metric_distance(&camera.position()));
            let end_of = |ray: Vec3| origin + transform.transform_vector(&ray).normalize() * length;
            let rays = rays(scene, entity, aspect_ratio).unwrap_or_default();
            let ends: Vec<_> =
                rays.into_iter().filter_map(|ray| placement.project(camera, end_of(ray))).collect();
            for (&end, &next) in ends.iter().zip(ends.iter().cycle().skip(1)) {
                painter.line_segment([middle, end], Stroke::new(1.0, color));
                painter.line_segment([end, next], Stroke::new(1.0, color));
            }
            painter.circle(middle, RADIUS, Color32::from_black_alpha(190), Stroke::new(1.0, color));
            icons::paint(painter, middle, scene, entity, Color32::WHITE);
            if is_hovered {
                hovered = Some(entity);
            }
        }
        hovered
    }
}

/// Returns the edges of a camera's frustum or a light's cone, in the entity's own space. It is
/// `None` for a point light or an orthographic camera.
fn rays(scene: &Scene, entity: EntityId, aspect_ratio: f32) -> Option<Vec<Vec3>> {
    if let Some(camera) = scene.get::<CameraComponent>(entity).filter(|camera| !camera.orthographic)
    {
        let slope = (camera.perspective_fov / 2.0).tan();
        return Some(CORNERS.map(|(x, y)| vec3(x * slope * aspect_ratio, y * slope, -1.0)).into());
    }
    if let Some(spot) = scene.get::<SpotLightComponent>(entity) {
        let (out, along) = spot.outer_angle.sin_cos();
        let around = (0..8_u8).map(|step| (TAU * f32::from(step) / 8.0).sin_cos());
        return Some(around.map(|(x, y)| vec3(x * out, y * out, -along)).collect());
    }
    scene.get::<DirectionalLightComponent>(entity).map(|_| vec![-Vec3::z()])
}
