//! An outline. The chosen shapes mark their pixels in the stencil. Then they are drawn again,
//! swollen and in one colour, wherever there is no mark.

use filbert::prelude::*;
use filbert::spec::{Stencil, StencilOp};

use super::common::{BACKGROUND, Props};
use super::{Demo, Slider};

/// It marks hidden pixels too, or the outline would fill whatever stands in front.
const MARK: RenderState =
    RenderState::OPAQUE.stencil(Stencil::write(1).on_depth_fail(StencilOp::Replace));
const OUTSIDE_THE_MARK: RenderState =
    RenderState::OVERWRITE.stencil(Stencil::test(Comparison::NotEqual, 1));

pub struct Outline {
    props: Props,
    matte: Shader,
    swollen: Shader,
    sliders: [Slider; 2],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Outline> {
    Ok(Outline {
        props: Props::new(context)?,
        sliders: [Slider::new("width", 0.035, 0.0..=0.2), Slider::switch("stencil-test", true)],
        matte: Shader::load(context, "filbert:/shaders/demos/matte.glsl")?,
        swollen: Shader::load(context, "filbert:/shaders/demos/swollen.glsl")?,
    })
}

impl Layer for Outline {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let Self { props, matte, swollen, sliders: [width, tests] } = self;
        swollen.set_uniform("u_Width", width.value)?;
        let view = Props::camera(tick.time).view_projection(tick.target.aspect_ratio());
        let chosen = |shape| matches!(shape, Shape::Sphere | Shape::Torus);

        let command = RenderCommand::new(tick.target);
        command.clear(BACKGROUND)?;
        props.draw_some(command.state(RenderState::OPAQUE), matte, view, |shape| !chosen(shape))?;
        props.draw_some(command.state(MARK), matte, view, chosen)?;
        let state = if tests.is_on() { OUTSIDE_THE_MARK } else { RenderState::OVERWRITE };
        props.draw_some(command.state(state), swollen, view, chosen)
    }
}

impl Demo for Outline {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
