//! How a texture is looked up: far inside one texel, across many at once, and past its edge.

use filbert::prelude::*;

use super::common::shapes::{GRAY, Square, checkerboard, wood};
use super::{Demo, Slider};

pub struct Sampling {
    square: Square,
    shader: Shader,
    images: [Image; 2],
    /// The images as textures, and the sampler that those were made with.
    textures: Option<([Texture; 2], Sampler)>,
    sliders: [Slider; 4],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Sampling> {
    Ok(Sampling {
        square: Square::new(context)?,
        shader: Shader::load(context, "filbert:/shaders/course/texture.glsl")?,
        images: [checkerboard(8), wood()?],
        textures: None,
        sliders: [
            Slider::new("tiling", 1.0, 0.1..=80.0),
            Slider::switch("linear", false),
            Slider::switch("mipmaps", true),
            Slider::switch("repeat", true),
        ],
    })
}

impl Layer for Sampling {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        let [tiling, linear, mipmaps, repeat] = self.sliders;
        let mut sampler = Sampler::default();
        sampler.filter = Some(if linear.is_on() { Filter::Linear } else { Filter::Nearest });
        sampler.mipmaps = mipmaps.is_on();
        sampler.wrap = [if repeat.is_on() { Wrap::Repeat } else { Wrap::ClampToEdge }; 2];

        self.textures.take_if(|(_, made_with)| *made_with != sampler);
        let upload = |image: &Image| {
            Texture::from_image(tick.target.context(), &image.clone().with_sampler(sampler))
        };
        let (textures, _) = match &self.textures {
            Some(kept) => kept,
            None => self
                .textures
                .insert(([upload(&self.images[0])?, upload(&self.images[1])?], sampler)),
        };

        let camera = Camera::orthographic([0.0, 0.0], 2.0);
        self.shader
            .set_uniform("u_ViewProjection", camera.view_projection(tick.target.aspect_ratio()))?;
        self.shader.set_uniform("u_TilingFactor", tiling.value)?;
        self.shader.set_uniform("u_Color", Vec4::repeat(1.0))?;
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        for (texture, x) in textures.iter().zip([-0.85, 0.85]) {
            self.shader.set_texture("u_Texture", texture)?;
            self.square.draw(
                command,
                &self.shader,
                Transform::at([x, 0.0, 0.0]).scale([1.6; 3]),
            )?;
        }
        Ok(())
    }
}

impl Demo for Sampling {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
