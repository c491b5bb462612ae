//! Layers: the parts of a program, stacked from the back of the picture to its front.

use super::{Event, Result, Tick};

/// Whether an event goes on to the layers below.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Propagation {
    /// The event goes on to the layers below.
    Pass,
    /// The event stops at this layer. If it is a press, [`Input`](crate::Input) does not see it
    /// either.
    Consume,
}

/// A part of a program. The same layer runs in an [`Application`](crate::Application) or
/// [`Offscreen`](crate::Offscreen).
///
/// The series' `OnAttach` and `OnDetach` are the layer's constructor and its `Drop`. A closure that
/// takes a [`Tick`] is a layer too.
pub trait Layer {
    /// Advances the layer by one frame, and draws it to `tick.target`.
    fn on_update(&mut self, tick: &mut Tick) -> Result<()>;

    /// Handles an event before the layers below get it.
    fn on_event(&mut self, _event: &Event) -> Propagation {
        Propagation::Pass
    }

    /// Called a few times a second while the window [rests](Tick::rest). Return true to get a
    /// frame.
    fn on_idle(&mut self) -> bool {
        false
    }

    /// Builds the layer's widgets, after every layer has drawn: the series' `OnImGuiRender`. It is
    /// called only in an application that [asks for it](crate::Application::gui).
    #[cfg(feature = "egui")]
    fn on_gui(&mut self, _ui: &mut egui::Ui, _tick: &mut Tick) -> Result<()> {
        Ok(())
    }
}

impl<F: FnMut(&mut Tick) -> Result<()>> Layer for F {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self(tick)
    }
}

/// A stack of layers that acts as one layer. Layers update from the bottom up, and get events from
/// the top down. Overlays stay above all ordinary layers.
#[derive(Default)]
pub struct LayerStack {
    layers: Vec<Box<dyn Layer>>,
    first_overlay: usize,
}

debug_as!(LayerStack, |stack| { layers: stack.layers.len() });

impl LayerStack {
    /// Creates an empty stack.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a layer above the other layers, and below the overlays.
    pub fn push_layer(&mut self, layer: impl Layer + 'static) {
        self.layers.insert(self.first_overlay, Box::new(layer));
        self.first_overlay += 1;
    }

    /// Adds an overlay on top of everything.
    pub fn push_overlay(&mut self, overlay: impl Layer + 'static) {
        self.layers.push(Box::new(overlay));
    }

    /// Drops the top ordinary layer, if there is one.
    pub fn pop_layer(&mut self) {
        if self.first_overlay > 0 {
            self.first_overlay -= 1;
            self.layers.remove(self.first_overlay);
        }
    }

    /// Drops the top overlay, if there is one.
    pub fn pop_overlay(&mut self) {
        if self.layers.len() > self.first_overlay {
            self.layers.pop();
        }
    }
}

impl Layer for LayerStack {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.layers.iter_mut().try_for_each(|layer| layer.on_update(tick))
    }

    fn on_event(&mut self, event: &Event) -> Propagation {
        let consumed =
            self.layers.iter_mut().rev().any(|layer| layer.on_event(event) == Propagation::Consume);
        if consumed { Propagation::Consume } else { Propagation::Pass }
    }

    fn on_idle(&mut self) -> bool {
        let mut wants_frame = false;
        for layer in &mut self.layers {
            wants_frame |= layer.on_idle();
        }
        wants_frame
    }

    #[cfg(feature = "egui")]
    fn on_gui(&mut self, ui: &mut egui::Ui, tick: &mut Tick) -> Result<()> {
        self.layers.iter_mut().try_for_each(|layer| layer.on_gui(ui, tick))
    }
}
