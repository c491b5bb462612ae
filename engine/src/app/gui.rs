//! Runs egui in a window: passes it winit's events, and paints its triangles over the frame.

use std::time::Duration;

use egui::ViewportId;
use winit::event::WindowEvent;

use super::{Layer, Result, Tick, gui_typing};
use crate::opengl::Window;
use crate::renderer::GuiPainter;

/// A window's widgets. Only [`Application::gui`](super::Application::gui) names the type behind
/// this, so the linker leaves egui out of a program that never calls that.
pub(super) trait WindowGui {
    fn handle(&mut self, window: &Window, event: &WindowEvent);

    /// Builds and paints the layer's widgets. Returns how soon egui wants another frame.
    fn draw(&mut self, window: &Window, layer: &mut dyn Layer, tick: &mut Tick)
    -> Result<Duration>;
}

pub(super) type CreateGui = fn(&Window) -> Result<Box<dyn WindowGui>>;

pub(super) struct Gui {
    state: egui_winit::State,
    painter: GuiPainter,
    /// Events that the last frame left for this one.
    held: Vec<egui::Event>,
}

impl Gui {
    pub fn create(window: &Window) -> Result<Box<dyn WindowGui>> {
        let (native, longest_side) =
            (&*window.native, window.context.limits().texture_size.min(2048));
        let scale_factor = Some(native.scale_factor() as f32);
        let state = egui_winit::State::new(
            egui::Context::default(),
            ViewportId::ROOT,
            native,
            scale_factor,
            None,
            Some(longest_side as usize),
        );
        Ok(Box::new(Self { state, painter: GuiPainter::new(&window.context)?, held: Vec::new() }))
    }
}

impl WindowGui for Gui {
    fn handle(&mut self, window: &Window, event: &WindowEvent) {
        // egui-winit knows Cmd only in a program that is built for macOS, so in a page it is passed
        // on as Ctrl.
        #[cfg(target_family = "wasm")]
        if let WindowEvent::ModifiersChanged(held) = event
            && held.state().super_key()
        {
            let with_control = held.state() | winit::keyboard::ModifiersState::CONTROL;
            let _ = self.state.on_window_event(
                &window.native,
                &WindowEvent::ModifiersChanged(with_control.into()),
            );
            return;
        }
        // Layers get every event too, and can ask egui whether it wants the mouse or the keyboard.
        let _ = self.state.on_window_event(&window.native, event);
    }

    fn draw(
        &mut self,
        window: &Window,
        layer: &mut dyn Layer,
        tick: &mut Tick,
    ) -> Result<Duration> {
        let (egui, mut input) =
            (self.state.egui_ctx().clone(), self.state.take_egui_input(&window.native));
        let size = egui::Vec2::from(tick.target.size().map(|side| side as f32));
        let size = size / egui_winit::pixels_per_point(&egui, &window.native);
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size));
        #[cfg(target_family = "wasm")]
        input.events.extend(crate::web::page::take_pasted().into_iter().map(egui::Event::Paste));
        input.events.splice(..0, self.held.drain(..));
        if egui.egui_wants_keyboard_input() {
            self.held = gui_typing::hold_back(&mut input.events);
        }
        if !self.held.is_empty() {
            egui.request_repaint();
        }
        let mut result = Ok(());
        let output = egui.run_ui(input, |ui| result = layer.on_gui(ui, tick));
        result?;
        #[cfg(target_family = "wasm")]
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                crate::web::page::copy(text);
            }
        }
        self.state.handle_platform_output(&window.native, output.platform_output);

        let triangles = egui.tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint(
            tick.target,
            output.pixels_per_point,
            &triangles,
            output.textures_delta,
            &tick.requests.pictures,
        )?;
        Ok(output
            .viewport_output
            .get(&ViewportId::ROOT)
            .map_or(Duration::MAX, |root| root.repaint_delay))
    }
}
