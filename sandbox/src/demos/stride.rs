//! The triangle's bytes stay as they are, while the layout says other things about them.

use filbert::ShaderDataType::{Float, Float2, Float3, Float4};
use filbert::prelude::*;

use super::common::Captions;
use super::common::shapes::{GRAY, vertex_array};
use super::{Demo, Slider};

/// Three floats of position and four of colour. The last row is for a stride that is too long to
/// run into.
const VERTICES: [[f32; 7]; 4] = [
    [-0.5, -0.5, 0.0, 0.8, 0.2, 0.8, 1.0],
    [0.5, -0.5, 0.0, 0.2, 0.3, 0.8, 1.0],
    [0.0, 0.5, 0.0, 0.8, 0.8, 0.2, 1.0],
    [0.0; 7],
];

pub struct Stride {
    shader: Shader,
    sliders: [Slider; 2],
    captions: Captions,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Stride> {
    Ok(Stride {
        shader: Shader::load(context, "filbert:/shaders/course/vertex_color.glsl")?,
        sliders: [
            Slider::whole("position-floats", 3, 2..=4),
            Slider::whole("color-floats", 4, 1..=4),
        ],
        captions: Captions::new(context),
    })
}

impl Layer for Stride {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [position, color] =
            self.sliders.map(|floats| [Float, Float2, Float3, Float4][floats.count() as usize - 1]);
        let layout = BufferLayout::from([(position, "a_Position"), (color, "a_Color")]);
        let (stride, offset) = (layout.stride(), layout.elements()[1].offset());

        // It is made anew in each frame, so that a frame's GL calls show the layout's.
        let floats = &VERTICES.as_flattened()[..3 * stride as usize / 4];
        let triangle = vertex_array(tick.target.context(), floats, layout, &[0, 1, 2])?;
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        command.draw(&self.shader, &triangle)?;

        let caption =
            format!("{position:?}, {color:?}: stride {stride}, colour at offset {offset}");
        self.captions.draw_line(tick.target, &caption)
    }
}

impl Demo for Stride {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
