//! What never changes is made once.

use filbert::prelude::*;
use filbert::profile;

use crate::demos::common::shapes::{GRAY, Square, wood};

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let square = Square::new(context)?;
    let (shader, texture) = (make_shader(context)?, make_texture(context)?);

    Ok(move |tick: &mut Tick| {
        let _scope = profile::scope("draw");
        let camera = Camera::orthographic([0.0, 0.0], 1.6);
        let view_projection = camera.view_projection(tick.target.aspect_ratio());
        shader.set_uniform("u_ViewProjection", view_projection)?;
        shader.set_texture("u_Texture", &texture)?;
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        square.draw(command, &shader, Transform::default().rotation([0.0, 0.0, tick.time]))
    })
}

fn make_shader(context: &Context) -> Result<Shader> {
    let _scope = profile::scope("make the shader");
    Ok(Shader::load(context, "filbert:/shaders/demos/texture.glsl")?)
}

fn make_texture(context: &Context) -> Result<Texture> {
    let _scope = profile::scope("make the texture");
    Ok(Texture::from_image(context, &wood()?)?)
}
