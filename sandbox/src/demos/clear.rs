//! The least that a frame can do: fill the picture with one colour.

use filbert::prelude::*;

use super::common::Captions;
use super::{Demo, Slider};

pub struct Clear {
    sliders: [Slider; 3],
    captions: Captions,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Clear> {
    let sliders = [("red", 0.1), ("green", 0.3), ("blue", 0.5)]
        .map(|(name, value)| Slider::new(name, value, 0.0..=1.0));
    Ok(Clear { sliders, captions: Captions::new(context) })
}

impl Layer for Clear {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [red, green, blue] = self.sliders.map(|slider| slider.value);
        let color = Color::rgb(red, green, blue);
        RenderCommand::new(tick.target).clear(color)?;
        self.captions.draw_line(tick.target, &format!("Each pixel holds {:?}", color.to_rgba8()))
    }
}

impl Demo for Clear {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
