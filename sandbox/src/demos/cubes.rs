//! Perspective, the depth test and culling, each of which can be turned off or set wrong.

use filbert::prelude::*;

use super::common::Crates;
use super::common::shapes::GRAY;
use super::{Demo, Slider};

pub struct Cubes {
    crates: Crates,
    shader: Shader,
    sliders: [Slider; 5],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Cubes> {
    Ok(Cubes {
        crates: Crates::new(context)?,
        shader: Shader::load(context, "filbert:/shaders/course/unlit.glsl")?,
        sliders: [
            Slider::new("field-of-view", 45.0, 10.0..=140.0),
            Slider::new("near", 0.1, 0.1..=7.0),
            Slider::switch("depth-test", true),
            Slider::switch("culling", true),
            Slider::switch("clockwise", false),
        ],
    })
}

impl Layer for Cubes {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [field_of_view, near, depth_test, culling, clockwise] = self.sliders;
        self.crates.camera.update(tick.input, tick.target.size());
        let mut camera = self.crates.camera();
        let fov_y = field_of_view.value.to_radians();
        camera.projection = Projection::Perspective { fov_y, near: near.value, far: 100.0 };

        let state = if depth_test.is_on() { RenderState::OPAQUE } else { RenderState::OVERWRITE }
            .cull(if culling.is_on() { Cull::Back } else { Cull::None })
            .front_face(if clockwise.is_on() {
                Winding::Clockwise
            } else {
                Winding::CounterClockwise
            });
        let command = RenderCommand::new(tick.target).state(state);
        command.clear(GRAY)?;
        self.crates.draw(command, &self.shader, camera.view_projection(tick.target.aspect_ratio()))
    }
}

impl Demo for Cubes {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
