//! A demo that runs in the viewport as it would in a window of its own.

use std::time::Duration;

use egui::Ui;

use super::Placement;
use crate::editor::{Demo, DemoEntry};
use crate::prelude::*;

pub struct RunningDemo {
    pub entry: DemoEntry,
    pub demo: Box<dyn Demo>,
    pub screen: Offscreen,
    pub settings: RenderSettings,
    /// The demo's clock, which stands still while a frame is captured.
    time: Duration,
}

impl RunningDemo {
    pub fn start(context: &Context, entry: DemoEntry, settings: RenderSettings) -> Result<Self> {
        Ok(Self {
            entry,
            demo: (entry.create)(context, settings)?,
            screen: Offscreen::new(context, [16, 9], entry.output_samples(settings.samples))?,
            settings,
            time: Duration::ZERO,
        })
    }

    pub(super) fn draw_after(&mut self, seconds: f32) -> Result<()> {
        self.time += Duration::from_secs_f32(seconds);
        self.screen.update_at(&mut self.demo, self.time)
    }

    pub(super) fn show(&mut self, ui: &Ui, tick: &mut Tick, placement: Placement) -> Result<()> {
        self.screen.resize(&mut self.demo, placement.size)?;
        self.draw_after(tick.delta)?;
        placement.paint(ui, tick.picture(self.screen.target().color_attachment(0)?));
        ui.request_repaint();
        Ok(())
    }
}
