//! A normalized byte reaches the shader divided by 255.

use filbert::prelude::*;

use crate::demos::common::shapes::{GRAY, vertex_array};

// This macro makes a struct and its `BufferLayout` together.
vertex! {
    struct ColorVertex {
        position: [f32; 3] => "a_Position",
        color: [u8; 4] => "a_Color".normalize(),
    }
}

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let vertices = [
        ColorVertex { position: [-0.5, -0.5, 0.0], color: [204, 51, 204, 255] },
        ColorVertex { position: [0.5, -0.5, 0.0], color: [51, 77, 204, 255] },
        ColorVertex { position: [0.0, 0.5, 0.0], color: [204, 204, 51, 255] },
    ];

    let shape = vertex_array(context, &vertices, ColorVertex::layout(), &[0, 1, 2])?;
    let shader = Shader::load(context, "filbert:/shaders/course/vertex_color.glsl")?;

    Ok(move |tick: &mut Tick| {
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        command.draw(&shader, &shape)?;
        Ok(())
    })
}
