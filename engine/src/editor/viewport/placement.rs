//! Where the framebuffer is on the screen. This is the one place where egui's points become pixels.

use egui::{Color32, TextureId, Ui};

use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Placement {
    pub area: egui::Rect,
    pub size: [u32; 2],
    pub pixels_per_point: f32,
}

impl Placement {
    /// Fits the viewport to the whole pixels inside `room`.
    pub fn within(ui: &Ui, room: egui::Rect) -> Self {
        let scale = ui.pixels_per_point();
        let corner = (room.min * scale).ceil();
        let size = ((room.max * scale).floor() - corner).max(egui::Vec2::splat(1.0));
        let area = egui::Rect::from_min_size(corner / scale, size / scale);
        Self { area, size: [size.x as u32, size.y as u32], pixels_per_point: scale }
    }

    /// The placement of some of these pixels.
    pub fn part(&self, Rect { x, y, width, height }: Rect) -> Self {
        let [offset, size] = [[x, y], [width, height]]
            .map(|[x, y]| egui::vec2(x as f32, y as f32) / self.pixels_per_point);
        Self {
            area: egui::Rect::from_min_size(self.area.min + offset, size),
            size: [width, height],
            ..*self
        }
    }

    pub fn pixel_at(&self, point: egui::Pos2) -> Option<[u32; 2]> {
        let pixel = (point - self.area.min) * self.pixels_per_point;
        self.area.contains(point).then_some([pixel.x as u32, pixel.y as u32])
    }

    /// Returns the origin and the direction of the ray through a point.
    pub fn ray(&self, camera: &Camera, point: egui::Pos2) -> (Vec3, Vec3) {
        let pixel = (point - self.area.min) * self.pixels_per_point;
        camera.ray([pixel.x, pixel.y], self.size)
    }

    pub fn project(&self, camera: &Camera, position: Vec3) -> Option<egui::Pos2> {
        let pixel = camera.world_to_screen(position, self.size)?;
        Some(self.area.min + egui::vec2(pixel.x, pixel.y) / self.pixels_per_point)
    }

    /// Projects the part of a line that is in front of the camera.
    pub fn project_line(&self, camera: &Camera, [a, b]: [Vec3; 2]) -> Option<[egui::Pos2; 2]> {
        let near = camera.projection.depth_range()[0] + 0.001;
        let ahead = |end: Vec3| (end - camera.position()).dot(&camera.forward()) - near;
        if ahead(a).max(ahead(b)) <= 0.0 {
            return None;
        }
        let cut = a.lerp(&b, ahead(a) / (ahead(a) - ahead(b)));
        let [a, b] =
            [a, b].map(|end| self.project(camera, if ahead(end) > 0.0 { end } else { cut }));
        Some([a?, b?])
    }

    pub fn paint(&self, ui: &Ui, picture: TextureId) {
        let all = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        ui.painter().image(picture, self.area, all, Color32::WHITE);
    }

    /// Translates a window event into the viewport's coordinates. Returns `None` if it is not for
    /// the viewport.
    pub fn local_event(&self, event: &Event, is_hovered: bool) -> Option<Event> {
        let corner = vec2(self.area.min.x, self.area.min.y) * self.pixels_per_point;
        match event {
            Event::MousePressed(_) | Event::Scrolled(_) if !is_hovered => None,
            Event::Resized(_) => None,
            other => Some(other.measured_from(corner)),
        }
    }
}
