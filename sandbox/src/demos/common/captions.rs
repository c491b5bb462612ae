//! Words over a demo's picture.

use filbert::prelude::*;

/// The captions' unit is this fraction of the target's height, so they keep their share of it.
const ROWS: f32 = 30.0;

pub struct Captions(Renderer2D);

impl Captions {
    pub fn new(context: &Context) -> Self {
        Self(Renderer2D::new(context))
    }

    /// One line along the bottom.
    pub fn draw_line(&mut self, target: &Framebuffer, text: &str) -> Result<()> {
        self.draw(target, [([0.5, 0.965], text)])
    }

    /// Centres each text on a place, given as fractions of the target from its top left.
    pub fn draw<'a>(
        &mut self,
        target: &Framebuffer,
        captions: impl IntoIterator<Item = ([f32; 2], &'a str)>,
    ) -> Result<()> {
        let _group = target.context().debug_group("captions");
        let style = TextStyle::new((target.aspect_ratio() / 1.7).min(1.0)).align(Align::Center);
        let shadow = style.clone().color(Color::BLACK);
        let mut scene = self.0.begin_scene(target, &Camera::orthographic([0.0; 2], ROWS));
        for ([x, y], text) in captions {
            let origin = vec2((x - 0.5) * target.aspect_ratio(), 0.5 - y) * ROWS;
            scene.draw_text(Text::new(text, origin + vec2(0.05, -0.05), &shadow));
            scene.draw_text(Text::new(text, origin, &style));
        }
        scene.end()?;
        Ok(())
    }
}
