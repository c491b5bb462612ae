//! Draw the same triangle from 48 bytes of vertices or fewer. Store each colour as four bytes from
//! 0 to 255, and have OpenGL turn them into floats from 0 to 1.
//!
//! `cargo run -- check packed-colors`

use filbert::prelude::*;

use crate::demos::common::shapes::{GRAY, vertex_array};

// This macro makes a struct and its `BufferLayout` together.
vertex! {
    struct ColorVertex {
        position: [f32; 3] => "a_Position",
        color: [f32; 4] => "a_Color",
    }
}

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let vertices = [
        ColorVertex { position: [-0.5, -0.5, 0.0], color: [0.8, 0.2, 0.8, 1.0] },
        ColorVertex { position: [0.5, -0.5, 0.0], color: [0.2, 0.3, 0.8, 1.0] },
        ColorVertex { position: [0.0, 0.5, 0.0], color: [0.8, 0.8, 0.2, 1.0] },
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
