//! Three panes of glass before a crate. Red is the farthest, and blue the nearest.

use filbert::prelude::*;

use super::common::shapes::{GRAY, Square, white, wood};
use super::{Demo, Slider};

const PANES: [([f32; 3], [f32; 3]); 3] = [
    ([-0.7, 0.3, 0.1], [1.0, 0.1, 0.1]),
    ([0.0, -0.3, 0.2], [0.1, 1.0, 0.1]),
    ([0.7, 0.3, 0.3], [0.1, 0.3, 1.0]),
];

pub struct Glass {
    square: Square,
    shader: Shader,
    white: Texture,
    wood: Texture,
    sliders: [Slider; 5],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Glass> {
    Ok(Glass {
        square: Square::new(context)?,
        shader: Shader::load(context, "filbert:/shaders/course/texture.glsl")?,
        white: Texture::from_image(context, &white())?,
        wood: Texture::from_image(context, &wood()?)?,
        sliders: [
            Slider::new("alpha", 0.6, 0.0..=1.0),
            Slider::switch("blending", true),
            Slider::switch("additive", false),
            Slider::switch("nearest-first", false),
            Slider::switch("depth-test", false),
        ],
    })
}

impl Layer for Glass {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [alpha, blending, additive, nearest_first, depth_test] = self.sliders;
        let camera = Camera::orthographic([0.0, 0.0], 2.0);
        self.shader
            .set_uniform("u_ViewProjection", camera.view_projection(tick.target.aspect_ratio()))?;
        self.shader.set_uniform("u_TilingFactor", 1.0)?;

        let solid = if depth_test.is_on() { RenderState::OPAQUE } else { RenderState::OVERWRITE };
        let command = RenderCommand::new(tick.target).state(solid);
        command.clear(GRAY)?;
        self.shader.set_texture("u_Texture", &self.wood)?;
        self.shader.set_uniform("u_Color", Vec4::repeat(1.0))?;
        self.square.draw(command, &self.shader, Transform::default().scale([1.4; 3]))?;

        let blend = match (blending.is_on(), additive.is_on()) {
            (false, _) => Blend::Off,
            (true, false) => Blend::Alpha,
            (true, true) => Blend::Additive,
        };
        // A window ignores the alpha that it is given, but a saved picture would not.
        let glass = solid.blend(blend).color_mask([true, true, true, false]);
        let mut panes = PANES;
        if nearest_first.is_on() {
            panes.reverse();
        }
        self.shader.set_texture("u_Texture", &self.white)?;
        for (place, [r, g, b]) in panes {
            self.shader.set_uniform("u_Color", vec4(r, g, b, alpha.value))?;
            let place = Transform::at(place).scale([1.6, 1.0, 1.0]);
            self.square.draw(command.state(glass), &self.shader, place)?;
        }
        Ok(())
    }
}

impl Demo for Glass {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
