//! The widgets that [`Game::gui`](super::Game::gui) adds, and which input goes to them.
//!
//! A game has an egui context of its own, which is fed with our events and painted onto the game's
//! target. So the widgets work alike in a window, off screen and in the editor's viewport.

use egui::{Id, LayerId, Pos2};

use super::Runtime;
use crate::app::{Event, GuiInput, Key, MouseButton, Propagation, Result};
use crate::opengl::Framebuffer;
use crate::renderer::GuiPainter;

/// A game's widgets. Only [`Game::gui`](super::Game::gui) names the type behind this, so the linker
/// leaves egui out of a game that has none.
pub(crate) trait GameGui {
    /// Gives egui an event, and returns whether the game should get it too. Releases always pass,
    /// so that no key or button sticks.
    fn on_event(&mut self, event: &Event, runtime: &Runtime) -> Propagation;

    /// Runs the game's callbacks, and paints their widgets over `target`. `seconds` is real time,
    /// which drives egui's animations.
    fn draw(
        &mut self,
        runtime: &mut Runtime,
        target: &Framebuffer,
        pixels_per_point: f32,
        seconds: f64,
    ) -> Result<()>;
}

/// The egui state of one run of a game.
pub(super) struct Widgets {
    egui: egui::Context,
    input: GuiInput,
    /// Created in the first frame, when there is a GL context.
    painter: Option<GuiPainter>,
    /// The id of the `Ui` that spans the target and holds all panels.
    root: Id,
    /// The finger that came down on a widget. It acts as egui's mouse until it is lifted.
    finger: Option<u64>,
}

impl Widgets {
    pub fn create() -> Box<dyn GameGui> {
        Box::new(Self {
            egui: egui::Context::default(),
            input: GuiInput::new(),
            painter: None,
            root: Id::NULL,
            finger: None,
        })
    }

    fn on_touch(&mut self, event: &Event) -> Propagation {
        match *event {
            Event::TouchStarted(touch) if self.covers(self.input.to_points(touch.position)) => {
                if self.finger.is_none() {
                    self.finger = Some(touch.id);
                    self.input.push(&Event::MouseMoved(touch.position));
                    self.input.push(&Event::MousePressed(MouseButton::Left));
                }
            }
            Event::TouchMoved(touch) if self.finger == Some(touch.id) => {
                self.input.push(&Event::MouseMoved(touch.position));
            }
            Event::TouchEnded(touch) if self.finger == Some(touch.id) => {
                self.finger = None;
                self.input.push(&Event::MouseReleased(MouseButton::Left));
                self.input.push(&Event::MouseLeft);
            }
            _ => return Propagation::Pass,
        }
        Propagation::Consume
    }

    /// Whether a window, a panel or a widget covered this point in the last frame. egui's own test
    /// knows only the last frame's pointer, and a finger arrives without one.
    fn covers(&self, point: Pos2) -> bool {
        let background = LayerId::background();
        if self.egui.layer_id_at(point).is_some_and(|layer| layer != background) {
            return true;
        }
        self.egui.viewport(|viewport| {
            let mut widgets = viewport.prev_pass.widgets.get_layer(background);
            widgets.any(|widget| widget.id != self.root && widget.interact_rect.contains(point))
        })
    }
}

impl GameGui for Widgets {
    fn on_event(&mut self, event: &Event, runtime: &Runtime) -> Propagation {
        let has_keyboard = self.egui.egui_wants_keyboard_input();
        // A grabbed cursor is hidden, so it must not press a widget that it happens to rest on.
        let pointer = self.input.pointer().filter(|_| !runtime.world().requests.grab_cursor);
        let is_taken = match *event {
            Event::MousePressed(_) | Event::Scrolled(_) => match pointer {
                Some(point) => self.covers(point),
                None => return Propagation::Pass,
            },
            // Tab would give a button the keyboard, and so take every key from the game.
            Event::KeyPressed(Key::Tab) | Event::KeyRepeated(Key::Tab) if !has_keyboard => {
                return Propagation::Pass;
            }
            Event::KeyPressed(_) | Event::KeyRepeated(_) | Event::Typed(_) => has_keyboard,
            Event::TouchStarted(_) | Event::TouchMoved(_) | Event::TouchEnded(_) => {
                return self.on_touch(event);
            }
            _ => false,
        };
        self.input.push(event);
        if is_taken { Propagation::Consume } else { Propagation::Pass }
    }

    fn draw(
        &mut self,
        runtime: &mut Runtime,
        target: &Framebuffer,
        pixels_per_point: f32,
        seconds: f64,
    ) -> Result<()> {
        self.input.pixels_per_point = pixels_per_point * self.egui.zoom_factor();
        let is_typing = self.egui.egui_wants_keyboard_input();
        let mut input = self.input.take(target.size(), seconds, is_typing);
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(pixels_per_point);
        input.max_texture_side = Some(target.context().limits().texture_size.min(2048) as usize);
        // Ctrl and + belong to the game.
        self.egui.options_mut(|options| options.zoom_with_keyboard = false);
        let painter = match &mut self.painter {
            Some(painter) => painter,
            empty => empty.insert(GuiPainter::new(target.context())?),
        };
        let output = self.egui.run_ui(input, |ui| {
            self.root = ui.unique_id();
            runtime.build_gui(ui);
        });
        let scale = output.pixels_per_point;
        let triangles = self.egui.tessellate(output.shapes, scale);
        Ok(painter.paint(target, scale, &triangles, output.textures_delta, &[])?)
    }
}
