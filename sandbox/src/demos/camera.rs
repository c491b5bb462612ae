//! A grid of squares that never moves, and a camera that does.

use filbert::prelude::*;

use super::common::shapes::{GRAY, Square};
use super::{Demo, Slider};

pub struct Squares {
    square: Square,
    shader: Shader,
    sliders: [Slider; 5],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Squares> {
    Ok(Squares {
        square: Square::new(context)?,
        shader: Shader::load(context, "filbert:/shaders/course/flat_color.glsl")?,
        sliders: [
            Slider::new("camera-x", 0.0, -4.0..=4.0),
            Slider::new("camera-y", 0.0, -4.0..=4.0),
            Slider::new("rotation", 0.0, -3.0..=3.0),
            Slider::new("zoom", 3.0, 0.5..=8.0),
            Slider::switch("aspect-ratio", true),
        ],
    })
}

impl Layer for Squares {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [x, y, rotation, zoom, heeds_aspect_ratio] = self.sliders;
        let place = Transform::at([x.value, y.value, 0.0]).rotation([0.0, 0.0, rotation.value]);
        let projection =
            Projection::Orthographic { height: 2.0 * zoom.value, near: -1.0, far: 1.0 };
        let aspect_ratio =
            if heeds_aspect_ratio.is_on() { tick.target.aspect_ratio() } else { 1.0 };
        let view_projection = Camera::new(place.matrix(), projection).view_projection(aspect_ratio);
        self.shader.set_uniform("u_ViewProjection", view_projection)?;

        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        self.shader.set_uniform("u_Color", vec4(0.1, 0.3, 0.5, 1.0))?;
        for y in -2..=2 {
            for x in -4..=4 {
                let place = Transform::at([x as f32, y as f32, 0.0]).scale([0.9; 3]);
                self.square.draw(command, &self.shader, place)?;
            }
        }

        self.shader.set_uniform("u_Color", vec4(0.9, 0.6, 0.2, 1.0))?;
        let turning = Transform::at([2.0, 1.0, 0.0]).rotation([0.0, 0.0, 0.5 + tick.time]);
        self.square.draw(command, &self.shader, turning.scale([2.0, 0.5, 1.0]))
    }
}

impl Demo for Squares {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
