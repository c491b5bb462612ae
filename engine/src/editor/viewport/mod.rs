//! The panel that shows the scene, or a demo.

mod axes;
mod brush;
mod collider_handles;
mod colliders;
mod demo;
mod editing;
mod gizmo;
mod markers;
mod navigation;
mod painting;
mod picking;
mod placement;
mod preview;
mod scene_view;
mod screen_ui;
mod toolbar;

use std::path::PathBuf;

use crate::prelude::*;
pub use brush::{Brush, TileTool};
use colliders::ColliderOutlines;
pub use demo::RunningDemo;
use egui::{Align2, Color32, Pos2, Sense, Ui};
pub use gizmo::Tool;
use gizmo::TransformGizmo;
use markers::Markers;
pub use navigation::Side;
use navigation::ViewCamera;
use painting::Painting;
use picking::Picking;
pub(super) use placement::Placement;
use preview::CameraPreview;
use scene_view::SceneView;
use screen_ui::ScreenUi;

use super::debugger::FrameDebugger;
use super::import::SpawnPoint;
use super::shortcuts::Keyboard;
use super::{Action, DemoEntry, Document, Slider, ok_or_log, theme};
use crate::runtime::Game;

pub struct Viewport {
    pub tool: Tool,
    pub view: SceneView,
    /// The frame debugger, if it is on. Time stands still meanwhile.
    pub debugger: Option<FrameDebugger>,
    /// The editor's own camera. It is `None` until a new scene has been framed.
    camera: Option<ViewCamera>,
    /// Whether the view is through the scene's primary camera, rather than the editor's.
    through_primary: bool,
    /// During Play, the value that `through_primary` had before. It is `None` while editing and in
    /// Simulate.
    view_before_play: Option<bool>,
    shows_grid: bool,
    shows_ui: bool,
    grid_side: f32,
    /// Where the viewport was in the last frame, and whether the mouse was over it.
    placed: Option<(Placement, bool)>,
    /// The pointer's position if it is over the viewport, even during a drag from another panel.
    pointer: Option<Pos2>,
    is_flying: bool,
    /// The corner at which a box selection began.
    box_from: Option<Pos2>,
    /// The camera when the right button went down, and the place under the pointer.
    right_click: Option<(ViewCamera, SpawnPoint)>,
    colliders: ColliderOutlines,
    gizmo: TransformGizmo,
    markers: Markers,
    painting: Painting,
    picking: Picking,
    screen_ui: ScreenUi,
    preview: CameraPreview,
    demo: Option<RunningDemo>,
}

impl Viewport {
    pub fn new(context: &Context, game: &Game, settings: RenderSettings) -> Result<Self> {
        Ok(Self {
            tool: Tool::Move,
            view: SceneView::new(context, game.renderer(context, settings)?)?,
            debugger: None,
            camera: None,
            through_primary: false,
            view_before_play: None,
            shows_grid: true,
            shows_ui: true,
            grid_side: 1.0,
            placed: None,
            pointer: None,
            is_flying: false,
            box_from: None,
            right_click: None,
            colliders: ColliderOutlines::default(),
            gizmo: TransformGizmo::default(),
            markers: Markers::default(),
            painting: Painting::default(),
            picking: Picking::default(),
            screen_ui: ScreenUi::default(),
            preview: CameraPreview::new(game),
            demo: None,
        })
    }

    /// Clears the state that belongs to the previous document.
    pub fn reset(&mut self) {
        self.camera = None;
        self.through_primary = false;
        self.view_before_play = None;
        self.colliders = ColliderOutlines::default();
        self.markers = Markers::default();
        self.picking = Picking::default();
        self.preview.view = None;
        self.stop_demo();
        self.view.mark_stale();
    }

    /// Switches the view to the editor's own camera, and returns that camera.
    pub fn own_camera(&mut self) -> &mut ViewCamera {
        self.through_primary = false;
        self.camera.get_or_insert_default()
    }

    pub fn is_2d(&self) -> bool {
        self.camera.is_some_and(|camera| camera.is_2d())
    }

    /// Brings the selection into view, or else everything.
    pub fn frame(&mut self, document: &mut Document) {
        let (aspect_ratio, roots) = (self.view.target.aspect_ratio(), document.selected_roots());
        let (camera, scene) = (&mut self.own_camera().orbit, document.scene_to_draw());
        let origins =
            Bounds::around(roots.iter().map(|root| scene.world_transform(*root).column(3).xyz()));
        let bounds = if roots.is_empty() {
            scene.bounds(None)
        } else {
            scene.bounds_of(
                scene.entities.trees(&roots).into_iter().map(|(entity, _)| entity).collect(),
            )
        };
        camera.frame(if bounds.is_empty() { &origins } else { &bounds }, aspect_ratio);
    }

    /// Gives the selected entity the position and rotation of the editor's camera.
    pub fn align_to_view(&mut self, document: &mut Document) {
        let (Some(entity), Some(view)) =
            (document.selection(), self.camera.map(|view_camera| view_camera.camera()))
        else {
            return;
        };
        let scene = document.edit(entity);
        let Some(scale) = scene.get::<Transform>(entity).map(|transform| transform.scale) else {
            return;
        };
        scene.set_world_transform(entity, &view.transform);
        if let Some(transform) = scene.get_mut::<Transform>(entity) {
            transform.scale = scale;
        }
        if let Some(camera) =
            scene.get_mut::<CameraComponent>(entity).filter(|camera| camera.orthographic)
        {
            let distance = self.camera.unwrap_or_default().orbit.distance;
            camera.orthographic_size = 2.0 * view.projection.half_height_at(distance);
            camera.orthographic_far = camera.orthographic_far.max(2.0 * distance);
        }
    }

    /// Ends a drag, though the button may still be held.
    pub fn release_gizmo(&mut self) {
        self.gizmo.release();
        self.screen_ui.release();
        self.box_from = None;
    }

    pub fn demo(&self) -> Option<&RunningDemo> {
        self.demo.as_ref()
    }

    pub fn sliders(&mut self) -> &mut [Slider] {
        self.demo.as_mut().map_or(&mut [], |running| running.demo.sliders())
    }

    pub fn run_demo(&mut self, entry: DemoEntry) {
        let started =
            RunningDemo::start(self.view.target.context(), entry, self.view.renderer.settings);
        (self.demo, self.debugger) = (ok_or_log(started), None);
    }

    pub fn stop_demo(&mut self) {
        (self.demo, self.debugger) = (None, None);
    }

    /// Prepares the view for play mode. Play switches to the scene's primary camera, and Simulate
    /// keeps the current view.
    pub fn start_playing(&mut self, is_game: bool) {
        self.stop_playing();
        self.stop_demo();
        self.view_before_play = is_game.then(|| std::mem::replace(&mut self.through_primary, true));
    }

    pub fn stop_playing(&mut self) {
        self.through_primary = self.view_before_play.take().unwrap_or(self.through_primary);
    }

    /// Whether clicks and plain keys go to the game, rather than to the editor.
    pub fn game_has_input(&self, document: &Document) -> bool {
        let is_watched = self.through_primary && self.debugger.is_none();
        self.view_before_play.is_some() && is_watched && document.is_running()
    }

    pub fn keyboard(&self, document: &Document) -> Keyboard {
        match (&self.demo, document.is_playing()) {
            _ if self.debugger.is_some() => Keyboard::Debugger,
            _ if self.is_flying => Keyboard::Flying,
            (Some(_), _) => Keyboard::Demo,
            (None, true) if self.game_has_input(document) => Keyboard::Game,
            (None, true) => Keyboard::EditorWhilePlaying,
            (None, false) => Keyboard::Editor,
        }
    }

    /// Gives one of the window's events to the demo or the game.
    pub fn forward(&mut self, event: &Event, document: &mut Document) {
        let Some((placement, is_hovered)) = self.placed.filter(|_| self.debugger.is_none()) else {
            return;
        };
        let game_has_input = self.game_has_input(document);
        let takes_clicks = is_hovered && (self.demo.is_some() || game_has_input);
        match (placement.local_event(event, takes_clicks), &mut self.demo) {
            (Some(event), Some(running)) => _ = running.screen.send(&mut running.demo, &event),
            (Some(event), None) => document.send(&event, game_has_input),
            (None, _) => {}
        }
    }

    /// The renderer behind the picture. The simpler demos have none.
    pub fn renderer(&self) -> Option<&SceneRenderer> {
        self.demo.as_ref().map_or(Some(&self.view.renderer), |running| running.demo.renderer())
    }

    /// Reloads the shaders whose files were saved. Returns whether there were any.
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
        // Taken first, since a toolbar that does not fit makes `ui` wider than its panel.
        let panel = ui.available_rect_before_wrap();
        ui.horizontal_wrapped(|ui| self.show_toolbar(ui, document, actions));
        if self.debugger.is_some() {
            return self.show_captured(ui);
        }
        let mut placement = Placement::within(ui, panel.with_min_y(ui.cursor().top()));
        if self.through_primary && self.demo.is_none() {
            ui.painter().rect_filled(placement.area, 0.0, Color32::BLACK);
            placement = placement.part(document.scene().screen.picture_in(placement.size));
        }
        let response = ui.allocate_rect(placement.area, Sense::click_and_drag());
        self.placed = Some((placement, response.hovered()));
        self.pointer = ui.pointer_hover_pos().filter(|_| response.contains_pointer());
        document.send(&Event::Resized(placement.size), false);

        let settings = self.view.renderer.settings;
        if let Some(outdated) = self.demo.as_ref().filter(|demo| demo.settings != settings) {
            self.run_demo(outdated.entry);
        }
        let result = match &mut self.demo {
            Some(demo) => demo.show(ui, tick, placement),
            None => self.show_scene(ui, tick, (&response, placement), document),
        };
        if let Err(error) = result {
            log::error!("{error}");
            self.demo = None;
        }
        if self.demo.is_none() && self.view.renderer.is_settling() {
            ui.request_repaint();
        }
        if document.is_playing() {
            ui.painter().rect_stroke(
                placement.area,
                0.0,
                (2.0, theme::ACCENT),
                egui::StrokeKind::Inside,
            );
        }
        if let Some(path) = response.dnd_release_payload::<PathBuf>() {
            actions
                .push(Action::Place(PathBuf::clone(&path), self.spawn_point_at_pointer(document)));
        }
        if self.demo.is_none() && !self.game_has_input(document) {
            self.show_menu(ui, &response, document, actions);
        }
    }

    fn show_captured(&mut self, ui: &mut Ui) {
        let (context, projection) = (self.view.target.context().clone(), self.projection());
        let Self { debugger: Some(debugger), demo, view, .. } = self else { return };
        let redraw = |moves| match demo {
            Some(demo) => demo.draw_after(if moves { 1.0 / 60.0 } else { 0.0 }),
            None => view.redraw(),
        };
        if ok_or_log(
            debugger.update(&context, redraw).and_then(|()| debugger.show_target(ui, projection)),
        )
        .is_none()
        {
            self.debugger = None;
        }
    }

    /// The projection that the picture's depth was drawn with.
    pub fn projection(&self) -> Option<Projection> {
        self.demo
            .as_ref()
            .map_or(Some(self.view.frame.camera().projection), |running| running.demo.projection())
    }
}

pub fn show_caption(painter: &egui::Painter, within: egui::Rect, text: String) {
    let galley = painter.layout_no_wrap(text, egui::FontId::proportional(13.0), Color32::WHITE);
    let corner = within.left_bottom() + egui::vec2(12.0, -10.0);
    let area = Align2::LEFT_BOTTOM.anchor_size(corner, galley.size());
    painter.rect_filled(area.expand(4.0), 4.0, Color32::from_black_alpha(160));
    painter.galley(area.min, galley, Color32::WHITE);
}
