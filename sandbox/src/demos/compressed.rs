//! One picture of 96x96 texels, plain and in five compressed formats. Each file's blocks go to the
//! GPU as they are, if the driver has their format.

use filbert::prelude::*;

use super::common::{BACKGROUND, Captions};
use super::{Demo, Slider};

const FILES: [(&str, &str); 6] = [
    ("RGBA8", "original.png"),
    ("BC7", "bc7.ktx2"),
    ("BC1", "bc1.dds"),
    ("ETC2", "etc2.ktx2"),
    ("ASTC 6x6", "astc_6x6.ktx2"),
    ("ASTC 12x12", "astc_12x12.ktx2"),
];

pub struct Compressed {
    renderer: Renderer2D,
    captions: Captions,
    /// Each with its caption.
    images: Vec<(Handle<Image>, String)>,
    sliders: [Slider; 1],
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Compressed> {
    let mut images = Vec::new();
    for (name, file) in FILES {
        let image = Image::load(format!("filbert:/assets/textures/compressed/{file}"))?;
        let caption = match image.data() {
            None => format!("{name}: {} bytes", image.pixels().len()),
            Some(data) => {
                let stays =
                    Texture::from_data(context, &data)?.specification().compressed.is_some();
                let how = if stays { "" } else { ", decoded" };
                format!("{name}: {} bytes{how}", data.size_in_bytes())
            }
        };
        images.push((Handle::new(image.filter(Filter::Nearest).mipmaps(false)), caption));
    }
    Ok(Compressed {
        renderer: Renderer2D::new(context),
        sliders: [Slider::new("zoom", 1.0, 1.0..=8.0)],
        captions: Captions::new(context),
        images,
    })
}

impl Layer for Compressed {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        RenderCommand::new(tick.target).clear(BACKGROUND)?;
        let aspect_ratio = tick.target.aspect_ratio();
        let side = (0.3 * aspect_ratio).min(0.4);
        let mut scene =
            self.renderer.begin_scene(tick.target, &Camera::orthographic([0.0; 2], 1.0));
        let mut captions = Vec::new();
        for (index, (image, caption)) in self.images.iter().enumerate() {
            // As fractions of the target, from its top left.
            let (x, y) = (0.18 + 0.32 * (index % 3) as f32, 0.23 + 0.49 * (index / 3) as f32);
            scene.draw_quad(
                Quad::new([(x - 0.5) * aspect_ratio, 0.5 - y], [side; 2])
                    .texture(image)
                    .tiling_factor(1.0 / self.sliders[0].value),
            );
            captions.push(([x, y + side / 2.0 + 0.045], &caption[..]));
        }
        scene.end()?;
        self.captions.draw(tick.target, captions)
    }
}

impl Demo for Compressed {
    fn sliders(&mut self) -> &mut [Slider] {
        &mut self.sliders
    }
}
