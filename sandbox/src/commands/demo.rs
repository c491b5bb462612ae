//! `sandbox demo NAME`

use filbert::prelude::*;

use crate::demos::Entry;

pub fn run(demo: &Entry, frames: Option<u64>) -> Result<()> {
    let window = Application::new(format!("Filbert: {}", demo.name)).frames(frames);
    window.samples(demo.output_samples(4)).run(|context| {
        let demo = (demo.create)(context, super::window_settings(context))?;
        if demo.renderer().is_some() {
            super::mention_lowered_quality(context);
        }
        let mut layers = LayerStack::new();
        layers.push_layer(demo);
        layers.push_overlay(EscapeCloses);
        Ok(layers)
    })
}

struct EscapeCloses;

impl Layer for EscapeCloses {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        if tick.input.was_key_pressed(Key::Escape) {
            tick.exit();
        }
        Ok(())
    }
}
