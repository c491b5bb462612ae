//! The panel that shows the scene, or a demo.

mod demo;
mod gizmo;
mod markers;
mod navigation;
mod picking;
mod scene_view;

use std::path::PathBuf;

pub use demo::RunningDemo;
use filbert::egui::{self, Align2, Color32, Response, Sense, TextureId, Ui};
use filbert::prelude::*;
pub use gizmo::Tool;
use gizmo::TransformGizmo;
use markers::Markers;
use picking::Picking;
use scene_view::SceneView;

use super::{Action, Document, shortcuts};
use crate::demos::{Entry, Viewer};
use crate::messages::reported;

pub struct Viewport {
    pub tool: Tool,
    pub view: SceneView,
    /// `None` until a new scene has been framed.
    camera: Option<EditorCamera>,
    through_primary: bool,
    gizmo: TransformGizmo,
    markers: Markers,
    picking: Picking,
    demo: Option<RunningDemo>,
}

/// Where the framebuffer is on the screen. This is the one place where egui's points become pixels.
#[derive(Clone, Copy)]
struct Placement {
    area: egui::Rect,
    size: [u32; 2],
    pixels_per_point: f32,
}

impl Placement {
    /// The whole pixels of what is left of `ui`.
    fn within(ui: &Ui) -> Self {
        let (room, scale) = (ui.available_rect_before_wrap(), ui.pixels_per_point());
        let corner = (room.min * scale).ceil();
        let size = ((room.max * scale).floor() - corner).max(egui::Vec2::splat(1.0));
        let area = egui::Rect::from_min_size(corner / scale, size / scale);
        Self { area, size: [size.x as u32, size.y as u32], pixels_per_point: scale }
    }

    fn pixel_at(&self, point: egui::Pos2) -> Option<[u32; 2]> {
        let pixel = (point - self.area.min) * self.pixels_per_point;
        self.area.contains(point).then_some([pixel.x as u32, pixel.y as u32])
    }

    fn project(&self, camera: &Camera, place: Vec3) -> Option<egui::Pos2> {
        let pixel = camera.world_to_screen(place, self.size)?;
        Some(self.area.min + egui::vec2(pixel.x, pixel.y) / self.pixels_per_point)
    }

    fn paint(&self, ui: &Ui, picture: TextureId) {
        let all = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        ui.painter().image(picture, self.area, all, Color32::WHITE);
    }
}

impl Viewport {
    pub fn new(context: &Context, settings: RenderSettings) -> Result<Self> {
        Ok(Self {
            tool: Tool::Move,
            view: SceneView::new(context, settings)?,
            camera: None,
            through_primary: false,
            gizmo: TransformGizmo::default(),
            markers: Markers::default(),
            picking: Picking::default(),
            demo: None,
        })
    }

    /// Forgets all that it knew of the last document.
    pub fn start_over(&mut self) {
        (self.camera, self.through_primary, self.markers, self.picking, self.demo) =
            Default::default();
        self.view.mark_stale();
    }

    /// Where new things are put.
    pub fn focus(&self) -> Vec3 {
        // Rounded, since it ends up in the file.
        self.camera.unwrap_or_default().focus.map(|part| (part * 100.0).round() / 100.0)
    }

    /// Brings the selection into view, or else everything.
    pub fn frame(&mut self, document: &mut Document) {
        let (camera, selection) = (self.camera.get_or_insert_default(), document.selection);
        if let Some(entity) = selection {
            camera.focus = document.scene().world_transform(entity).column(3).xyz();
        }
        camera.frame(&document.scene_to_draw().bounds(selection), self.view.target.aspect_ratio());
        self.through_primary = false;
    }

    pub fn demo(&self) -> Option<&RunningDemo> {
        self.demo.as_ref()
    }

    pub fn run_demo(&mut self, entry: &'static Entry) {
        let started =
            RunningDemo::start(self.view.target.context(), entry, self.view.renderer.settings);
        self.demo = reported(started);
    }

    pub fn stop_demo(&mut self) {
        self.demo = None;
    }

    pub fn send_to_demo(&mut self, event: &Event) {
        self.demo.iter_mut().for_each(|demo| demo.send(event));
    }

    /// The renderer behind the picture. The simpler demos have none.
    pub fn renderer(&self) -> Option<&SceneRenderer> {
        self.demo.as_ref().map_or(Some(&self.view.renderer), |running| running.demo.renderer())
    }

    /// Returns whether any had been saved.
    pub fn reload_shaders(&mut self) -> bool {
        let reloaded = self.view.renderer.reload_shaders();
        if reloaded {
            self.view.mark_stale();
        }
        reloaded
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        tick: &mut Tick,
        document: &mut Document,
        actions: &mut Vec<Action>,
    ) {
        ui.horizontal(|ui| self.show_toolbar(ui, document, actions));
        let placement = Placement::within(ui);
        let response = ui.allocate_rect(placement.area, Sense::click_and_drag());

        let settings = self.view.renderer.settings;
        if let Some(outdated) = self.demo.as_ref().filter(|demo| demo.settings != settings) {
            self.run_demo(outdated.entry);
        }
        let result = match &mut self.demo {
            Some(demo) => demo.show(ui, tick, &response, placement),
            None => self.show_scene(ui, tick, &response, placement, document),
        };
        if let Err(error) = result {
            log::error!("{error}");
            self.demo = None;
        }
        if let Some(path) = response.dnd_release_payload::<PathBuf>() {
            let onto = self.picking.hovered(document.scene());
            actions.push(Action::Import(PathBuf::clone(&path), onto));
        }
    }

    fn show_toolbar(&mut self, ui: &mut Ui, document: &Document, actions: &mut Vec<Action>) {
        if let Some(demo) = &self.demo {
            actions.extend(shortcuts::STOP_DEMO.button(ui, true));
            ui.label(format!("{}: {}", demo.entry.name, demo.entry.shows));
            return;
        }
        for (tool, key) in
            [(Tool::Select, "Q"), (Tool::Move, "W"), (Tool::Rotate, "E"), (Tool::Scale, "R")]
        {
            ui.selectable_value(&mut self.tool, tool, format!("{tool:?}")).on_hover_text(key);
        }
        ui.separator();
        ui.selectable_value(&mut self.gizmo.local, false, "World");
        ui.selectable_value(&mut self.gizmo.local, true, "Local");
        ui.separator();
        ui.toggle_value(&mut self.view.grid, "Grid");
        ui.add_enabled_ui(document.scene().primary_camera().is_some(), |ui| {
            ui.toggle_value(&mut self.through_primary, "Primary camera");
        });
    }

    fn show_scene(
        &mut self,
        ui: &Ui,
        tick: &mut Tick,
        response: &Response,
        placement: Placement,
        document: &mut Document,
    ) -> Result<()> {
        let primary = document.scene().primary_camera().filter(|_| self.through_primary);
        let orbit = self.camera.get_or_insert_with(|| {
            first_view(document.scene_to_draw(), placement.area.aspect_ratio())
        });
        if primary.is_none() && !self.gizmo.is_in_use() {
            navigation::follow(orbit, ui, response);
        }
        let camera = primary.unwrap_or(orbit.camera());

        // The gizmo goes first, so that the picture is of what it has just moved.
        let handles = self.gizmo.update(ui, response, placement, &camera, self.tool, document);
        let drawn =
            self.view.draw(document, camera, primary.is_none().then_some(*orbit), placement.size);
        placement.paint(ui, tick.picture(self.view.target.color_attachment(0)?));
        let painter = ui.painter_at(placement.area);
        let marker = match primary {
            None => self.markers.show(&painter, response, placement, &camera, document),
            Some(_) => None,
        };
        painter.add(handles);

        let clicked = response.clicked() && !self.gizmo.is_under_mouse();
        if clicked && marker.is_some() {
            document.selection = marker;
            ui.request_repaint();
        }
        let pixel = ui.pointer_hover_pos().filter(|_| response.contains_pointer());
        let pixel = pixel.and_then(|point| placement.pixel_at(point));
        self.picking.update(ui, &self.view, pixel, clicked && marker.is_none(), document)?;
        if let Some(entity) = marker.or(self.picking.hovered(document.scene())) {
            show_caption(&painter, placement, document.scene().tag(entity));
        }
        drawn
    }
}

/// From about where the primary camera is, if that has a perspective, or else with all in view.
fn first_view(scene: &mut Scene, aspect_ratio: f32) -> EditorCamera {
    let framed = Viewer::framing(scene, aspect_ratio);
    let has_depth = |camera: &Camera| matches!(camera.projection, Projection::Perspective { .. });
    let Some(camera) = scene.primary_camera().filter(has_depth) else { return framed };
    let distance = (framed.focus - camera.position()).dot(&camera.forward());
    if distance <= 0.0 {
        return framed;
    }
    let focus = camera.position() + camera.forward() * distance;
    // A step back, so that the camera's own marker is not in the eye.
    let back = Vec3::y() * 0.15 - camera.forward() * 1.3;
    EditorCamera::new(focus + back * distance, focus)
}

fn show_caption(painter: &egui::Painter, placement: Placement, text: String) {
    let galley = painter.layout_no_wrap(text, egui::FontId::proportional(13.0), Color32::WHITE);
    let corner = placement.area.left_bottom() + egui::vec2(12.0, -10.0);
    let area = Align2::LEFT_BOTTOM.anchor_size(corner, galley.size());
    painter.rect_filled(area.expand(4.0), 4.0, Color32::from_black_alpha(160));
    painter.galley(area.min, galley, Color32::WHITE);
}
