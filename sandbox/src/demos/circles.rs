//! A circle is a quad whose shader throws the corners away, and a line is a long, thin quad.

use filbert::prelude::*;

use super::common::BACKGROUND;
use super::{Demo, Slider};

pub struct Circles {
    renderer: Renderer2D,
    sliders: [Slider; 4],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Circles> {
    let sliders = [
        Slider::new("thickness", 0.3, 0.0..=1.0),
        Slider::new("fade", 0.005, 0.0..=1.0),
        Slider::new("line-width", 0.06, 0.0..=0.5),
        Slider::switch("show-quads", true),
    ];
    Ok(Circles { renderer: Renderer2D::new(context), sliders })
}

impl Layer for Circles {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [thickness, fade, line_width, show_quads] = self.sliders;
        RenderCommand::new(tick.target).clear(BACKGROUND)?;
        let mut scene =
            self.renderer.begin_scene(tick.target, &Camera::orthographic([0.0; 2], 4.0));

        let end = vec2(1.7, 0.0) + glm::rotate_vec2(&vec2(1.4, 0.0), 0.6 + 0.5 * tick.time);
        scene.draw_line(Line::new([1.7, 0.0], end, line_width.value).color(Color::hex(0x5ab4f0)));
        if show_quads.is_on() {
            scene.draw_rect(Quad::new([-1.6, 0.0], [3.0; 2]).color(Color::hex(0x707890)), 0.02);
        }
        let ring = Circle::new([-1.6, 0.0], 1.5).thickness(thickness.value).fade(fade.value);
        scene.draw_circle(ring.color(Color::hex(0xf0a040)));
        scene.draw_circle(Circle::new(end, 0.2));
        scene.end()?;
        Ok(())
    }
}

impl Demo for Circles {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
