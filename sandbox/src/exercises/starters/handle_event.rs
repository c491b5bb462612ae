//! Escape opens and closes a menu. While it is open, a click must not reach the game, which changes
//! colour with each click. Change only `Menu`.
//!
//! `cargo run -- check handle-event`

use filbert::prelude::*;

struct Game {
    clicks: u8,
}

impl Layer for Game {
    fn on_event(&mut self, event: &Event) -> Propagation {
        if let Event::MousePressed(_) = event {
            self.clicks = (self.clicks + 1) % 5;
        }
        Propagation::Pass
    }

    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let color = Color::hsv(0.6 + f32::from(self.clicks) / 5.0, 0.7, 0.6);
        Ok(RenderCommand::new(tick.target).clear(color)?)
    }
}

struct Menu {
    is_open: bool,
}

impl Layer for Menu {
    fn on_event(&mut self, event: &Event) -> Propagation {
        if *event == Event::KeyPressed(Key::Escape) {
            self.is_open = !self.is_open;
        }
        Propagation::Pass
    }

    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        if self.is_open {
            let panel = Rect::new(40, 40, 160, 190);
            RenderCommand::new(tick.target).scissor(panel).clear(Color::WHITE)?;
        }
        Ok(())
    }
}

pub fn create(_: &Context) -> Result<LayerStack> {
    let mut layers = LayerStack::new();
    layers.push_layer(Game { clicks: 0 });
    layers.push_overlay(Menu { is_open: false });
    Ok(layers)
}
