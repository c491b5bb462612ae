//! An assembler makes an item's triangles, and only when the item has changed. Three are built in,
//! and the star's is written here.

use std::f32::consts::PI;

use filbert::prelude::*;

use super::Demo;
use super::common::{BACKGROUND, Captions};

struct Star {
    center: Vec2,
    points: u16,
}

impl Assembler for Star {
    type Vertex = SpriteVertex;

    fn update_render_data(&self, data: &mut RenderData<SpriteVertex>) {
        let vertex = |offset: Vec2, color: u32| SpriteVertex {
            position: (self.center + offset).push(0.0),
            tex_coord: Vec2::zeros(),
            color: Color::hex(color).to_rgba8(),
        };
        let rim = u32::from(2 * self.points);
        for corner in 0..rim {
            let (sin, cos) = (PI * corner as f32 / f32::from(self.points)).sin_cos();
            let radius = if corner % 2 == 0 { 1.7 } else { 0.8 };
            data.vertices.push(vertex(vec2(sin, cos) * radius, 0xf08a3c));
            data.indices.extend([rim, corner, (corner + 1) % rim]);
        }
        data.vertices.push(vertex(Vec2::zeros(), 0xfff0b0));
    }

    fn item(&self) -> Item<'_> {
        Item::default()
    }
}

pub struct Assemblers {
    renderer: Renderer2D,
    simple: Assembled<Simple>,
    tiled: Assembled<Tiled>,
    panel: Assembled<NineSlice>,
    tiny_panel: Assembled<NineSlice>,
    star: Assembled<Star>,
    captions: Captions,
}

pub fn create(context: &Context, _: RenderSettings) -> Result<Assemblers> {
    let sheet = Image::load("filbert:/assets/textures/sheet.png")?.filter(Filter::Nearest);
    let brick = SubTexture::cell(&Handle::new(sheet.mipmaps(false)), [0, 0], [16, 16]);
    let frame = SubTexture::whole(&Handle::new(Image::load("filbert:/assets/textures/panel.png")?));
    let nine_slice = |center: [f32; 2], size: [f32; 2]| {
        let sprite = Sprite::new(frame.clone(), center, size);
        Assembled::new(NineSlice::new(sprite, [18.0; 4], 0.025))
    };
    Ok(Assemblers {
        renderer: Renderer2D::new(context),
        simple: Assembled::new(Simple::new(Sprite::new(frame.clone(), [-6.0, 0.8], [1.0; 2]))),
        panel: nine_slice([-2.0, 0.8], [1.0; 2]),
        tiny_panel: nine_slice([-2.0, -2.3], [0.5; 2]),
        tiled: Assembled::new(Tiled::new(Sprite::new(brick, [2.0, 0.8], [1.0; 2]), [1.2; 2])),
        star: Assembled::new(Star { center: vec2(6.0, 0.8), points: 5 }),
        captions: Captions::new(context),
    })
}

impl Layer for Assemblers {
    fn on_update(&mut self, tick: &mut Tick) -> Result<()> {
        // Changing an assembler is what makes it run again. The tiny panel runs only once.
        let size = vec2(2.4 + 0.9 * tick.time.sin(), 3.4 + 1.5 * (0.7 * tick.time).cos());
        (self.simple.sprite.size, self.panel.sprite.size, self.tiled.sprite.size) =
            (size, size, size);
        let points = 5 + (tick.time % 8.0) as u16;
        if points != self.star.points {
            self.star.points = points;
        }

        RenderCommand::new(tick.target).clear(BACKGROUND)?;
        let camera = Camera::orthographic([0.0; 2], 16.0 / tick.target.aspect_ratio());
        let mut scene = self.renderer.begin_scene(tick.target, &camera);
        scene.draw(&mut self.simple);
        scene.draw(&mut self.panel);
        scene.draw(&mut self.tiny_panel);
        scene.draw(&mut self.tiled);
        scene.draw(&mut self.star);
        let statistics = scene.end()?.to_string();

        let names =
            [(0.125, "Simple"), (0.375, "Nine-slice"), (0.625, "Tiled"), (0.875, "Your own")];
        let names = names.map(|(x, name)| ([x, 0.87], name));
        self.captions.draw(tick.target, names.into_iter().chain([([0.5, 0.965], &*statistics)]))
    }
}

impl Demo for Assemblers {}
