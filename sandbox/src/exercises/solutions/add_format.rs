//! A format is a variant, a row and a way to pack a texel.

use filbert::prelude::*;

use crate::demos::common::shapes::{GRAY, Square};

#[derive(Clone, Copy)]
enum ImageFormat {
    #[expect(dead_code, reason = "`FORMAT` is the other one")]
    Rgba8,
    Rgba4,
}

const FORMAT: ImageFormat = ImageFormat::Rgba4;

impl ImageFormat {
    /// The engine's format, which stands for the three constants of `glTexImage2D`.
    fn row(self) -> TextureFormat {
        match self {
            Self::Rgba8 => TextureFormat::Rgba8,
            Self::Rgba4 => TextureFormat::Rgba4,
        }
    }

    /// The bytes of one texel.
    fn pack(self, [r, g, b, a]: [u8; 4]) -> Vec<u8> {
        match self {
            Self::Rgba8 => vec![r, g, b, a],
            Self::Rgba4 => {
                let [r, g, b, a] = [r, g, b, a].map(|channel| u16::from(channel >> 4));
                (r << 12 | g << 8 | b << 4 | a).to_ne_bytes().into()
            }
        }
    }
}

pub fn create(context: &Context) -> Result<impl Layer + use<>> {
    // Eight by eight texels, in which each channel is off or fully on.
    let mut bytes = Vec::new();
    for texel in 0..64_u8 {
        let color = texel + texel / 8;
        let [r, g, b] = [1, 2, 4].map(|bit| if color & bit == 0 { 0 } else { 255 });
        bytes.extend(FORMAT.pack([r, g, b, 255]));
    }
    let specification = TextureSpecification::new(8, 8, FORMAT.row()).filter(Filter::Nearest);
    let texture = Texture::new(context, specification)?;
    texture.set_data(&bytes)?;

    let square = Square::new(context)?;
    let shader = Shader::load(context, "filbert:/shaders/demos/texture.glsl")?;
    Ok(move |tick: &mut Tick| {
        let camera = Camera::orthographic([0.0, 0.0], 1.2);
        let view_projection = camera.view_projection(tick.target.aspect_ratio());
        shader.set_uniform("u_ViewProjection", view_projection)?;
        shader.set_texture("u_Texture", &texture)?;
        let command = RenderCommand::new(tick.target);
        command.clear(GRAY)?;
        square.draw(command, &shader, Transform::default())
    })
}
