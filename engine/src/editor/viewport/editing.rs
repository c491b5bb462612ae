//! One frame of the viewport while it shows the scene: the camera, the handles, and what the mouse
//! does.

use egui::{PointerButton, Pos2, Response, StrokeKind, Ui};

use super::navigation::ViewCamera;
use super::scene_view::ViewOptions;
use super::{Placement, ScreenUi, Tool, Viewport, axes, collider_handles, picking, show_caption};
use crate::editor::import::{Fit, SpawnPoint};
use crate::editor::presets::Preset;
use crate::editor::{Action, Document, animation, theme};
use crate::prelude::*;

impl Viewport {
    pub(super) fn show_scene(
        &mut self,
        ui: &Ui,
        tick: &mut Tick,
        (response, placement): (&Response, Placement),
        document: &mut Document,
    ) -> Result<()> {
        let (painter, size) = (ui.painter_at(placement.area), placement.size);
        let primary = document.scene().primary_camera().filter(|_| self.through_primary);
        if let Some(camera) = primary.filter(|_| self.game_has_input(document)) {
            let drawn = self.view.draw(
                ui,
                document,
                ViewOptions {
                    camera: None,
                    grid: None,
                    outlines_selection: false,
                    shows_hud: true,
                    size,
                },
            );
            placement.paint(ui, tick.picture(self.view.target.color_attachment(0)?));
            if self.colliders.show_all {
                self.colliders.show(&painter, placement, &camera, document);
            }
            return drawn;
        }
        let view_camera = self.camera.get_or_insert_with(|| {
            ViewCamera::first(document.scene_to_draw(), placement.area.aspect_ratio())
        });
        self.is_flying =
            primary.is_none() && !self.gizmo.is_in_use() && view_camera.follow(ui, response);
        let (camera, view_camera) =
            (primary.unwrap_or(view_camera.camera()), primary.is_none().then_some(*view_camera));

        // The tools run before drawing, so that the picture shows what they have just changed.
        let paints = self.tool == Tool::Paint
            && self.painting.update(ui, response, (placement, &camera), document);
        let is_on_ui = self.shows_ui
            && !paints
            && !self.gizmo.is_in_use()
            && !self.gizmo.is_under_mouse()
            && self.screen_ui.update(ui, (response, placement), document);
        let tool = match self.tool {
            _ if document.selection().is_some_and(|entity| document.scene().is_ui(entity)) => {
                Tool::Select
            }
            Tool::Paint if !paints => Tool::Move,
            Tool::Collider if !collider_handles::has_any(document) => Tool::Move,
            tool => tool,
        };
        let handles = self.gizmo.update(ui, response, placement, &camera, tool, document);
        let grid = view_camera
            .filter(|_| self.shows_grid)
            .map(|view_camera| (view_camera, self.grid_side));
        let options = ViewOptions {
            camera: view_camera.map(|_| camera),
            grid,
            outlines_selection: !paints,
            shows_hud: self.shows_ui && !paints,
            size,
        };
        let drawn = self.view.draw(ui, document, options);
        placement.paint(ui, tick.picture(self.view.target.color_attachment(0)?));
        self.colliders.show(&painter, placement, &camera, document);
        if tool == Tool::Collider {
            collider_handles::show((ui, &painter), placement, &camera, document);
        }
        animation::show_skeleton(&painter, placement, &camera, document);
        let marker = view_camera
            .and_then(|_| self.markers.show(&painter, response, placement, &camera, document));
        painter.add(handles);
        if let Some(view_camera) = self.camera.as_mut().filter(|_| primary.is_none()) {
            axes::show(ui, placement.area, view_camera);
            self.preview.show(ui, tick, (placement.area, self.view.renderer.settings), document)?;
        }
        if paints {
            self.painting.show(&painter, response, (placement, &camera), document);
            return drawn;
        }

        if self.shows_ui {
            ScreenUi::outline_selection(&painter, placement, document);
        }
        if is_on_ui {
            return drawn;
        }
        let clicked = response.clicked() && !self.gizmo.is_under_mouse();
        if clicked && marker.is_some() {
            document.click(marker, ui.input(|input| input.modifiers));
        }
        let pixel = self.pointer.and_then(|point| placement.pixel_at(point));
        self.picking.update(ui, &self.view, pixel, clicked && marker.is_none(), document)?;
        self.select_by_box(ui, (response, placement), &camera, document)?;
        if let Some(entity) = marker.or(self.picking.hovered(document.scene())) {
            show_caption(&painter, placement.area, document.scene().tag(entity));
        }
        drawn
    }

    fn select_by_box(
        &mut self,
        ui: &Ui,
        (response, placement): (&Response, Placement),
        camera: &Camera,
        document: &mut Document,
    ) -> Result<()> {
        let (held, origin, is_finger) =
            ui.input(|input| (input.modifiers, input.pointer.press_origin(), input.any_touches()));
        if response.drag_started_by(PointerButton::Primary) && !held.alt && !is_finger {
            self.box_from = origin;
        }
        let corners =
            self.box_from.zip(response.interact_pointer_pos()).filter(|_| !self.gizmo.is_in_use());
        let Some(area) = corners.map(|(from, to)| egui::Rect::from_two_pos(from, to)) else {
            self.box_from = None;
            return Ok(());
        };
        let painter = ui.painter_at(placement.area);
        painter.rect(
            area,
            0.0,
            theme::ACCENT.gamma_multiply(0.12),
            (1.0, theme::ACCENT),
            StrokeKind::Inside,
        );
        if response.drag_stopped() {
            let share =
                |corner: Pos2| ((corner - placement.area.min) / placement.area.size()).to_pos2();
            let mut all =
                if held.command || held.shift { document.selected().to_vec() } else { Vec::new() };
            all.extend(self.markers.within(placement, camera, area));
            all.extend(picking::within(
                &self.view,
                document.scene(),
                egui::Rect::from_min_max(share(area.min), share(area.max)),
            )?);
            document.select_all(all);
            self.box_from = None;
        }
        Ok(())
    }

    /// Shows the Create menu for the point under a right click, unless the camera moved during the
    /// click.
    pub(super) fn show_menu(
        &mut self,
        ui: &Ui,
        response: &Response,
        document: &Document,
        actions: &mut Vec<Action>,
    ) {
        if ui.input(|input| input.pointer.secondary_pressed()) && response.hovered() {
            self.right_click = self.camera.zip(self.spawn_point_at_pointer(document));
        }
        if let Some((_, spawn_point)) =
            self.right_click.filter(|(from, _)| Some(*from) == self.camera)
        {
            response.context_menu(|ui| {
                actions.extend(
                    Preset::menu(ui).map(|preset| Action::Create(preset, Some(spawn_point))),
                )
            });
        }
    }

    /// Returns the spawn point on the surface under the pointer, or else on the grid. It is `None`
    /// if the pointer is outside the viewport.
    pub fn spawn_point_at_pointer(&mut self, document: &Document) -> Option<SpawnPoint> {
        let ((placement, _), point, view_camera) = (self.placed?, self.pointer?, self.camera?);
        let (camera, pixel) = (*self.view.frame.camera(), placement.pixel_at(point)?);
        let (eye, ray) = placement.ray(&camera, point);
        let at_depth = |depth: f32| {
            eye + ray * (depth - (eye - camera.position()).dot(&camera.forward()))
                / ray.dot(&camera.forward())
        };

        let axis = view_camera.grid_axis();
        let to_grid =
            Some(-eye[axis] / ray[axis]).filter(|distance| distance.is_finite() && *distance > 0.0);
        let on_grid = to_grid
            .filter(|distance| {
                view_camera.orthographic || *distance < 20.0 * view_camera.orbit.distance
            })
            .map(|distance| eye + ray * distance);
        let on_surface = self.view.depth_at(pixel).filter(|_| axis == 1).map(at_depth);
        let position = on_surface.or(on_grid);
        let id = self.view.renderer.pick(pixel[0], pixel[1]).ok().flatten();
        Some(SpawnPoint {
            position: self.rounded(position.unwrap_or(at_depth(view_camera.orbit.distance)), axis),
            onto: id.and_then(|id| document.scene().picked(id)),
            fit: if axis == 1 && position.is_some() { Fit::Standing } else { Fit::Centred },
        })
    }

    pub fn spawn_point_in_view(&self) -> SpawnPoint {
        let view_camera = self.camera.unwrap_or_default();
        let right = view_camera.camera().transform.column(0).xyz();
        let direction = Vec3::ith(right.abs().imax(), 1.0);
        SpawnPoint {
            position: self.rounded(view_camera.orbit.focus, view_camera.grid_axis()),
            onto: None,
            fit: Fit::Beside {
                direction,
                reach: view_camera.camera().projection.half_height_at(view_camera.orbit.distance)
                    * self.view.target.aspect_ratio(),
            },
        }
    }

    /// Rounds a position, since it ends up in the scene file. Snapping acts only in the grid's
    /// plane, so that objects stay on the ground.
    fn rounded(&self, position: Vec3, grid_axis: usize) -> Vec3 {
        let snap = self.gizmo.snap;
        Vec3::from_fn(|axis, _| match snap.is_on && axis != grid_axis {
            true => (position[axis] / snap.distance).round() * snap.distance + 0.0,
            false => (position[axis] * 100.0).round() / 100.0 + 0.0,
        })
    }
}
