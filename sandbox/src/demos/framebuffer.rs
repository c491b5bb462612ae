//! A crate is drawn into a framebuffer, which is then shown twice as a texture.

use filbert::prelude::*;

use super::common::shapes::{GRAY, Square, wood};
use super::{Demo, Slider};

pub struct Panels {
    framebuffer: Framebuffer,
    square: Square,
    shader: Shader,
    wood: Texture,
    sliders: [Slider; 3],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Panels> {
    let color = FramebufferTextureSpecification::new(TextureFormat::Rgba8).filter(Filter::Nearest);
    let specification = FramebufferSpecification::new(64, 64, [color]).label("panel");
    Ok(Panels {
        framebuffer: Framebuffer::new(context, specification)?,
        square: Square::new(context)?,
        shader: Shader::load(context, "filbert:/shaders/course/texture.glsl")?,
        wood: Texture::from_image(context, &wood()?)?,
        sliders: [
            Slider::new("resolution", 1.0, 0.02..=1.0),
            Slider::switch("set-viewport", true),
            Slider::switch("clear", true),
        ],
    })
}

impl Layer for Panels {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [resolution, sets_viewport, clears] = self.sliders;
        let Self { framebuffer, square, shader, .. } = self;
        let [width, height] = tick.target.size();
        let scaled = |side: u32| ((side as f32 * resolution.value) as u32).max(1);
        framebuffer.resize(scaled(width * 6 / 10), scaled(height * 8 / 10))?;

        let command = RenderCommand::new(framebuffer);
        if clears.is_on() {
            command.clear(Color::rgb(0.1, 0.3, 0.5))?;
        }
        let camera = Camera::orthographic([0.0, 0.0], 2.0);
        let mut view_projection = camera.view_projection(framebuffer.aspect_ratio());
        if !sets_viewport.is_on() {
            // The engine refuses a viewport that is larger than its target. This matrix does what
            // the window's would, if it were left set.
            let ratio = vec3(1.0 / 0.6, 1.0 / 0.8, 1.0) / resolution.value;
            let shift = vec3(ratio.x - 1.0, ratio.y - 1.0, 0.0);
            view_projection = glm::translation(&shift) * glm::scaling(&ratio) * view_projection;
        }
        shader.set_uniform("u_ViewProjection", view_projection)?;
        shader.set_uniform("u_TilingFactor", 1.0)?;
        shader.set_uniform("u_Color", Vec4::repeat(1.0))?;
        shader.set_texture("u_Texture", &self.wood)?;
        let turned = Transform::default().rotation([0.0, 0.0, 0.3 + 0.5 * tick.time]);
        square.draw(command, shader, turned.scale([1.2; 3]))?;

        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        shader.set_uniform("u_ViewProjection", camera.view_projection(1.0))?;
        shader.set_texture("u_Texture", framebuffer.color_attachment(0)?)?;
        square.draw(command, shader, Transform::at([-0.3, 0.0, 0.0]).scale([1.2, 1.6, 1.0]))?;
        shader.set_uniform("u_Color", vec4(1.0, 0.5, 0.5, 1.0))?;
        square.draw(command, shader, Transform::at([0.65, 0.0, 0.0]).scale([0.48, -0.64, 1.0]))
    }
}

impl Demo for Panels {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }

    fn framebuffers(&self) -> Vec<&Framebuffer> {
        vec![&self.framebuffer]
    }
}
