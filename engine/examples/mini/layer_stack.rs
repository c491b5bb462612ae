//! A stack of layers is itself a layer.

use super::error::Result;
use super::event::{Event, Input};
use super::layer::{Layer, Tick};

/// Layers from the bottom to the top.
pub struct LayerStack(pub Vec<Box<dyn Layer>>);

impl Layer for LayerStack {
    // The top layer draws last, over the others.
    fn on_update(&mut self, tick: &Tick) -> Result {
        for layer in &mut self.0 {
            layer.on_update(tick)?;
        }
        Ok(())
    }

    // So it is what the user points at, and has the first say.
    fn on_event(&mut self, event: Event, input: &Input) -> bool {
        self.0.iter_mut().rev().any(|layer| layer.on_event(event, input))
    }
}
