//! A demo that runs in the viewport as it would in a window of its own.

use std::time::Instant;

use filbert::egui::{Response, Ui};
use filbert::prelude::*;

use super::Placement;
use crate::demos::{Demo, Entry};

pub struct RunningDemo {
    pub entry: &'static Entry,
    pub demo: Box<dyn Demo>,
    pub screen: Offscreen,
    pub settings: RenderSettings,
    started: Instant,
    /// The viewport's top left in the window, in pixels.
    corner: Vec2,
    is_hovered: bool,
}

impl RunningDemo {
    pub fn start(
        context: &Context,
        entry: &'static Entry,
        settings: RenderSettings,
    ) -> Result<Self> {
        Ok(Self {
            entry,
            demo: (entry.create)(context, settings)?,
            screen: Offscreen::new(context, [16, 9], entry.output_samples(settings.samples))?,
            settings,
            started: Instant::now(),
            corner: Vec2::zeros(),
            is_hovered: false,
        })
    }

    pub fn send(&mut self, event: &Event) {
        let event = match event {
            Event::MouseMoved(place) => Event::MouseMoved(place - self.corner),
            Event::MousePressed(_) | Event::Scrolled(_) if !self.is_hovered => return,
            Event::Resized(_) => return,
            other => other.clone(),
        };
        self.screen.send(&mut self.demo, &event);
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        tick: &mut Tick,
        response: &Response,
        placement: Placement,
    ) -> Result<()> {
        let corner = placement.area.min * placement.pixels_per_point;
        (self.corner, self.is_hovered) = (vec2(corner.x, corner.y), response.hovered());
        self.screen.resize(&mut self.demo, placement.size)?;
        self.screen.update(&mut self.demo, self.started.elapsed().as_secs_f32())?;
        placement.paint(ui, tick.picture(self.screen.target().color_attachment(0)?));
        ui.request_repaint();
        Ok(())
    }
}
