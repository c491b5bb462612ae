//! Two layers. A click on the background changes its colour, unless the bar above has taken it.

use std::cell::Cell;
use std::rc::Rc;

use filbert::prelude::*;

use super::common::Captions;
use super::{Demo, Slider};

const COLORS: [Color; 3] =
    [Color::rgb(0.1, 0.3, 0.5), Color::rgb(0.5, 0.2, 0.3), Color::rgb(0.2, 0.5, 0.3)];

struct Background {
    clicks: usize,
}

impl Layer for Background {
    fn on_event(&mut self, event: &Event) -> Propagation {
        let Event::MousePressed(_) = event else { return Propagation::Pass };
        self.clicks += 1;
        Propagation::Consume
    }

    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let Color { r, g, b, .. } = COLORS[self.clicks % COLORS.len()];
        let brightness = if tick.input.is_key_down(Key::Space) { 0.4 } else { 1.0 };
        let color = Color::rgb(r * brightness, g * brightness, b * brightness);
        Ok(RenderCommand::new(tick.target).clear(color)?)
    }
}

struct Bar {
    handles_clicks: Rc<Cell<bool>>,
    /// In pixels from the top.
    top: f32,
    mouse_y: f32,
    clicks: usize,
    captions: Captions,
}

impl Layer for Bar {
    fn on_event(&mut self, event: &Event) -> Propagation {
        match event {
            Event::MouseMoved(position) => self.mouse_y = position.y,
            Event::MousePressed(_) if self.mouse_y >= self.top => {
                self.clicks += 1;
                if self.handles_clicks.get() {
                    return Propagation::Consume;
                }
            }
            _ => {}
        }
        Propagation::Pass
    }

    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [width, height] = tick.target.size();
        let top = height * 85 / 100;
        self.top = top as f32;
        let bar = RenderCommand::new(tick.target).scissor(Rect::new(0, top, width, height - top));
        bar.clear(Color::rgb(0.9, 0.6, 0.2))?;
        let caption = format!("Clicks on the bar: {}", self.clicks);
        self.captions.draw(tick.target, [([0.5, 0.94], &caption[..])])
    }
}

pub struct Events {
    layers: LayerStack,
    handles_clicks: Rc<Cell<bool>>,
    sliders: [Slider; 1],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Events> {
    let (handles_clicks, captions) = (Rc::new(Cell::new(true)), Captions::new(context));
    let bar =
        Bar { handles_clicks: handles_clicks.clone(), top: 0.0, mouse_y: 0.0, clicks: 0, captions };
    let mut layers = LayerStack::new();
    layers.push_layer(Background { clicks: 0 });
    layers.push_overlay(bar);
    Ok(Events { layers, handles_clicks, sliders: [Slider::switch("bar-handles-clicks", true)] })
}

impl Layer for Events {
    fn on_event(&mut self, event: &Event) -> Propagation {
        self.handles_clicks.set(self.sliders[0].is_on());
        self.layers.on_event(event)
    }

    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        self.layers.on_update(tick)
    }
}

impl Demo for Events {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
