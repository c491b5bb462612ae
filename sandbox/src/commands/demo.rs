//! `sandbox demo NAME`

use filbert::prelude::*;

use crate::demos::{DemoEntry, set_slider};

pub fn run(demo: &DemoEntry, settings: &[(String, f32)], frames: Option<u64>) -> Result<()> {
    let window = Application::new(format!("Filbert: {}", demo.name)).frames(frames);
    window.samples(demo.output_samples(4)).run(|context| {
        let mut demo = (demo.create)(context, RenderSettings::for_context(context))?;
        for (name, value) in settings {
            set_slider(&mut *demo, name, *value)?;
        }
        if demo.renderer().is_some() && context.is_software() {
            log::info!(
                "{} draws on the CPU, so the window starts at a lower quality. `sandbox render` \
                 and the editor's GL inspector have the full one",
                context.renderer()
            );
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
