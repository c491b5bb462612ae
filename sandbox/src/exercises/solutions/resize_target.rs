//! The framebuffer follows the window, in every frame.

use filbert::opengl::Blit;
use filbert::prelude::*;

use crate::demos::common::shapes::{GRAY, Square, wood};

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    let specification = FramebufferSpecification::new(48, 48, [TextureFormat::Rgba8]);
    let mut framebuffer = Framebuffer::new(context, specification)?;
    let (square, texture) = (Square::new(context)?, Texture::from_image(context, &wood()?)?);
    let shader = Shader::load(context, "filbert:/shaders/demos/texture.glsl")?;

    Ok(move |tick: &mut Tick| {
        let [width, height] = tick.target.size();
        framebuffer.resize(width, height)?;

        let camera = Camera::orthographic([0.0, 0.0], 1.2);
        let view_projection = camera.view_projection(framebuffer.aspect_ratio());
        shader.set_uniform("u_ViewProjection", view_projection)?;
        shader.set_texture("u_Texture", &texture)?;
        let command = RenderCommand::new(&framebuffer);
        command.clear(GRAY)?;
        square.draw(command, &shader, Transform::default())?;

        Ok(tick.target.blit_from(&framebuffer, Blit::new(0).filter(Filter::Linear))?)
    })
}
